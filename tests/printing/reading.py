"""A PDF as it comes out of the printer, measured in millimetres from the top left."""

import ctypes
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import pypdfium2 as pdfium
from PIL import ImageOps
from pypdfium2 import raw

MM = 25.4 / 72
PAPER_SIZES = {"a4": (210, 297), "a5": (148, 210), "letter": (215.9, 279.4)}


@dataclass(frozen=True)
class Line:
    """`at` is its place across its direction."""

    at: float
    start: float
    end: float

    @property
    def length(self):
        return self.end - self.start


class Printed:
    def __init__(self, pdf):
        self.document = pdfium.PdfDocument(pdf)
        self.pages = [Page(page) for page in self.document]

    @property
    def language(self):
        found = ctypes.create_string_buffer(32)
        raw.FPDFCatalog_GetLanguage(self.document, ctypes.cast(found, ctypes.POINTER(raw.FPDF_WCHAR)), 32)
        return found.raw.decode("utf-16-le").rstrip("\0")


class Page:
    def __init__(self, page):
        self.page = page
        self.size = tuple(round(side * MM, 1) for side in page.get_size())

    @cached_property
    def text(self):
        return " ".join(self.page.get_textpage().get_text_range().replace("\ufffe", "-").split())

    def text_in(self, left, top, right, bottom):
        height = self.page.get_height()
        bounds = (left / MM, height - bottom / MM, right / MM, height - top / MM)
        return " ".join(self.page.get_textpage().get_text_bounded(*bounds).split())

    @cached_property
    def words(self):
        """The box of each piece of text, as left, top, right and bottom."""
        height = self.page.get_height()
        boxes = [each.get_bounds() for each in self.page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1)]
        return [(a * MM, (height - d) * MM, c * MM, (height - b) * MM) for a, b, c, d in boxes]

    def picture(self, pixels_a_mm):
        return self.page.render(scale=pixels_a_mm * MM, grayscale=True).to_pil().convert("L")

    @property
    def least_margin(self):
        picture = self.picture(4)
        left, top, right, bottom = ImageOps.invert(picture).point(lambda ink: ink > 60).getbbox()
        return min(left, top, picture.width - right, picture.height - bottom) / 4

    @cached_property
    def row_lines(self):
        """From the top of the names down. They are the lines that are about as long as the frame is wide."""
        across = self._lines(solid=True, upright=False)
        longest = max(line.length for line in across)
        return sorted({round(line.at, 2) for line in across if line.length > longest - 4})

    @property
    def row_heights(self):
        return [lower - upper for upper, lower in pairwise(self.row_lines[1:])]

    @cached_property
    def field_lines(self):
        """Those that run through all rows."""
        top, bottom = self.row_lines[1] + 0.1, self.row_lines[-2] - 0.1
        down = self._lines(solid=True, upright=True)
        return sorted({round(line.at, 2) for line in down if line.start < top and line.end > bottom})

    @property
    def field_widths(self):
        """Without the row numbers' column."""
        return [right - left for left, right in pairwise(self.field_lines[1:])]

    @property
    def cut_marks(self):
        return self._lines(solid=False, upright=True) + self._lines(solid=False, upright=False)

    def row(self, index):
        """What is written in each field of a row."""
        top, bottom = self.row_lines[index + 1 : index + 3]
        return [self.text_in(left, top, right, bottom) for left, right in pairwise(self.field_lines[1:])]

    def _lines(self, *, solid, upright):
        along = int(upright)
        return [
            Line(a[1 - along], *sorted((a[along], b[along])))
            for is_solid, a, b in self._strokes
            if is_solid == solid and abs(a[1 - along] - b[1 - along]) < 0.01 and a != b
        ]

    @cached_property
    def _strokes(self):
        found, fill, stroked = [], ctypes.c_int(), ctypes.c_int()
        for path in self.page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
            raw.FPDFPath_GetDrawMode(path, fill, stroked)
            if not stroked.value:
                continue
            matrix, solid = path.get_matrix(), not raw.FPDFPageObj_GetDashCount(path)
            segments = [raw.FPDFPath_GetPathSegment(path, n) for n in range(raw.FPDFPath_CountSegments(path))]
            found += [
                (solid, self._point(before, matrix), self._point(segment, matrix))
                for before, segment in pairwise(segments)
                if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO
            ]
        return found

    def _point(self, segment, matrix):
        x, y = ctypes.c_float(), ctypes.c_float()
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        x, y = matrix.on_point(x.value, y.value)
        return x * MM, self.size[1] - y * MM
