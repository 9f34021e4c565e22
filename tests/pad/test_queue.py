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


def settled_scores(pad):
    pad.let_time_pass()
    waiting = pad.call("items")
    pad.call("close")
    assert waiting == []
    return [player["score"] for player in pad.host.state()["players"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 20))))
def test_every_saved_score_belongs_to_the_player_it_was_typed_for(app, node, seed):
    host = Host(app)
    model = Model(seed, host, lambda: QueuePad(app, host, node))
    try:
        model.run()
    finally:
        for pad in model.pads:
            pad.call("close")
