"""The general pad's starts, endings and ways of entering."""

import pytest

from scorekeeper.games.registry import GAMES
from scorekeeper.record.summary import standings
from tests.history.spreadsheets import cells
from tests.playing import Pad, refused

TOEPEN = {"winner": "lowest", "target": 10, "knock_out": True}


def take_turns(pad, *points):
    for each in points:
        pad.enter(points=each)
    return pad


def test_counting_down_ends_at_zero():
    pad = Pad("points", start=20, ends_at_zero=True).enter(scores=[-5, -19, 0])
    assert (pad.scores, pad.winners) == ([15, 1, 20], [])
    assert pad.enter(scores=[0, -2, -6]).winners == ["Ann"]


def test_the_start_can_change_until_the_first_entry_and_keeps_adjustments():
    pad = Pad("points").change("adjust", seat=0, points=3).change("rules", rules={"start": 20})
    assert pad.scores == [23, 20, 20]
    with refused("rule_fixed"):
        pad.enter(scores=[1, 1, 1]).change("rules", rules={"start": 5})


def test_players_drop_out_and_the_last_one_wins():
    pad = Pad("points", **TOEPEN).enter(scores=[10, 3, 9])
    with refused("not_playing"):
        pad.enter(scores=[0, 1, 0])
    assert pad.enter(scores=[None, 9, 0]).winners == ["Cas"]
    assert [each.place for each in standings(pad.record)] == [3, 2, 1]


def test_of_the_last_to_go_out_together_the_best_wins_after_an_adjustment_too():
    pad = Pad("points", **TOEPEN).enter(scores=[10, 3, 9]).enter(scores=[None, 11, 3])
    assert pad.winners == ["Cas"]
    assert pad.change("adjust", seat=1, points=-3).winners == ["Ben"]


def test_an_adjustment_puts_a_player_out_and_brings_them_back():
    pad = Pad("points", ["Ann", "Ben"], **TOEPEN).enter(scores=[9, 0]).change("adjust", seat=0, points=1)
    assert pad.winners == ["Ben"]
    pad.change("adjust", seat=0, points=-1)
    assert (pad.winners, pad.table.still_in, pad.table.round) == ([], (0, 1), 2)


def test_one_player_alone_is_not_the_last_one_in():
    assert Pad("points", ["Ann"], **TOEPEN).enter(scores=[9]).winners == []


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        ({}, 20),
        ({"winner": "lowest"}, 26),
        ({"knock_out": True, "ends_at_zero": True}, 17),
        ({"knock_out": True, "target": 25}, 22),
    ],
)
def test_what_a_latecomer_starts_with(rules, total):
    pad = Pad("points", start=20, **rules).enter(scores=[-3, 2, 6]).change("join", name="Dee")
    assert pad.scores[-1] == total


def test_turns_go_round_and_the_end_waits_for_the_whole_round():
    pad = take_turns(Pad("points", first_player=1, entry="turns", target=50), 60, "10+2")
    assert (pad.turn, pad.winners) == ("Ann", [])
    assert pad.change("adjust", seat=2, points=50).winners == []
    assert pad.change("skip").winners == ["Cas"]
    pad.change("adjust", seat=2, points=-50).change("adjust", seat=1, points=-50)
    assert (pad.turn, pad.table.round) == ("Ben", 2)


def test_new_seats_give_nobody_a_turn_more_or_less():
    pad = take_turns(Pad("points", entry="turns"), 1).change("seats", order=[0, 2, 1])
    turns = [take_turns(pad, 1).turn for _ in range(5)]
    assert turns == ["Cas", "Ann", "Cas", "Ben", "Ann"]


def test_a_round_that_began_in_turns_is_finished_whole():
    pad = take_turns(Pad("points", entry="turns"), 5).change("rules", rules={"entry": "rounds"})
    assert pad.enter(scores=[None, 6, 7]).scores == [5, 6, 7]
    assert pad.correct(0, points=4).scores == [4, 6, 7]


def test_a_round_that_began_in_turns_is_over_when_the_rest_leave():
    pad = take_turns(Pad("points", entry="turns"), 5, 6).change("rules", rules={"entry": "rounds"})
    pad.change("leave", seat=2).enter(scores=[1, 2, None])
    assert [row[:5] for row in cells(pad)[1:]] == [["1", "5", "5", "6", "6"], ["2", "1", "6", "2", "8"]]


