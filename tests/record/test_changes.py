from dataclasses import replace

import pytest

from scorekeeper.games.limits import MAX_CHANGES
from scorekeeper.games.refusal import Notice
from scorekeeper.record.changes import Change, Enter
from scorekeeper.record.starting import rematch_setup
from tests.playing import NOW, Pad, refused


def played(*turns, **setup):
    pad = Pad("zehntausend", **setup)
    for points in turns:
        pad.enter(points=points)
    return pad


def names(pad):
    return [player.name for player in pad.table.players]


def test_undoing_twice_gives_the_turn_back():
    pad = played(650, 0, 650).change("undo").change("undo").enter(points=400)
    assert (pad.scores, pad.turn) == ([650, 400, 0], "Cas")


def test_redo_brings_back_what_was_undone_until_something_else_is_done():
    pad = played(650, 400).change("undo").change("undo").change("redo")
    assert pad.scores == [650, 0, 0]
    with refused("nothing_to_redo"):
        pad.enter(points=0).change("redo")


def test_a_new_game_has_nothing_to_undo():
    with refused("nothing_to_undo"):
        played().change("undo")


def test_undo_raises_the_version():
    assert played(650).change("undo").record.version == 2


def test_a_correction_changes_one_entry_and_can_be_undone():
    pad = played(650, 400, 500, 350).correct(0, points=600)
    assert (pad.scores, pad.turn) == ([950, 400, 500], "Ben")
    assert pad.change("undo").scores == [1000, 400, 500]


def test_a_correction_is_checked_under_the_rules_of_its_time():
    pad = played(650).change("rules", rules={"minimum": 0}).enter(points=100)
    with refused("below_minimum"):
        pad.correct(0, points=100)
    assert pad.correct(1, points=50).scores == [650, 50, 0]


def test_later_entries_stay_as_written():
    pad = played(500, 0, 0, 350, opening=500).correct(0, points=0)
    assert pad.scores[0] == 350


def test_a_correction_that_takes_away_the_end_reopens_the_game():
    pad = played(10_000, 400, 400).correct(0, points=1000)
    assert (pad.winners, pad.turn) == ([], "Ann")


def test_a_correction_after_the_end_can_change_the_winner():
    assert played(10_000, 400, 400).correct(1, points=11_000).winners == ["Ben"]


def test_a_correction_that_makes_a_later_entry_impossible_names_it():
    pad = played(400, 400, 400, 500, 600)
    with refused("later_entry_impossible") as caught:
        pad.correct(1, points=10_000)
    assert caught.value.values == {
        "entry": 3,
        "round": 2,
        "cause": Notice("would_have_won", {"names": ("Ben",)}),
    }
    assert pad.scores == [900, 1000, 400]


def test_a_refused_correction_says_whose_turn_it_would_have_been():
    pad = played(400, 400, 400, ending="one_more_turn").change("adjust", seat=1, points=5000)
    pad = pad.enter(points=400).enter(points=400)
    with refused("later_entry_impossible") as caught:
        pad.correct(1, points=5000)  # The adjustment then takes Ben to the target, so he throws no more.
    assert caught.value.values["cause"] == Notice("would_be_due", {"names": ("Cas",)})


def test_impossible_entries_are_removed_on_request_and_one_undo_restores_them():
    pad = played(400, 400, 400, 500, 600).correct(1, points=10_000, drop_later=True)
    assert (pad.scores, pad.winners) == ([400, 10_000, 400], ["Ben"])
    assert pad.change("undo").scores == [900, 1000, 400]


def test_a_skipped_turn_can_be_filled_in_afterwards():
    pad = played(400).change("skip").enter(points=500).change("correct", of=2, points=650)
    assert (pad.scores, pad.turn) == ([400, 650, 500], "Ann")


@pytest.mark.parametrize("which", [{"entry": 1}, {"entry": -1}, {"of": 2}, {"of": 9}])
def test_only_an_entry_in_force_can_be_corrected(which):
    with refused("unknown_entry"):
        played(400, 400).change("undo").change("correct", **which, points=500)


def test_scores_stay_with_their_owners_through_changes_of_the_roster():
    pad = played(400, 500, 600, 400, 500, 600, 400).change("rename", seat=0, name="Anna")
    pad.change("join", name="Dirk", seat=2).change("leave", seat=1)
    assert pad.turn == "Dirk"
    pad.enter(points=1000).enter(points=350)
    assert dict(zip(names(pad), pad.scores, strict=True)) == {
        "Anna": 1200,
        "Ben": 1000,
        "Dirk": 1000,
        "Cas": 1550,
    }
    assert (pad.turn, pad.table.round) == ("Anna", 4)


def test_a_player_who_left_comes_back_to_their_own_score():
    pad = played(400, 500).change("leave", seat=1).change("join", name="BEN")
    assert (names(pad), pad.scores, pad.table.left) == (["Ann", "Ben", "Cas"], [400, 500, 0], frozenset())


def test_whoever_left_cannot_win():
    assert played(5000, 400, 350).change("leave", seat=0).change("end").winners == ["Ben"]


