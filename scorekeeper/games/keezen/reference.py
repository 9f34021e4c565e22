"""The card table and the worked example, as the referee has them."""

from dataclasses import dataclass

from scorekeeper.games.cards import Card
from scorekeeper.games.keezen.position import WAITING, Position
from scorekeeper.games.keezen.powers import CARDS, Power, powers
from scorekeeper.games.keezen.referee import Ruling, rule_on
from scorekeeper.games.keezen.rules import DEAL_SIZES, PAWNS, Rules
from scorekeeper.games.refusal import Notice


@dataclass(frozen=True)
class Row:
    """`does` lists alternatives, of which the player picks one."""

    cards: tuple[Card, ...]
    does: tuple[Notice, ...]


@dataclass(frozen=True)
class Reference:
    rows: tuple[Row, ...]  # A row for each special card, then one for all that move their number.
    deal_sizes: tuple[int, ...]
    pawns: int
    example_position: Position
    example: Ruling


def card_words(rules: Rules, card: Card) -> tuple[Notice, ...]:
    return tuple(power.words for power in powers(rules, card))


def reference(rules: Rules) -> Reference:
    plain = tuple(card for card in CARDS if _moves_its_number(rules, card))
    special = [Row((card,), card_words(rules, card)) for card in CARDS if card not in plain]
    # One pawn, three squares short of a blockade: the 5 is stuck, the 2 hits, and the 4 goes back.
    half = rules.squares // 2
    position = Position(rules.squares, (half - 3, *[WAITING] * 3), (half - 1, half, WAITING, WAITING))
    example = rule_on(rules, position, map(Card, ("5", "2", "4")))
    return Reference((*special, Row(plain, (Notice("card_number"),))), DEAL_SIZES, PAWNS, position, example)


def _moves_its_number(rules: Rules, card: Card) -> bool:
    return card.rank.isdigit() and powers(rules, card) == (Power("forward", int(card.rank)),)
