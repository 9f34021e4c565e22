"""One phone with a poor signal saves the game that its player means. SEQUENCES=2000 runs that many.

That game is the changes that stand, in the order in which they were first tapped, each as last corrected.
"""

import json
import os
import random
from contextlib import suppress

import pytest

from scorekeeper.games.refusal import Refusal
from scorekeeper.record.changes import Adjust
from scorekeeper.record.codec import decode
from scorekeeper.record.proposing import propose
from scorekeeper.record.rebasing import Base, rebase
from scorekeeper.record.record import Record
from scorekeeper.record.starting import read_setup
from scorekeeper.web.pad.state import correction_of, scoring_state
from tests.playing import NOW

pytestmark = pytest.mark.node

KNOCK_OUT = {"target": 100, "knock_out": True, "winner": "lowest"}
PENALTY = {"target": 3000, "bust_penalty": 500, "busts_for_penalty": 1, "below_zero": False}
# The game, its rules, some usual scores, and a typo.
GAMES = [
    ("zehntausend", PENALTY, (0, 0, 400, 450, 1000), 4000),
    ("zehntausend", PENALTY | {"ending": "one_more_turn", "opening": 450}, (0, 450, 500, 1000), 4000),
    ("duizenden", {"target": 200}, (-20, 5, 10, 50), 300),
    ("points", {"target": 100}, (1, 2, 3, 40), 500),
    ("points", {"target": 100, "entry": "turns"}, (1, 2, 3, 40), 500),
    ("points", KNOCK_OUT, (1, 2, 3, 40), 500),
    ("points", KNOCK_OUT | {"entry": "turns"}, (1, 2, 3, 40), 500),
]
STEPS = {"enter": 9, "typo": 2, "correct": 4, "adjust": 2, "skip": 0.5, "end": 0.7, "undo": 1.5, "redo": 1}
STEPS |= {"readjust": 1, "save_one": 0.7, "lose_answer": 0.5}