def test_the_last_player_cannot_leave():
    with refused("last_players"):
        played(players=["Ann"]).change("leave", seat=0)


def test_only_the_player_whose_turn_it_is_can_be_skipped():
    with refused("not_due"):
        played().change("skip", seat=2)


def test_a_finished_game_takes_no_entry_but_a_new_name():
    pad = played(400).change("end")
    with refused("game_over"):
        pad.enter(points=400)
    assert pad.change("rename", seat=0, name="Anna").winners == ["Anna"]


def test_a_change_that_the_game_does_not_have_lists_those_that_it_has():
    with refused("unknown_change") as caught:
        played().change("dealer", seat=0)
    assert "skip" in caught.value.values["valid"]


@pytest.mark.parametrize(
    ("players", "code"),
    [
        (["Ann", " ANN "], "duplicate_name"),
        (["Straße", "STRASSE"], "duplicate_name"),
        (["Zo\u00eb", "Zoe\u0308"], "duplicate_name"),
        (["Ann", "x" * 41], "name_too_long"),
        (["Ann", " \u200b"], "name_missing"),
        (["Ann", 7], "not_text"),
        (["Ann", {"name": "T", "members": ["B"]}], "no_teams"),
        ([], "too_few_players"),
    ],
)
def test_names_that_cannot_be_are_refused(players, code):
    with refused(code):
        Pad("zehntausend", players)


def test_names_are_trimmed_and_keep_their_script():
    assert names(played(players=["  Ελένη ", "Ivan\u202e\x00  Иванов", "美咲 👩‍🚀"])) == [
        "Ελένη",
        "Ivan Иванов",
        "美咲 👩‍🚀",
    ]


def test_house_rules_have_a_limit():
    assert played().change("notes", house_rules="x" * 500).record.notes.house_rules == "x" * 500
    with refused("house_rules_too_long"):
        played().change("notes", house_rules="x" * 501)


def test_a_full_game_takes_no_more_changes():
    pad = played(0)
    bust = pad.record.entries[0].entry
    more = (
        Change(n, f"more{n}", NOW, Enter(replace(bust, player=(n - 1) % 3)))
        for n in range(2, MAX_CHANGES + 1)
    )
    pad.record = pad.record.extended(more)
    with refused("too_many_changes"):
        pad.enter(points=0)


def test_in_a_rematch_the_next_player_starts_under_the_latest_rules():
    pad = played(400).change("leave", seat=1).change("rules", rules={"minimum": 0}).change("end")
    setup = rematch_setup(pad.record, game_id="next", now=NOW)
    assert [player.name for player in setup.players] == ["Ann", "Cas"]
    assert (setup.first, setup.rules.minimum) == (1, 0)


def test_where_lives_count_coming_back_brings_no_more_than_the_fewest():
    pad = Pad("eenendertigen").change("leave", seat=2).enter(losers=[0]).enter(losers=[0, 1])
    assert pad.change("join", name="Cas").scores == [1, 2, 1]


def test_a_player_who_was_beaten_cannot_come_back_by_leaving():
    pad = Pad("eenendertigen", lives=1, swimming=False).enter(losers=[2]).change("leave", seat=2)
    with refused("not_playing"):
        pad.change("join", name="Cas")


def test_a_correction_names_seats_as_they_are_now():
    pad = Pad("eenendertigen").enter(losers=[1]).change("join", name="New", seat=0).correct(0, losers=[1])
    assert dict(zip(names(pad), pad.scores, strict=True)) == {"New": 2, "Ann": 2, "Ben": 3, "Cas": 3}


def test_an_undo_that_names_its_version_leaves_later_changes_in_force():
    pad = played(400, 500).change("rename", seat=0, name="Anna").correct(0, points=450).change("undo", of=2)
    assert (pad.scores, pad.turn, pad.table.players[0].name) == ([450, 0, 0], "Ben", "Anna")
    assert pad.change("redo").scores == [450, 500, 0]
    assert pad.change("undo").scores == [400, 500, 0]


@pytest.mark.parametrize(
    "later",
    [
        {"type": "entry", "points": 500},
        {"type": "skip"},
        {"type": "correct", "of": 1, "points": 500},
        {"type": "end"},
    ],
)
def test_an_undo_is_refused_where_a_later_change_builds_on_its_version(later):
    with refused("undo_overtaken"):
        played(400).change(**later).change("undo", of=1)


def test_an_undo_of_a_version_that_is_not_in_force_is_refused():
    with refused("nothing_to_undo"):
        played(400, 500).change("undo").change("undo", of=2)


@pytest.mark.parametrize(("first", "corrected", "cause"), [(0, 1, "would_be_out"), (1, 0, "would_be_in")])
def test_a_refused_correction_says_who_would_be_in_or_out(first, corrected, cause):
    pad = (
        Pad("eenendertigen", lives=2, swimming=False)
        .enter(losers=[1])
        .enter(losers=[first])
        .enter(losers=[2])
    )
    with refused("later_entry_impossible") as caught:
        pad.correct(1, losers=[corrected])
    assert caught.value.values["cause"] == Notice(cause, {"names": ("Ben",)})
