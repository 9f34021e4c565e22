"""The state that the pad's scripts need to work out whose turn is next while changes are queued."""

from bisect import bisect_left
from dataclasses import asdict, replace

from scorekeeper.games.game import AnyTable, Json
from scorekeeper.games.numbers import to_json_number
from scorekeeper.record.changes import Action, Change, Correct, Enter, Join, Redo, Undo
from scorekeeper.record.correcting import with_action
from scorekeeper.record.paging import page_start
from scorekeeper.record.rebasing import rules_digest, turn_of
from scorekeeper.record.record import Record
from scorekeeper.record.replay import Step, table_after

_KEYS_SENT = 100
_UNDO_STEPS_SENT = 5  # This many saved changes can be undone offline.


def scoring_state(record: Record, since: int) -> Json:
    table = record.table
    now = _position(record, table, len(record.entries))
    rejoining = [change.action.player for change in record.undone[-1:] if isinstance(change.action, Join)]
    undoable = _undoables(record, now)
    return now | {
        "names": {player.id: player.name for player in (*rejoining, *table.players)},
        "scores": {player: to_json_number(score) for player, score in table.scores.items()},
        "keys": [change.key for change in record.log[since:][-_KEYS_SENT:]],
        "latecomers": _latecomers(record),
        "undoable": undoable,
        "moreToUndo": len(undoable) < len(record.in_force),
        "redoable": [_redoable(record, change, now) for change in record.undone[-1:]],
        "columns": [player.id for player in record.shown_table.players],
        "hasColumns": record.game.has_columns,
        "decimals": record.game.has_decimals,
        "mayWin": [each for each in table.scores if each not in table.left and len(table.winners) != 1],
        "severalEntries": record.game.several_entries_a_round,
        "anyOrder": record.game.any_order,
    }


def described_changes(record: Record) -> tuple[Change, ...]:
    """The changes for which Undo and Redo need a label."""
    return record.in_force[-_UNDO_STEPS_SENT:] + record.undone[-1:]


def correction_of(record: Record, step: Step, label: str) -> Json:
    """The data that the keypad needs to correct a cell."""
    editing = record.game.editing(record.seated_as_now(step.before), step.entry)
    entries_before = bisect_left(record.entries, step.version, key=lambda each: each.version)
    return {
        "of": step.version,
        "at": turn_of(step.before, entries_before).at,
        "label": label,
        "player": step.before.turn,
        "points": _points_of_cell(record, step),
        "editing": editing,
    }


def _latecomers(record: Record) -> list[int]:
    """Those who joined with a total that goes by the others', which a correction may therefore move."""
    game, table = record.game, record.table
    one_higher = table.adding(dict.fromkeys(table.scores, 1))
    if not table.still_in or game.joining_score(table) == game.joining_score(one_higher):
        return []
    return sorted({step.action.player.id for step in record.steps if isinstance(step.action, Join)})


def _position(record: Record, table: AnyTable, entries: int) -> Json:
    order = list(filter(table.is_in, record.game.order_of_play(table)))
    later_order = list(filter(table.is_in, table.going_round(table.first)))
    return {
        "turn": asdict(turn_of(table, 0 if record.game.any_order else entries)),
        "round": table.round,
        "finished": table.finished,
        "order": order,
        "laterOrder": later_order if later_order != order else None,
        "seats": [player.id for player in table.players],
        "rules": rules_digest(table),
        "editing": record.game.editing(table, None),
        # Whoever sits out this round is back in the next.
        "laterEditing": record.game.editing(replace(table, resting=frozenset()), None)
        if table.resting
        else None,
    }


def _redoable(record: Record, change: Change, now: Json) -> Json:
    """`after` has the fields of the position that would differ once the change is redone."""
    of = change.action.of if isinstance(change.action, Correct) else None
    summary = _summary(change) | _restoring(record, _written_by(change), of)
    if isinstance(change.action, Correct) and _is_far_back(record, change.action):
        points = _unknown_points(record, change.action) or _points_of_redone(record, change.action)
        return summary | {"points": points, "after": {}}
    redone = with_action(record, Redo())
    after = _position(redone, redone.table, len(redone.entries))
    return summary | {
        "points": _points(Step(change.version, change.action, record.table, redone.table)),
        "after": _differences(after, now),
    }


def _is_far_back(record: Record, correction: Correct) -> bool:
    """Undoing or redoing it would replay more than a page, which is too much for every answer."""
    return record.steps_before(correction.of) < page_start(record, len(record.steps))


