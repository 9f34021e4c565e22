"""The recap page of one game, with its CSV and JSON downloads."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request

from scorekeeper.games.refusal import Refusal, quoted
from scorekeeper.record.export import export_file, game_text
from scorekeeper.record.spreadsheet import DECIMAL_MARKS
from scorekeeper.services.game_service import OpenGame, now
from scorekeeper.services.personal_best import fewest_turns, was_given_points
from scorekeeper.services.series import Wins, series_wins
from scorekeeper.storage.store import StoreUnavailable
from scorekeeper.web.common.browser import browser_id
from scorekeeper.web.common.downloads import download, file_name
from scorekeeper.web.common.edition import game_service
from scorekeeper.web.common.formatting import decimal_mark
from scorekeeper.web.common.links import open_for_scoring, open_for_watching
from scorekeeper.web.common.long_games import run_on_game
from scorekeeper.web.history.story import spreadsheet_of, story_of

blueprint = Blueprint("recap", __name__)
blueprint.add_app_template_global(was_given_points)


@blueprint.get("/pad/<link>/recap")
def show(link: str) -> str:
    opened = open_for_scoring(link)
    return _page(opened, link=link, scores=True, is_owner=opened.meta.owner == browser_id())


@blueprint.get("/watch/<link>/recap")
def watch(link: str) -> str:
    return _page(open_for_watching(link), link=link, scores=False)


@blueprint.get("/pad/<link>/sheet.csv")
def spreadsheet(link: str) -> Response:
    opened, separator = open_for_scoring(link), request.args.get("separator", _usual_separator())
    if separator not in DECIMAL_MARKS:
        raise Refusal("unknown_value", typed=quoted(separator), valid=tuple(DECIMAL_MARKS)).about("separator")
    return download(
        run_on_game(opened, spreadsheet_of, separator), file_name(opened.record, "csv"), "text/csv"
    )


@blueprint.get("/pad/<link>/export.json")
def export(link: str) -> Response:
    opened = open_for_scoring(link)
    file = export_file([run_on_game(opened, game_text)], now=now())
    return download(file, file_name(opened.record, "json"), "application/json")


@blueprint.app_template_global()
def tonight(opened: OpenGame) -> list[Wins]:
    with suppress(StoreUnavailable):  # A save that went through must not be answered with an error.
        return series_wins(game_service().store, opened)
    return []


@blueprint.app_template_global()
def personal_best(opened: OpenGame) -> int | None:
    with suppress(StoreUnavailable):
        return fewest_turns(game_service(), opened)
    return None


def _usual_separator() -> str:
    return next(separator for separator, mark in DECIMAL_MARKS.items() if mark == decimal_mark())


def _page(opened: OpenGame, **shown: object) -> str:
    record = opened.record
    return render_template(
        "history/recap.html",
        opened=opened,
        record=record,
        game=record.game,
        table=record.shown_table,
        story=run_on_game(opened, story_of, request.args.get("page", 1, type=int)),
        separator=_usual_separator(),
        **shown,
    )
