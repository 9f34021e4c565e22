"""The totals that the real queue shows with no signal, from the real app's state."""

import pytest

from tests.pad.test_queue import Host, QueuePad
from tests.web.test_eenendertigen import corrections

pytestmark = pytest.mark.node

PENALTY = {"bust_penalty": 500, "busts_for_penalty": 2}


@pytest.fixture
def start(app, node):
    def started(*changes, **rules):
        host = Host(app)
        host.start("zehntausend", ["Ann", "Ben"], **rules)
        for change in changes:
            if isinstance(change, int):
                host.api.send("entries", version=host.state()["version"], points=change)
            else:
                host.change(change)
        pad = QueuePad(app, host, node)
        pad.call("close")
        pad.reload()
        return pad

    return started


def correction(of, points, **more):
    return {"type": "correct", "of": of, "points": points, **more}


def wait(pad, gain, replacing=None):
    """Adds a turn that gives so much, in place of a waiting one if that is named."""
    turn = replacing["base"]["turn"] if replacing else pad.call("view")["turn"]
    item = {"change": {"type": "entry"}, "points": {turn["player"]: gain}, "base": {"turn": turn}}
    if replacing:
        item["replaced"] = {"points": replacing["points"]}
        item["base"]["replaces"] = [replacing["key"]]
    item["key"] = pad.call("add", item)
    pad.call("next")
    return item


def correct_saved(pad, of, old, new):
    saved = {"of": of, "player": 0, "points": {0: old}}
    item = {"change": correction(of, new), "points": {0: new}, "base": {}}
    pad.call("add", item | {"correct": saved, "replaced": saved})


def undo(pad):
    pad.call("add", {"change": {"type": "undo"}, "base": {"of": pad.call("view")["toUndo"]["key"]}})


def totals(pad):
    return list((pad.state["scores"] | pad.call("view")["totals"]).values())


def running_totals(pad):
    """Ann's, by round."""
    turns = [(item["base"]["turn"], item["totals"]) for item in pad.call("view")["shown"]]
    return {turn["at"]: after["0"] for turn, after in turns if turn["player"] == 0}


@pytest.mark.parametrize(
    ("changes", "rules", "after_each_undo"),
    [
        ([500, correction(1, 600)], {}, [[500, 0], [0, 0]]),
        ([500, correction(1, 600), correction(1, 700), 400], {}, [[700, 0], [600, 0], [500, 0], [0, 0]]),
        ([{"type": "adjust", "seat": 0, "points": 50}, correction(1, 200)], {}, [[50, 0], [0, 0]]),
        ([500, 400, 350, correction(1, 10000, drop_later=True)], {}, [[850, 400], [500, 400]]),
        ([0, 400, 0, correction(1, 600)], PENALTY, [[-500, 400], [0, 400]]),
    ],
    ids=["a turn", "twice", "an adjustment", "with later entries removed", "with a later penalty"],
)
def test_undoing_a_correction(start, changes, rules, after_each_undo):
    pad = start(*changes, **rules)
    for expected in after_each_undo:
        undo(pad)
        assert totals(pad) == expected


def test_undoing_a_correction_far_back_leaves_later_penalties_to_the_server(start):
    pad = start(0, 0, 0, *[350] * 130, correction(1, 600), target=100_000, **PENALTY)
    undo(pad)
    assert totals(pad) == [None, None]


def test_redoing_a_correction_far_back_does_not_count_the_entries_that_it_removes(start):
    pad = start(*[350] * 130, correction(1, 100_000, drop_later=True), {"type": "undo"}, target=100_000)
    pad.call("add", {"change": {"type": "redo"}, "base": {"of": pad.call("view")["toRedo"]["key"]}})
    assert totals(pad) == [None, None]


def test_undoing_the_correction_that_ended_the_game_lets_it_go_on(start):
    pad = start(400, 1000, correction(2, 10000))
    undo(pad)
    view = pad.call("view")
    assert (view["finished"], view["turn"]) == (False, {"at": 2, "player": 0})


def test_a_corrected_waiting_turn_keeps_its_place_in_the_running_totals(start):
    pad = start()
    first, *_ = [wait(pad, gain) for gain in (400, 400, 500)]
    wait(pad, 600, replacing=first)
    assert running_totals(pad) == {1: 600, 2: 1100}


def test_a_penalty_that_a_correction_may_have_changed_is_not_added_up(start):
    pad = start(**PENALTY)
    first, _, last = [wait(pad, gain) for gain in (0, 400, -500)]
    wait(pad, 350, replacing=last)
    assert totals(pad) == [350, 400]
    undo(pad)
    wait(pad, 600, replacing=first)
    assert (running_totals(pad), totals(pad)) == ({1: 600, 2: None}, [None, 400])


