// The keys of Keezen. Each writes at once, so there is never a draft.

const filled = (text, value) => text.replace("#", () => value);

export default function (root, pad) {
  const rows = [...root.querySelectorAll("[data-seat]")];
  let editing = null;
  let correcting = null;
  let chosen = null; // The player whose keys are shown, where there is room for only one.
  const columns = [...root.querySelectorAll("[data-column]")];
  const timeUp = root.querySelector("[data-time-up]");
  const inPresentSeats = ({ home, seats }) => editing.players.map(({ id, seat }) => home[seats?.indexOf(id) ?? seat]);
  const withoutWinner = (home) => home.map((count, seat) => (count === editing.pawns ? Math.min(countsBefore()[seat], count - 1) : count));
  const wonBy = (winner, home) => withoutWinner(home).map((count, seat) => (seat === winner ? editing.pawns : count));
  const isCorrected = ({ key, of }) => (correcting?.of ? of === correcting.of : correcting?.replaces.includes(key));
  const changes = () => [...pad.restored(), ...pad.waiting()];
  const corrected = () => correcting && (changes().findLast(isCorrected) ?? correcting.change ?? editing.written);

  /** The saved entries from the first that has a waiting correction, as corrected. Each has the counts `before` it. */
  function replayed(waiting) {
    if (!waiting.some(({ of }) => of)) return [];
    const entries = [];
    for (const row of root.closest(".pad").querySelectorAll("#rounds [data-correct]")) {
      const { of, editing: { written, home, players } } = JSON.parse(row.dataset.correct);
      const seats = players.map(({ id }) => id); // A waiting undo may have moved them.
      const correction = waiting.findLast((each) => each.type === "correct" && each.of === of);
      if (correction || (entries.length && !row.matches(".taken-back"))) entries.push({ seats, ...(correction ?? written), of, before: inPresentSeats({ home, seats }) });
    }
    return entries;
  }

  // An entry holds every count, so it must build on the changes before it that still wait to be saved.
  function countsBefore() {
    const waiting = changes();
    const entries = [...replayed(waiting), ...waiting.filter(({ type }) => type === "entry").sort((one, other) => one.at - other.at)];
    const place = entries.findIndex(isCorrected);
    if (correcting && place < 0) return editing.home;
    return entries.slice(0, correcting ? place : undefined).reduce((before, entry) => {
      const home = entry.home ? inPresentSeats(entry) : before;
      const won = entry.time_up || entry.winner !== undefined || home.includes(editing.pawns);
      return won ? before.map(() => 0) : home;
    }, entries[0]?.before ?? editing.home);
  }

  // A win shows as all pawns home, so that it stays when another count is corrected.
  function counts() {
    const entry = corrected();
    if (!entry) return countsBefore();
    if (entry.home) return inPresentSeats(entry);
    return wonBy(editing.players.find(({ id, seat }) => (entry.seats?.indexOf(id) ?? seat) === entry.winner)?.seat, countsBefore());
  }

  // With `was`, the server takes only the counts that this phone changed. A saved entry is corrected as it is shown.
  function counted(home) {
    const isSaved = correcting && (correcting.of || !changes().some(isCorrected));
    return isSaved ? { home } : { home, was: countsBefore() };
  }

  /** Never empty: that is how the pad tells that an entry ends a game. */
  function pointsAt(home) {
    const scoring = editing.players.filter(({ seat }) => editing.championship || editing.points[home[seat]]);
    return Object.fromEntries(scoring.map(({ id, seat }) => [id, editing.points[home[seat]]]));
  }

  function showCounts() {
    if (!editing) return;
    const home = counts();
    for (const [seat, count] of home.entries()) {
      const won = wonBy(seat, home);
      const entry = corrected()?.home ? counted(won) : { winner: seat }; // A correction keeps the counts that its entry held.
      Object.assign(rows[seat].querySelector("[data-entry]").dataset, { entry: JSON.stringify(entry), points: JSON.stringify(pointsAt(won)) });
      columns[seat].lastElementChild.textContent = count;
      for (const key of rows[seat].querySelectorAll("[data-home]")) key.setAttribute("aria-pressed", key.dataset.home <= count);
    }
  }

  function showChosen() {
    for (const { id, seat } of editing.players) {
      rows[seat].hidden = editing.one_at_a_time && id !== chosen;
      columns[seat].setAttribute("aria-pressed", id === chosen);
    }
  }

  root.addEventListener("click", ({ target }) => {
    const column = target.closest("[data-column]");
    if (column) {
      chosen = editing.players[column.dataset.column].id;
      return showChosen();
    }
    if (target.closest("[data-time-up]")) {
      const home = withoutWinner(counts());
      return pad.saveOnce({ ...(corrected()?.home && counted(home)), time_up: true }, timeUp.textContent, pointsAt(home));
    }
    const key = target.closest("[data-home]");
    if (!key) return;
    const [seat, tapped] = [Number(key.closest("[data-seat]").dataset.seat), Number(key.dataset.home)];
    const home = tapped === editing.pawns && counts()[seat] !== tapped ? withoutWinner(counts()) : [...counts()];
    home[seat] = home[seat] === tapped ? tapped - 1 : tapped;
    const entry = { ...counted(home), ...(corrected()?.time_up && !home.includes(editing.pawns) && { time_up: true }) };
    const ends = entry.time_up || home.includes(editing.pawns);
    // Points go by the last counts, which another phone may have made.
    const isWin = ends && editing.championship && !correcting;
    pad.saveOnce(isWin ? { winner: seat } : entry, filled(root.dataset.count, home.join("–")), ends ? pointsAt(home) : {});
  });

  return {
    draft: () => null,
    show(_, shown, correct) {
      if (correct && correct.cell !== correcting?.cell && Number.isInteger(correct.player)) chosen = correct.player;
      [editing, correcting] = [shown, correct];
      chosen ??= editing.players[0].id;
      columns[0].parentElement.hidden = !editing.one_at_a_time;
      root.querySelector(".kz-keys").classList.toggle("one-at-a-time", editing.one_at_a_time);
      timeUp.hidden = !editing.championship;
      for (const key of root.querySelectorAll("[data-home]")) key.hidden = key.dataset.home > editing.pawns;
      for (const { seat, name } of editing.players) {
        columns[seat].querySelector("bdi").textContent = name;
        rows[seat].querySelector("[data-entry]").textContent = filled(root.dataset.won, name);
        rows[seat].querySelector("[role=group]").setAttribute("aria-label", filled(root.dataset.counts, name));
      }
      showChosen();
      showCounts();
    },
    refresh: showCounts,
  };
}