class Phone:
    """Makes the items that pad.js makes, and sends them straight to `rebase`, which is quicker than HTTP."""

    def __init__(self, node, game, players):
        name, rules, self.usual, self.too_much = game
        setup = {"game": name, "rules": rules, "players": ["Ann", "Ben", "Cas"][:players]}
        self.node, self.record = node, Record(read_setup(setup, game_id="game", now=NOW))
        self.taps = {}  # By key: the key of the first tap for that cell, the player, and the change.
        self.undone = set()
        self.log = []
        self.call("close")  # Whatever the last test left.
        self.hear("open")

    def call(self, method, *values):
        print(json.dumps(["phone", method, *values]), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def hear(self, method="update"):
        self.heard = self.record
        self.state = scoring_state(self.record, 0) | {"version": self.record.version, "labels": {}}
        self.call(method, self.state)

    def send(self, *, is_answered=True):
        if not (item := self.call("next")):
            return False
        answer = {}
        try:
            if not self.record.has_key(item["key"]):
                base = decode(Base, item["base"])
                self.record = rebase(self.record, item["change"], base, key=item["key"], now=NOW)
        except Refusal as refusal:
            answer = {"code": refusal.code, "version": self.record.version, "about": {}}
        self.log.append(f"  sent {item['key']} {answer.get('code', 'ok')}{'' if is_answered else ', lost'}")
        if is_answered:
            self.hear()
            self.call("answered", item["key"], answer)
        return True

    def reconnect(self):
        for _ in range(500):
            if not self.send():
                return
        pytest.fail("The queue never comes to rest")

    def save_one(self, *_):
        self.send()

    def lose_answer(self, *_):
        self.send(is_answered=False)

    def note(self, key, change, player=None, corrects=None):
        self.taps[key] = (self.taps[corrects][0] if corrects else key, player, change)
        self.log.append(f"{key}: {change} for {player}" + (f" in place of {corrects}" if corrects else ""))

    def write(self, dice, player, editing, draft, corrects=None, *, is_typo=False):
        players = [player] if player is not None else [each["id"] for each in editing["players"]]
        gains = {each: dice.choice(self.usual) for each in players}
        if is_typo:
            gains[dice.choice(players)] = self.too_much
        scores = [gains.get(seat) for seat in self.state["seats"]]
        if self.record.setup.game == "duizenden":
            scores = [{"points": each} for each in scores]
        entry = {"scores": scores} if player is None else {"points": gains[player]}
        self.note(self.call("save", entry, gains, draft), {"type": "entry", **entry}, player, corrects)

    def add(self, change, base, player=None):
        self.note(self.call("add", {"change": change, "base": base, "points": {}}), change, player)

    def enter(self, dice, view, *, is_typo=False):
        if not view["finished"] and not view["ended"]:
            self.write(dice, view["turn"]["player"], view["editing"], {}, is_typo=is_typo)

    def typo(self, dice, view):
        self.enter(dice, view, is_typo=True)

    def skip(self, _, view):
        if not view["finished"] and not view["ended"] and view["turn"]["player"] is not None:
            self.add({"type": "skip"}, {"turn": view["turn"]}, view["turn"]["player"])

    def end(self, _, view):
        if not view["finished"] and not view["ended"]:
            self.add({"type": "end"}, {})

    def adjust(self, dice, _):
        seats = self.state["seats"]
        points = dice.choice([*filter(None, self.usual), -self.usual[-1], self.too_much])
        self.add({"type": "adjust", "seat": dice.choice(seats), "points": points}, {"seats": seats})

    def undo(self, _, view, kind="undo"):
        if target := view.get(f"to{kind.title()}"):
            key = self.call("add", {"change": {"type": kind}, "base": {"of": target["key"]}, "points": {}})
            (self.undone.add if kind == "undo" else self.undone.discard)(target["key"])
            self.log.append(f"{key}: {kind} {target['key']}")

    def redo(self, dice, view):
        self.undo(dice, view, "redo")

    def cells(self, view):
        """For each cell that can be tapped: the key of what it shows, its player, and a draft."""
        waiting = [item for item in view["shown"] if item["change"]["type"] != "adjust"]
        covered = {
            each.get("of", each["version"]) for each in [*view["takenBack"], view.get("redone")] if each
        }
        covered |= {item["change"].get("of") for item in waiting}
        for item in waiting:
            base = item["base"]
            correct = item.get("correct", {"points": item["points"]})
            correct |= {"replaces": [item["key"], *base.get("replaces", [])]}
            draft = {"turn": base.get("turn"), "version": base["version"], "correct": correct}
            yield item["key"], self.taps[item["key"]][1], draft
        turns = [item["base"].get("turn") for item in waiting]
        for step in self.heard.entries:
            correct = correction_of(self.heard, step, "")
            if (
                step.version not in covered
                and {"at": correct["at"], "player": correct["player"]} not in turns
            ):
                shown = [self.heard.log[step.version - 1], *self.heard.corrections_of(step.version)][-1]
                yield shown.key, correct["player"], {"correct": correct}

    def correct(self, dice, view):
        cells = list(self.cells(view))
        typos = [cell for cell in cells if str(self.too_much) in str(self.taps[cell[0]][2])]
        if cells:
            key, player, draft = dice.choice(typos if typos and dice.random() < 0.8 else cells)
            editing = draft["correct"].get("editing", view["editing"])
            self.write(dice, player, editing, draft, key, is_typo=not typos and dice.random() < 0.4)

    def readjust(self, dice, view):
        """Corrects a saved adjustment."""
        gone = {each["version"] for each in view["takenBack"]}
        saved = [
            step for step in self.heard.steps if isinstance(step.action, Adjust) and step.version not in gone
        ]
        if saved:
            of, points = dice.choice(saved).version, dice.choice(self.usual[2:])
            waiting = [item for item in view["standing"] if item["change"].get("of") == of]
            replaces = [key for item in waiting for key in (item["key"], *item["base"]["replaces"])]
            change = {"type": "correct", "of": of, "points": points}
            first = self.heard.log[of - 1].key
            key = self.call("add", {"change": change, "base": {"replaces": replaces}, "points": {}})
            self.note(key, self.taps[first][2] | {"points": points}, corrects=first)

    def standing(self):
        """In the order of the first taps, the key of each change's last correction."""
        last = {first: key for key, (first, *_) in self.taps.items() if key not in self.undone}
        return [last[key] for key in self.taps if key in last]

    def meant(self):
        """None if the rules would not allow that game."""
        record = Record(self.record.setup)
        with suppress(Refusal):
            for key in self.standing():
                _, player, change = self.taps[key]
                if player not in (None, record.table.turn):
                    return None
                if change["type"] != "end" or not record.table.finished:
                    record = propose(record, change, key=key, now=NOW)
            return record
        return None


def sheet_of(record):
    cells = [(step.before.round, step.gains) for step in record.entries]
    adjustments = sorted(
        (s.action.player, s.action.points) for s in record.steps if isinstance(s.action, Adjust)
    )
    return cells, adjustments, record.table.scores, record.table.finished, record.table.winners


def sequence(seed):
    """The game, the number of players, and the steps. The first few have a signal."""
    dice = random.Random(seed)
    names = dice.choices(["enter", "typo", "adjust"], [5, 1, 1], k=dice.choice([0, 0, 1, 2, 3]))
    steps = [(name, dice.random(), "good") for name in names]
    names = dice.choices(list(STEPS), list(STEPS.values()), k=dice.randint(3, 13))
    names.insert(dice.randrange(3), "typo")
    names += dice.choice([["correct"], ["correct", "undo", "redo"], ["correct", "undo"], []]) + [
        "correct"
    ] * dice.randint(1, 2)
    names += dice.choices(list(STEPS), k=dice.randrange(3))
    signal = dice.choice(["none", "none", "another tab sends"])
    steps += [(name, dice.random(), signal) for name in names]
    return dice.choice(GAMES), dice.choice([2, 3]), steps


def play(node, game, players, steps):
    """The phone once its signal is back, what still waits there, and its question."""
    phone = Phone(node, game, players)
    for name, seed, signal in steps:
        getattr(phone, name)(random.Random(seed), phone.call("view"))
        if signal == "good":
            phone.reconnect()
        elif signal == "none":
            phone.call("next")
    phone.reconnect()
    waiting, question = phone.call("items"), phone.call("question")
    return phone, waiting, question


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 100))))
def test_the_saved_game_is_the_one_that_was_meant(node, seed):
    phone, waiting, question = play(node, *sequence(seed))
    story = "\n".join(phone.log)
    if meant := phone.meant():
        assert (sheet_of(phone.record), waiting) == (sheet_of(meant), []), story
    else:
        assert question or not waiting, story
