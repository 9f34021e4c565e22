import pytest

from scorekeeper.games.eenendertigen.lookups import swap, value
from scorekeeper.games.eenendertigen.rules import Rules
from tests.playing import Pad, refused


def game(**rules):
    return Pad("eenendertigen", **rules)


def test_thirty_six_cards_add_the_sixes():
    worth = value(Rules(deck=36), {"hand": "6H 7H 9H"})
    assert (worth["points"], worth["dealt_hands"]["all"]) == (22, 7140)


def test_three_aces_count_31_unless_they_count_32():
    aces = {"hand": "AC AS AH"}
    assert value(Rules(aces_are_31=True), aces)["points"] == 31
    assert value(Rules(aces_are_31=True, three_aces=True), aces)["points"] == 32


def test_nobody_swaps_after_31():
    assert swap(Rules(three_aces=True), {"hand": "AH KH QH", "table": "AC AS AD"})["give"] == []


def test_the_higher_rank_wins_in_swaps_and_odds():
    rules, cards = Rules(higher_triple=True), {"hand": "7C 7S 7H", "table": "KC KS KH"}
    assert swap(rules, cards)["take"] == ["KC", "KS", "KH"]
    assert swap(Rules(), cards)["take"] == []
    assert value(rules, {"hand": "8C 8S 8H"})["dealt_hands"] == {"all": 4960, "beats": 4908, "ties": 4}


@pytest.mark.parametrize("entry", [{"three_aces": 0}, {"thirty_one": [0]}])
def test_a_hand_that_beats_all_is_refused_if_an_absent_player_is_due(entry):
    pad = game(lives=1, swimming=False, three_aces=True, thirty_one_beats_all=True)
    with refused("players_changed"):
        pad.enter(**entry, absent=[2])
    pad.enter(losers=[2])
    assert pad.enter(**entry, absent=[2]).scores == [1, 0, 0]


def test_a_round_is_refused_if_it_counts_a_player_whose_return_its_sender_did_not_see():
    pad = game(lives=1, swimming=False, three_aces=True)
    pad.enter(losers=[2])
    for seat in (1, 2):  # Only the second brings a player back.
        pad.change("adjust", seat=seat, points=1)
    for seen in (0, 1):
        with refused("players_changed"):
            pad.enter(three_aces=0, returns=seen)
    assert pad.enter(three_aces=0, returns=2).scores == [1, 1, 0]
    assert pad.change("undo").enter(three_aces=2, returns=0).scores == [0, 1, 1]
    assert pad.change("undo").change("skip", seat=2).enter(three_aces=0, returns=0).scores == [1, 1, 1]


def test_an_unseen_return_may_come_before_one_that_the_sender_made():
    pad = game(lives=1, swimming=False, three_aces=True)
    for seat in (2, 1):
        pad.enter(losers=[seat]).change("adjust", seat=seat, points=1)
    with refused("players_changed"):
        pad.enter(three_aces=1, returns=1)


def test_a_tie_of_triples_for_lowest_is_asked_about():
    pad, values = game(higher_triple=True), [30.5, 31, 30.5]
    for answer in (None, [1], [0, 2]):
        with refused("which_triple_lowest"):
            pad.enter(values=values, losers=answer)
    with refused("one_way_a_round"):
        pad.enter(values=[20, 31, 30.5], losers=[0])
    assert pad.enter(values=values, losers=[2]).scores == [3, 3, 2]


@pytest.mark.parametrize(
    ("entry", "lives"),
    [
        ({"losers": [1]}, [3, 1, 3]),
        ({"losers": [0, 1]}, [2, 3, 3]),
        ({"losers": [0]}, [2, 3, 3]),
        ({"values": [20, 19, 27]}, [3, 1, 3]),
        ({"values": [19, 19, 27]}, [2, 3, 3]),
        ({"values": [20, 19, 31]}, [2, 1, 3]),
        ({"values": [19, 19, 31]}, [2, 2, 3]),
        ({"thirty_one": [2]}, [2, 2, 3]),
    ],
)
def test_the_knocker_loses_two_alone_and_none_in_a_tie(entry, lives):
    pad = game(knocker_risks_two=True, thirty_one_beats_all=True).enter(**entry, knocker=1)
    assert pad.scores == lives
    assert pad.record.game.editing(pad.table, pad.record.entries[0].entry)["written"] == entry | {
        "knocker": 1
    }


