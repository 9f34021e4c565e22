"""Which cards are in play, and what they are worth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from scorekeeper.games.cards import JOKER, RANKS, SUITS, Card
from scorekeeper.games.duizenden.notation import CARDS_AND_RANKS, parse_values
from scorekeeper.games.duizenden.rules import Rules
from scorekeeper.games.refusal import N_, Refusal

PACKS = 2
QUEEN_OF_SPADES = Card("Q", "S")
WILD_POINTS = 25


@dataclass(frozen=True, slots=True)
class Kind:
    """Cards that count alike: a row of the value table, and a counting key on the pad."""

    key: str
    label: str
    points: int
    example: Card
    cards: tuple[Card, ...] = ()  # Its ranks and single cards, where `values` leaves no label that fits.


_LOW = Kind("low", N_("2 to 9"), 5, Card("7", "C"))
_LOW_WITHOUT_TWOS = Kind("low", N_("3 to 9"), _LOW.points, _LOW.example)
_HIGH = Kind("high", N_("10 to king"), 10, Card("K", "D"))
_ACE = Kind("ace", N_("Ace"), 20, Card("A", "H"))
_JOKER = Kind("joker", N_("Joker"), WILD_POINTS, JOKER)
_WILD_TWO = Kind("wild_two", N_("Wild 2"), WILD_POINTS, Card("2", "H"))
_QUEEN = Kind("queen_of_spades", N_("Queen of spades"), 100, QUEEN_OF_SPADES)
KINDS = (_LOW, _LOW_WITHOUT_TWOS, _HIGH, _ACE, _JOKER, _WILD_TWO, _QUEEN)
_LISTED = N_("Cards")


@dataclass(frozen=True, slots=True)
class Pile:
    kind: Kind
    cards: tuple[Card, ...]

    @property
    def points(self) -> int:
        return self.kind.points * len(self.cards)


def is_wild(rules: Rules, card: Card) -> bool:
    """Whether the card may stand in for another."""
    return card == JOKER or (rules.twos_wild and card.rank == "2")


def kind_of(rules: Rules, card: Card) -> Kind:
    """A card with no suit stands for its rank."""
    return _kinds_under(rules)[card] if rules.values else _standard_kind(rules, card)


def points_by_count_key(rules: Rules) -> dict[str, int]:
    """A standard key stays valid when `values` takes all its cards. It then counts as its example does."""
    standard = [pile.kind for pile in piles_in_play(replace(rules, values=None))]
    fallback = {kind.key: kind_of(rules, kind.example).points for kind in standard}
    return fallback | {pile.kind.key: pile.kind.points for pile in piles_in_play(rules)}


@lru_cache(maxsize=64)
def _kinds_under(rules: Rules) -> Mapping[Card, Kind]:
    """A standard kind stays whole if its cards still count alike. Otherwise its edited cards leave it."""
    values = parse_values(rules.values)
    by_standard: dict[Kind, dict[Card, int]] = {}
    for card in CARDS_AND_RANKS:
        kind = _standard_kind(rules, card)
        by_rank = kind.points if card == QUEEN_OF_SPADES else values.get(Card(card.rank), kind.points)
        by_standard.setdefault(kind, {})[card] = values.get(card, by_rank)
    kinds: dict[Card, Kind] = {}
    groups: dict[tuple[str, int], list[Card]] = {}
    for kind, worth in by_standard.items():
        if len(set(worth.values())) == 1:
            kinds |= dict.fromkeys(worth, replace(kind, points=worth[kind.example]))
            continue
        for card, points in worth.items():
            groups.setdefault((kind.key if points == kind.points else f"worth_{points}", points), []).append(
                card
            )
    for (key, points), cards in groups.items():
        listed = _shortest_list(cards)
        example = next((card for card in cards if card.suit), cards[0])
        kinds |= dict.fromkeys(cards, Kind(key, _LISTED, points, example, listed))
    return kinds


def _shortest_list(cards: list[Card]) -> tuple[Card, ...]:
    """A rank stands for its suits, and is left out if each of them has another value."""
    suited = {card.rank for card in cards if card.suit} | {JOKER.rank}
    listed = [card for card in cards if (Card(card.rank) not in cards if card.suit else card.rank in suited)]
    return tuple(listed or cards)


def _standard_kind(rules: Rules, card: Card) -> Kind:
    if is_wild(rules, card):
        return _JOKER if card == JOKER else _WILD_TWO
    if card == QUEEN_OF_SPADES:
        return _QUEEN
    if card.rank == "A":
        return _ACE
    if card.rank in ("10", "J", "Q", "K"):
        return _HIGH
    return _LOW_WITHOUT_TWOS if rules.twos_wild else _LOW


def points_of(rules: Rules, cards: Iterable[Card]) -> int:
    return sum(kind_of(rules, card).points for card in cards)


def piles_of(rules: Rules, cards: Iterable[Card]) -> tuple[Pile, ...]:
    """The cards sorted for counting, from the cheapest kind up."""
    by_kind: dict[Kind, list[Card]] = {}
    for card in cards:
        by_kind.setdefault(kind_of(rules, card), []).append(card)
    kinds = sorted(by_kind, key=lambda kind: (kind.points, kind.key))
    return tuple(Pile(kind, tuple(by_kind[kind])) for kind in kinds)


def packs(rules: Rules) -> Counter[Card]:
    """How often each card is in play."""
    return +Counter({Card(rank, suit): PACKS for suit in SUITS for rank in RANKS} | {JOKER: rules.jokers})


@lru_cache(maxsize=64)
def piles_in_play(rules: Rules) -> tuple[Pile, ...]:
    return piles_of(rules, packs(rules).elements())


def points_in_play(rules: Rules) -> int:
    return sum(pile.points for pile in piles_in_play(rules))


def refuse_extra_copies(rules: Rules, cards: Iterable[Card]) -> None:
    for card in Counter(cards) - packs(rules):
        if card == JOKER:
            raise Refusal("too_many_jokers", limit=rules.jokers)
        raise Refusal("third_copy", card=card)
