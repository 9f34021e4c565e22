"""Which cards are in play, and what they are worth."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.games.cards import JOKER, RANKS, SUITS, Card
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


_LOW = Kind("low", N_("2 to 9"), 5, Card("7", "C"))
_LOW_WITHOUT_TWOS = Kind("low", N_("3 to 9"), _LOW.points, _LOW.example)
_HIGH = Kind("high", N_("10 to king"), 10, Card("K", "D"))
_ACE = Kind("ace", N_("Ace"), 20, Card("A", "H"))
_JOKER = Kind("joker", N_("Joker"), WILD_POINTS, JOKER)
_WILD_TWO = Kind("wild_two", N_("Wild 2"), WILD_POINTS, Card("2", "H"))
_QUEEN = Kind("queen_of_spades", N_("Queen of spades"), 100, QUEEN_OF_SPADES)
KINDS = (_LOW, _LOW_WITHOUT_TWOS, _HIGH, _ACE, _JOKER, _WILD_TWO, _QUEEN)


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
