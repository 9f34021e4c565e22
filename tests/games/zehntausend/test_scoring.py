from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from scorekeeper.games.zehntausend.dice import FACES, dice_text, parse_dice
from scorekeeper.games.zehntausend.helper import view
from scorekeeper.games.zehntausend.lookups import value
from scorekeeper.games.zehntausend.rules import RULEBOOK, Rules
from scorekeeper.games.zehntausend.turn import new_turn, richest_keep
from tests.playing import refused

FARKLE = RULEBOOK.presets["farkle"].rules


def points(hand, rules=None, **changed):
    return value(rules or Rules(**changed), {"hand": hand})["points"]


@pytest.mark.parametrize(
    ("hand", "doubling", "plus_thousand"),
    [
        ("1", 100, 100),
        ("5", 50, 50),
        ("55", 100, 100),
        ("111", 1000, 1000),
        ("222", 200, 200),
        ("666", 600, 600),
        ("13335", 450, 450),
        ("2222", 400, 1200),
        ("5555", 1000, 1500),
        ("33333", 1200, 2300),
        ("66666", 2400, 2600),
        ("666666", 4800, 3600),
        ("111111", 8000, 4000),
        ("123456", 1000, 1500),
        ("223344", 500, 1500),
        ("222333", 500, 500),
        ("222233", 400, 1200),
    ],
)
def test_the_value_table(hand, doubling, plus_thousand):
    assert (points(hand), points(hand, scoring="plus_thousand")) == (doubling, plus_thousand)


@pytest.mark.parametrize(
    ("hand", "flat", "triples_only"),
    [
        ("2222", 1000, 200),
        ("1111", 1100, 1100),
        ("66666", 2000, 600),
        ("444444", 3000, 800),
        ("123456", 1500, 150),
        ("223344", 1500, 0),
    ],
)
def test_dice_are_worth_their_best_reading(hand, flat, triples_only):
    assert (points(hand, scoring="flat"), points(hand, scoring="triples_only")) == (flat, triples_only)


@pytest.mark.parametrize(
    ("hand", "worth"), [("111", 300), ("222233", 1500), ("222333", 2500), ("1111", 1000)]
)
def test_boxed_farkle(hand, worth):
    assert points(hand, FARKLE) == worth


def test_a_typed_straight_wins_over_the_variant():
    assert points("123456", scoring="plus_thousand", straight=2000) == 2000
    assert points("123456", straight=0) == 150


def test_dice_that_do_not_score_are_named():
    assert value(Rules(), {"hand": "1 3 3 3 5 6"})["unused"] == [6]
    assert value(Rules(), {"hand": "222233"})["unused"] == [3, 3]
    assert value(Rules(), {"hand": "2346"})["unused"] == [2, 3, 4, 6]


def test_five_dice_cannot_show_six():
    with refused("too_many_dice"):
        points("123456", dice=5)


@pytest.mark.parametrize(
    "typed", ["133356", "1 3 3 3 5 6", "1,3,3,3,5,6", "6;5;3;3;3;1", "1-3-3-3-5-6", "⚀⚂⚂ ⚂⚄⚅"]
)
def test_dice_are_read_as_people_type_them(typed):
    assert parse_dice(typed) == (1, 3, 3, 3, 5, 6)


@pytest.mark.parametrize("typed", ["127", "10", "one", [1, 7], [[1]], [True]])
def test_what_is_not_on_a_die_is_refused(typed):
    with refused("unknown_die"):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("count", "rules", "busts"),
    [
        *((n, Rules(), busts) for n, busts in enumerate([4, 16, 60, 204, 600, 1080], 1)),
        (6, Rules(three_pairs=0), 1440),
    ],
)
def test_the_bust_counts(count, rules, busts):
    throws = Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=count))
    assert (
        sum(ways for throw, ways in throws.items() if not richest_keep(rules, new_turn(rules), throw))
        == busts
    )


@pytest.mark.parametrize(
    ("rules", "kept"), [(Rules(), ""), (FARKLE, ""), (Rules(extend=True, prove_triple=True), "444")]
)
def test_the_helpers_table_agrees_with_the_scoring_code_on_every_throw(rules, kept):
    shown = view(rules, {"kept": kept})
    for throw in combinations_with_replacement(FACES, shown.turn.left):
        best = richest_keep(rules, shown.turn, throw)
        scoring = shown.scoring_dice[dice_text(throw)]
        assert (None if scoring == "bust" else shown.outcomes[scoring].keep.turn.points) == (
            best and best.turn.points
        )
