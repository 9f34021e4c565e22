"""Taking over, penalties, the exact target and instant wins."""

import pytest

from tests.playing import Pad, refused


def game(**rules):
    return Pad("zehntausend", **rules)


def test_a_turn_taken_over_starts_from_its_points_and_dice():
    pad = game(take_over=True, extend=True).enter(kept="4441")
    with refused("dice_do_not_score"):
        pad.enter(kept="4", take_over=2)
    with refused("other_dice_left"):
        pad.enter(kept="5", take_over=3)
    assert pad.enter(kept="5", take_over=True).enter(kept="1", take_over=1).scores == [500, 550, 650]
    assert pad.correct(0, points=0).scores == [0, 550, 650]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({"points": 600, "take_over": True}, "take_over_dice_missing"),
        ({"points": 600, "take_over": 7}, "take_over_dice_missing"),
        ({"points": 500, "take_over": 2}, "not_above_taken_over"),
        ({"kept": [], "take_over": 2}, "nothing_set_aside"),
        ({"kept": "1", "take_over": 2, "expected": 500}, "turn_changed"),
        ({"kept": "1", "blank": True}, "blank_with_dice"),
        ({"points": 400, "blank": True}, "bust_with_points"),
        ({"instant_win": True}, "no_instant_win"),
    ],
)
def test_an_impossible_entry_is_refused(entry, code):
    pad = game(take_over=True).enter(points=500)
    with refused(code):
        pad.enter(**entry)


def test_six_dice_that_were_left_are_five_after_a_change_to_five_dice():
    pad = game(take_over=True).enter(kept="123456").change("rules", rules={"dice": 5})
    assert pad.enter(kept="11155/11", take_over=True).scores == [1000, 2300, 0]


def test_only_the_banked_turn_just_before_can_be_taken_over():
    for pad in (
        game().enter(points=500),
        game(take_over=True).enter(points=500).enter(points=0),
        game(take_over=True).enter(points=500).change("skip"),
        game(take_over=True, players=["Ann"]).enter(points=500),
    ):
        with refused("nothing_to_take_over"):
            pad.enter(points=600, take_over=2)


def test_taking_over_needs_the_opening():
    pad = game(take_over=True, opening=500).enter(points=500)
    with refused("take_over_unopened"):
        pad.enter(points=600, take_over=2)


def test_both_penalties_can_apply_to_a_blank_throw():
    pad = game(players=["Ann"], bust_penalty=500, busts_for_penalty=2, blank_penalty=100)
    assert [pad.enter(points=0, blank=True).scores[0] for _ in range(3)] == [-100, -700, -800]


def test_a_penalty_that_stops_at_zero_does_not_raise_a_negative_total():
    pad = game(blank_penalty=1000, below_zero=False).change("adjust", seat=0, points=-200)
    assert pad.enter(blank=True).scores[0] == -200


def test_passing_an_exact_target_is_a_bust_and_an_adjustment_past_it_reaches_it():
    pad = game(ending="at_once", exact_target=True, target=500, bust_penalty=50, busts_for_penalty=1)
    assert pad.enter(kept="111").scores == [-50, 0, 0]
    assert pad.change("adjust", seat=0, points=1000).winners == ["Ann"]


def test_an_instant_win_beats_a_higher_total_and_outlasts_an_adjustment():
    pad = game(instant_win="all_alike", dice=5, scoring="triples_only").enter(points=9000)
    assert pad.enter(kept="22222").winners == ["Ben"]
    assert pad.change("adjust", seat=0, points=5000).winners == ["Ben"]
    assert pad.correct(1, points=400).winners == []
