"""Whole games, with cards dealt and moves picked at random."""

import random
from itertools import cycle

import pytest

from scorekeeper.games.keezen.position import HOME, WAITING, parse_position
from scorekeeper.games.keezen.powers import CARDS
from scorekeeper.games.keezen.referee import rule_on
from scorekeeper.games.keezen.rules import DEAL_SIZES, Rules
from scorekeeper.games.keezen.sentences import SENTENCES

EVERY_HOUSE_RULE = dict.fromkeys(
    ("jack_optional", "seven_must_split", "jack_from_start", "king_moves", "strict_home"), True
)
MOST_DEALS = 3000


def deals(chance):
    """The leader's hand and the dealer's, and whether the other player deals afterwards."""
    while True:
        pack = chance.sample(CARDS * 2, len(CARDS) * 2)
        for size in DEAL_SIZES:
            hands = [[pack.pop() for _ in range(size)] for _ in range(2)]
            yield hands, not pack


def check_move(rules, position, move):
    half = rules.squares // 2
    for step in move.steps:
        if step.kind in ("forward", "back") and step.origin < WAITING:
            # Worked out from the two ends alone, so that a wrong path cannot hide a blockade.
            last = min(step.target, rules.squares - 1)
            ahead = range(step.origin + 1, last + 1)
            behind = [(last + each) % rules.squares for each in range(4)]
            crossed = ahead if step.kind == "forward" else behind
            assert not (0 in position.own and 0 in crossed)
            assert not (half in position.other and half in crossed)
        assert half in step.after.other or half not in position.other
        position = step.after
    on_track = [place for place in position.own + position.other if place < WAITING]
    assert len(set(on_track)) == len(on_track)
    for side in (position.own, position.other):
        at_home = [place for place in side if place in HOME]
        assert len(side) == 4
        assert len(set(at_home)) == len(at_home)


def take_turn(rules, position, hand, chance):
    ruling = rule_on(rules, position, hand)
    for each in ruling.cards:
        assert bool(each.moves) != bool(each.reasons)
        assert len({move.after for move in each.moves}) == len(each.moves)
        for notice in (*each.reasons, *(word for move in each.moves for word in move.words)):
            assert "%" not in SENTENCES[notice.code] % notice.values
        for move in each.moves:
            check_move(rules, position, move)
    options = [(each.card, move) for each in ruling.cards for move in each.moves]
    if not options:
        hand.clear()
        return position
    card, move = chance.choice(options)
    hand.remove(card)
    return move.after


def play_to_the_end(rules, chance):
    position = parse_position(rules.squares, "", "")
    for _, (hands, new_dealer) in zip(range(MOST_DEALS), deals(chance), strict=False):
        for hand in cycle(hands):
            if position.winners:
                return position
            if hand is hands[0] and not any(hands):
                break
            position = take_turn(rules, position, hand, chance).turned()
        position = position.turned() if new_dealer else position
    return position


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", [Rules(), Rules(squares=64), Rules(**EVERY_HOUSE_RULE)])
def test_a_random_game_keeps_its_pawns_apart_respects_blockades_and_ends(rules, seed):
    assert len(play_to_the_end(rules, random.Random(seed)).winners) == 1
