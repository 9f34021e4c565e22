"""The model of two pads, against the real queue in Node and the real app. SEQUENCES=2000 runs that many."""

import json
import os
import re
import secrets
from html import unescape

import pytest

from scorekeeper.record.sheet import rows
from tests.history.files import read_games
from tests.two_pads import Model, Screen
from tests.web.visitor import Api

pytestmark = pytest.mark.node


class Host:
    def __init__(self, app):
        self.api = Api(app)

    def start(self, game, players, **rules):
        self.api.create(game, players, rules=rules)
        self.pad = f"/pad/{self.api.state['id']}"

    def state(self):
        return self.api.client.get(self.api.path).json

    def change(self, change):
        self.api.send("changes", version=self.state()["version"], **change)

    def export(self):
        return self.api.client.get(f"{self.pad}/export.json").json


def state_in(response):
    carrier = re.search(r'<div id="state"(.*?)>', response.text, re.S)[1]
    data = {
        name: unescape(text) for name, _, text in re.findall(r"""data-(\w+)=(["'])(.*?)\2""", carrier, re.S)
    }
    return (
        data
        | json.loads(data["state"])
        | {name: json.loads(data.get(name, "{}")) for name in ("labels", "about")}
    )


class QueuePad:
    """Does with the queue what pad.js and outbox.js do. A slow signal gets one save through at a time."""

    def __init__(self, app, host, node):
        self.client, self.host, self.node = app.test_client(), host, node
        self.signal = "good"
        self.name = secrets.token_hex()
        self.reload()

    def call(self, method, *values):
        print(json.dumps([self.name, method, *values]), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def reload(self):
        if self.signal in ("good", "slow"):
            self.state = state_in(self.client.get(self.host.pad))
            self.call("open", self.state)

    def set_signal(self, signal):
        self.signal = signal

    def hear(self, state):
        self.state = max(self.state, state, key=lambda each: each["version"])
        self.call("update", state)

    def let_time_pass(self):
        if self.signal == "good":
            response = self.client.get(f"{self.host.pad}/updates?since={self.state['version']}")
            if response.status_code == 200:
                self.hear(state_in(response))
        while (item := self.call("next")) and self.signal != "none":
            sent = {name: json.dumps(item[name]) for name in ("change", "base")}
            sent |= {"key": item["key"], "since": self.state["version"], "csrf_token": self.state["csrf"]}
            answer = state_in(self.client.post(f"{self.host.pad}/changes", data=sent))
            if self.signal == "answers lost":
                return
            self.hear(answer)
            self.call("answered", item["key"], answer)
            if self.signal == "slow":
                return

    def describe(self, change):
        return self.call("describe", change)

    def screen(self):
        view, asked = self.call("view"), self.call("question")
        player = view["turn"]["player"]
        names = [self.state["names"][str(player)]] if player is not None else []
        names = names or [each["name"] for each in view["editing"].get("players", ())]
        about = asked and asked["refusal"]["about"]
        return Screen(
            names=[] if view["finished"] else names,
            round=None if player is None else view["turn"]["at"],
            undo=self.describe(view.get("toUndo")),
            redo=self.describe(view.get("toRedo")),
            question=f"{self.describe(asked['item'])} {asked['item'].get('about', '')}" if asked else "",
            answers={
                name: about.get({"theirs": "saved", "mine": "wanted"}.get(name), "")
                for name in asked["answers"]
            }
            if asked
            else {},
            waiting=bool(self.call("items")),
        )

    def add_turn(self, change, label):
        view = self.call("view")
        base = {"turn": view["turn"], "seats": view["seats"]}
        self.call("add", {"change": change, "base": base, "label": label, "points": None})

    def enter(self, numbers):
        editing = self.call("view")["editing"]
        entry = {"points": numbers[0]}
        if "players" in editing:
            by_seat = {each["seat"]: number for each, number in zip(editing["players"], numbers, strict=True)}
            entry = {"scores": [by_seat.get(seat) for seat in range(editing["seats"])]}
        self.add_turn({"type": "entry", **entry}, " / ".join(map(str, numbers)))

    def bust(self):
        self.add_turn({"type": "entry", "points": 0}, "Bust")

    def skip(self):
        self.add_turn({"type": "skip"}, "Skip")

    def undo(self, kind="undo"):
        target = self.call("view")[f"to{kind.title()}"]
        self.call(
            "add",
            {
                "change": {"type": kind},
                "base": {"of": target["key"]},
                "label": kind,
                "about": self.describe(target),
            },
        )

    def redo(self):
        self.undo("redo")

    def record(self):
        """The game as this pad knows it."""
        file = self.host.export()
        del file["games"][0]["changes"][self.state["version"] :]
        return next(read_games(file))

    def numbers_of_round(self, number):
        return {
            int(cell.gain)
            for row in rows(self.record())
            if row.round == number
            for cell in row.cells.values()
        }

    def cells(self):
        record, view = self.record(), self.call("view")
        covered = {each["version"] for each in view["takenBack"]}
        covered |= {each["change"].get("of") for each in view["standing"]}
        self.shown = [
            (record, player, cell)
            for row in rows(record)
            for player, cell in row.cells.items()
            if cell.step.version not in covered
        ]
        return [
            (record.table.name_of(player), "skip" if cell.skipped else int(cell.gain) or "bust")
            for record, player, cell in self.shown
        ]

    def numbers_beside(self, place):
        return {int(gain) for gain in self.shown[place][2].step.gains.values()}

    def correct(self, place, number):
        record, player, cell = self.shown[place]
        scores = [{**cell.step.gains, player: number}.get(seat) for seat in self.state["seats"]]
        entry = (
            {"points": number}
            if record.setup.game == "zehntausend"
            else {"scores": [each and int(each) for each in scores]}
        )
        change = {"type": "correct", "of": cell.step.version, **entry}
        label = f"{record.table.name_of(player)}: {list(entry.values())}".replace(",", " /")
        self.call(
            "add",
            {
                "change": change,
                "base": {"seats": self.state["seats"]},
                "label": label,
                "correct": {"of": cell.step.version},
            },
        )

    def answer(self, choice):
        method = {"mine": "overwrite", "move": "moveToOpenTurn"}.get(choice, "discard")
        self.call(method, self.call("question")["item"]["key"])


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 20))))
def test_every_saved_score_belongs_to_the_player_it_was_typed_for(app, node, seed):
    host = Host(app)
    model = Model(seed, host, lambda: QueuePad(app, host, node))
    try:
        model.run()
    finally:
        for pad in model.pads:
            pad.call("close")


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


