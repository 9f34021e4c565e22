"""A correction that waits lets through what its typo held up, and loses nothing."""

import pytest

from tests.pad.test_queue import Host, QueuePad, settled_scores

pytestmark = pytest.mark.node


@pytest.mark.parametrize("typo", [450, 40000], ids=["any", "one that ends the game"])
def test_waiting_changes_keep_their_order_when_one_is_corrected(app, node, typo):
    host = Host(app)
    host.start("zehntausend", ["Ann", "Ben"], bust_penalty=500, busts_for_penalty=1, below_zero=False)
    pad = QueuePad(app, host, node)
    pad.bust()
    pad.enter([typo])
    pad.bust()
    pad.call("add", {"change": {"type": "adjust", "seat": 0, "points": 1000}, "base": {"seats": [0, 1]}})
    bens = pad.call("items")[1]
    base = bens["base"] | {"replaces": [bens["key"]]}
    pad.call("add", {"change": {"type": "entry", "points": 400}, "base": base})
    pad.let_time_pass()
    pad.call("close")
    assert [player["score"] for player in host.state()["players"]] == [1000, 400]


def test_a_correction_that_calls_off_a_knock_out_lets_later_rounds_through(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben", "Cas"], target=100, knock_out=True, winner="lowest")
    pad = QueuePad(app, host, node)
    pad.enter([500, 2, 2])
    typo = pad.call("next")
    pad.enter([3, 3, 3])
    base = typo["base"] | {"replaces": [typo["key"]]}
    pad.call("add", {"change": {"type": "entry", "scores": [50, 2, 2]}, "base": base})
    pad.let_time_pass()
    pad.call("close")
    assert [player["score"] for player in host.state()["players"]] == [53, 5, 5]


def correct_waiting(pad, place, **entry):
    item = pad.call("items")[place]
    base = item["base"] | {"replaces": [item["key"]]}
    pad.call("add", {"change": item["change"] | entry, "base": base})


def correct_saved(pad, of, points):
    change = {"type": "correct", "of": of, "points": points}
    pad.call("add", {"change": change, "base": {"seats": pad.state["seats"]}})


@pytest.mark.parametrize(("corrected", "total"), [({0: 50}, 53), ({0: 50, 3: 4}, 54)])
def test_no_turn_is_lost_to_a_knock_out_that_is_corrected(app, node, corrected, total):
    host = Host(app)
    host.start("points", ["Ann", "Ben", "Cas"], entry="turns", target=100, knock_out=True, winner="lowest")
    pad = QueuePad(app, host, node)
    for points in (500, 2, 2, 3, 3, 3):
        pad.enter([points])
    for place, points in corrected.items():
        correct_waiting(pad, place, points=points)
    assert settled_scores(pad) == [total, 5, 5]


def test_a_correction_that_was_undone_lets_nothing_through(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    pad = QueuePad(app, host, node)
    for scores in ([500, 2], [3, 3], [1, 1]):
        pad.enter(scores)
    correct_waiting(pad, 0, scores=[60, 2])
    pad.undo()
    correct_waiting(pad, 0, scores=[50, 2])
    assert settled_scores(pad) == [54, 6]


def test_an_adjustment_stays_behind_turns_that_a_corrected_correction_lets_through(app, node):
    host = Host(app)
    host.start("zehntausend", ["Ann", "Ben"], bust_penalty=500, busts_for_penalty=1, below_zero=False)
    host.change({"type": "entry", "points": 0})
    host.change({"type": "entry", "points": 400})
    pad = QueuePad(app, host, node)
    correct_saved(pad, pad.state["version"], 40000)
    pad.bust()
    pad.enter([400])
    pad.bust()
    pad.call("add", {"change": {"type": "adjust", "seat": 0, "points": 1000}, "base": {"seats": [0, 1]}})
    correct_waiting(pad, 0, points=450)
    assert settled_scores(pad) == [1000, 850]


def test_ending_the_game_outlasts_a_typo_that_would_have_ended_it(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    pad = QueuePad(app, host, node)
    pad.enter([500, 2])
    pad.call("add", {"change": {"type": "end"}, "base": {}})
    correct_waiting(pad, 0, scores=[50, 2])
    assert settled_scores(pad) == [50, 2]
    assert host.state()["finished"]


def test_a_typo_does_not_come_back_when_another_phone_wrote_its_correction(app, node):
    host = Host(app)
    host.start("zehntausend", ["Ann", "Ben", "Cas"])
    pad = QueuePad(app, host, node)
    pad.enter([500])
    pad.enter([4000])
    correct_waiting(pad, 1, points=400)
    host.change({"type": "leave", "seat": 0})
    host.change({"type": "entry", "points": 400})
    pad.let_time_pass()
    pad.answer("discard")
    assert settled_scores(pad)[-2:] == [400, 0]


def test_a_knock_out_is_called_off_though_a_later_turn_of_that_player_is_corrected_first(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben", "Cas"], entry="turns", target=100, knock_out=True, winner="lowest")
    pad = QueuePad(app, host, node)
    for points in (1, 1, 500, 2, 2, 2, 3, 3, 30):
        pad.enter([points])
    correct_waiting(pad, 8, points=3)
    correct_waiting(pad, 2, points=5)
    assert settled_scores(pad) == [6, 6, 10]


def test_a_disputed_correction_is_asked_about_before_the_rounds_that_it_lets_through(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    pad = QueuePad(app, host, node)
    pad.enter([500, 2])
    pad.enter([3, 3])
    correct_waiting(pad, 0, scores=[50, 2])
    host.change({"type": "entry", "scores": [500, 2]})
    pad.let_time_pass()
    assert pad.call("question")["answers"] == ["theirs", "mine"]
    pad.answer("mine")
    assert settled_scores(pad) == [53, 5]


def test_a_refused_correction_is_asked_about_before_the_turns_of_the_player_it_brings_back(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben", "Cas"], entry="turns", target=100, knock_out=True, winner="lowest")
    pad = QueuePad(app, host, node)
    for points in (500, 2, 2, 3):
        pad.enter([points])
    correct_waiting(pad, 0, points=50)
    pad.set_signal("slow")
    pad.let_time_pass()
    for points in (2, 2, 4):
        host.change({"type": "entry", "points": points})
    pad.set_signal("good")
    pad.let_time_pass()
    assert pad.call("question")["refusal"]["code"] == "later_entry_impossible"


def with_waiting_removal(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    host.change({"type": "entry", "scores": [10, 2]})
    host.change({"type": "entry", "scores": [1, 1]})
    pad = QueuePad(app, host, node)
    change = {"type": "correct", "of": 1, "scores": [100, 2], "drop_later": True}
    pad.call("add", {"change": change, "base": {"seats": [0, 1]}})
    return host, pad


@pytest.mark.parametrize(("unseen", "scores"), [([], [100, 2]), ([[5, 5]], [16, 8])])
def test_a_waiting_removal_takes_no_round_that_was_written_since(app, node, unseen, scores):
    host, pad = with_waiting_removal(app, node)
    for each in unseen:
        host.change({"type": "entry", "scores": each})
    pad.let_time_pass()
    assert [player["score"] for player in host.state()["players"]] == scores
    assert bool(pad.call("question")) == bool(unseen)


@pytest.mark.parametrize("answer", ["theirs", "mine"])
def test_an_adjustment_overtakes_no_round_while_a_question_is_open(app, node, answer):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    pad = QueuePad(app, host, node)
    pad.enter([90, 2])
    host.change({"type": "entry", "scores": [90, 3]})
    pad.let_time_pass()
    pad.enter([5, 50])
    pad.call("add", {"change": {"type": "adjust", "seat": 0, "points": 10}, "base": {"seats": [0, 1]}})
    pad.let_time_pass()
    pad.answer(answer)
    assert settled_scores(pad) == [105, 53 if answer == "theirs" else 52]


def test_an_adjustment_brings_back_the_player_whom_a_refused_round_needs(app, node):
    host = Host(app)
    host.start("points", ["Ann", "Ben", "Cas"], target=100, knock_out=True, winner="lowest")
    pad = QueuePad(app, host, node)
    pad.enter([100, 2, 2])
    pad.enter([3, 3, 3])
    pad.let_time_pass()
    assert pad.call("question")
    pad.call("add", {"change": {"type": "adjust", "seat": 0, "points": -50}, "base": {"seats": [0, 1, 2]}})
    assert settled_scores(pad) == [53, 5, 5]


def test_winning_a_conflict_removes_no_round_without_asking(app, node):
    host, pad = with_waiting_removal(app, node)
    host.change({"type": "correct", "of": 1, "scores": [20, 2]})
    host.change({"type": "entry", "scores": [5, 5]})
    pad.let_time_pass()
    pad.answer("mine")
    pad.let_time_pass()
    assert [player["score"] for player in host.state()["players"]] == [26, 8]
    assert pad.call("question")["refusal"]["code"] == "later_entry_impossible"
