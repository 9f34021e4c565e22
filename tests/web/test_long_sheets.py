"""A long game's answers hold a page of its sheet, and its heavy work waits in a queue."""

import json
import re
from contextlib import contextmanager
from html import unescape
from unittest.mock import Mock

import pytest

from scorekeeper.games.refusal import Refusal
from scorekeeper.record import replay
from scorekeeper.record.changes import Change
from scorekeeper.services.game_service import new_game
from tests.playing import NOW, Pad
from tests.web.visitor import Visitor

FIFTY = [f"Player {seat}" for seat in range(50)]
LONG = {
    "zehntausend": ({"points": 350}, {"target": 1_000_000}),
    "duizenden": ({"scores": [{"points": 5}, {"points": 10}]}, {"target": 100_000}),
    "keezen": ({"next_deal": True}, {}),  # All in one round.
    "points": ({"scores": [1, 2]}, {}),
    "counter": ({"seat": 0, "points": 1}, {}),
}


def stored(store, record):
    new = new_game(record, None)
    store.write([new])
    return f"/pad/{new.meta.links.score}", f"/watch/{new.meta.links.watch}"


def rounds_of_fifty(store, count):
    empty = Pad("points", FIFTY)
    record, entry = empty.record, empty.enter(scores=[1] * 50).record.log[0].action
    return stored(store, record.extended(Change(n + 1, f"k{n}", NOW, entry) for n in range(count)))


def state_in(response):
    return json.loads(unescape(re.search(r"data-state='([^']+)'", response.text)[1]))


def rounds_in(response):
    return [int(number) for number in re.findall(r'<tr data-round="(\d+)"', response.text)]


def pages_of(visitor, path):
    """Oldest first."""
    pages = [visitor.get(path)]
    before = state_in(pages[0])["older"]
    while before:
        pages.insert(0, visitor.get(f"{path}/rounds/{before}"))
        before = re.search(r'data-older="(\d*)"', pages[0].text)[1]
    return pages


class Throttle:
    def __init__(self):
        self.asked, self.is_full = [], False

    @contextmanager
    def __call__(self, work):
        self.asked.append(work)
        if self.is_full:
            raise Refusal("busy")
        yield


@pytest.fixture
def throttle():
    return Throttle()


@pytest.fixture
def app(make_app, throttle):
    return make_app(throttle=throttle)


@pytest.mark.parametrize("game", LONG)
def test_the_pages_of_a_sheet_hold_each_entry_once(visitor, store, game):
    entry, rules = LONG[game]
    pad = Pad(game, ["Ann", "Ben"], **rules)
    for _ in range(300):
        pad.enter(**entry)
    pages = pages_of(visitor, stored(store, pad.record)[0])
    versions = [int(of) for page in pages for of in re.findall(r"""data-correct='{"of":(\d+)""", page.text)]
    assert versions == list(range(1, 301))
    assert len(pages) >= 3


def test_a_watcher_gets_older_rounds_without_the_scoring_link(visitor, store):
    pad, watch = rounds_of_fifty(store, 20)
    pages = pages_of(visitor, watch)
    assert [number for page in pages for number in rounds_in(page)] == list(range(1, 22))
    assert not any(pad.removeprefix("/pad/") in page.text or "data-correct" in page.text for page in pages)
    assert visitor.get(f"{watch.replace('watch', 'pad')}/rounds/5").status_code == 404


@pytest.mark.parametrize(("before", "rounds"), [(0, []), (1, []), (3, [1, 2]), (10**30, list(range(15, 21)))])
def test_any_place_in_the_sheet_can_be_asked_for(visitor, store, before, rounds):
    assert rounds_in(visitor.get(f"{rounds_of_fifty(store, 20)[0]}/rounds/{before}")) == rounds


def test_many_adjustments_in_one_round_come_in_pages_too(visitor, store):
    pad = Pad("zehntausend", FIFTY)
    for _ in range(60):
        pad.change("adjust", seat=0, points=50)
    counts = [
        page.text.count('class="adjustment"') for page in pages_of(visitor, stored(store, pad.record)[0])
    ]
    assert (sum(counts), max(counts) <= 12) == (60, True)


