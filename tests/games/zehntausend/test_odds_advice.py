"""The advice lookup, as a player or a program asks it."""

import pytest

from scorekeeper.games.zehntausend.lookups import LOOKUPS
from scorekeeper.games.zehntausend.odds import advise, overview
from scorekeeper.games.zehntausend.rules import Rules
from scorekeeper.games.zehntausend.turn import Turn
from tests.playing import refused


def ask(rules=None, **query):
    return LOOKUPS["advice"].answer(rules or Rules(), query)


def test_a_turn_so_far_gets_its_odds_and_an_action():
    assert ask(kept="111/5") == {
        "turn_points": 1050,
        "left": 2,
        "may_bank": True,
        "bust_chance": 0.4444,
        "expected": 678.45,
        "action": "bank",
    }


def test_a_new_turn_must_be_thrown_even_without_a_minimum():
    answer = ask(Rules(minimum=0))
    assert (answer["may_bank"], answer["action"]) == (False, "roll")


def test_the_best_keep_is_often_not_all_that_scores():
    assert ask(roll="1 5 2 3 3 6") == ask(kept="1") | {"keep": [1]}


def test_a_roll_with_nothing_to_keep_is_a_bust():
    answer = ask(kept="111/5", roll="23", need="2000")
    assert (answer["action"], answer["keep"], answer["turn_points"], answer["chance"]) == ("bust", [], 0, 0)


def test_an_open_group_makes_a_bust_rarer():
    assert ask(Rules(extend=True), kept="44411")["bust_chance"] == 0.5


def test_a_triple_that_awaits_its_proof_must_be_thrown_on():
    answer = ask(Rules(prove_triple=True), kept="111")
    assert (answer["may_bank"], answer["action"], answer["bust_chance"]) == (False, "roll", 0.2963)


def test_the_opening_binds_only_a_player_who_has_not_banked():
    rules = Rules(opening=1500)
    assert ask(rules, kept="111/5")["action"] == "bank"
    assert ask(rules, kept="111/5", opened="false")["action"] == "roll"


def test_a_need_makes_a_player_throw_who_would_otherwise_bank():
    answer = ask(kept="111/5/5", need="1150")
    assert (answer["action"], answer["chance"]) == ("roll", 0.3333)
    assert answer["expected"] == ask(kept="111/5/5")["expected"]


def test_a_need_that_is_met_is_banked_even_where_throwing_would_pay():
    advice = advise(Rules(), Turn(6, 1000), need=1000)
    assert (advice.action, advice.chance) == ("bank", 1)
    assert advice.chance_if_thrown == pytest.approx(1 - 1080 / 6**6)


def test_of_the_keeps_that_meet_a_need_the_richest_is_taken():
    assert ask(roll="111523", need="500")["keep"] == [1, 1, 1, 5]


def test_a_sure_need_is_not_risked_for_points_that_must_be_confirmed():
    assert ask(Rules(confirm_all="always"), roll="111555", need="1000")["keep"] == [1, 1, 1, 5, 5]


@pytest.mark.parametrize(("need", "as_good_as"), [("1001", "1050"), ("0", "350"), ("100", "350")])
def test_a_need_rises_to_the_next_amount_that_can_be_banked(need, as_good_as):
    assert ask(need=need) == ask(need=as_good_as)


def test_a_long_shot_does_not_read_as_no_chance():
    assert 0 < ask(need="15000")["chance"] < 0.00005


def test_a_hopeless_need_keeps_the_dice_that_are_best_for_points():
    answer = ask(roll="152336", need="1000000")
    assert (answer["chance"], answer["action"], answer["keep"]) == (0, "roll", [1])


def test_the_largest_minimum_is_answered():
    summary = overview(Rules(minimum=1_000_000))
    assert summary.mean_turn == 0
    assert {row.bank_from for row in summary.rows} == {1_000_000}


def test_the_largest_minimum_and_need_are_answered_with_rich_combinations_and_every_proof():
    rules = Rules(minimum=1_000_000, straight=3000, extend=True, prove_triple=True, confirm_all="one_throw")
    assert ask(rules, need="1000000")["chance"] == 0


def test_the_longest_turn_is_answered():
    answer = ask(kept="/".join(["111111"] * 200))
    assert (answer["turn_points"], answer["action"]) == (1_600_000, "bank")
    assert answer["expected"] == pytest.approx(1_600_000 * (1 - 1080 / 6**6), abs=400)


@pytest.mark.parametrize("rules", [Rules(straight=1_000_000), Rules(three_ones=1_000_000, extend=True)])
def test_huge_values_are_refused_each_time(rules):
    with refused("odds_out_of_reach"):
        ask(rules)
    with refused("odds_out_of_reach"):
        overview(rules)


def test_empty_parameters_count_as_left_out():
    assert ask(kept="", roll=" ", need="") == ask()


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"roll": "155"}, "roll_incomplete"),
        ({"kept": "111", "roll": "1555"}, "too_many_dice"),
        ({"roll": "12345x"}, "unknown_die"),
        ({"kept": "12"}, "dice_do_not_score"),
        ({"need": "-50"}, "out_of_range"),
        ({"need": "lots"}, "not_a_whole_number"),
        ({"need": "1000050"}, "number_too_large"),
        ({"opened": "perhaps"}, "unknown_value"),
    ],
)
def test_a_bad_question_is_refused(query, code):
    with refused(code):
        ask(**query)