def _unknown_points(record: Record, correction: Correct) -> dict[int, None]:
    """The players whose totals a correction moves through later entries, which only a replay can tell."""
    step = record.step_at(correction.of)
    tables = (step.before, record.table) if step else ()
    if (
        correction.drops
        or _latecomers(record)
        or any(record.game.editing(each, None).get("dependsOnEarlier") for each in tables)
    ):
        return dict.fromkeys(record.table.scores)
    return {}


def _points_of_redone(record: Record, correction: Correct) -> dict[int, float]:
    step = record.step_at(correction.of)
    if not step:
        return {}
    return _points(
        replace(step, before=step.after, after=table_after(record.game, step.before, correction.replacement))
    )


def _undoables(record: Record, now: Json) -> list[Json]:
    """Oldest first, each as it stands once the later ones are undone. A correction far back is the oldest."""
    found: list[Json] = []
    earlier = record
    for change in reversed(record.in_force[-_UNDO_STEPS_SENT:]):
        if not isinstance(change.action, Correct):
            found.insert(0, _undoable(earlier, change, now))
            continue
        of, summary = change.action.of, _summary(change)
        if earlier.step_at(of):
            summary |= _restoring(record, _replaced_by(earlier, change, of), of)
        if _is_far_back(earlier, change.action):
            moved = _unknown_points(earlier, change.action) or _points_moved_by(earlier, change, of)
            return [summary | {"points": moved}, *found]
        for _ in earlier.in_force_from(change.version):
            corrected, earlier = earlier, with_action(earlier, Undo())
        points = _points(Step(change.version, change.action, earlier.table, corrected.table))
        before = _differences(_position(earlier, earlier.table, len(earlier.entries)), now)
        found.insert(0, summary | {"points": points, "before": before})
    return found


def _undoable(record: Record, change: Change, now: Json) -> Json:
    """`before` has the fields of the position that would differ once the change is undone."""
    step = record.step_at(change.version) if change.type not in ("rename", "notes") else None
    if not step:
        return _summary(change) | {"points": {}}
    later_entries = sum(each.version >= step.version for each in record.entries[-_UNDO_STEPS_SENT:])
    before = _position(record, record.named(step.before), len(record.entries) - later_entries)
    return _summary(change) | {
        "points": _points(step),
        "before": _differences(before, now),
    }


def _differences(position: Json, now: Json) -> Json:
    return {name: value for name, value in position.items() if value != now[name]}


def _summary(change: Change) -> Json:
    corrects = {"of": change.action.of} if isinstance(change.action, Correct) else {}
    return {"key": change.key, "version": change.version, "type": change.type} | corrects


def _points(step: Step) -> dict[int, float]:
    return {player: to_json_number(gain) for player, gain in step.gains.items()}


def _points_of_cell(record: Record, step: Step) -> dict[int, float]:
    """Where a round has several entries, the pad knows the last by its points, even if they are all 0."""
    is_last = record.game.several_entries_a_round and step.closed_its_round
    return _points(step) or dict.fromkeys(step.after.scores if is_last else (), 0)


def _points_moved_by(record: Record, correction: Change, of: int) -> dict[int, float]:
    step = record.step_at(of)
    if not step:
        return {}
    actions = (_replaced_by(record, correction, of), _written_by(correction))
    old, new = (table_after(record.game, step.before, each) for each in actions)
    return {player: to_json_number(new.scores[player] - score) for player, score in old.scores.items()}


def _replaced_by(record: Record, correction: Change, of: int) -> Action:
    writes = [record.log[of - 1], *record.corrections_of(of)]
    return _written_by(writes[writes.index(correction) - 1])


def _restoring(record: Record, action: Action, of: int | None = None) -> Json:
    """What an undo or a redo brings back, as a request, where a round's later entries build on it."""
    if not record.game.several_entries_a_round or not isinstance(action, Enter):
        return {}
    seats = [player.id for player in record.table.players]
    written = record.game.editing(record.table, action.entry)["written"] | {"seats": seats}
    if step := record.step_at(of) if of else None:
        restored = replace(step, after=table_after(record.game, step.before, action))
        written = written | {"points": _points_of_cell(record, restored)}
    return {"restores": written | ({"type": "correct", "of": of} if of else {"type": "entry", "at": -1})}


def _written_by(write: Change) -> Action:
    return write.action.replacement if isinstance(write.action, Correct) else write.action