def test_where_a_hand_beats_all_a_tie_of_triples_is_asked_about_only_if_the_knocker_is_in_it():
    pad = game(higher_triple=True, knocker_risks_two=True, thirty_one_beats_all=True)
    values = [30.5, 31, 30.5]
    with refused("which_triple_lowest"):
        pad.enter(values=values, knocker=0)
    assert pad.enter(values=values, knocker=0, losers=[0]).scores == [1, 3, 2]
    assert pad.change("undo").enter(values=values, knocker=0, losers=[2]).scores == [2, 3, 2]
    assert pad.change("undo").enter(values=values, knocker=1).scores == [2, 3, 2]
    assert pad.change("undo").enter(values=values).scores == [2, 3, 2]


def test_the_keys_are_told_what_a_knocker_loses():
    record = game(knocker_risks_two=True).record
    assert record.game.editing(record.table, None)["knocker"] == {"alone": 2, "tied": 0}


def test_two_lives_take_a_knocker_past_swimming():
    pad = game(knocker_risks_two=True, lives=1).enter(losers=[1], knocker=1)
    assert (pad.scores, pad.table.beaten) == ([1, 0, 1], {1})
    with refused("not_playing"):
        pad.enter(losers=[0], knocker=1)
    with refused("knocker_off"):
        game().enter(losers=[0], knocker=1)


@pytest.mark.parametrize(("swimming", "out"), [(True, set()), (False, {0})])
def test_an_adjustment_to_no_lives_follows_the_swimming_rule(swimming, out):
    assert game(swimming=swimming).change("adjust", seat=0, points=-3).table.beaten == out


def test_adjustments_end_and_reopen_a_game():
    pad = game().change("adjust", seat=2, points=-4)
    assert (pad.scores, pad.dealer) == ([3, 3, 0], "Ann")
    assert pad.change("adjust", seat=0, points=-9).winners == ["Ben"]
    with refused("last_one_in"):
        pad.change("adjust", seat=1, points=-4)
    with refused("too_many_lives"):
        pad.change("adjust", seat=1, points=18)
    pad.change("adjust", seat=2, points=1)
    assert (pad.scores, pad.winners, pad.table.round, pad.dealer) == ([0, 3, 1], [], 1, "Ben")


def test_a_life_after_the_last_round_starts_the_next():
    pad = game(lives=1, swimming=False).enter(losers=[0, 1]).change("adjust", seat=1, points=1)
    assert (pad.winners, pad.table.round, pad.dealer) == ([], 2, "Ben")


@pytest.mark.parametrize("entry", [{"thirty_one": [0]}, {"three_aces": 0}, {"values": [31, 20]}])
def test_a_knocker_who_alone_is_beaten_by_the_best_hand_loses_two(entry):
    rules = {"knocker_risks_two": True, "thirty_one_beats_all": True, "three_aces": True}
    pad = game(**rules).change("leave", seat=2)
    seats = {"values": [*entry["values"], None]} if "values" in entry else entry
    assert pad.enter(**seats, knocker=1).scores[:2] == [3, 1]


@pytest.mark.parametrize(("points", "lives", "left"), [(-3, 1, 0), (17, 9, 20), (-4, 9, 0)])
def test_a_new_number_of_lives_keeps_adjusted_lives_in_range(points, lives, left):
    pad = game().change("adjust", seat=0, points=points).change("rules", rules={"lives": lives})
    assert pad.scores == [left, lives, lives]
