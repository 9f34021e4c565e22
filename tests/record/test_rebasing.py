from dataclasses import replace

import pytest

from scorekeeper.record.rebasing import Base, Turn, rebase, rules_digest
from tests.history.files import file_of, read_export
from tests.playing import NOW, Pad, refused

ANN, BEN, CAS = range(3)


def send(pad, base, type="entry", key="mine", **fields):
    pad.record = rebase(pad.record, {"type": type, **fields}, base, key=key, now=NOW)
    return pad


@pytest.mark.parametrize(
    ("meanwhile", "turn", "code"),
    [
        ({"type": "notes", "title": "Late"}, Turn(1, BEN), "turn_ahead"),
        ({"type": "leave", "seat": 0}, Turn(1, ANN), "turn_gone"),
        ({"type": "end"}, Turn(1, ANN), "game_over"),
        ({"type": "entry", "points": 450}, Turn(1, ANN), "turn_taken"),
        ({"type": "skip"}, Turn(1, ANN), "turn_taken"),
    ],
)
def test_an_entry_lands_on_no_other_turn_than_its_own(meanwhile, turn, code):
    with refused(code):
        send(Pad("zehntausend").change(**meanwhile), Base(0, turn), points=400)


@pytest.mark.parametrize("take_over", [False, True])
def test_the_same_points_typed_and_thrown_are_one_entry(take_over):
    pad = Pad("zehntausend", take_over=take_over).enter(kept=[[4, 4, 4]])
    assert send(pad, Base(0, Turn(1, ANN)), points="400").record.version == 1


def test_an_entry_does_not_land_on_a_newcomer_who_got_the_id_of_an_undone_one():
    pad = (
        Pad("zehntausend", ["Ann"])
        .change("join", name="Ben")
        .change("undo")
        .change("join", name="Cas")
        .enter(points=0)
    )
    with refused("turn_gone"):
        send(pad, Base(1, Turn(1, 1)), points=400)


def test_a_round_is_read_in_the_seats_in_which_it_was_typed():
    pad = Pad("eenendertigen").change("join", name="Dirk", seat=0).change("skip", seat=0)
    assert send(pad, Base(0, Turn(0), (ANN, BEN, CAS)), losers=[0]).scores == [3, 2, 3, 3]


def test_a_correction_does_not_overwrite_one_that_its_sender_has_not_seen():
    pad = Pad("zehntausend").enter(points=400).correct(0, points=450)
    with refused("turn_taken"):
        send(pad, Base(1), "correct", of=1, points=500)
    assert send(pad, Base(2), "correct", of=1, points=500).scores == [500, 0, 0]


def test_an_entry_that_replaces_the_senders_own_corrects_it():
    pad = send(Pad("zehntausend"), Base(0, Turn(1, ANN)), key="first", points=400)
    assert send(pad, Base(0, Turn(1, ANN), replaces=("first",)), points=500).scores == [500, 0, 0]


def test_a_skip_in_place_of_an_entry_and_a_named_undo_survive_an_export():
    pad = send(Pad("zehntausend").enter(points=400).enter(points=500), Base(2), "correct", of=1, skip=True)
    pad.enter(points=600).change("join", name="Dirk").change("notes", title="Late").change(
        "undo", of=5
    ).change("undo", of=4)
    (read,) = read_export(file_of(pad.record))
    assert (pad.scores, pad.turn) == ([0, 500, 0], "Cas")
    assert read.table == pad.table


def test_an_entry_that_waited_through_a_change_between_turns_and_rounds_has_no_turn():
    in_turns = Pad("points", ["Ann", "Ben"]).change("rules", rules={"entry": "turns"})
    with refused("turn_gone"):
        send(in_turns, Base(0, Turn(0), seats=(ANN, BEN)), scores=[1, 2])
    with refused("turn_gone"):
        send(in_turns.enter(points=5), Base(0, Turn(0), seats=(ANN, BEN)), scores=[1, 2])
    with refused("turn_gone"):
        send(in_turns.change("rules", rules={"entry": "rounds"}), Base(2, Turn(1, BEN)), points=7)


def test_a_count_that_waited_is_replaced_after_its_game_has_ended():
    pad, seats = Pad("keezen", ["Ann", "Ben"], scoring="championship"), (ANN, BEN)
    send(pad, Base(0, Turn(0), seats, round=1), key="count", home=[3, 0])
    send(pad, Base(0, Turn(1), seats, round=1), key="win", winner=1)
    send(pad, Base(0, Turn(0), seats, replaces=("count",), round=1), key="again", home=[2, 0])
    assert pad.record.table.scores == {ANN: 4, BEN: 18}


def test_hand_values_that_waited_are_not_counted_anew_under_other_rules():
    pad = Pad("eenendertigen")
    base = Base(0, Turn(0), seats=(ANN, BEN, CAS), rules=rules_digest(pad.record.table))
    pad.change("rules", rules={"thirty_one_beats_all": True})
    with refused("points_changed"):
        send(pad, base, values=[19, 20, 31])
    assert send(pad, base, values=[19, 20, 30]).record.table.scores == {ANN: 2, BEN: 3, CAS: 3}


def test_hand_values_that_waited_do_not_put_a_swimmer_out_under_other_rules():
    pad = Pad("eenendertigen", lives=1).enter(losers=[ANN])
    base = Base(1, Turn(1), seats=(ANN, BEN, CAS), rules=rules_digest(pad.record.table))
    pad.change("rules", rules={"thirty_one_beats_all": True})
    with refused("points_changed"):
        send(pad, base, values=[25, 20, 31])


@pytest.mark.parametrize(("loser", "knocker", "shown"), [(ANN, None, -100), (BEN, BEN, -200)])
def test_a_loss_of_more_lives_than_are_left_is_not_blamed_on_a_rule_change(loser, knocker, shown):
    pad = Pad("eenendertigen", lives=1, knocker_risks_two=True).enter(losers=[ANN])
    base = Base(1, Turn(1), (ANN, BEN, CAS), rules=rules_digest(pad.record.table), points=((loser, shown),))
    pad.change("rules", rules={"german_suits": True})
    assert send(pad, base, losers=[loser], knocker=knocker).record.table.beaten == {loser}


def test_a_waiting_round_that_a_rule_change_makes_void_is_asked_about():
    pad = Pad("eenendertigen", lives=1)
    base = Base(0, Turn(0), seats=(ANN, BEN, CAS), rules=rules_digest(pad.record.table))
    pad.change("rules", rules={"swimming": False})
    with refused("points_changed"):
        send(pad, base, values=[20, 20, 20])


@pytest.mark.parametrize(
    ("rules", "entry"),
    [({"scoring": "plus_thousand"}, {"kept": [[4, 4, 4, 4]]}), ({"exact_target": True}, {"points": 800})],
)
def test_the_correction_of_a_waiting_entry_is_not_counted_anew_under_other_rules(rules, entry):
    pad = Pad("zehntausend", target=500)
    first = Base(0, Turn(1, ANN), rules=rules_digest(pad.record.table), points=((ANN, 40_000),))
    send(pad.change("rules", rules=rules), first, key="first", points=400)
    with refused("points_changed"):
        send(pad, replace(first, replaces=("first",), points=((ANN, 80_000),)), **entry)
    send(pad, replace(first, replaces=("first",), points=((ANN, 45_000),)), points=450)
    assert pad.scores == [450, 0, 0]
