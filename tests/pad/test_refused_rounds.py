"""What waits behind a refused entry is saved in the order of play."""

import pytest

from tests.pad.test_queue import Host, QueuePad, settled_scores

pytestmark = pytest.mark.node

ONE_LIFE = {"change": {"type": "adjust", "seat": 0, "points": 1}, "base": {"seats": [0, 1, 2]}}


def scores(host):
    return [player["score"] for player in host.state()["players"]]


def replace(pad, item, **entry):
    base = item["base"] | {"replaces": [item["key"]]}
    pad.call("add", {"change": {"type": "entry", **entry}, "base": base})


def with_ann_swimming(app):
    host = Host(app)
    host.start("eenendertigen", ["Ann", "Ben", "Cas"], lives=1)
    host.change({"type": "entry", "losers": [0]})
    return host


def test_a_life_is_given_after_the_round_that_waits_for_an_answer(app, node):
    host = Host(app)
    host.start("eenendertigen", ["Ann", "Ben", "Cas"], lives=1, higher_triple=True)
    host.change({"type": "entry", "losers": [0]})
    pad = QueuePad(app, host, node)
    pad.add_turn({"type": "entry", "values": [30.5, 30.5, 31]}, "")
    pad.call("add", ONE_LIFE)
    pad.let_time_pass()
    replace(pad, pad.call("question")["item"], values=[30.5, 30.5, 31], losers=[0])
    assert settled_scores(pad) == [1, 1, 1]


def test_a_life_that_is_given_in_answer_to_a_refusal_lets_the_round_through(app, node):
    host = Host(app)
    host.start("eenendertigen", ["Ann", "Ben", "Cas"], lives=1, swimming=False)
    pad = QueuePad(app, host, node)
    for losers in ([0], [0, 1]):
        pad.add_turn({"type": "entry", "losers": losers}, "")
    pad.let_time_pass()
    assert pad.call("question")["refusal"]["code"] == "not_playing"
    pad.call("add", ONE_LIFE)
    assert settled_scores(pad) == [0, 0, 1]


def test_no_game_is_scored_before_a_corrected_count_is_settled(app, node):
    host = Host(app)
    host.start("keezen", ["Ann", "Ben"], scoring="championship")
    pad = QueuePad(app, host, node)
    base = {"turn": {"at": 0, "player": None}, "seats": [0, 1], "round": 1}
    pad.call("add", {"change": {"type": "entry", "home": [2, 0], "was": [0, 0]}, "base": base})
    end = base | {"turn": {"at": 1, "player": None}, "points": [[0, 400], [1, 0]]}
    pad.call("add", {"change": {"type": "entry", "time_up": True}, "base": end})
    replace(pad, pad.call("items")[0], home=[3, 0], was=[0, 0])
    host.change({"type": "entry", "home": [0, 2]})
    pad.let_time_pass()
    pad.answer("move")
    assert settled_scores(pad) == [6, 4]


def test_no_round_overtakes_a_life_that_waits_for_an_answer(app, node):
    host = with_ann_swimming(app)
    host.change({"type": "adjust", "seat": 1, "points": 1})
    pad = QueuePad(app, host, node)
    pad.undo()
    pad.call("add", ONE_LIFE)
    pad.add_turn({"type": "entry", "losers": [0]}, "")
    host.change({"type": "adjust", "seat": 2, "points": 1})
    pad.let_time_pass()
    pad.answer("discard")
    assert settled_scores(pad) == [0, 2, 2]


def test_time_is_not_up_before_a_refused_count_is_settled(app, node):
    host = Host(app)
    host.start("keezen", ["Ann", "Ben"], scoring="championship")
    pad = QueuePad(app, host, node)
    entries = [
        ({"winner": 0}, {"round": 1, "points": [[0, 1800], [1, 0]]}),
        ({"home": [0, 3], "was": [0, 0]}, {"round": 2}),
        ({"time_up": True}, {"round": 2, "points": [[0, 0], [1, 600]]}),
    ]
    for at, (entry, shown) in enumerate(entries):
        base = {"turn": {"at": at, "player": None}, "seats": [0, 1], **shown}
        pad.call("add", {"change": {"type": "entry", **entry}, "base": base})
    host.change({"type": "entry", "home": [0, 2]})
    pad.let_time_pass()
    assert pad.call("question")["refusal"]["code"] == "turn_gone"
    pad.answer("move")
    assert settled_scores(pad) == [18, 10]


def test_no_round_overtakes_a_refused_adjustment(app, node):
    host = with_ann_swimming(app)
    pad = QueuePad(app, host, node)
    pad.call("add", ONE_LIFE | {"change": ONE_LIFE["change"] | {"points": 100}})
    pad.add_turn({"type": "entry", "losers": [1]}, "")
    pad.let_time_pass()
    assert scores(host) == [0, 1, 1]
    pad.answer("discard")
    assert settled_scores(pad) == [0, 0, 1]


@pytest.mark.parametrize("refused", [{"values": [30.5, 30.5, 31, None, None]}, {"losers": [3]}])
def test_a_player_who_is_brought_back_loses_no_life_in_a_round_that_waited(app, node, refused):
    host = Host(app)
    names = ["Ann", "Ben", "Cas", "Dirk", "Eva"]
    host.start("eenendertigen", names, lives=1, higher_triple=True, three_aces=True)
    for _ in range(2):
        host.change({"type": "entry", "losers": [3, 4]})
    pad = QueuePad(app, host, node)
    pad.add_turn({"type": "entry", **refused}, "")
    pad.add_turn({"type": "entry", "three_aces": 0}, "")
    pad.let_time_pass()
    pad.call("add", {"change": ONE_LIFE["change"] | {"seat": 4}, "base": {"seats": [0, 1, 2, 3, 4]}})
    pad.let_time_pass()
    replace(pad, pad.call("question")["item"], losers=[0])
    assert settled_scores(pad) == [0, 0, 0, 0, 1]