def test_no_answer_grows_with_the_game(visitor, store):
    def sizes(count):
        pad, watch = rounds_of_fifty(store, count)
        changes = [
            {"type": "entry", "scores": [1] * 50},
            {"type": "undo"},
            {"type": "correct", "of": 1, "scores": [2] * 50},
            {"type": "rename", "seat": 0, "name": "Ann"},
        ]
        pages = [visitor.get(path) for path in (pad, watch, f"{watch}/updates?since=0")]
        return [len(each.text) for each in pages + [visitor.change(pad, change) for change in changes]]

    assert all(long < short * 1.1 for long, short in zip(sizes(150), sizes(15), strict=True))


def test_an_undo_replays_no_more_in_a_long_game(visitor, store, monkeypatch):
    spy = Mock(wraps=replay.table_after)
    monkeypatch.setattr(replay, "table_after", spy)

    def steps_replayed(count):
        pad, _ = rounds_of_fifty(store, count)
        visitor.get(pad)
        assert spy.call_count >= count
        spy.reset_mock()
        assert visitor.change(pad, {"type": "undo"}).status_code == 200
        return spy.call_count

    assert steps_replayed(150) == steps_replayed(15)


def test_undo_and_redo_answer_with_the_rounds_that_they_change(visitor, store):
    pad, _ = rounds_of_fifty(store, 20)
    undone, redone = (visitor.change(pad, {"type": type}) for type in ("undo", "redo"))
    assert (rounds_in(undone), state_in(undone)["firstRound"]) == ([20], 20)
    assert (rounds_in(redone), state_in(redone)["firstRound"]) == ([20, 21], 20)


def test_an_undone_correction_far_back_says_what_redo_would_add(visitor, store):
    pad, _ = rounds_of_fifty(store, 20)
    corrected = state_in(visitor.change(pad, {"type": "correct", "of": 1, "scores": [8] + [1] * 49}))
    assert (len(corrected["undoable"]), corrected["moreToUndo"]) == (1, True)
    assert state_in(visitor.change(pad, {"type": "undo"}))["redoable"][0]["points"] == {"0": 7}


def test_with_full_queues_only_the_heavy_requests_are_refused(app, visitor, store, throttle):
    pad, watch = rounds_of_fifty(store, 250)
    short = visitor.start()
    visitor.get(pad)
    assert throttle.asked[-2:] == ["replay", "sheet"]
    token = re.search(r'data-csrf="([^"]+)"', visitor.get(short).text)[1]
    throttle.is_full = True

    def change(version, **fields):
        sent = {"change": json.dumps(fields), "key": f"new{version}", "version": version, "since": version}
        return visitor.client.post(
            f"{pad}/changes", data=sent, headers={"X-CSRFToken": token, "HX-Request": "true"}
        )

    for path in (pad, watch, f"{watch}/updates?since=0", f"{watch}/rounds/100"):
        assert Visitor(app).get(path).status_code == 503
    far = change(250, type="correct", of=1, scores=[2] * 50)
    assert (far.status_code, far.json["error"]["code"]) == (
        503,
        "busy",
    )  # The outbox sends such a change again.
    assert change(250, type="correct", of=249, scores=[2] * 50).status_code == 200
    assert change(251, type="entry", scores=[2] * 50).status_code == 200
    assert change(252, type="undo").status_code == 200
    assert visitor.get(f"{watch}/updates?since=252").status_code == visitor.get(short).status_code == 200


def test_a_request_that_a_save_overtook_does_not_load_the_game_again(app, visitor, store, throttle):
    pad, _ = rounds_of_fifty(store, 250)
    stale = store.find(pad.removeprefix("/pad/"))
    visitor.change(pad, {"type": "undo"})
    throttle.is_full = True
    assert app.extensions["game_service"].load(stale).record.version == 251
