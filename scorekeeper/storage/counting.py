"""How finished games become figures.

- A game counts once it is finished, if it has an entry and at least two players.
- Names are the same player if their `name_key` is equal. A shared win is a win for each.
- A game ended early counts for games, wins and duels, but not for mean and best.
- A player who left has played and lost, and that score counts for neither mean nor best.
- Best is the lowest score where the lowest wins. Whoever has scores of both kinds gets the best of the kind
  they have played more often, and of the highest-wins kind on a tie. The mean is of both, to two decimals.
- A duel compares places.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from scorekeeper.record.codec import Damaged
from scorekeeper.record.names import name_key
from scorekeeper.record.summary import Standing, Summary
from scorekeeper.storage.store import Duel, Figures, PlayerFigures
from scorekeeper.storage.texts import from_text, to_text


@dataclass(frozen=True, slots=True)
class Result:
    """What one player's game adds to the figures. Scores are in hundredths, so that sums are exact."""

    player: str
    place: int
    won: bool
    lowest_wins: bool
    score: int | None  # None if it does not count for mean and best.


@dataclass(frozen=True, slots=True)
class Marks:
    """What cannot be kept as a running sum, because a game may be taken back."""

    name: str  # As last spelled.
    highest: int | None = None  # In games that the highest score wins.
    lowest: int | None = None  # In games that the lowest wins.


def standings_by_player(summary: Summary) -> dict[str, Standing]:
    """In seat order. Whoever left and joined again under the same name is one player, who stayed."""
    found: dict[str, Standing] = {}
    for standing in summary.standings:
        player = name_key(standing.name)
        if player not in found or found[player].left:
            found[player] = standing
    return found


def results(summary: Summary) -> list[Result]:
    """Empty for a game that does not count."""
    if not (summary.finished and summary.entries):
        return []
    standings = standings_by_player(summary)
    if len(standings) < 2:
        return []
    return [
        Result(
            player=player,
            place=standing.place,
            won=standing.won and not standing.left,
            lowest_wins=summary.lowest_wins,
            score=None if summary.ended_early or standing.left else round(standing.score * 100),
        )
        for player, standing in standings.items()
    ]


@dataclass(slots=True)
class _Sums:
    games: int = 0
    wins: int = 0
    high_scores: int = 0
    low_scores: int = 0
    total: int = 0
    # By opponent. How often a player was behind is how often the opponent was ahead.
    ahead: dict[str, int] = field(default_factory=dict)
    level: dict[str, int] = field(default_factory=dict)


class Tally:
    """Running sums over one browser's games of one kind."""

    def __init__(self) -> None:
        self._players: dict[str, _Sums] = {}

    @classmethod
    def of(cls, summaries: Iterable[Summary]) -> "Tally":
        tally = cls()
        for summary in summaries:
            tally.add(results(summary))
        return tally

    @classmethod
    def from_text(cls, text: str) -> "Tally":
        tally = cls()
        for player, stored in from_text(text, dict).items():
            match stored:
                case [int(), int(), int(), int(), int(), dict(ahead), dict(level)] if all(
                    type(count) is int for count in (*ahead.values(), *level.values())
                ):
                    tally._players[player] = _Sums(*stored)
                case _:
                    raise Damaged("not a tally")
        return tally

    def to_text(self) -> str:
        return to_text(
            {
                player: [s.games, s.wins, s.high_scores, s.low_scores, s.total, s.ahead, s.level]
                for player, s in self._players.items()
            }
        )

    def __bool__(self) -> bool:
        return bool(self._players)

    def add(self, game: list[Result]) -> None:
        self._count(game, 1)

    def take_back(self, game: list[Result]) -> None:
        if any(result.player not in self._players for result in game):
            raise Damaged("the game was never counted")
        self._count(game, -1)

    def _count(self, game: list[Result], times: int) -> None:
        for result in game:
            sums = self._players.setdefault(result.player, _Sums())
            sums.games += times
            sums.wins += times * result.won
            if result.score is not None:
                sums.low_scores += times * result.lowest_wins
                sums.high_scores += times * (not result.lowest_wins)
                sums.total += times * result.score
            for other in game:
                if other is not result and result.place <= other.place:
                    duels = sums.level if result.place == other.place else sums.ahead
                    if count := duels.pop(other.player, 0) + times:
                        duels[other.player] = count
            if not sums.games:
                del self._players[result.player]

    def figures(self, marks: Mapping[str, Marks]) -> Figures:
        """Players come by most wins, then fewest games, then name. Duels come in the players' order."""
        sums = self._players
        order = sorted(sums, key=lambda player: (-sums[player].wins, sums[player].games, player))
        players = {each: _player_figures(sums[each], marks.get(each) or Marks(each)) for each in order}
        rank = {player: index for index, player in enumerate(order)}
        met = {
            (one, other) for one in order for other in (*sums[one].ahead, *sums[one].level) if other in rank
        }
        met |= {(other, one) for one, other in met}
        duels = [
            Duel(
                name=players[one].name,
                opponent=players[other].name,
                ahead=sums[one].ahead.get(other, 0),
                level=sums[one].level.get(other, 0),
                behind=sums[other].ahead.get(one, 0),
            )
            for one, other in sorted(met, key=lambda pair: (rank[pair[0]], rank[pair[1]]))
        ]
        return Figures(list(players.values()), duels)


def recount(newest_first: list[Summary]) -> Figures:
    """The figures of these games, with no running sums."""
    names: dict[str, str] = {}
    highest: dict[str, int] = {}
    lowest: dict[str, int] = {}
    for summary in newest_first:
        for player, standing in standings_by_player(summary).items():
            names.setdefault(player, standing.name)
        bests, better = (lowest, min) if summary.lowest_wins else (highest, max)
        for result in results(summary):
            if result.score is not None:
                bests[result.player] = better(result.score, bests.get(result.player, result.score))
    marks = {player: Marks(name, highest.get(player), lowest.get(player)) for player, name in names.items()}
    return Tally.of(newest_first).figures(marks)


def _player_figures(sums: _Sums, marks: Marks) -> PlayerFigures:
    scores = sums.high_scores + sums.low_scores
    mean = (Decimal(sums.total) / scores).to_integral_value(ROUND_HALF_UP) if scores else None
    best = marks.lowest if sums.low_scores > sums.high_scores else marks.highest
    return PlayerFigures(marks.name, sums.games, sums.wins, _points(mean), _points(best))


def _points(hundredths: Decimal | int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(int(hundredths)) / 100
