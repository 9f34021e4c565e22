"""What a table of Zehntausend remembers beside the totals."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.games.table import Table
from scorekeeper.games.zehntausend.rules import Rules


@dataclass(frozen=True, slots=True)
class Leftover:
    """A banked turn that the next player may take over. `dice` is None if its total was typed."""

    player: int
    points: int
    dice: int | None = field(compare=False)  # The same points, typed or thrown, are the same turn.


@dataclass(frozen=True, slots=True)
class LastTurn:
    """Where the game ended, so that it can go on from there."""

    player: int
    played: bool


@dataclass(frozen=True, slots=True)
class Play:
    opened: frozenset[int] = frozenset()  # Who has banked a turn.
    busts: Mapping[int, int] = field(default_factory=dict)  # In a row, since the last penalty.
    closer: int | None = None  # Who set off the last round.
    done: frozenset[int] | None = None  # Who has had their last turn. None while that follows from the seats.
    order: tuple[int, ...] = ()  # Of the present round, if the seats have changed in it.
    leftover: Leftover | None = None
    last_turn: LastTurn | None = None
    instant_winner: int | None = None


DiceTable = Table[Rules, Play]
