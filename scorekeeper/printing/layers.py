"""Lifts the text out of a page's SVG, to be set as HTML on top of it.

WeasyPrint draws SVG text letter by letter. Arabic would not join, Hebrew would run backwards,
and a selected word would come apart.
"""

import re
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, fromstring, tostring

from markupsafe import Markup

_TRANSFORM = re.compile(r"(\w+)\(([^)]*)\)")
_NOT_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class Words:
    """In millimetres on the page. `y` is the baseline."""

    content: str
    x: float
    y: float
    size: float
    anchor: str
    bold: bool
    colour: str


@dataclass(frozen=True)
class Layers:
    drawing: Markup
    words: list[Words]


@dataclass(frozen=True)
class _Pen:
    x: float = 0
    y: float = 0
    scale: float = 1
    colour: str = "#000"


def separate(svg: str) -> Layers:
    root = fromstring(_NOT_XML.sub("", svg))
    words: list[Words] = []
    _lift(root, _Pen(), words)
    return Layers(Markup(tostring(root, encoding="unicode")), words)


def _lift(parent: Element, pen: _Pen, words: list[Words]) -> None:
    kept = []
    for child in parent:
        if child.tag == "text":
            words.append(_words(child, pen))
            continue
        if child.tag == "g" and (inner := _inside(child, pen)):
            _lift(child, inner, words)
        if child.tag != "g" or len(child):
            kept.append(child)
    parent[:] = kept


def _inside(group: Element, pen: _Pen) -> _Pen | None:
    """None for a group that is turned or stretched. Its letters are part of a picture, and stay."""
    for name, arguments in _TRANSFORM.findall(group.get("transform", "")):
        match name, [float(each) for each in arguments.split()]:
            case "translate", [x, y]:
                pen = replace(pen, x=pen.x + x * pen.scale, y=pen.y + y * pen.scale)
            case "scale", [factor]:
                pen = replace(pen, scale=pen.scale * factor)
            case _:
                return None
    return replace(pen, colour=group.attrib["fill"]) if "fill" in group.attrib else pen


def _words(text: Element, pen: _Pen) -> Words:
    x, y, size = (float(text.attrib[name]) * pen.scale for name in ("x", "y", "font-size"))
    anchor, bold = text.get("text-anchor", "start"), text.get("font-weight") == "700"
    return Words(text.text or "", pen.x + x, pen.y + y, size, anchor, bold, text.get("fill", pen.colour))
