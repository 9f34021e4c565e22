"""Questions about dice that need no game."""

from scorekeeper.games.game import Json, Lookup, Query
from scorekeeper.games.refusal import Refusal
from scorekeeper.games.zehntausend.dice import parse_dice, without
from scorekeeper.games.zehntausend.rules import Rules
from scorekeeper.games.zehntausend.turn import new_turn, richest_keep


def value(rules: Rules, query: Query) -> Json:
    throw = parse_dice(query.get("hand", ""))
    if not throw:
        raise Refusal("dice_missing")
    keep = richest_keep(rules, new_turn(rules), throw)
    if not keep:
        return {"points": 0, "unused": list(throw), "parts": []}
    parts = [{"kind": part.kind, "dice": list(part.dice), "points": part.points} for part in keep.reading]
    return {"points": keep.turn.points, "unused": list(without(throw, keep.dice)), "parts": parts}


LOOKUPS = {
    "value": Lookup("The most that one throw can score.", {"hand": "1 3 3 3 5 6"}, value),
}
