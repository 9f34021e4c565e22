"""A game as the rows of a sheet. The pad, recap, chart, spreadsheet and printed block all read these."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace

from scorekeeper.games.game import AnyTable
from scorekeeper.games.table import Score
from scorekeeper.record.changes import Adjust, Enter, Join, Leave, SetRules, Skip
from scorekeeper.record.record import Record
from scorekeeper.record.replay import Step


@dataclass(frozen=True, slots=True)
class Cell:
    """`gain` is what the step did to the player's score, a penalty included."""

    step: Step
    gain: Score
    total: Score

    @property
    def skipped(self) -> bool:
        return isinstance(self.step.action, Skip)


@dataclass(frozen=True, slots=True)
class Row:
    """Where a round has several entries for a player, the cell is that of the last."""

    round: int
    entries: list[Step] = field(default_factory=list)
    cells: dict[int, Cell] = field(default_factory=dict)  # By player id.
    adjustments: list[Step] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # Those above, and the joins, leaves and rule changes.
    # By player id, a total that was set and not scored: on joining, on returning, or by the rules.
    starts: dict[int, Score] = field(default_factory=dict)
    has_every_total: bool = False  # Of those at the table, whether or not the row is about them.

    @property
    def after(self) -> AnyTable:
        """Everyone's total and state at the end of the round, or so far."""
        return self.steps[-1].after

    @property
    def is_written(self) -> bool:
        return bool(self.entries or self.cells or self.adjustments)

    def adjustments_of(self, player: int) -> list[Step]:
        return [step for step in self.adjustments if _player_of(step) == player]

    def comes_first(self, adjustment: Step) -> bool:
        """Whether an adjustment was made before its player's entry in this round."""
        cell = self.cells.get(_player_of(adjustment))
        return cell is None or adjustment.version < cell.step.version

    def gains(self) -> dict[int, Score]:
        """By player id, what the round's entry and adjustments did to their score. A skip alone is none."""
        gains = {player: cell.gain for player, cell in self.cells.items() if cell.gain or not cell.skipped}
        for step in self.adjustments:
            player = _player_of(step)
            gains[player] = gains.get(player, 0) + step.gains.get(player, 0)
        return gains

    def totals(self) -> dict[int, Score]:
        """By player id, the total after the round, at least for each cell, adjustment and start."""
        players = (*self.cells, *map(_player_of, self.adjustments), *self.starts)
        scores = self.after.scores
        others = scores.keys() - self.after.left if self.has_every_total else ()
        return {player: scores[player] for player in (*players, *others)}


def _player_of(adjustment: Step) -> int:
    assert isinstance(adjustment.action, Adjust)
    return adjustment.action.player


def rows(record: Record, first_round: int = 1, last_round: int | None = None) -> list[Row]:
    """The rounds in which something is written."""
    return [row for row in _all_rows(record, first_round, last_round) if row.is_written]


def rows_with_totals(record: Record) -> list[Row]:
    """Also a round that has only a starting total. A player has no total only if it has always been 0."""
    shown = {player.id for player in record.shown_table.players}
    found = [row for row in _all_rows(record) if row.is_written or shown & row.starts.keys()]
    if record.game.any_order:
        found = [replace(row, has_every_total=True) for row in found]
    waiting = {player for player in shown if record.table.scores[player]}
    for row in found:
        if not waiting:
            break
        waiting -= row.totals().keys()
    for row in found[:1]:
        row.starts.update({player: row.after.scores[player] for player in sorted(waiting)})
    return found


def printed_rows(record: Record) -> list[Row]:
    """On paper, a cell has the total after its whole round. Entries in any order add up to one row."""
    written = rows_with_totals(record)
    if record.game.any_order and written:
        whole = _added_up(_all_rows(record))
        written = [replace(whole, starts=written[0].starts | whole.starts)]
    return [
        replace(row, cells={id: replace(cell, total=row.after.scores[id]) for id, cell in row.cells.items()})
        for row in written
    ]


def _added_up(parts: list[Row]) -> Row:
    whole = Row(1)
    for row in parts:
        whole.entries.extend(row.entries)
        whole.adjustments.extend(row.adjustments)
        whole.steps.extend(row.steps)
        whole.starts.update(row.starts)
        for player, cell in row.cells.items():
            earlier = whole.cells[player].gain if player in whole.cells else 0
            whole.cells[player] = replace(cell, gain=earlier + cell.gain)
    return whole


def _all_rows(record: Record, first_round: int = 1, last_round: int | None = None) -> list[Row]:
    """Also a round in which somebody only joined or left, or the rules changed."""
    end = None if last_round is None else _first_step(record, last_round + 1)
    by_round: dict[int, Row] = {}
    for step in record.steps[_first_step(record, first_round) : end]:
        if isinstance(step.action, Enter):
            players = record.game.players_in(step.action.entry)
        elif isinstance(step.action, Skip) and not step.before.finished:
            players = [step.action.player]
        elif isinstance(step.action, Adjust | Join | Leave | SetRules):
            players = []
        else:
            continue
        row = by_round.setdefault(step.before.round, Row(step.before.round))
        row.steps.append(step)
        if step.entry is not None:
            row.entries.append(step)
        elif isinstance(step.action, Adjust):
            row.adjustments.append(step)
        elif isinstance(step.action, Join | SetRules):
            row.starts.update(_starts(record, step))
        for player in players:
            total = step.after.scores[player]
            row.cells[player] = Cell(step, total - step.before.scores[player], total)
    return list(by_round.values())


def _starts(record: Record, step: Step) -> dict[int, Score]:
    """A newcomer's 0 is worth a word only in a game that starts from another total."""
    before, after = step.before.scores, step.after
    usual = max(record.game.start(after.rules, record.setup.players, record.setup.first).scores.values())
    return {
        player: total
        for player, total in after.scores.items()
        if (total != before[player] if player in before else total or usual)
    }


def _first_step(record: Record, round: int) -> int:
    """The index of the first step in this round or a later one."""
    return bisect_left(record.steps, round, key=lambda step: step.before.round)


def still_due(record: Record) -> set[int]:
    """Who has yet to play in the present round."""
    table = record.table
    if table.turn is None:
        return set(record.game.due(table))
    due = set()
    while table.turn is not None and table.round == record.table.round:
        due.add(table.turn)
        table = record.game.skip(table, table.turn)
    return due


def last_turns(record: Record) -> list[int]:
    """Who still has a turn, in order, if the game is bound to end after them. Otherwise nobody."""
    table, players = record.table, []
    while table.turn is not None and table.turn not in players:
        players.append(table.turn)
        table = record.game.skip(table, table.turn)
    return players if table.finished else []


def round_names(record: Record, written: list[Row]) -> dict[int, str]:
    """By round, the names that the present rules give to any of these rows."""
    names = {row.round: record.game.round_name(record.table.rules, row.round) for row in written}
    return {number: name for number, name in names.items() if name}