@pytest.mark.parametrize(("rules", "total"), [({}, 600), (PENALTY, None)])
def test_correcting_a_saved_bust(start, rules, total):
    pad = start(0, 400, 0, **rules)
    correct_saved(pad, 1, 0, 600)
    assert totals(pad) == [total, 400]


def test_a_cell_whose_correction_is_undone_no_longer_says_what_it_adds(start):
    pad = start(500, correction(1, 600))
    undo(pad)
    correct_saved(pad, 1, 600, 700)
    assert totals(pad) == [None, 0]


def test_a_corrected_round_with_unknown_points_leaves_every_total_open(app, node):
    host = Host(app)
    host.start("duizenden", ["Ann", "Ben", "Cas"], going_out_bonus=25)
    scores = [{"table": 100, "hand": 0}, {"table": 50, "hand": 15}, {"table": 15, "hand": 15}]
    host.change({"type": "entry", "scores": scores})
    pad = QueuePad(app, host, node)
    tapped = corrections(pad.client.get(host.pad))[0] | {"player": 0}
    item = {"change": {"type": "correct", "of": 1, "scores": scores[::-1]}, "points": None, "base": {}}
    pad.call("add", item | {"correct": tapped, "replaced": tapped})
    assert totals(pad) == [None, None, None]


def lives_pad(app, node, *losers, **rules):
    host = Host(app)
    host.start("eenendertigen", ["Ann", "Ben", "Cas"], lives=1, **rules)
    for seat in losers:
        host.change({"type": "entry", "losers": [seat]})
    pad = QueuePad(app, host, node)
    return pad, corrections(pad.client.get(host.pad))


def wait_round(pad, points):
    pad.call(
        "add", {"change": {"type": "entry"}, "points": points, "base": {"turn": pad.call("view")["turn"]}}
    )


def give_life(pad, player):
    draft = {"adjustment": {"player": player}}
    pad.call("add", {"change": {"type": "adjust"}, "points": {player: 1}, "base": {}, "draft": draft})


def test_a_life_is_not_added_to_a_total_below_zero(app, node):
    pad, _ = lives_pad(app, node, 0)
    wait_round(pad, {0: -1})
    give_life(pad, 0)
    assert totals(pad) == [None, 1, 1]


def test_a_waiting_round_that_puts_everyone_out_takes_no_lives(app, node):
    pad, _ = lives_pad(app, node, swimming=False)
    wait_round(pad, {0: -1, 1: -1, 2: -1})
    assert totals(pad) == [None, None, None]


def test_a_round_of_hand_values_concerns_a_player_who_was_brought_back(app, node):
    pad, _ = lives_pad(app, node, 0, 0)
    give_life(pad, 0)
    assert totals(pad) == [1, 1, 1]
    wait_round(pad, None)
    assert totals(pad) == [None, None, None]


def test_a_corrected_loss_gives_no_life_that_a_later_round_would_take(app, node):
    pad, (first, _) = lives_pad(app, node, 0, 0)
    item = {"change": {"type": "correct", "of": 1}, "points": {1: -1}, "base": {}}
    pad.call("add", item | {"correct": first, "replaced": first})
    assert totals(pad) == [None, None, None]


def test_a_correction_leaves_open_the_lives_that_a_latecomer_started_with(app, node):
    pad, (first,) = lives_pad(app, node, 0)
    pad.host.change({"type": "join", "name": "Dirk"})
    pad.reload()
    item = {"change": {"type": "correct", "of": 1}, "points": {1: -1}, "base": {}}
    pad.call("add", item | {"correct": first, "replaced": first})
    assert totals(pad) == [None] * 4


@pytest.mark.parametrize(("rules", "expected"), [({"winner": "lowest"}, [30, 20, None]), ({}, [30, 20, 0])])
def test_a_correction_leaves_open_a_latecomers_total_only_if_it_went_by_the_others(
    app, node, rules, expected
):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], **rules)
    host.api.send("entries", version=0, scores=[10, 20])
    host.change({"type": "join", "name": "Cas"})
    pad = QueuePad(app, host, node)
    pad.call("close")
    pad.reload()
    (first,) = corrections(host.api.client.get(host.pad))
    item = {"change": {"type": "correct", "of": 1}, "points": {0: 30, 1: 20}, "base": {}}
    pad.call("add", item | {"correct": first, "replaced": first})
    assert totals(pad) == expected
