// The dice helper on a page of its own, whose address always holds the turn.
import { helperAddress, setHelperAddress } from "../../js/helper-address.js";
import { forTab } from "../../js/memory.js";
import { createDiceHelper, leastToBank } from "./dice-helper.js";

export default function (root, signal) {
  const { hand, kept, odds, opened, need, positions, to_target, start_dice, start_points, roll, chances, totals, turn, first, closer, to_throw, unopened, ...rules } = Object.fromEntries(new URLSearchParams(root.dataset.query));
  let withOdds = odds === "true";

  function remember(values) {
    const address = helperAddress(root);
    for (const [key, value] of Object.entries(values)) {
      if (value) address.searchParams.set(key, value);
      else address.searchParams.delete(key);
      const field = document.querySelector(`form input[name=${key}]`);
      if (field) field.value = value;
    }
    setHelperAddress(root, address);
  }

  const helper = createDiceHelper(root.querySelector(".dice-helper"), {
    signal,
    changed(turn) {
      root.parentElement.querySelector(":scope > .error")?.remove();
      remember({ kept: turn.kept.join("/"), hand: turn.hand, roll: turn.thrown });
    },
    oddsChanged: (on) => remember({ odds: (withOdds = on) }),
  });
  const least = leastToBank({ least: Number(root.dataset.least), opening: Number(root.dataset.opening) }, false);
  const advice = { ...(opened && { opened }), ...(need && { need }), ...(to_target && { to_target }), ...(start_dice && { start_dice }), ...(start_points && { start_points }) };
  for (const [key, value] of Object.entries({ totals, turn, first, closer, to_throw, unopened })) if (value !== undefined) advice[key] = value;
  const thrown = /^[1-6]{1,6}$/.test(roll) ? roll : undefined;
  const throwSwitch = root.querySelector("[data-switch]");

  function show(shown, throws) {
    forTab.set("throws", throws || null);
    throwSwitch.setAttribute("aria-pressed", throws);
    helper.show(shown, { rules, least, advice, throws, ...JSON.parse(root.dataset.situation) }, withOdds);
  }

  throwSwitch.addEventListener("click", () => {
    remember({ roll: "" });
    show(helper.turn() && { ...helper.turn(), thrown: undefined }, !forTab.get("throws"));
  });
  show({ ...JSON.parse(root.dataset.turn), thrown }, Boolean(thrown || forTab.get("throws")));
}
