import json

import pytest

from scorekeeper.games.refusal import Notice
from scorekeeper.games.table import Move
from scorekeeper.record.record import Record
from scorekeeper.record.starting import rematch_setup
from scorekeeper.record.stored import change_to_json, load_record, setup_to_json
from tests.playing import NOW, Pad, refused


def match(**rules):
    return Pad("keezen", ("Ann", "Ben"), **rules)


def state(pad):
    return pad.record.game.extra_state(pad.table)


def dealing(pad, deals):
    for _ in range(deals):
        pad.enter(next_deal=True)
    return pad


def test_deals_go_five_four_four_and_then_the_other_player_deals():
    pad, seen = match(), []
    for _ in range(7):
        seen.append(f"{pad.dealer} {state(pad)['deal_size']}")
        pad.enter(next_deal=True)
    assert seen == ["Ben 5", "Ben 4", "Ben 4", "Ann 5", "Ann 4", "Ann 4", "Ben 5"]


@pytest.mark.parametrize("seen", [0, 2, 3])
def test_a_count_changes_only_what_its_sender_changed(seen):
    pad = match()
    pad.enter(home=[2, 2])
    pad.enter(home=[1, seen], was=[2, seen])
    assert state(pad)["home"] == [1, 2]


def test_whoever_does_not_deal_leads():
    assert state(match())["leads"] == 0
    assert state(match(first_player=1))["leads"] == 1
    assert state(dealing(match(), 3))["leads"] == 1


def test_setting_the_dealer_keeps_the_deal():
    pad = dealing(match(), 1).change("dealer", seat=0)
    assert (pad.dealer, state(pad)["deal"]) == ("Ann", 2)


def test_pawns_home_are_kept_from_deal_to_deal():
    pad = dealing(match().enter(home=[3, 1]), 1)
    assert (state(pad)["home"], state(pad)["deal"], pad.scores) == ([3, 1], 2, [0, 0])


def test_the_fourth_pawn_home_wins():
    pad = match().enter(home=[2, 4])
    assert (pad.winners, pad.scores) == (["Ben"], [0, 1])


def test_one_tap_says_who_won():
    pad = match().enter(home=[1, 2]).enter(winner=0)
    assert (pad.winners, state(pad)["home"]) == (["Ann"], [4, 2])


@pytest.mark.parametrize(("winner", "loser"), [(0, "Ben"), (1, "Ann")])
def test_the_loser_deals_five_for_a_fresh_game(winner, loser):
    pad = dealing(match(games_to_win=2), 1).enter(home=[2, 3]).enter(winner=winner)
    assert (pad.dealer, pad.table.round, pad.winners) == (loser, 2, [])
    assert (state(pad)["deal_size"], state(pad)["home"]) == (5, [0, 0])


def test_the_match_goes_to_the_first_with_enough_games():
    pad = match(games_to_win=2).enter(winner=0).enter(winner=1).enter(winner=1)
    assert (pad.winners, pad.scores, pad.table.round) == (["Ben"], [1, 2], 3)


def test_a_tie_at_a_lowered_target_is_played_off():
    pad = match(games_to_win=3).enter(winner=0).change("rules", rules={"games_to_win": 1})
    assert pad.enter(winner=1).winners == []
    assert pad.enter(winner=1).winners == ["Ben"]


def test_undoing_a_win_brings_back_the_deal_and_the_pawns():
    pad = dealing(match(), 4).enter(home=[3, 2])
    before = pad.table
    assert pad.enter(winner=0).change("undo").table == before


def test_a_correction_can_change_the_winner():
    assert match().enter(winner=0).correct(0, winner=1).winners == ["Ben"]


def test_a_correction_that_ends_the_match_before_later_entries_is_refused():
    with refused("later_entry_impossible"):
        dealing(match(), 2).correct(0, winner=0)


def test_in_a_rematch_the_other_player_leads():
    rematch = Record(rematch_setup(match().enter(winner=0).record, game_id="next", now=NOW))
    assert rematch.game.extra_state(rematch.table)["leads"] == 1


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({}, "deal_home_or_winner"),
        ({"next_deal": False}, "deal_home_or_winner"),
        ({"next_deal": True, "winner": 0}, "deal_home_or_winner"),
        ({"next_deal": [1]}, "unknown_value"),
        ({"home": [4, 4]}, "both_home"),
        ({"home": [5, 0]}, "out_of_range"),
        ({"home": [0, -1]}, "out_of_range"),
        ({"home": [1.5, 0]}, "not_a_whole_number"),
        ({"home": [1, None]}, "score_missing"),
        ({"home": 3}, "one_value_a_seat"),
        ({"winner": 2}, "unknown_seat"),
        ({"winner": True}, "not_a_whole_number"),
        ({"points": 1}, "unknown_field"),
    ],
)
def test_a_bad_entry_is_refused(entry, code):
    with refused(code):
        match().enter(**entry)


@pytest.mark.parametrize(("players", "code"), [("A", "too_few_players"), ("ABCDEFGHI", "too_many_players")])
def test_it_takes_two_to_eight_players(players, code):
    with refused(code):
        Pad("keezen", players)


@pytest.mark.parametrize("change", ["skip", "join", "leave"])
def test_the_two_players_stay(change):
    with refused("unknown_change"):
        match().change(change, seat=0)


@pytest.mark.parametrize("entry", [{"next_deal": True}, {"home": [4, 1]}, {"winner": 0}])
def test_an_entry_is_offered_for_correction_as_it_was_sent(entry):
    record = match().enter(**entry).record
    (step,) = record.entries
    assert record.game.editing(step.before, step.entry)["written"] == entry


def test_a_stored_match_loads_as_it_was():
    record = dealing(match(games_to_win=3), 1).enter(home=[4, 1]).enter(winner=1).enter(home=[0, 2]).record
    setup, log = json.loads(json.dumps([setup_to_json(record.setup), list(map(change_to_json, record.log))]))
    assert load_record(setup, log).table == record.table


def test_facts_tell_of_the_games_whose_deals_were_counted():
    pad = dealing(match(games_to_win=2), 8).enter(winner=0).enter(winner=1)
    record = dealing(pad, 4).enter(winner=1).record
    assert record.game.facts([Move(step.before, step.entry, step.after) for step in record.entries]) == [
        Notice("deals_played", {"count": 14}),
        Notice("quickest_win", {"count": 5, "names": ("Ben",)}),
    ]
