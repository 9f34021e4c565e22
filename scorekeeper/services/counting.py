"""Counts statistics from the summaries of finished games.

- A game counts once it is finished, if it has an entry and at least two players.
- Names are the same player if `normalise_name` makes them equal, or if they are merged.
- Teams whose names list the same people are one team, in any order. Any other counts under its own name.
- Whoever sat out the whole game, or joined after its last entry, is not counted, unless they won.
  Their score then counts for neither mean nor best.
- A player with no name, such as "Player 1", is not counted. A shared win is a win for each.
- A game ended early counts for games, wins and head-to-head, but not for mean and best.
- A player who left has played and lost, and that score counts for neither mean nor best.
- Best is the lowest score where the lowest wins. Whoever has scores of both kinds gets the best of the kind
  they have played more often, and of the highest-wins kind on a tie. The mean is of both, to two decimals.
- Head-to-head compares places.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations

from scorekeeper.record.summary import Summary, standings_by_player
from scorekeeper.services.merged_names import MergedNames, is_unnamed
from scorekeeper.services.team_names import identity

PLAYERS_PER_PAGE = 50
_PLAYERS_IN_HEAD_TO_HEAD = 6

_Identity = tuple[str, ...]


@dataclass(frozen=True)
class Selection:
    """Head-to-head is of `player` against each on the page, or else among the first few of the page."""

    merged: MergedNames = field(default_factory=MergedNames)
    player: str = ""
    offset: int = 0


@dataclass(frozen=True)
class PlayerStatistics:
    """`mean` and `best` are of final scores in games played to their end, and None if there are none."""

    name: str
    games: int
    wins: int
    mean: Decimal | None
    best: Decimal | None


@dataclass(frozen=True)
class HeadToHead:
    """How often `name` finished ahead of, level with and behind `opponent`."""

    name: str
    opponent: str
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Statistics:
    """One page of players, sorted by wins."""

    players: Sequence[PlayerStatistics]
    head_to_head: Sequence[HeadToHead]
    chosen: str | None = None  # The selected player, if they have played.
    has_more: bool = False
    title: str = ""  # Of the games that are counted, as last spelled.
    titles: Sequence[str] = ()  # To choose from, the most recent first. "" stands for games with no title.


@dataclass(frozen=True, slots=True)
class Result:
    """One player's result in one game. Scores are in hundredths, so that sums are exact."""

    player: str
    place: int
    won: bool
    lowest_wins: bool
    score: int | None  # None if it does not count for mean and best.


def results(summary: Summary) -> list[Result]:
    """Empty for a game that does not count."""
    if not (summary.finished and summary.entries):
        return []
    standings = {
        player: each for player, each in standings_by_player(summary).items() if each.won or not each.sat_out
    }
    if len(standings) < 2:
        return []
    return [
        Result(
            player=player,
            place=standing.place,
            won=standing.won and not standing.left,
            lowest_wins=summary.lowest_wins,
            score=None
            if summary.ended_early or standing.left or standing.sat_out
            else round(standing.score * 100),
        )
        for player, standing in standings.items()
    ]


def recount(newest_first: Iterable[Summary], selection: Selection | None = None) -> Statistics:
    """Sorts players by most wins, then fewest games, then name. Head-to-head follows that order."""
    selection = selection or Selection()
    names: dict[_Identity, str] = {}  # As last spelled.
    games: list[dict[_Identity, Result]] = []
    by_player: dict[_Identity, list[Result]] = defaultdict(list)
    for summary in newest_first:
        counted = counted_names(summary, selection.merged)
        people = {player: name for player, name in counted.items() if not is_unnamed(name)}
        for name in people.values():
            names.setdefault(identity(name), name)
        games.append({identity(people[r.player]): r for r in results(summary) if r.player in people})
        for player, result in games[-1].items():
            by_player[player].append(result)
    order = sorted(by_player, key=lambda p: (-sum(r.won for r in by_player[p]), len(by_player[p]), p))
    shown = order[selection.offset : selection.offset + PLAYERS_PER_PAGE]
    chosen = identity(selection.merged.counted_name(selection.player))
    if chosen in by_player:
        pairs = [(chosen, other) for other in shown if other != chosen]
    else:
        pairs = list(combinations(shown[:_PLAYERS_IN_HEAD_TO_HEAD], 2))
    return Statistics(
        players=[_player_statistics(names[player], by_player[player]) for player in shown],
        head_to_head=_head_to_head(pairs, games, names),
        chosen=names[chosen] if chosen in by_player else None,
        has_more=len(order) > selection.offset + PLAYERS_PER_PAGE,
    )


def counted_names(summary: Summary, merged: MergedNames) -> dict[str, str]:
    """The name that each player counts under. Two who sat at one table stay two in that game."""
    standings = standings_by_player(summary)
    taken, people = {identity(each.name) for each in standings.values()}, {}
    for player, standing in standings.items():
        main = merged.counted_name(standing.name)
        name = standing.name if identity(main) in taken else main
        taken.add(identity(name))
        people[player] = name
    return people


def _player_statistics(name: str, own: list[Result]) -> PlayerStatistics:
    high = [each.score for each in own if each.score is not None and not each.lowest_wins]
    low = [each.score for each in own if each.score is not None and each.lowest_wins]
    scores = high + low
    mean = (Decimal(sum(scores)) / len(scores)).to_integral_value(ROUND_HALF_UP) if scores else None
    best = min(low) if len(low) > len(high) else max(high, default=None)
    return PlayerStatistics(name, len(own), sum(each.won for each in own), _points(mean), _points(best))


def _head_to_head(
    pairs: list[tuple[_Identity, _Identity]],
    games: list[dict[_Identity, Result]],
    names: dict[_Identity, str],
) -> list[HeadToHead]:
    """Leaves out the pairs that never met."""
    found = []
    for one, other in pairs:
        leads = [game[other].place - game[one].place for game in games if one in game and other in game]
        if leads:
            ahead, level = sum(lead > 0 for lead in leads), leads.count(0)
            found.append(HeadToHead(names[one], names[other], ahead, level, len(leads) - ahead - level))
    return found


def _points(hundredths: Decimal | int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(int(hundredths)) / 100
