"""What the pad's templates show of a game."""

from dataclasses import dataclass
from functools import cached_property

from flask import url_for

from scorekeeper.games.game import AnyTable, Json
from scorekeeper.games.table import Player
from scorekeeper.record.changes import Change, Correct, Enter
from scorekeeper.record.record import Record
from scorekeeper.record.replay import Step
from scorekeeper.record.sheet import Row, first_changed_round, rows
from scorekeeper.storage.shelf import OpenGame
from scorekeeper.storage.store import Head
from scorekeeper.web.edition import shelf

_KEYS_TOLD = 100


@dataclass(frozen=True)
class PadView:
    """With `since`, only what differs from a page at that version."""

    opened: OpenGame
    scores: bool  # False for a watcher, who must never see the scoring link.
    since: int | None = None

    @property
    def record(self) -> Record:
        return self.opened.record

    @property
    def table(self) -> AnyTable:
        return self.record.table

    @property
    def link(self) -> str:
        return self._link_of(self.opened.head)

    @cached_property
    def _first_changed(self) -> int | None:
        return None if self.since is None else first_changed_round(self.record, self.since)

    @property
    def whole(self) -> bool:
        """Whether more has happened than entries."""
        return self._first_changed is None

    @property
    def first_round(self) -> int:
        return self._first_changed or 1

    @cached_property
    def rows(self) -> list[Row]:
        """While the game runs, the last is the round being played, however empty."""
        written = rows(self.record, self.first_round)
        if self.table.finished or (written and written[-1].round == self.table.round):
            return written
        return [*written, Row(self.table.round)]

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        """Nobody leads while all are level."""
        leaders = self.table.winners or self.record.game.leaders(self.table)
        return leaders if self.table.finished or len(leaders) < len(self.table.still_in) else ()

    @property
    def to_undo(self) -> Change | None:
        return self.record.in_force[-1] if self.record.in_force else None

    @property
    def to_redo(self) -> Change | None:
        return self.record.undone[-1] if self.record.undone else None

    @property
    def winners(self) -> list[str]:
        return [self.table.name_of(player) for player in self.table.winners]

    @property
    def just_scored(self) -> list[Player]:
        """Whose totals a screen reader is told: those that the latest entry touched, or else all."""
        latest = self.record.log[-1].action if self.record.log else None
        if not isinstance(latest, Enter):
            return list(self.table.players)
        touched = self.record.game.players_in(latest.entry)
        return [player for player in self.table.players if player.id in touched]

    @cached_property
    def rematch_url(self) -> str | None:
        head = shelf().head(self.opened.head.rematch) if self.opened.head.rematch else None
        return url_for("pad.show" if self.scores else "pad.watch", link=self._link_of(head)) if head else None

    def correction(self, step: Step, label: str) -> Json:
        """What a cell hands to the keys when it is tapped."""
        editing = self.record.game.editing(self.record.seated_as_now(step.before), step.entry)
        return {"of": step.version, "label": str(label), "editing": editing}

    def round_of(self, change: Change) -> int:
        """Of an entry or correction, in force or undone."""
        assert isinstance(change.action, Enter | Correct)
        step = self.record.step_at(change.action.of if isinstance(change.action, Correct) else change.version)
        return step.before.round if step else self.table.round

    def state(self) -> Json:
        """What the pad's scripts need. `slot` changes whenever the next entry would land somewhere else."""
        record, table = self.record, self.table
        shown = {
            "version": record.version,
            "firstRound": self.first_round,
            "finished": table.finished,
            "rematch": self.opened.head.rematch is not None,
        }
        if not self.scores:
            return shown
        return shown | {
            "slot": f"{len(record.entries)} {table.round} {table.turn}",
            "editing": record.game.editing(table, None),
            "keys": [change.key for change in record.log[self.since or 0 :][-_KEYS_TOLD:]],
        }

    def _link_of(self, head: Head) -> str:
        return head.links.score if self.scores else head.links.watch
