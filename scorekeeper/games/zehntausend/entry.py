"""A turn as it is written on the sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.games.game import given, refuse_other_fields
from scorekeeper.games.limits import MAX_POINTS
from scorekeeper.games.numbers import parse_flag, parse_whole
from scorekeeper.games.refusal import Notice, Refusal
from scorekeeper.games.zehntausend.dice import Dice, parse_throws
from scorekeeper.games.zehntausend.play import DiceTable, Leftover
from scorekeeper.games.zehntausend.rules import STEP, Rules
from scorekeeper.games.zehntausend.sentences import PAST_TARGET
from scorekeeper.games.zehntausend.turn import Turn, bank_obstacle, shortfall, turn_after

_FIELDS = ("points", "kept", "bust", "blank", "take_over", "instant_win", "expected")


@dataclass(frozen=True, slots=True)
class Entry:
    """0 points is a bust, unless the turn wins at once."""

    player: int
    points: int
    kept: tuple[Dice, ...] = ()  # The dice set aside, if the turn was entered die by die.
    take_over: int = 0  # The dice taken over from the turn before. `points` includes that turn's.
    blank: bool = False  # The first throw scored nothing.
    instant_win: bool = False

    @property
    def is_bust(self) -> bool:
        return not self.points and not self.instant_win


@dataclass(frozen=True, slots=True)
class _Thrower:
    opened: bool
    to_target: int | None
    taken_over: Turn | None


def read_entry(
    rules: Rules,
    player: int,
    request: Mapping[str, object],
    *,
    opened: bool,
    to_target: int | None = None,
    leftover: Leftover | None = None,
) -> Entry:
    """If the request has `expected`, it is refused unless it is stored with those points."""
    refuse_other_fields(request, _FIELDS)
    request = given(request)
    blank, wins = (parse_flag(request.get(name, False)) for name in ("blank", "instant_win"))
    bust = parse_flag(request.get("bust", False)) or blank
    if wins and (bust or rules.instant_win == "off"):
        raise Refusal("no_instant_win")
    if ("kept" in request) == ("points" in request) and ("kept" in request or not (bust or wins)):
        raise Refusal("points_or_dice")
    start = _taken_over(rules, leftover, request.get("take_over", False), opened=opened)
    entry = Entry(player, 0, take_over=start.left if start else 0, blank=blank, instant_win=wins)
    thrower = _Thrower(opened, to_target, start)
    if "kept" in request:
        entry = _with_dice(rules, entry, parse_throws(request["kept"]), thrower, bust=bust)
    else:
        entry = _with_total(rules, entry, parse_whole(request.get("points", 0)), thrower, bust=bust)
    if "expected" in request and parse_whole(request["expected"]) != entry.points:
        raise Refusal("turn_changed", points=entry.points)
    return entry


def leftover_for(table: DiceTable) -> Leftover | None:
    """What the player who is due could take over, once they have opened."""
    leftover = table.play.leftover
    if not table.rules.take_over or not leftover or leftover.player == table.turn:
        return None
    # The rules may have changed to fewer dice since.
    return replace(leftover, dice=leftover.dice and min(leftover.dice, table.rules.dice))


def leftover_of(rules: Rules, entry: Entry) -> Leftover | None:
    if not rules.take_over or not entry.points:
        return None
    left = entry.take_over or rules.dice
    for dice in entry.kept:
        left = left - len(dice) or rules.dice
    return Leftover(entry.player, entry.points, left if entry.kept and 0 < left <= rules.dice else None)


def to_exact_target(table: DiceTable, player: int) -> int | None:
    return table.rules.target - int(table.scores[player]) if table.rules.exact_target else None


def _taken_over(rules: Rules, leftover: Leftover | None, typed: object, *, opened: bool) -> Turn | None:
    """`true` stands for the dice that the turn before is known to have left."""
    dice = typed if isinstance(typed, bool) else parse_whole(typed)
    if not dice:
        return None
    if not leftover:
        raise Refusal("nothing_to_take_over")
    if rules.opening and not opened:
        raise Refusal("take_over_unopened", least=rules.least_to_bank(opened=False))
    if leftover.dice and dice is not True and dice != leftover.dice:
        raise Refusal("other_dice_left", left=leftover.dice, count=dice)
    if not leftover.dice and (dice is True or not 1 <= dice <= rules.dice):
        raise Refusal("take_over_dice_missing", most=rules.dice)
    return Turn(leftover.dice or dice, leftover.points)


def _with_dice(rules: Rules, entry: Entry, kept: tuple[Dice, ...], thrower: _Thrower, *, bust: bool) -> Entry:
    turn = turn_after(rules, kept, thrower.taken_over)
    if entry.blank and kept:
        raise Refusal("blank_with_dice")
    if entry.instant_win and not turn.wins:
        raise Refusal("no_instant_win")
    entry = replace(entry, kept=kept, instant_win=turn.wins)
    if bust and not turn.wins:
        return entry
    if not kept:
        raise Refusal("nothing_set_aside")
    obstacle = bank_obstacle(rules, turn, opened=thrower.opened, to_target=thrower.to_target)
    if obstacle is PAST_TARGET:
        return entry
    _refuse(obstacle)
    if turn.points > MAX_POINTS:
        raise Refusal("number_too_large", limit=MAX_POINTS)
    return replace(entry, points=turn.points)


def _with_total(rules: Rules, entry: Entry, points: int, thrower: _Thrower, *, bust: bool) -> Entry:
    if points < 0:
        raise Refusal("negative_points")
    if points % STEP:
        raise Refusal("not_a_multiple", points=points, step=STEP)
    if points and bust:
        raise Refusal("bust_with_points")
    if not points or entry.instant_win:
        return replace(entry, points=points)
    start, to_target = thrower.taken_over, thrower.to_target
    if start and points <= start.points:
        raise Refusal("not_above_taken_over", points=start.points)
    if to_target is not None and points > to_target:
        return entry
    if points != to_target:
        _refuse(shortfall(rules, points, opened=thrower.opened))
    return replace(entry, points=points)


def _refuse(obstacle: Notice | None) -> None:
    if obstacle:
        raise Refusal(obstacle.code, **obstacle.values)