def test_a_blank_is_zero_only_under_its_rule():
    assert Pad("points", blank_is_zero=True).enter(scores=[None, 48, ""]).scores == [0, 48, 0]
    with refused("score_missing"):
        Pad("points").enter(scores=[None, 48, 0])


def test_a_zero_sum_round_must_add_up_and_cannot_be_taken_in_turns():
    pad = Pad("points", zero_sum=True).enter(scores=[0.1, 0.2, -0.3])
    with refused("not_zero_sum"):
        pad.enter(scores=[2, 2, -2])
    with refused("zero_sum_needs_rounds") as refusal:
        pad.change("rules", rules={"entry": "turns"})
    assert refusal.value.field == "zero_sum"


def test_named_rounds_end_the_game_and_are_text_in_the_spreadsheet():
    pad = Pad("points", ["Ann"], round_names=" Hearts, ,=1+1 ").enter(scores=[1])
    assert (pad.table.rules.round_names, pad.winners) == ("Hearts,=1+1", [])
    assert pad.enter(scores=[2]).winners == ["Ann"]
    assert [row[3] for row in cells(pad)] == ["Name of the round", "Hearts", "'=1+1"]


@pytest.mark.parametrize(
    ("typed", "code"), [("a," * 51, "too_many_round_names"), ("a" * 41, "name_too_long")]
)
def test_round_names_have_limits(typed, code):
    with refused(code):
        Pad("points", round_names=typed)


def test_the_members_of_teams_deal_in_turn():
    teams = [{"name": "We", "members": ["Ann", "Ben"]}, {"name": "They", "members": ["Cas", "Dee"]}]
    pad = Pad("points", teams, teams=True)
    dealers = [GAMES["points"].dealing_member(pad.enter(scores=[1, 2]).table) for _ in range(4)]
    assert dealers == ["Ann", "Dee", "Ben", "Cas"]


@pytest.mark.parametrize(("rules", "early"), [({}, False), ({"target": 100}, True), ({"rounds": 5}, True)])
def test_an_end_by_hand_is_early_only_if_an_end_was_set(rules, early):
    pad = Pad("points", **rules).enter(scores=[1, 2, 3]).change("end").change("adjust", seat=0, points=9)
    assert (pad.table.ended_early, pad.winners) == (early, ["Ann"])


@pytest.mark.parametrize(("rules", "out"), [({"target": 15}, {1}), ({"knock_out": False}, set())])
def test_new_rules_bring_back_whoever_they_do_not_put_out(rules, out):
    pad = Pad("points", ["Ann", "Ben", "Cas", "Dee"], **TOEPEN).enter(scores=[10, 15, 0, 0])
    assert pad.change("rules", rules=rules).table.beaten == out


@pytest.mark.parametrize(("winner", "scores"), [("lowest", [5, 7, None]), ("highest", [-5, -7, None])])
def test_whoever_sat_out_every_round_does_not_win(winner, scores):
    pad = Pad("points", winner=winner, rounds=1).change("skip", seat=2).enter(scores=scores)
    assert (pad.winners, pad.scores[2]) == (["Ann"], 0)
    assert [(each.place, each.state) for each in standings(pad.record)] == [
        (1, ""),
        (2, ""),
        (3, "did not play"),
    ]


def test_whoever_had_no_turn_wins_only_with_an_adjustment():
    pad = take_turns(Pad("points", winner="lowest", entry="turns"), 5, 7).change("end")
    assert pad.winners == ["Ann"]
    assert pad.change("adjust", seat=2, points=4).winners == ["Cas"]
    assert pad.change("adjust", seat=0, points=1).winners == ["Cas"]
    assert not standings(pad.record)[2].sat_out


def test_a_latecomer_with_no_entry_does_not_win_with_the_total_they_were_given():
    pad = Pad("points", ["Ann", "Ben"], winner="lowest", rounds=2).enter(scores=[5, 7])
    pad.change("join", name="Cas").change("skip", seat=2).enter(scores=[4, 4, None])
    assert (pad.winners, pad.scores[2]) == (["Ann"], 7)
    assert standings(pad.record)[2].state == "did not play"
