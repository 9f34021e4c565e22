"""The best result of someone who plays alone."""

from contextlib import suppress

from scorekeeper.games.refusal import Refusal
from scorekeeper.record.changes import Adjust
from scorekeeper.record.codec import Damaged
from scorekeeper.record.names import normalise_name
from scorekeeper.record.record import Record
from scorekeeper.record.summary import Summary
from scorekeeper.services.game_service import GameService, OpenGame


def fewest_turns(service: GameService, opened: OpenGame) -> int | None:
    """Over the other games that this player has played alone to their end, under the same rules.

    Those are the games of the browser that started this one, or else its rematches.
    """
    meta, record = opened.meta, opened.record
    name = normalise_name(record.shown_table.players[0].name)
    if meta.owner:
        games = service.store.list_games(meta.owner, game=record.game.key, finished=True)
    else:
        games = service.store.series(meta.series)
    others = [
        (each.summary.entries, each.meta)
        for each in games
        if each.summary and each.summary.id != record.setup.id and _counts(each.summary, name)
    ]
    for turns, other in sorted(others, key=lambda game: game[0]):
        with suppress(Damaged, Refusal):  # It may have been erased meanwhile.
            played = service.load(other).record
            if played.table.rules == record.table.rules and not was_given_points(played):
                return turns
    return None


def was_given_points(record: Record) -> bool:
    """Such a game sets no personal best."""
    return sum(step.action.points for step in record.steps if isinstance(step.action, Adjust)) > 0


def _counts(summary: Summary, name: str) -> bool:
    is_complete = summary.finished and not summary.ended_early and summary.entries > 0
    return is_complete and [normalise_name(each.name) for each in summary.standings] == [name]
