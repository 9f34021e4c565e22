"""A round as it is written down, and the four ways of entering one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from scorekeeper.games.eenendertigen.rules import Rules
from scorekeeper.games.eenendertigen.scoring import (
    THIRTY_ONE,
    THREE_ACES,
    THREE_ALIKE,
    beats_all,
    hand_counts,
    losers_among,
    lowest_among,
)
from scorekeeper.games.numbers import parse_decimal, parse_seat, parse_whole
from scorekeeper.games.refusal import Refusal
from scorekeeper.games.table import Player, Table

Returns = tuple[int | None, ...]  # For each adjustment that added lives, the player whom it brought back.
LivesTable = Table[Rules, Returns]


@dataclass(frozen=True, slots=True)
class Line:
    """`value` is None where the hand's value was not entered."""

    player: int
    lost: bool
    value: Decimal | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    hands: tuple[Line, ...]
    knocker: int | None = None
    knocker_lowest: bool = False  # The knocker then lost two lives, or none in a tie.

    @property
    def lives_lost(self) -> dict[int, int]:
        return {player: 2 if self.knocker_lowest and player == self.knocker else 1 for player in self.losers}

    @property
    def values(self) -> dict[int, Decimal]:
        return {line.player: line.value for line in self.hands if line.value is not None}

    @property
    def named_lowest(self) -> tuple[int, ...]:
        """The losers, and a knocker whom a tie spared."""
        return tuple(
            line.player
            for line in self.hands
            if line.lost or (self.knocker_lowest and line.player == self.knocker)
        )

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(line.player for line in self.hands if line.lost)

    def showing(self, value: int) -> tuple[int, ...]:
        return tuple(line.player for line in self.hands if line.value == value)


def from_losers(table: LivesTable, due: Sequence[int], seats: object) -> Entry:
    losers = _players_at(table, due, seats)
    if not losers:
        raise Refusal("losers_missing")
    return Entry(tuple(Line(player, player in losers) for player in due))


def read_value(rules: Rules, typed: object) -> Decimal:
    value = parse_decimal(typed)
    if value not in hand_counts(rules):
        raise Refusal("impossible_value", points=value, deck=rules.deck)
    return value


def from_values(rules: Rules, values: Mapping[int, Decimal]) -> Entry:
    if list(values.values()).count(Decimal(THREE_ACES)) > 1:
        raise Refusal("one_has_three_aces")
    losers = losers_among(rules, values)
    return Entry(tuple(Line(player, player in losers, value) for player, value in values.items()))


def tied_triples(rules: Rules, entry: Entry, knocker: int | None) -> Sequence[int]:
    """Those who tie for lowest with three of a rank, if the rules let the ranks decide."""
    values = entry.values
    if not rules.higher_triple or len(values) < len(entry.hands):
        return ()
    lowest = lowest_among(values)
    if beats_all(rules, values) and knocker not in lowest:  # They each lose a life, whatever their ranks.
        return ()
    return lowest if len(lowest) > 1 and values[lowest[0]] == THREE_ALIKE else ()


def with_lowest_triple(
    table: LivesTable, entry: Entry, tied: Sequence[int], seats: object, knocker: int | None
) -> Entry:
    """One pack cannot give two players the same rank, so exactly one of them is lowest."""
    named = set() if seats is None else _players_at(table, list(entry.values), seats)
    if len(named) != 1 or not named <= set(tied):
        raise Refusal("which_triple_lowest", seats=tuple(map(table.seat_of, tied)))
    if beats_all(table.rules, entry.values):
        return replace(entry, knocker_lowest=named == {knocker})
    return Entry(tuple(replace(line, lost=line.player in named) for line in entry.hands))


def read_knocker(table: LivesTable, due: Sequence[int], seat: object) -> int | None:
    if seat is None:
        return None
    if not table.rules.knocker_risks_two:
        raise Refusal("knocker_off")
    (knocker,) = _players_at(table, due, [seat])
    return knocker


def with_knocker(table: LivesTable, entry: Entry, knocker: int) -> Entry:
    values, is_lowest = entry.values, knocker in entry.losers
    if len(values) == len(entry.hands) and beats_all(table.rules, values):
        # Everyone with less loses a life, so a tie spares nobody.
        is_alone = entry.knocker_lowest or list(lowest_among(values)) == [knocker]
        return replace(entry, knocker=knocker, knocker_lowest=is_alone)
    if 0 < len(values) < len(entry.hands):  # Only the winning hands are known.
        return replace(entry, knocker=knocker, knocker_lowest=entry.losers == (knocker,))
    if is_lowest and len(entry.losers) > 1:
        entry = Entry(tuple(replace(line, lost=line.lost and line.player != knocker) for line in entry.hands))
    return replace(entry, knocker=knocker, knocker_lowest=is_lowest)


def knocker_losses(table: LivesTable) -> dict[str, int]:
    """The lives that a knocker loses when lowest alone, and when tied for lowest."""
    knocker, other = (Line(player.id, lost=True) for player in table.players[:2])
    return {
        case: with_knocker(table, Entry(hands), knocker.player).lives_lost.get(knocker.player, 0)
        for case, hands in {"alone": (knocker,), "tied": (knocker, other)}.items()
    }


def from_three_aces(table: LivesTable, due: Sequence[int], seat: object) -> Entry:
    if not table.rules.three_aces:
        raise Refusal("three_aces_off")
    holders = _players_at(table, due, seat)
    if len(holders) != 1:
        raise Refusal("one_has_three_aces")
    return _beating_all(table.rules, due, holders, THREE_ACES)


def from_thirty_one(table: LivesTable, due: Sequence[int], seats: object) -> Entry:
    if not table.rules.thirty_one_beats_all:
        raise Refusal("thirty_one_off")
    holders = _players_at(table, due, seats)
    if not holders:
        raise Refusal("thirty_one_missing")
    return _beating_all(table.rules, due, holders, THIRTY_ONE)


def _beating_all(rules: Rules, due: Sequence[int], holders: set[int], value: int) -> Entry:
    losers = losers_among(rules, {player: value if player in holders else 0 for player in due})
    return Entry(
        tuple(Line(each, each in losers, Decimal(value) if each in holders else None) for each in due)
    )


def check_absent(table: LivesTable, due: Sequence[int], seats: object) -> None:
    """A hand that beats all names no losers, so it would cost a life to whoever came back while it waited."""
    if any(player.id in due for player in _seated_at(table, seats)):
        raise Refusal("players_changed")


def check_returns(table: LivesTable, entry: Entry, known: object) -> None:
    """Covers a player whom the sender cannot call absent, since it was a waiting change that put them out.

    The sender's own adjustments may be the latest, so any of the returns can be the one that it missed.
    """
    unnamed = {line.player for line in entry.hands}.difference(entry.values or entry.losers)
    if parse_whole(known) < len(table.play) and unnamed.intersection(table.play):
        raise Refusal("players_changed")


def _seated_at(table: LivesTable, typed: object) -> list[Player]:
    """From a seat, or a list of seats."""
    seats = typed if isinstance(typed, list) else [typed]
    return [table.players[parse_seat(seat, len(table.players))] for seat in seats]


def _players_at(table: LivesTable, due: Sequence[int], typed: object) -> set[int]:
    players = _seated_at(table, typed)
    for player in players:
        if player.id not in due:
            raise Refusal("not_playing", name=player.name)
    return {player.id for player in players}
