"""The board as a template draws it: cells with their pawns and taps, and the move that is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from scorekeeper.games.game import Query
from scorekeeper.games.keezen.layout import LAYOUTS, Point
from scorekeeper.games.keezen.position import HOME, OWNERS, WAITING, Owner, Pawn, Place, on_track, place_code
from scorekeeper.games.keezen.referee import LegalMove
from scorekeeper.games.keezen.scene import Scene

Kind = Literal["track", "start", "home", "waiting"]


@dataclass(frozen=True)
class Cell:
    """`side` and `pawn` are sides, 0 or 1: they keep their colour and shape when the move changes hands."""

    at: Point
    kind: Kind
    code: str  # `5`, `H4` or `W`. Squares count from the start of whoever is to move.
    side: int | None  # Whose start, home or waiting place it is.
    pawn: int | None
    blockade: bool
    selected: bool
    tap: Query | None  # Selects the pawn here, lets go of it, or puts the selected one here.


@dataclass(frozen=True)
class Arrow:
    """One step of the move that is shown. A swap goes both ways."""

    kind: str
    points: tuple[Point, ...]  # From where the pawn stands to where it lands.
    hit: int | None  # The side of the pawn that it sends back.


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    track: tuple[Point, ...]
    cells: tuple[Cell, ...]
    arrows: tuple[Arrow, ...]


def draw(scene: Scene, shown: LegalMove | None) -> Board:
    layout = LAYOUTS[scene.position.squares]
    cells = (*_track(scene), *(cell for owner in OWNERS for cell in _off_track(scene, owner)))
    arrows = tuple(
        Arrow(
            step.kind,
            tuple(layout.point(scene.side, place) for place in (step.origin, *step.path)),
            scene.side_of(step.hit.owner) if step.hit else None,
        )
        for step in (shown.steps if shown else ())
    )
    return Board(layout.width, layout.height, layout.track, cells, arrows)


def _track(scene: Scene) -> Iterator[Cell]:
    position = scene.position
    starts = {position.start_of(owner): owner for owner in OWNERS}
    for square in range(position.squares):
        at, pawn = LAYOUTS[position.squares].point(scene.side, square), position.pawn_on(square)
        yield _cell(
            scene, at, square, starts.get(square), pawn, selected=bool(pawn and pawn == scene.selected)
        )


def _off_track(scene: Scene, owner: Owner) -> Iterator[Cell]:
    layout, side, places = LAYOUTS[scene.position.squares], scene.side_of(owner), scene.position.places(owner)
    for place, at in zip(HOME, layout.homes[side], strict=True):
        pawn = Pawn(owner, place)
        yield _cell(
            scene, at, place, owner, pawn if place in places else None, selected=pawn == scene.selected
        )
    # Waiting pawns are all alike, so the first stands for whichever was tapped.
    pawn = Pawn(owner, WAITING)
    for index, at in enumerate(layout.waiting[side]):
        here = pawn if index < places.count(WAITING) else None
        yield _cell(scene, at, WAITING, owner, here, selected=index == 0 and pawn == scene.selected)


def _cell(
    scene: Scene, at: Point, place: Place, owner: Owner | None, pawn: Pawn | None, *, selected: bool
) -> Cell:
    return Cell(
        at=at,
        kind=_kind(place, owner),
        code=place_code(place),
        side=scene.side_of(owner) if owner else None,
        pawn=scene.side_of(pawn.owner) if pawn else None,
        blockade=scene.position.is_blockade(place),
        selected=selected,
        tap=scene.selecting(None if selected else pawn).query if pawn else _putting(scene, place, owner),
    )


def _kind(place: Place, owner: Owner | None) -> Kind:
    if on_track(place):
        return "start" if owner else "track"
    return "home" if place in HOME else "waiting"


def _putting(scene: Scene, place: Place, owner: Owner | None) -> Query | None:
    if not scene.selected or not (on_track(place) or owner == scene.selected.owner):
        return None
    put = scene.putting(place)
    return put.selecting(None).query if put else None
