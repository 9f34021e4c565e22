"""Questions about cards and positions that need no game."""

from scorekeeper.games.cards import Card
from scorekeeper.games.game import Json, Lookup, Query
from scorekeeper.games.keezen.position import parse_position, place_codes
from scorekeeper.games.keezen.powers import parse_hand
from scorekeeper.games.keezen.referee import CardRuling, rule_on
from scorekeeper.games.keezen.reference import card_words
from scorekeeper.games.keezen.rules import Rules
from scorekeeper.games.refusal import Refusal


def value(rules: Rules, query: Query) -> Json:
    return {"cards": [{"card": card.code, "does": list(card_words(rules, card))} for card in _hand(query)]}


def moves(rules: Rules, query: Query) -> Json:
    position = parse_position(rules.squares, query.get("own", ""), query.get("other", ""))
    ruling = rule_on(rules, position, _hand(query))
    outcomes = [
        {"card": each.card.code, "own": place_codes(move.after.own), "other": place_codes(move.after.other)}
        for each in ruling.cards
        for move in each.moves
    ]
    return {"moves": outcomes, "verdict": ruling.verdict, "cards": list(map(_explained, ruling.cards))}


def _explained(ruling: CardRuling) -> Json:
    ways = [{"words": list(move.words), "note": move.note} for move in ruling.moves]
    return {"card": ruling.card.code, "moves": ways, "reasons": list(ruling.reasons)}


def _hand(query: Query) -> tuple[Card, ...]:
    hand = parse_hand(query.get("hand", ""))
    if not hand:
        raise Refusal("cards_missing").about("hand")
    return hand


LOOKUPS = {
    "value": Lookup("What each card does.", {"hand": "7 J"}, value),
    "moves": Lookup(
        "Each distinct outcome of each card, and why a card has none.",
        {"hand": "7 J", "own": "0 5 W H4", "other": "16 20 W W"},
        moves,
    ),
}
