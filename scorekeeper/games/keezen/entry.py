"""What is written during a game of Keezen: a deal, the pawns home, or its end."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.games.keezen.rules import MOST_COLUMNS, PAWNS, TEAM_SIZE, Rules
from scorekeeper.games.numbers import parse_whole
from scorekeeper.games.refusal import Refusal


@dataclass(frozen=True, slots=True)
class PawnsHome:
    player: int
    pawns: int


@dataclass(frozen=True, slots=True)
class Entry:
    """A count that has all of a column's pawns home holds its winner too. `time_up` ends a game with none."""

    players: tuple[int, ...]
    next_deal: bool = False
    home: tuple[PawnsHome, ...] = ()
    winner: int | None = None
    time_up: bool = False

    @property
    def ends_game(self) -> bool:
        return self.time_up or self.winner is not None

    @property
    def counts(self) -> dict[int, int]:
        return {count.player: count.pawns for count in self.home}

    @property
    def is_well_formed(self) -> bool:
        return (
            2 <= len(self.players) <= MOST_COLUMNS
            and self.next_deal == (not self.home and not self.ends_game)
            and tuple(count.player for count in self.home) in ((), self.players)
            and all(0 <= count.pawns <= PAWNS * TEAM_SIZE for count in self.home)
            and self.winner in ((None,) if self.time_up else (None, *self.players))
        )


def from_counts(rules: Rules, typed: Mapping[int, object], *, time_up: bool) -> Entry:
    counts = tuple(PawnsHome(player, _pawns(rules, each)) for player, each in typed.items())
    all_home = [count.player for count in counts if count.pawns == rules.pawns]
    if len(all_home) > 1:
        raise Refusal("both_home")
    winner = all_home[0] if all_home else None
    return Entry(tuple(typed), home=counts, winner=winner, time_up=time_up and winner is None)


def merged(
    rules: Rules, typed: Mapping[int, object], seen: Mapping[int, object], present: Mapping[int, int]
) -> dict[int, object]:
    """A count that the sender left alone keeps its present value, which another phone may have changed."""
    return {
        player: present.get(player, 0) if _pawns(rules, count) == _pawns(rules, seen[player]) else count
        for player, count in typed.items()
    }


def _pawns(rules: Rules, typed: object) -> int:
    pawns = parse_whole(typed)
    if not 0 <= pawns <= rules.pawns:
        raise Refusal("out_of_range", least=0, most=rules.pawns).about("home")
    return pawns
