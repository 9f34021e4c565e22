"""A turn as it is written on the sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorekeeper.games.game import given, refuse_other_fields
from scorekeeper.games.limits import MAX_POINTS
from scorekeeper.games.numbers import parse_flag, parse_whole
from scorekeeper.games.refusal import Notice, Refusal
from scorekeeper.games.zehntausend.dice import Dice, parse_throws
from scorekeeper.games.zehntausend.rules import STEP, Rules
from scorekeeper.games.zehntausend.turn import bank_obstacle, shortfall, turn_after


@dataclass(frozen=True, slots=True)
class Entry:
    """0 points is a bust. `kept` has the dice set aside, if the turn was entered die by die."""

    player: int
    points: int
    kept: tuple[Dice, ...] = ()


def read_entry(rules: Rules, player: int, request: Mapping[str, object], *, opened: bool) -> Entry:
    refuse_other_fields(request, ("points", "kept", "bust"))
    request = given(request)
    bust = parse_flag(request.get("bust", False))
    if "kept" in request and "points" in request:
        raise Refusal("points_or_dice")
    if "points" in request:
        return Entry(player, _typed_points(rules, request["points"], bust=bust, opened=opened))
    if "kept" not in request and not bust:
        raise Refusal("points_or_dice")
    kept = parse_throws(request.get("kept", []))
    turn = turn_after(rules, kept)
    if bust:
        return Entry(player, 0, kept)
    _refuse(bank_obstacle(rules, turn, opened=opened))
    if turn.points > MAX_POINTS:
        raise Refusal("number_too_large", limit=MAX_POINTS)
    return Entry(player, turn.points, kept)


def _typed_points(rules: Rules, typed: object, *, bust: bool, opened: bool) -> int:
    points = parse_whole(typed)
    if points < 0:
        raise Refusal("negative_points")
    if points % STEP:
        raise Refusal("not_a_multiple", points=points, step=STEP)
    if points and bust:
        raise Refusal("bust_with_points")
    if points:
        _refuse(shortfall(rules, points, opened=opened))
    return points


def _refuse(obstacle: Notice | None) -> None:
    if obstacle:
        raise Refusal(obstacle.code, **obstacle.values)
