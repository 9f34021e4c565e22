"""How the queue gathers a counter's taps, under a clock that the test sets."""

import json
import subprocess

import pytest

from tests.serving import ROOT

pytestmark = pytest.mark.node

SCRIPT = """
import { createQueue } from "./static/js/pad/queue.js";
let [stored, time, keys] = [[], 5000, 0];
const state = { version: 0, names: {}, labels: {}, undoable: [], redoable: [],
  order: [0, 1], scores: { 0: 0, 1: 0 }, turn: { at: 0, player: null } };
const storage = { get: () => stored, set: (value) => (stored = value) };
const queue = createQueue({ storage, state: () => state, newKey: () => `key-${keys++}`, now: () => time });
const tap = (player, amount) => queue.gather(player, amount,
  (points) => ({ change: { type: "entry" }, base: {}, points: { [player]: points } }), 10);
%s;
const toSend = queue.next()?.points ?? null;
console.log(JSON.stringify([toSend, queue.items().map(({ points }) => points)]));
"""


@pytest.mark.parametrize(
    ("steps", "to_send", "waiting"),
    [
        ("tap(0, 1); tap(1, 5); time += 1000; tap(0, 1)", None, [{"1": 5}, {"0": 2}]),
        ("tap(0, 1); time += 1200; tap(0, 2)", {"0": 1}, [{"0": 1}, {"0": 2}]),
        ("tap(0, 1); tap(0, -1)", None, []),
        ("tap(0, 6); tap(0, 5)", None, [{"0": 6}, {"0": 5}]),
        ("tap(0, 1); time -= 4000; queue.next(); time += 4000; tap(0, 2)", {"0": 1}, [{"0": 1}, {"0": 2}]),
        (
            "tap(0, 1); tap(0, 1);"
            "queue.add({ change: { type: 'undo' }, base: { of: queue.view().toUndo.key } })",
            None,
            [],
        ),
    ],
    ids=["by tile", "after a pause", "cancelling out", "over the limit", "already sent", "undone whole"],
)
def test_taps(steps, to_send, waiting):
    command = ["node", "--input-type=module", "--eval", SCRIPT % steps]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert json.loads(output) == [to_send, waiting]
