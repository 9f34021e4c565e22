"""A change from the pad, made on an older version, is applied to the turn that it names or not at all."""

from contextlib import suppress
from dataclasses import dataclass, replace
from zlib import crc32

from scorekeeper.games.game import AnyTable
from scorekeeper.games.numbers import parse_flag, parse_seat, parse_whole
from scorekeeper.games.refusal import Refusal, concerning
from scorekeeper.games.table import Score
from scorekeeper.record.changes import Adjust, Change, Enter, Join, Skip
from scorekeeper.record.correcting import correction, is_correctable
from scorekeeper.record.proposing import Request, check_open, propose, type_of
from scorekeeper.record.record import Record
from scorekeeper.record.replay import Step, table_after


@dataclass(frozen=True, slots=True)
class Turn:
    """Where players take turns, `at` is the round. Elsewhere it counts entries from 0, with no `player`."""

    at: int
    player: int | None = None


@dataclass(frozen=True, slots=True)
class Base:
    """What the sender had on screen, and what the change is for."""

    version: int
    turn: Turn | None = None  # Of an entry or a skip, unless the game takes entries in any order.
    seats: tuple[int, ...] = ()  # The players' ids, in the seat order that the entry uses.
    replaces: tuple[str, ...] = ()  # The keys of the sender's own earlier writes to the same turn.
    round: int | None = None  # Of an entry, where a round has several.
    rules: str = ""  # The `rules_digest` under which `points` were shown.
    # Pairs of a player and the hundredths that the entry gives them.
    points: tuple[tuple[int, ...], ...] = ()
    of: str = ""  # The key of the change that an undo or a redo is for.


class Conflict(Refusal):
    """The turn holds something else. `wanted` is the step that the sender asked for."""

    def __init__(self, record: Record, saved: Step, wanted: Step) -> None:
        super().__init__("turn_taken")
        self.record = record
        self.saved = saved
        self.wanted = wanted


def turn_of(table: AnyTable, entries: int) -> Turn:
    """The turn that is open at a table, after so many entries."""
    return Turn(entries) if table.turn is None else Turn(table.round, table.turn)


def rules_digest(table: AnyTable) -> str:
    return f"{crc32(repr(table.rules).encode()):x}"


def rebase(record: Record, request: Request, base: Base, *, key: str, now: str) -> Record:
    """The record with the change, the same record if it has that change already, or a refusal."""
    kind = type_of(record, request)
    if kind == "correct" and (step := _adjustment_to_correct(record, request)):
        if not _may_replace(record, step, base, correcting=True):
            raise Refusal("stale_version", version=record.version)
        return propose(record, request, key=key, now=now)
    if kind == "end" and record.table.finished and "winners" not in request:
        return record
    if kind in ("adjust", "end") or (kind == "entry" and record.game.any_order):
        return propose(record, _in_present_seats(record, request, base), key=key, now=now)
    if kind in ("entry", "skip", "correct"):
        return _write(record, kind, request, base, key=key, now=now)
    in_force = next((change for change in reversed(record.in_force) if change.key == base.of), None)
    if kind == "undo":
        return (
            propose(record, {"type": kind, "of": in_force.version}, key=key, now=now) if in_force else record
        )
    if kind != "redo":
        raise Refusal("bad_request")
    if in_force:
        return record
    if not record.undone or record.undone[-1].key != base.of:
        raise Refusal("nothing_to_redo")
    return propose(record, request, key=key, now=now)


def knew_player(record: Record, version: int, player: int) -> bool:
    """Whether an id means the same person as at `version`. The id of an undone join is given out again."""
    for step in reversed(record.steps):
        if step.version <= version:
            break
        if isinstance(step.action, Join) and player == step.action.player.id not in step.before.scores:
            return False
    return player in record.table.scores


def _write(record: Record, kind: str, request: Request, base: Base, *, key: str, now: str) -> Record:
    step = _step_to_correct(record, request) if kind == "correct" else _step_in_turn(record, base)
    table = record.seated_as_now(step.before) if step else record.table
    new = _read(record, table, request, base, skip=kind == "skip" or request.get("skip") is True)
    if step and not _may_replace(record, step, base, correcting=kind == "correct"):
        wanted = Step(step.version, new, step.before, table_after(record.game, step.before, new))
        if _is_same(wanted, step, by_scores=_ends_round(base)):
            return record
        raise Conflict(record, step, wanted)
    check_open(record, "correct" if step else kind)
    # An entry that replaces the sender's own may have waited through a change of rules too.
    if not step or (kind == "entry" and table.rules == record.table.rules):
        shown = base if base.points else _with_points_of_then(record, table, request, base)
        _check_points(record, table, new, shown)
    # Entries that the sender has not seen are not removed without asking again.
    drop_later = parse_flag(request.get("drop_later", False)) and all(
        each.version <= base.version for each in record.entries[-1:]
    )
    action = correction(record, step, new, drop_later=drop_later) if step else new
    return record.extended([Change(record.version + 1, key, now, action)])


def _adjustment_to_correct(record: Record, request: Request) -> Step | None:
    step = record.step_at(parse_whole(request.get("of")))
    return step if step and isinstance(step.action, Adjust) else None


def _in_present_seats(record: Record, request: Request, base: Base) -> Request:
    def present(typed: object) -> int:
        player = base.seats[parse_seat(typed, len(base.seats))]
        if not knew_player(record, base.version, player):
            raise Refusal("turn_gone")
        return record.table.seat_of(player)

    moved: dict[str, object] = {"seat": present(request["seat"])} if "seat" in request else {}
    if isinstance(winners := request.get("winners"), list):
        moved["winners"] = list(map(present, winners))
    return {**request, **moved}