def settled_scores(pad):
    pad.let_time_pass()
    waiting = pad.call("items")
    pad.call("close")
    assert waiting == []
    return [player["score"] for player in pad.host.state()["players"]]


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


@pytest.mark.parametrize(("unseen", "scores"), [([], [100, 2]), ([[5, 5]], [16, 8])])
def test_a_waiting_removal_takes_no_round_that_was_written_since(app, node, unseen, scores):
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    host.change({"type": "entry", "scores": [10, 2]})
    host.change({"type": "entry", "scores": [1, 1]})
    pad = QueuePad(app, host, node)
    change = {"type": "correct", "of": 1, "scores": [100, 2], "drop_later": True}
    pad.call("add", {"change": change, "base": {"seats": [0, 1]}})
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
    host = Host(app)
    host.start("points", ["Ann", "Ben"], target=100)
    host.change({"type": "entry", "scores": [10, 2]})
    host.change({"type": "entry", "scores": [1, 1]})
    pad = QueuePad(app, host, node)
    change = {"type": "correct", "of": 1, "scores": [100, 2], "drop_later": True}
    pad.call("add", {"change": change, "base": {"seats": [0, 1]}})
    host.change({"type": "correct", "of": 1, "scores": [20, 2]})
    host.change({"type": "entry", "scores": [5, 5]})
    pad.let_time_pass()
    pad.answer("mine")
    pad.let_time_pass()
    assert [player["score"] for player in host.state()["players"]] == [26, 8]
    assert pad.call("question")["refusal"]["code"] == "later_entry_impossible"
