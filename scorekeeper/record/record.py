"""A game with its whole log, and the state that follows from it."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from scorekeeper.games.game import AnyGame, AnyTable
from scorekeeper.games.refusal import Notice
from scorekeeper.games.registry import game_named
from scorekeeper.games.table import Move, Player
from scorekeeper.record.changes import (
    Action,
    Adjust,
    Change,
    Correct,
    Enter,
    Redo,
    Rename,
    SetNotes,
    Setup,
    Undo,
)
from scorekeeper.record.replay import Step, replay, table_after

_VERSION = attrgetter("version")


@dataclass(frozen=True)
class Record:
    """Immutable. `extended` replays only from the first step that the new changes touch."""

    setup: Setup
    log: tuple[Change, ...] = ()
    in_force: tuple[Change, ...] = ()  # By version. Undo takes back the last, unless it names one.
    undone: tuple[Change, ...] = ()  # What Redo brings back, from the end.
    steps: tuple[Step, ...] = ()
    labels: tuple[Rename | SetNotes, ...] = ()  # These apply to the whole sheet, so they are not steps.
    subjects: tuple[Change, ...] = ()  # As `log`, but an undo or redo stands for the change that it is about.
    first_written: Mapping[int, int] = field(default_factory=dict)  # By player id, a version in `steps`.

    @property
    def game(self) -> AnyGame:
        return game_named(self.setup.game)

    @property
    def version(self) -> int:
        return len(self.log)

    @property
    def updated(self) -> str:
        return self.log[-1].at if self.log else self.setup.started

    @cached_property
    def table(self) -> AnyTable:
        return self.named(self.steps[-1].after if self.steps else self._opening_table)

    @cached_property
    def notes(self) -> SetNotes:
        written = [label for label in self.labels if isinstance(label, SetNotes)]
        return written[-1] if written else SetNotes(self.setup.title, self.setup.house_rules)

    @cached_property
    def entries(self) -> tuple[Step, ...]:
        return tuple([step for step in self.steps if type(step.action) is Enter])

    @cached_property
    def shown_table(self) -> AnyTable:
        """The table without those who left before anything was written for them."""
        table = self.table
        absent = table.left.difference(self.first_written)
        if not absent:
            return table
        first = next(player for player in table.going_round(table.first) if player not in absent)
        return replace(
            table, players=tuple(each for each in table.players if each.id not in absent), first=first
        )

    @property
    def date(self) -> str:
        """The day that the players have set, or else the time of the start."""
        return self.notes.date or self.setup.started

    @property
    def moves(self) -> list[Move[Any, Any, Any]]:
        return [Move(self.named(step.before), step.entry, self.named(step.after)) for step in self.entries]

    def named(self, table: AnyTable) -> AnyTable:
        """An earlier table, with the names that its players have now."""
        if not self._renamed:
            return table
        return replace(table, players=tuple(self._renamed.get(player.id, player) for player in table.players))

    def warnings_of(self, step: Step) -> tuple[Notice, ...]:
        """With the names that the players have now. A step's own tables know of no rename."""
        if not step.after.warnings:
            return ()
        return table_after(self.game, self.named(step.before), step.action).warnings

    def seated_as_now(self, table: AnyTable) -> AnyTable:
        """An earlier table with the current names and seats. Players who joined later are marked as left."""
        now = self.table
        if now.going_round(now.players[0].id) == table.going_round(table.players[0].id):
            return self.named(table)
        later = now.scores.keys() - table.scores.keys()
        return replace(
            table, players=now.players, scores={**now.scores, **table.scores}, left=table.left | later
        )

    def step_at(self, version: int) -> Step | None:
        index = self.steps_before(version)
        return next((step for step in self.steps[index : index + 1] if step.version == version), None)

    def steps_before(self, version: int) -> int:
        return bisect_left(self.steps, version, key=_VERSION)

    def in_force_from(self, version: int) -> tuple[Change, ...]:
        return self.in_force[bisect_left(self.in_force, version, key=_VERSION) :]

    def time_of(self, step: Step) -> str:
        """When it was first saved."""
        return self.log[step.version - 1].at

    def corrections_of(self, version: int) -> list[Change]:
        """Those in force, oldest first."""
        return [
            c for c in self.in_force_from(version) if isinstance(c.action, Correct) and c.action.of == version
        ]

    def has_key(self, key: str) -> bool:
        return key in [change.key for change in self.log]

    def extended(self, changes: Iterable[Change]) -> "Record":
        changes = tuple(changes)
        if not changes:
            return self
        in_force, undone, subjects = list(self.in_force), list(self.undone), []
        for change in changes:
            if isinstance(change.action, Undo):
                subjects.append(in_force.pop(_index_of(change.action.of, in_force)))
                undone.append(subjects[-1])
            elif isinstance(change.action, Redo):
                subjects.append(undone.pop())
                insort(in_force, subjects[-1], key=_VERSION)
            else:
                subjects.append(change)
                in_force.append(change)
                undone.clear()
        labels = self.labels
        if any(isinstance(change.action, Rename | SetNotes) for change in subjects):
            labels = tuple(c.action for c in in_force if isinstance(c.action, Rename | SetNotes))
        touched = [_first_touched(c) for c in subjects if not isinstance(c.action, Rename | SetNotes)]
        first = min(touched, default=changes[-1].version + 1)
        kept = self.steps[: self.steps_before(first)]
        actions = _as_corrected(in_force[bisect_left(in_force, first, key=_VERSION) :], first)
        added = replay(self.game, kept[-1].after if kept else self._opening_table, actions)
        return Record(
            self.setup,
            self.log + changes,
            tuple(in_force),
            tuple(undone),
            kept + added,
            labels,
            self.subjects + tuple(subjects),
            self._first_written_with(added, first),
        )

    @cached_property
    def _opening_table(self) -> AnyTable:
        return self.game.start(self.setup.rules, self.setup.players, self.setup.first)

    @cached_property
    def _renamed(self) -> dict[int, Player]:
        return {label.player.id: label.player for label in self.labels if isinstance(label, Rename)}

    def _first_written_with(self, added: Sequence[Step], first: int) -> dict[int, int]:
        """Once `added` has replaced the steps from version `first`."""
        written = {player: version for player, version in self.first_written.items() if version < first}
        for step in added:
            if len(written) == len(step.after.scores):
                continue
            if isinstance(step.action, Enter):
                written = dict.fromkeys(self.game.players_in(step.entry), step.version) | written
            elif isinstance(step.action, Adjust):
                written.setdefault(step.action.player, step.version)
        return written


def _index_of(version: int | None, in_force: Sequence[Change]) -> int:
    return -1 if version is None else [change.version for change in in_force].index(version)


def _first_touched(change: Change) -> int:
    """The version of the first step that differs with and without a change."""
    action = change.action
    return min((action.of, *action.drops)) if isinstance(action, Correct) else change.version


def _as_corrected(in_force: Iterable[Change], first: int) -> list[tuple[int, Action]]:
    """The actions with versions from `first`. `in_force` may leave out the changes before it."""
    actions: dict[int, Action] = {}
    for change in in_force:
        if isinstance(change.action, Correct):
            if change.action.of >= first:
                actions[change.action.of] = change.action.replacement
            for version in change.action.drops:
                if version >= first:
                    del actions[version]
        elif not isinstance(change.action, Rename | SetNotes):
            actions[change.version] = change.action
    return list(actions.items())
