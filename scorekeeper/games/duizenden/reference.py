"""The value table and the worked examples, as the scoring code has them."""

from dataclasses import dataclass, replace

from scorekeeper.games.cards import JOKER, Card, parse_cards
from scorekeeper.games.duizenden.melds import Meld, read_meld
from scorekeeper.games.duizenden.rules import Rules
from scorekeeper.games.duizenden.scoring import Kind, Pile, piles_in_play, piles_of, points_in_play, points_of
from scorekeeper.games.refusal import Notice

_TABLE = ("QS QH QD", "5C 6C 7C", "AH AD X")
_HAND = "KD 4S"
_MELDS = ("10H 10H 10D", "AS 2S 3S", "QD KD AD", "7H 8H X", "KC AC 2C", "9S X X")


@dataclass(frozen=True)
class Variant:
    twos_wild: bool
    chosen: bool
    kinds: list[Kind]


@dataclass(frozen=True)
class MeldExample:
    cards: tuple[Card, ...]
    meld: Meld | None
    why_not: Notice | None


@dataclass(frozen=True)
class Example:
    melds: list[Meld]
    hand: tuple[Pile, ...]
    table_points: int
    hand_points: int

    @property
    def points(self) -> int:
        return self.table_points - self.hand_points


@dataclass(frozen=True)
class Reference:
    kinds: list[Kind]  # The value table under the chosen rules.
    variants: list[Variant]  # The same without and with wild 2s.
    points_in_play: int
    melds: list[MeldExample]
    example: Example


def reference(rules: Rules) -> Reference:
    variants = [
        Variant(wild, wild == rules.twos_wild, _kinds(replace(rules, twos_wild=wild)))
        for wild in (False, True)
    ]
    laid, hand = [each.meld for each in _melds(rules, _TABLE) if each.meld], parse_cards(_HAND)
    example = Example(laid, piles_of(rules, hand), sum(meld.points for meld in laid), points_of(rules, hand))
    return Reference(_kinds(rules), variants, points_in_play(rules), _melds(rules, _MELDS), example)


def _kinds(rules: Rules) -> list[Kind]:
    return [pile.kind for pile in piles_in_play(rules)]


def _melds(rules: Rules, typed: tuple[str, ...]) -> list[MeldExample]:
    """Leaves out those that need more jokers than this table has."""
    readings = {
        cards: read_meld(rules, cards)
        for cards in map(parse_cards, typed)
        if cards.count(JOKER) <= rules.jokers
    }
    return [
        MeldExample(cards, reading, None) if isinstance(reading, Meld) else MeldExample(cards, None, reading)
        for cards, reading in readings.items()
    ]
