// The on-page keys and a hardware keyboard, typing into whichever field is active.

/** Changes the sign of every term: 10+7 becomes −10−7. */
function negated(text) {
  const signed = /^[-−+]/.test(text) ? text : `+${text}`;
  return signed.replace(/[-−+]/g, (sign) => (sign === "+" ? "−" : "+")).replace(/^\+/, "");
}

/** `field()` gives the active input. `keys` has a function for each data-key but backspace and sign. */
export function bindKeypad(root, pad, field, keys) {
  function edit(change) {
    const input = field();
    if (!input) return;
    // A value that is there to be corrected gives way to the first key, as selected text would. A plus adds to it.
    input.value = change("replaces" in input.dataset ? "" : input.value, input.value);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const actions = {
    backspace: () => edit((_, shown) => shown.slice(0, -1)),
    sign: () => edit(negated),
    ...keys,
  };

  root.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-type], [data-key]");
    if (key?.dataset.type) edit((typed, shown) => (key.dataset.type === "+" ? shown : typed) + key.dataset.type);
    else if (key) actions[key.dataset.key](key);
  });
  // A button that kept the focus after a tap would be pressed again by Enter.
  root.closest(".pad").addEventListener("mousedown", (event) => {
    if (!event.target.closest(".key, .cell, [data-change]")) return;
    event.preventDefault();
    document.activeElement.closest("a, button")?.blur();
  });
  root.addEventListener("input", ({ target }) => {
    delete target.dataset.replaces;
    target.classList.toggle("long", target.value.length > 5);
    target.scrollLeft = target.scrollWidth;
    pad.edited();
  });

  const isOurs = ({ target }) => field()?.offsetParent && !target.closest("dialog, textarea, input:not(.typed)");

  function takeFocus(key) {
    if (document.activeElement === field() && !("replaces" in field().dataset)) return;
    field().focus();
    const end = field().value.length;
    field().setSelectionRange("replaces" in field().dataset && key !== "+" ? 0 : end, end);
  }

  document.addEventListener("keydown", (event) => {
    if (!isOurs(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && !event.target.closest("a, button, summary")) {
      event.preventDefault();
      (actions.enter ?? actions.save)();
    } else if (event.key === "Backspace" && field().value) {
      if (document.activeElement === field() && !("replaces" in field().dataset)) return;
      event.preventDefault();
      actions.backspace();
    } else if (/^\S$/.test(event.key)) takeFocus(event.key);
  }, { signal: pad.signal });
  document.addEventListener("paste", (event) => {
    if (!isOurs(event) || event.target === field()) return;
    event.preventDefault();
    edit((typed) => typed + event.clipboardData.getData("text").trim());
  }, { signal: pad.signal });
}
