"""The data that the pad's keys look up. A rule that is off sends nothing."""

from scorekeeper.games.game import Json
from scorekeeper.games.limits import MAX_POINTS
from scorekeeper.games.zehntausend.entry import Entry, leftover_for
from scorekeeper.games.zehntausend.penalties import busts_counted, costs_in_a_row
from scorekeeper.games.zehntausend.play import DiceTable
from scorekeeper.games.zehntausend.rules import RULEBOOK, STEP


def editing(table: DiceTable, entry: Entry | None) -> Json:
    rules = table.rules
    players = (entry.player,) if entry else table.still_in
    data: Json = {
        "rules": RULEBOOK.to_query(rules),
        "step": STEP,
        "most": MAX_POINTS,
        "least": rules.least_to_bank(opened=True),
        "opening": rules.least_to_bank(opened=False),
        "unopened": [each for each in table.still_in if rules.opening and each not in table.play.opened],
    }
    if entry:
        data["points"] = entry.points
    if rules.exact_target or rules.has_penalty:
        data["totals"] = {player: int(table.scores[player]) for player in players}
    if rules.exact_target:
        data["exactTarget"] = rules.target
    if rules.has_penalty:
        data["dependsOnEarlier"] = True  # A correction can change what the player's later busts cost.
        data["penalties"] = {
            "counted": {player: busts_counted(table, player) for player in players},
            "inARow": costs_in_a_row(rules),
            "blank": rules.blank_penalty if rules.can_throw_blank else 0,
            "floor": None if rules.below_zero else 0,
        }
    if rules.instant_win != "off":
        data["instantWin"] = rules.instant_win
    if rules.take_over:
        leftover = leftover_for(table)
        data["takeOver"] = {
            "mostDice": rules.dice,
            "leftover": leftover and {"points": leftover.points, "dice": leftover.dice},
            "taken": entry.take_over if entry else 0,
        }
    return data
