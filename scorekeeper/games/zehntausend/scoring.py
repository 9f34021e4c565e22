"""What the dice set aside from one throw are worth."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

from scorekeeper.games.zehntausend.dice import FACES, Dice
from scorekeeper.games.zehntausend.rules import Rules

SINGLES = {1: 100, 5: 50}

Kind = Literal["singles", "group", "extension", "straight", "three_pairs", "two_triples"]


@dataclass(frozen=True, slots=True)
class Part:
    kind: Kind
    dice: Dice
    points: int


Reading = tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Group:
    """Three or more alike that later dice can extend, with their present value."""

    face: int
    points: int


def points_of(reading: Reading) -> int:
    return sum(part.points for part in reading)


def best_reading(rules: Rules, dice: Dice, group: Group | None = None) -> Reading | None:
    """The most valuable way in which every one of the dice scores, or None if there is none.

    Of equal readings the earlier wins: a straight or three pairs, which need no proof, then the larger group.
    """
    readings = list(_six_dice_readings(rules, dice))
    by_face = [_best_of_face(rules, face, count, group) for face, count in Counter(dice).items()]
    if by_face and all(by_face):
        readings.append(tuple(part for parts in by_face for part in parts))
    return max(readings, key=points_of, default=None)


def selections(throw: Dice) -> Iterator[Dice]:
    """Every different choice of one or more dice from a throw."""
    counts = Counter(throw)
    for taken in product(*(range(count + 1) for count in counts.values())):
        if any(taken):
            yield tuple(face for face, count in zip(counts, taken, strict=True) for _ in range(count))


def group_points(rules: Rules, face: int, count: int) -> int:
    """Three or more alike as one group. 0 where so many have no value of their own."""
    triple = rules.three_ones if face == 1 else face * 100
    extra = count - 3
    if not extra:
        return triple
    return {
        "doubling": triple << extra,
        "plus_thousand": triple + 1000 * extra,
        "flat": 1000 * extra,
        "triples_only": 0,
    }[rules.scoring]


def _six_dice_readings(rules: Rules, dice: Dice) -> Iterator[Reading]:
    if len(dice) != len(FACES):
        return
    shape = sorted(Counter(dice).values())
    if dice == FACES and rules.straight_points:
        yield (Part("straight", dice, rules.straight_points),)
    if (shape == [2, 2, 2] or (shape == [2, 4] and rules.four_and_pair)) and rules.three_pairs_points:
        yield (Part("three_pairs", dice, rules.three_pairs_points),)
    if shape == [3, 3] and rules.two_triples:
        yield (Part("two_triples", dice, rules.two_triples),)


def _best_of_face(rules: Rules, face: int, count: int, group: Group | None) -> Reading:
    if group and group.face == face:
        return (Part("extension", (face,) * count, (group.points << count) - group.points),)
    return max(_splits(rules, face, count), key=points_of, default=())


def _splits(rules: Rules, face: int, count: int) -> Iterator[Reading]:
    """Every way of reading dice of one face as groups and singles."""
    if not count:
        yield ()
        return
    for size in range(count, 2, -1):
        if points := group_points(rules, face, size):
            for rest in _splits(rules, face, count - size):
                yield (Part("group", (face,) * size, points), *rest)
    if face in SINGLES:
        yield (Part("singles", (face,) * count, SINGLES[face] * count),)