def _ends_round(base: Base) -> bool:
    return base.round is not None and bool(base.points)


def _is_same(one: Step, other: Step, *, by_scores: bool) -> bool:
    if by_scores:
        return one.gains == other.gains
    return replace(one.after, warnings=()) == replace(other.after, warnings=())


def _with_points_of_then(record: Record, table: AnyTable, request: Request, base: Base) -> Base:
    """For an entry that only the server can count, adds what it gives under the rules that the sender saw."""
    if base.rules in ("", rules_digest(table)):
        return base
    since = (step.before for step in record.steps[record.steps_before(base.version + 1) :])
    if seen := next((each for each in since if rules_digest(each) == base.rules), None):
        then = replace(table, rules=seen.rules)
        with suppress(Refusal):
            points = _points_of(record, then, _read(record, then, request, base, skip=False))
            return replace(base, points=tuple((each, round(points[each] * 100)) for each in points))
    return base


def _check_points(record: Record, table: AnyTable, new: Enter | Skip, base: Base) -> None:
    """Dice or cards that waited are not counted anew under rules that the sender has not seen."""
    if base.rules in ("", rules_digest(table)):
        return
    points = _points_of(record, table, new)
    for player, *shown in filter(None, base.points):
        if player in points and [round(points[player] * 100)] != shown:
            with concerning(player):
                raise Refusal("points_changed", points=points[player])


def _points_of(record: Record, table: AnyTable, new: Enter | Skip) -> dict[int, Score]:
    """What it is worth to each player at the table."""
    if isinstance(new, Enter) and (stated := record.game.stated_points(table, new.entry)) is not None:
        return {player: stated.get(player, 0) for player in table.scores}
    scores = table_after(record.game, table, new).scores
    return {player: scores[player] - score for player, score in table.scores.items()}


def _step_to_correct(record: Record, request: Request) -> Step:
    step = record.step_at(parse_whole(request.get("of")))
    if not step or not is_correctable(step, record.game):
        raise Refusal("entry_gone")
    return step


def _step_in_turn(record: Record, base: Base) -> Step | None:
    """What is written in the turn, or None if it is the open one. Any other turn is refused."""
    turn, table = base.turn, record.table
    if not turn or turn.at < 0:
        raise Refusal("bad_request")
    if turn.player is not None and not knew_player(record, base.version, turn.player):
        raise Refusal("turn_gone")
    if base.round is not None and (own := _written_with(record, base.replaces)):
        return own
    if base.round is not None and (table.finished or base.round != table.round):
        return _end_of_round(record, base.round, base)
    if _ends_round(base) and turn.at <= len(record.entries) and not base.replaces:
        return None  # It does not matter how many other entries the round has had.
    if not table.finished and turn == turn_of(table, len(record.entries)):
        return None
    if turn.player is None:
        written = [
            step
            for step in record.entries[turn.at :][:1]
            if step.before.turn is None and base.round in (None, step.before.round)
        ]
    else:
        written = [step for step in record.steps if turn == Turn(step.before.round, step.before.turn)]
    if found := next(filter(is_correctable, reversed(written)), None):
        return found
    raise Refusal("game_over" if table.finished else "turn_ahead" if _is_ahead(record, turn) else "turn_gone")


def _written_with(record: Record, keys: tuple[str, ...]) -> Step | None:
    entries = reversed(record.entries if keys else ())
    return next((step for step in entries if record.log[step.version - 1].key in keys), None)


def _end_of_round(record: Record, number: int, base: Base) -> Step:
    """For an entry of a round that is not the open one, where a round has several."""
    written = [step for step in record.entries if step.before.round == number]
    if written and written[-1].closed_its_round and _ends_round(base):
        return written[-1]
    table = record.table
    raise Refusal("game_over" if table.finished else "turn_ahead" if number > table.round else "turn_gone")


def _is_ahead(record: Record, turn: Turn) -> bool:
    table = record.table
    if turn.player is None or table.turn is None:
        # They differ if the rules have changed between turns and whole rounds.
        return turn.player == table.turn and turn.at > len(record.entries)
    place = record.game.order_of_play(table).index
    return table.is_in(turn.player) and (turn.at, place(turn.player)) > (table.round, place(table.turn))


def _read(record: Record, table: AnyTable, request: Request, base: Base, *, skip: bool) -> Enter | Skip:
    if skip:
        if table.turn is None or "skip" not in record.game.roster_changes:
            raise Refusal("bad_request")
        return Skip(table.turn)
    typed = {name: value for name, value in request.items() if name not in ("type", "of", "drop_later")}
    return Enter(record.game.read_entry(_seated_as_typed(record, table, base), typed))


def _seated_as_typed(record: Record, table: AnyTable, base: Base) -> AnyTable:
    """An entry refers to seats, which may have moved since it was typed."""
    players, seats = {player.id: player for player in table.players}, set(base.seats)
    due = record.game.due(table)
    knew_all = all(knew_player(record, base.version, player) for player in due)
    if knew_all and len(seats) == len(base.seats) and set(due) <= seats <= players.keys():
        return replace(table, players=tuple(players[player] for player in base.seats))
    if table.turn is None:
        raise Refusal("players_changed")
    return table


def _may_replace(record: Record, step: Step, base: Base, *, correcting: bool) -> bool:
    """A sender may replace only what it wrote itself, or saw when it began a correction."""
    latest = (record.corrections_of(step.version) or [record.log[step.version - 1]])[-1]
    return latest.key in base.replaces or (correcting and latest.version <= base.version)
