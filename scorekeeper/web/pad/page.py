"""The view model that the pad's templates read as `view`."""

from dataclasses import dataclass, replace
from functools import cached_property

from flask import url_for

from scorekeeper.games.game import AnyTable, Json
from scorekeeper.games.refusal import Notice
from scorekeeper.games.table import Player
from scorekeeper.record.changes import Change, Correct, Enter, Skip
from scorekeeper.record.paging import changed_start, page_start, round_at
from scorekeeper.record.rebasing import rules_digest
from scorekeeper.record.record import Record
from scorekeeper.record.replay import Step
from scorekeeper.record.sheet import Row, rows
from scorekeeper.services.game_service import OpenGame
from scorekeeper.storage.store import GameMetadata
from scorekeeper.web.common.edition import game_service
from scorekeeper.web.pad.state import correction_of, described_changes, scoring_state


@dataclass(frozen=True)
class PadView:
    """It holds the latest page of the sheet, or with `since`, only what changed after that version.

    With `before`, it holds the page that comes before the step with that version.
    """

    opened: OpenGame
    scores: bool  # False for a watcher, who must never see the scoring link.
    since: int | None = None
    before: int | None = None

    @property
    def record(self) -> Record:
        return self.opened.record

    @property
    def table(self) -> AnyTable:
        return self.record.shown_table

    @property
    def link(self) -> str:
        return self._link_of(self.opened.meta)

    @cached_property
    def _changed_start(self) -> int | None:
        return None if self.since is None else changed_start(self.record, self.since)

    @cached_property
    def _drawn(self) -> slice:
        """Of the record's steps."""
        end = self.record.steps_before(self.record.version + 1 if self.before is None else self.before)
        return slice(
            page_start(self.record, end) if self._changed_start is None else self._changed_start, end
        )

    @property
    def whole(self) -> bool:
        """Whether the whole sheet must be redrawn, and not only its latest rounds."""
        return self._changed_start is None

    @property
    def only_entries(self) -> bool:
        """Whether nothing but entries and skips were added, so that what is around the sheet stays."""
        newer = self.record.log[self.since :]
        return not self.whole and all(isinstance(change.action, Enter | Skip) for change in newer)

    @property
    def first_round(self) -> int:
        """The page's rounds from this one on give way to `rows`."""
        return 1 if self.whole else round_at(self.record, self._drawn.start)

    @property
    def older(self) -> int | None:
        """The `before` of the page that comes before `rows`, if there is one."""
        return self.record.steps[self._drawn.start - 1].version + 1 if self._drawn.start else None

    @property
    def is_long(self) -> bool:
        """Whether it draws a full page of a sheet that has several."""
        return self.before is not None or (self.whole and self.older is not None)

    @cached_property
    def rows(self) -> list[Row]:
        """While the game runs, the last row is the current round, even if it is empty."""
        written = rows(replace(self.record, steps=self.record.steps[self._drawn]))
        if self.before is not None:
            return written
        if self.table.finished or (written and written[-1].round == self.table.round):
            return written
        return [*written, Row(self.table.round)]

    def for_row(self, row: Row) -> "PadView":
        """For a game's template to draw one row, so that adjustments can stand between its rows."""
        view = replace(self)
        vars(view).update(vars(self), rows=[row])
        return view

    @property
    def rules_digest(self) -> str:
        return rules_digest(self.table)

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        """Nobody leads while all are level."""
        leaders = self.table.winners or self.record.game.leaders(self.table)
        return leaders if self.table.finished or len(leaders) < len(self.table.still_in) else ()

    @property
    def to_undo(self) -> Change | None:
        return self.record.in_force[-1] if self.record.in_force else None

    @property
    def winners(self) -> list[str]:
        return [self.table.name_of(player) for player in self.table.winners]

    @property
    def just_scored(self) -> list[Player]:
        """The players whose totals a screen reader announces: those in the latest entry, or else all."""
        latest = self.record.log[-1].action if self.record.log else None
        if not isinstance(latest, Enter):
            return list(self.table.players)
        touched = self.record.game.players_in(latest.entry)
        return [player for player in self.table.players if player.id in touched]

    @cached_property
    def rematch_url(self) -> str | None:
        meta = game_service().metadata(self.opened.meta.rematch) if self.opened.meta.rematch else None
        return url_for("pad.show" if self.scores else "pad.watch", link=self._link_of(meta)) if meta else None

    def correction(self, step: Step, label: str) -> Json:
        """The data that the keypad needs to correct this cell."""
        return correction_of(self.record, step, str(label))

    @property
    def described_changes(self) -> tuple[Change, ...]:
        return described_changes(self.record) if self.scores else ()

    @property
    def warnings(self) -> tuple[Notice, ...]:
        """The warnings about the latest change, if that is an entry or a correction."""
        latest = self.record.log[-1].action if self.record.log else None
        if not isinstance(latest, Enter | Correct):
            return ()
        step = self.record.step_at(latest.of if isinstance(latest, Correct) else self.record.version)
        return self.record.warnings_of(step) if step else ()

    def table_before(self, change: Change) -> AnyTable:
        """The table that an entry or correction is written for, in force or undone."""
        assert isinstance(change.action, Enter | Correct)
        step = self.record.step_at(change.action.of if isinstance(change.action, Correct) else change.version)
        return step.before if step else self.table

    def state(self) -> Json:
        """What the page's scripts need."""
        shown = {
            "version": self.record.version,
            "firstRound": self.first_round,
            "older": self.older,
            "finished": self.table.finished,
            "rematch": self.opened.meta.rematch is not None,
        }
        return shown | scoring_state(self.record, self.since or 0) if self.scores else shown

    def _link_of(self, meta: GameMetadata) -> str:
        return meta.links.score if self.scores else meta.links.watch
