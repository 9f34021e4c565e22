"""What a game provides, so that shared code never has to ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from scorekeeper.games.limits import MAX_PLAYERS
from scorekeeper.games.numbers import parse_whole
from scorekeeper.games.refusal import N_, Notice, Refusal, quoted
from scorekeeper.games.rulebook import RuleBook
from scorekeeper.games.table import E, Move, P, Player, R, Score, Table
from scorekeeper.games.value_table import ValueTable

Json = dict[str, Any]
Query = Mapping[str, str]
_T = TypeVar("_T")

ROSTER_CHANGES = ("skip", "join", "leave", "dealer")


@dataclass(frozen=True)
class Lookup(Generic[R]):
    """A question that needs no stored game. `examples` has a key for each of its parameters."""

    summary: str
    examples: Query
    answer: Callable[[R, Query], Json]
    costly: bool = False


@dataclass(frozen=True)
class Helper(Generic[R]):
    """The helper page. `view` returns the data for its template, and may refuse the query."""

    label: str
    parameters: tuple[str, ...]
    view: Callable[[R, Query], object]
    costly: Callable[[Query], bool] = field(default=lambda query: False)
    name_parameters: tuple[str, ...] = ()  # Those of `parameters` that take the players' names, by seat.


class costly_property(cached_property[_T]):  # noqa: N801 (a decorator)
    """Marks a property of a game's `reference` that runs a solver.

    While the solver is busy, the rules page reads a Notice in place of its value.
    """


class Game(ABC, Generic[R, P, E]):
    """R is the game's rules, P its own part of the table, and E an entry as stored.

    All three are frozen dataclasses. The fields of R and E are the stored format. An entry names its
    players by id and holds its points, so that it stays as written when anything before it changes.
    """

    key: str
    name: str
    tagline: str
    rulebook: RuleBook[R]
    entry_type: type[E]
    entry_examples: Sequence[Json]  # Requests that are valid first entries of a two-player game.
    sentences: Mapping[str, str]  # The message for each of the game's own refusal and notice codes.
    lookups: Mapping[str, Lookup[R]] = {}
    helper: Helper[R] | None = None
    value_table: ValueTable[R] | None = None
    min_players = 2
    roster_changes: Collection[str] = ROSTER_CHANGES
    teams_rule: str | None = None  # The toggle, if any, under which a column has members.
    asks_for_title = False
    adjustable = True
    has_decimals = False
    has_columns = True  # Whether the pad's sheet has one for each player.
    several_entries_a_round = False  # If so, the pad sends points only with the entry that ends the round.
    # Entries name their own player and may come in any order, also after the end. Each is a row of the sheet.
    any_order = False

    @abstractmethod
    def start(self, rules: R, players: tuple[Player, ...], first: int) -> Table[R, P]: ...

    @abstractmethod
    def due(self, table: Table[R, P]) -> Sequence[int]:
        """The players whom the next entry is about."""

    @abstractmethod
    def players_in(self, entry: E) -> Sequence[int]:
        """The players who were due when the entry was written."""

    @abstractmethod
    def is_well_formed(self, entry: E) -> bool:
        """Whether an imported entry is possible under some rules, and names only its `players_in`."""

    @abstractmethod
    def read_entry(self, table: Table[R, P], request: Mapping[str, object]) -> E:
        """Validates a request, which refers to players by seat. Only this method may refuse an entry."""

    @abstractmethod
    def apply(self, table: Table[R, P], entry: E) -> Table[R, P]:
        """The table after an entry. It never refuses, so that old games still load after a rule is fixed."""

    @abstractmethod
    def skip(self, table: Table[R, P], player: int) -> Table[R, P]: ...

    @abstractmethod
    def settle(self, table: Table[R, P]) -> Table[R, P]:
        """Updates turn, dealer and winner after someone joined or left, or the rules changed."""

    @abstractmethod
    def editing(self, table: Table[R, P], entry: E | None) -> Json:
        """What the pad's keys need to know to write the next entry, or to correct `entry`.

        With `dependsOnEarlier` in it, the pad shows no total for a player whose earlier turn it corrects.
        With `outBelow`, the totals are lives: they stop at 0, and whoever falls below that number is out.
        """

    def max_players(self, rules: R) -> int:
        return MAX_PLAYERS

    def lowest_wins(self, rules: R) -> bool:
        return False

    def ends_by_hand(self, rules: R) -> bool:
        """Whether the rules set no end, so that an end by hand is not an early one."""
        return False

    def round_name(self, rules: R, round: int) -> str:
        """The label of a row, where the rules give it one."""
        return ""

    def to_go(self, table: Table[R, P], player: int) -> Score | None:
        """What a player still needs, for the large view. None where there is nothing to aim for."""
        return None

    def stated_points(self, table: Table[R, P], entry: E) -> Mapping[int, Score] | None:
        """By player id, what an entry is worth, in a game where the totals may move by less than that."""
        return None

    def joining_score(self, table: Table[R, P]) -> Score:
        return 0

    def returning_score(self, table: Table[R, P], player: int) -> Score:
        """The score of a player who returns after missing play. Absence must not give an advantage."""
        return table.scores[player]

    def leaders(self, table: Table[R, P]) -> tuple[int, ...]:
        """Who would win if the game ended now."""
        pick = min if self.lowest_wins(table.rules) else max
        best = pick(table.scores[player] for player in table.still_in)
        return tuple(player for player in table.still_in if table.scores[player] == best)

    def read_adjustment(self, table: Table[R, P], player: int, typed: object) -> Score:
        return parse_whole(typed)

    def adjust(self, table: Table[R, P], player: int, points: Score) -> Table[R, P]:
        """Adds to a total and uses up no turn. It may start the end, or reopen a finished table."""
        table = table.adding({player: points})
        return table.won_by(self.leaders(table)) if table.finished else self.settle(table)

    def reseat(self, table: Table[R, P], players: tuple[Player, ...]) -> Table[R, P]:
        """New seats. Nobody may gain or lose a turn, so the present round keeps its `order_of_play`."""
        return replace(table, players=players)

    def order_of_play(self, table: Table[R, P]) -> tuple[int, ...]:
        """Everyone, in or out, in the present round. Later rounds follow the seats."""
        return table.going_round(table.first)

    def set_dealer(self, table: Table[R, P], player: int) -> Table[R, P]:
        return replace(table, dealer=player)

    def dealing_member(self, table: Table[R, P]) -> str | None:
        """Where a column is a team, the member whose deal it is."""
        return None

    def sat_out(self, table: Table[R, P]) -> Collection[int]:
        """Those whom the game itself does not rank, whatever the log holds for them."""
        return ()

    def player_state(self, table: Table[R, P], player: int) -> str:
        """What the total alone does not say, in a few words that are translated where they are shown."""
        return N_("has left") if player in table.left else N_("is out") if player in table.beaten else ""

    def extra_state(self, table: Table[R, P]) -> Json:
        """Fields that this game adds to the API's state."""
        return {}

    def reference(self, rules: R) -> object:
        """The values that the rules page and the printed block show, computed by the scoring code."""
        return None

    def facts(self, moves: Sequence[Move[R, P, E]]) -> Sequence[Notice]:
        """Highlights of a played game, for its recap page. The last `after` has the present rules."""
        return ()


AnyGame = Game[Any, Any, Any]
AnyTable = Table[Any, Any]


def refuse_other_fields(request: Mapping[str, object], valid: Collection[str]) -> None:
    for name in request:
        if name not in valid:
            raise Refusal(
                "unknown_field", typed=quoted(name), valid=tuple(valid) or ("key", "version", "type")
            )


def given(request: Mapping[str, object]) -> dict[str, object]:
    """Drops null fields, because null means the same as leaving an optional field out."""
    return {name: value for name, value in request.items() if value is not None}
