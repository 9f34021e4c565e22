// The keys of a Duizenden round: a table and a hand for each player, typed or counted.
import { bySeat } from "../../js/pad/fields.js";
import { bindKeypad } from "../../js/pad/keypad.js";
import { filled, numberFault } from "../../js/text.js";
import { columnOf, countKey, createCountKeys } from "./count-keys.js";
import { isBlank, isPlain, isSigned, lineFrom, missingIn, scoreOf, signed, sumOf, toSend } from "./lines.js";
import { createView } from "./view.js";

export default function (root, pad) {
  const view = createView(root);
  const countKeys = createCountKeys(root);
  const asks = JSON.parse(root.dataset.asks);
  let editing = null;
  // `lines` is by player id. `player` and `part` say where the keys write, and `replaces` that they start afresh there.
  let round = { counting: false };

  const line = () => round.lines[round.player];
  const field = () => line()[round.part];
  const isStarted = (each) => each.table.text || each.hand.text;
  const firstOpen = (players = editing.players) => players.find(({ id }) => missingIn(round.lines[id]));
  const seatOf = (player) => editing.players.find(({ id }) => id === Number(player))?.seat;
  const ask = (what) => pad.say(asks[what].replace("#", () => editing.players.find(({ id }) => id === round.player).name));

  function goTo(player, part = missingIn(round.lines[player]) ?? "table") {
    Object.assign(round, { player, part, replaces: true, refused: false });
  }

  function write(text, counts) {
    line()[round.part] = { text, counts };
    round.replaces = round.refused = false;
  }

  function changed() {
    view.draw(round, editing);
    pad.edited();
  }

  function next() {
    if (round.part === "table" && !isPlain(line())) return goTo(round.player, "hand");
    const after = editing.players.findIndex(({ id }) => id === round.player) + 1;
    const others = [...editing.players.slice(after), ...editing.players.slice(0, after)];
    goTo((firstOpen(others) ?? others[0]).id);
  }

  // Cards are added to what the field shows, unless that was refused or is a round score.
  function count(key, step) {
    const kind = editing.kinds.find((each) => columnOf(each) === key.parentElement.dataset.kind);
    const { text, counts } = round.refused || isSigned(field().text) ? { text: "" } : field();
    const points = (sumOf(text) || 0) + step * kind.points;
    if (points < 0 || (step < 0 && !view.mayTakeOff(field(), kind, editing.kinds))) return;
    write(String(points), { ...counts, [countKey(kind)]: (counts?.[countKey(kind)] ?? 0) + step });
    round.replaces = true;
  }

  // It never wipes a table: once that has a value, the hand is what has no cards.
  function noCards() {
    if (round.part === "table" && !isBlank(field()) && !round.refused) {
      if (isPlain(line())) return next();
      round.part = "hand";
    }
    write("0");
    next();
  }

  function sign() {
    if (round.part === "hand") return ask("minus");
    const text = round.replaces ? "" : field().text;
    const size = text.replace(/^\s*[-−+]/, "");
    // Beside a hand that is filled in, the second tap leads back to table and hand.
    if (size.includes("+") && sumOf(text)) write(signed(-sumOf(text)));
    else write((/^\s*[-−]/.test(text) ? (isBlank(line().hand) ? "+" : "") : "−") + size);
    changed();
  }

  function refuseAt(player, part) {
    goTo(player, part);
    round.refused = true;
    changed();
  }

  function firstFault() {
    for (const { id, name } of editing.players) {
      const each = round.lines[id];
      for (const part of isPlain(each) ? ["table"] : ["table", "hand"]) {
        const points = sumOf(each[part].text);
        const isShort = part === "table" && !isPlain(each) && points > 0 && points < editing.least;
        const short = isShort && filled(asks.opening, { points, least: editing.least }).replace("#", () => name);
        const message = numberFault(points, editing, pad.words) ?? short;
        if (message) return { id, part, message };
      }
    }
    return null;
  }

  /** For the provisional totals. Who gets a bonus is the server's to say, unless the players have. */
  function pointsWith({ went_out: seat }) {
    if (editing.bonus && seat === undefined) return undefined;
    const bonus = (player) => (player.seat === seat ? editing.bonus : 0);
    return Object.fromEntries(editing.players.map((player) => [player.id, scoreOf(round.lines[player.id]) + bonus(player)]));
  }

  function plus() {
    const { text } = field();
    if (text || round.part === "table") write(text.replace(/\+?$/, "+"));
  }

  // A correction that leaves every hand as it was leaves it settled who went out.
  // One that changes no score at all can only be about who gets the bonus, so that is asked again.
  // So is one that has had an answer, which may differ from the saved one.
  function settled() {
    if (editing.went_out === null || round.answered) return {};
    const sameHand = ({ id }) => (toSend(round.lines[id]).hand ?? "") === String(editing.written[id]?.hand ?? "");
    const sameScore = ({ id }) => scoreOf(round.lines[id]) === scoreOf(lineFrom(editing.written[id]));
    const asksAgain = !editing.players.every(sameHand) || (editing.bonus && editing.players.every(sameScore));
    return asksAgain ? {} : { went_out: editing.went_out };
  }

  function save(said) {
    const lines = editing.players.map(({ id }) => round.lines[id]);
    if (!lines.some(isStarted)) return;
    const open = missingIn(line()) && isStarted(line()) ? { id: round.player } : firstOpen();
    const fault = !open && firstFault();
    if (fault) {
      refuseAt(fault.id, fault.part);
      return pad.refuse(fault.message, fault.id);
    }
    if (!open) {
      const scores = bySeat(editing, ({ id }) => toSend(round.lines[id]));
      return pad.save({ scores, ...said }, lines.map(view.score).join(" / "), pointsWith(said));
    }
    goTo(open.id);
    changed();
    ask(isPlain(line()) || (isBlank(line().table) && isBlank(line().hand)) ? "score" : round.part);
  }

  const thenDraw = (action) => (key) => {
    action(key);
    changed();
  };
  const keys = {
    sign,
    save: () => save(settled()),
    next: thenDraw(next),
    plus: thenDraw(plus),
    more: thenDraw((key) => count(key, countKeys.takeStep())),
    takeOff: countKeys.toggleMinus,
    fewer: thenDraw((key) => count(key, -1)),
    none: thenDraw(noCards),
    mode(key) {
      const hadFocus = key === document.activeElement;
      round.counting = !round.counting;
      changed();
      if (hadFocus) root.querySelector(".keypad:not([hidden]) [data-key=mode]").focus();
    },
    player: thenDraw((key) => goTo(Number(key.dataset.player))),
    wentOut({ dataset }) {
      round.answered = true;
      pad.edited();
      save({ went_out: dataset.id ? seatOf(dataset.id) : null });
    },
    enter: () => (firstOpen() ? keys.next() : keys.save()),
  };

  // Before the keypad's own listener, which asks for the draft.
  root.addEventListener("input", ({ target }) => {
    // Digits that replace a plain score are again a plain score.
    const keepsSign = round.replaces && isSigned(field().text) && /^\d/.test(target.value);
    write((keepsSign ? "+" : "") + target.value);
    view.draw(round, editing);
  });
  root.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".typed") || target.name === round.part) return;
    goTo(round.player, target.name);
    changed();
  });
  bindKeypad(root, pad, () => view.inputs[round.part], keys);

  return {
    draft: () => (Object.values(round.lines).some(isStarted) ? structuredClone(round) : null),
    show(data, context, correct, { keepsPlace }) {
      // What is saved in the place of a waiting round may be another phone's round, in which someone else went out.
      editing = correct?.of ? context : { ...context, went_out: null };
      const lineOf = (id) => structuredClone(data?.lines[id]) ?? lineFrom(context.written?.[id]);
      const place = keepsPlace && { player: round.player, part: round.part, replaces: true };
      round = { counting: round.counting, ...place, ...data, lines: Object.fromEntries(context.players.map(({ id }) => [id, lineOf(id)])) };
      if (!(round.player in round.lines)) goTo(correct?.player in round.lines ? correct.player : (firstOpen() ?? context.players[0]).id);
      countKeys.show(context.kinds);
      view.seat(context.players);
      view.draw(round, editing);
    },
    activate(player) {
      goTo(player in round.lines ? player : editing.players[0].id);
      changed();
    },
    refused(code, { name, seats, player, part }) {
      const named = editing.players.find((each) => each.id === player || each.name === name);
      if (code === "who_went_out") view.offer(editing.players.filter(({ seat }) => seats.includes(seat)));
      if (named) refuseAt(named.id, part ?? (code === "went_out_with_cards" ? "hand" : undefined));
    },
  };
}
