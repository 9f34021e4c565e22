"""Paper sizes, and how a page is cut into sheets."""

from dataclasses import dataclass

from scorekeeper.printing.geometry import Box

MARGIN = 10
PER_PAGE = (1, 2, 4)
_CUT_MARGIN = 5


@dataclass(frozen=True)
class Paper:
    key: str
    name: str
    short: float
    long: float


PAPERS = {
    paper.key: paper
    for paper in (
        Paper("a4", "A4", 210, 297),
        Paper("a5", "A5", 148, 210),
        Paper("letter", "Letter", 215.9, 279.4),
    )
}


@dataclass(frozen=True)
class Page:
    paper: Paper
    per_page: int
    upright_sheets: bool

    @property
    def upright(self) -> bool:
        """Halving a page turns it."""
        return self.upright_sheets != (self.per_page == 2)

    @property
    def box(self) -> Box:
        short, long = self.paper.short, self.paper.long
        return Box(0, 0, short, long) if self.upright else Box(0, 0, long, short)

    @property
    def printable(self) -> Box:
        return self.box.inset(MARGIN, MARGIN)

    @property
    def across(self) -> int:
        return 2 if self.per_page == 4 or (self.per_page == 2 and not self.upright) else 1

    @property
    def down(self) -> int:
        return self.per_page // self.across

    @property
    def sheets(self) -> list[Box]:
        whole = self.printable.inset(-_CUT_MARGIN, -_CUT_MARGIN)
        parts = [part for row in whole.rows(self.down) for part in row.columns(*[1] * self.across)]
        return [part.inset(_CUT_MARGIN, _CUT_MARGIN) for part in parts]
