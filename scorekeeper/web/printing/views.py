"""Routes for a block's PDF, and for its preview page, which a browser can print."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games.game import AnyGame
from scorekeeper.games.refusal import Refusal, quoted
from scorekeeper.printing.paper import PAPERS
from scorekeeper.printing.printer import CannotPrint
from scorekeeper.record.starting import plays_in_teams
from scorekeeper.services.game_service import OpenGame
from scorekeeper.web.common.edition import edition
from scorekeeper.web.common.errors import status_of
from scorekeeper.web.common.links import open_for_scoring
from scorekeeper.web.common.routing import rules_in_query
from scorekeeper.web.common.team_members import name_for_form
from scorekeeper.web.printing import drawing
from scorekeeper.web.printing.block import Block, design_of
from scorekeeper.web.printing.options import (
    BLANK_PARAMETERS,
    PLAYED_PARAMETERS,
    PrintOptions,
    blank_options,
    played_options,
    typed_rows,
)

blueprint = Blueprint("printing", __name__)


@dataclass(frozen=True)
class _Subject:
    """What is to be printed: a blank block, or the game that is `opened`."""

    game: AnyGame
    rules: Any
    read_options: Callable[[], PrintOptions]
    form_path: str
    link: str | None = None
    opened: OpenGame | None = None


@blueprint.get("/<game:game>/block")
def blank(game: AnyGame) -> ResponseReturnValue:
    return _page(_blank(game))


@blueprint.get("/<game:game>/block.pdf")
def blank_pdf(game: AnyGame) -> ResponseReturnValue:
    return _pdf(_blank(game))


@blueprint.get("/pad/<link>/block")
def played(link: str) -> ResponseReturnValue:
    return _page(_played(link))


@blueprint.get("/pad/<link>/block.pdf")
def played_pdf(link: str) -> ResponseReturnValue:
    return _pdf(_played(link))


def _blank(game: AnyGame) -> _Subject:
    rules = rules_in_query(game, BLANK_PARAMETERS)
    read = partial(blank_options, game, rules, request.args)
    return _Subject(game, rules, read, url_for("printing.blank", game=game))


def _played(link: str) -> _Subject:
    opened = open_for_scoring(link)
    _refuse_other_parameters()
    record = opened.record
    read = partial(played_options, record, request.args)
    return _Subject(
        record.game, record.table.rules, read, url_for("printing.played", link=link), link, opened
    )


def _page(subject: _Subject) -> ResponseReturnValue:
    """Refused options show the form again, with the message and what was typed."""
    game, rules, printer, options = subject.game, subject.rules, edition().printer, None
    try:
        preview = drawing.preview(options := subject.read_options(), subject.opened)
    except Refusal as refusal:
        preview = drawing.Preview(refusal=refusal)
    teams = plays_in_teams(game, rules)
    page = render_template(
        "printing/page.html",
        game=game,
        rules=rules,
        link=subject.link,
        here=subject.form_path,
        opened=subject.opened,
        papers=PAPERS.values(),
        extras=design_of(game, rules).extras,
        makes_pdf=bool(printer and printer.may_work),
        teams=teams,
        rows=[(name_for_form(*row), row[1]) for row in typed_rows(request.args, teams=teams)],
        options=options,
        preview=preview,
    )
    return page, status_of(preview.refusal) if preview.refusal else HTTPStatus.OK


def _pdf(subject: _Subject) -> ResponseReturnValue:
    """A mistake gets the form back. Where no PDF can be made, it redirects there."""
    printer = edition().printer
    to_page = redirect(f"{subject.form_path}?{request.query_string.decode('latin-1')}".rstrip("?"), 303)
    try:
        options = subject.read_options()
        if not printer:
            return to_page
        html = drawing.document(options, subject.opened)
    except Refusal as refusal:
        if status_of(refusal) != HTTPStatus.UNPROCESSABLE_ENTITY:
            raise
        return _page(subject)
    try:
        with edition().throttle("print"):
            pdf = printer.pdf(html, options.copies)
    except CannotPrint:
        return to_page
    name = "-".join(re.findall(r"\w+", Block(options).title)) or options.game.key
    response = send_file(io.BytesIO(pdf), "application/pdf", download_name=f"{name}.pdf", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


def _refuse_other_parameters() -> None:
    for key in request.args:
        if key not in PLAYED_PARAMETERS and key != "lang":
            raise Refusal("unknown_field", typed=quoted(key), valid=PLAYED_PARAMETERS)
