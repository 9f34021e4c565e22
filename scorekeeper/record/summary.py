"""What lists and statistics need of a game, so that they never replay it. It can always be rebuilt."""

from dataclasses import dataclass
from decimal import Decimal

from scorekeeper.record.changes import Skip
from scorekeeper.record.names import normalise_name
from scorekeeper.record.record import Record


@dataclass(frozen=True, slots=True)
class Standing:
    """`place` counts from 1, and tied players share one. Those who sat out or left come last."""

    name: str
    score: Decimal
    place: int
    won: bool
    left: bool
    state: str  # From `Game.player_state`.
    members: tuple[str, ...]
    sat_out: bool = False  # The game is finished, and this player had no part in it.


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    game: str
    title: str
    started: str
    date: str
    utc_offset: int | None
    updated: str
    round: int
    entries: int
    finished: bool
    ended_early: bool
    lowest_wins: bool
    standings: tuple[Standing, ...]  # In seat order.


def summarise(record: Record) -> Summary:
    table = record.table
    return Summary(
        id=record.setup.id,
        game=record.setup.game,
        title=record.notes.title,
        started=record.setup.started,
        date=record.date,
        utc_offset=record.setup.utc_offset,
        updated=record.updated,
        round=table.round,
        entries=len(record.entries),
        finished=table.finished,
        ended_early=table.ended_early,
        lowest_wins=record.game.lowest_wins(table.rules),
        standings=standings(record),
    )


def standings(record: Record) -> tuple[Standing, ...]:
    table = record.shown_table
    sign = 1 if record.game.lowest_wins(table.rules) else -1
    lasted = _last_rounds_of_the_beaten(record)
    sat_out = _who_sat_out(record).union(record.game.sat_out(table)) if table.finished else set()
    ranks = {
        player: (
            player not in table.winners,
            player in table.left,
            player in sat_out,
            player in table.beaten,
            -lasted.get(player, 0),
            sign * table.scores[player],
        )
        if player not in table.winners
        else (False,)
        for player in (each.id for each in table.players)
    }
    order = sorted(ranks.values())
    return tuple(
        Standing(
            name=player.name,
            score=Decimal(table.scores[player.id]),
            place=order.index(ranks[player.id]) + 1,
            won=player.id in table.winners,
            left=player.id in table.left,
            state=record.game.player_state(table, player.id),
            members=player.members,
            sat_out=player.id in sat_out,
        )
        for player in table.players
    )


def standings_by_player(summary: Summary) -> dict[str, Standing]:
    """In seat order. Whoever left and joined again under the same name is one player, who stayed."""
    found: dict[str, Standing] = {}
    for standing in summary.standings:
        player = normalise_name(standing.name)
        if player not in found or found[player].left:
            found[player] = standing
    return found


def _who_sat_out(record: Record) -> set[int]:
    """Those with no entry or adjustment.

    Being there is enough in a counter, or if the rules ended the game first.
    """
    absent = record.table.scores.keys() - record.first_written.keys()
    for step in record.entries:
        if record.game.any_order:
            absent = {
                each for each in absent if each not in step.before.scores or not step.before.is_in(each)
            }
        if not absent:
            return absent
    if record.entries and not record.table.ended_by_hand:
        skipped = {step.action.player for step in record.steps if isinstance(step.action, Skip)}
        absent -= set(record.entries[0].before.still_in) - skipped
    return absent


def _last_rounds_of_the_beaten(record: Record) -> dict[int, int]:
    if not record.table.beaten:
        return {}
    return {
        player: step.before.round
        for step in record.steps
        for player in step.after.beaten - step.before.beaten
    }
