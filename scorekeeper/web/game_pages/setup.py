"""A game's page, and starting a game from its form."""

import secrets
from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from htmx_flask import request as htmx_request

from scorekeeper.games.game import AnyGame, Json
from scorekeeper.games.refusal import N_, Refusal
from scorekeeper.record.codec import Damaged
from scorekeeper.record.names import read_title
from scorekeeper.record.record import Record
from scorekeeper.record.starting import plays_in_teams, read_setup
from scorekeeper.services import merged_names
from scorekeeper.services.game_service import fingerprint, new_token, now
from scorekeeper.storage.store import GameMetadata, StoreUnavailable
from scorekeeper.web.common.browser import browser_id
from scorekeeper.web.common.edition import edition, game_service
from scorekeeper.web.common.errors import as_refusal, status_of
from scorekeeper.web.common.formatting import sentence, translate
from scorekeeper.web.common.language import LANGUAGE_PREFIX
from scorekeeper.web.common.routing import rules_in_query
from scorekeeper.web.common.rule_fields import RuleFields, fields_for, preset_fields, read_fields
from scorekeeper.web.common.time_zone import utc_offset
from scorekeeper.web.game_pages import saved_rules
from scorekeeper.web.game_pages.forms import SetupForm
from scorekeeper.web.game_pages.sections import Sections, render_sections
from scorekeeper.web.game_pages.titles import last_game_titled, preset_rules, title_choices

blueprint = Blueprint("setup", __name__)

_NUMBERED_PLAYERS = 2
_REGULARS_SHOWN = 12


@blueprint.get("/<game:game>", strict_slashes=False)
@blueprint.get(f"{LANGUAGE_PREFIX}/<game:game>", strict_slashes=False)
def show(game: AnyGame) -> str:
    rules = rules_in_query(game, ("player", "members", "title", "house_rules", "rules_name"))
    title = _title_in_query() if game.asks_for_title else None
    last = _last_game(game.key) if title is None else last_game_titled(game, title)
    form = SetupForm(formdata=None)
    if not request.args.keys() & {*game.rulebook.declared, "house_rules"}:
        rules = last.table.rules if last else preset_rules(game, title or "")
        if last:
            form.title.data, form.house_rules.data = last.notes.title, last.notes.house_rules
    if previous := last or _last_game(None):
        players = [each for each in previous.table.players if each.id not in previous.table.left]
        form.seat(players, teams=plays_in_teams(game, rules), most=game.max_players(rules))
    if "player" in request.args:
        form.player.data, form.members.data = request.args.getlist("player"), request.args.getlist("members")
    form.clear_derived_names()
    for field in (form.title, form.house_rules):
        field.data = request.args.get(field.name, field.data)
    return _page(game, form, fields_for(game, rules))


@blueprint.post("/<game:game>", strict_slashes=False)
@blueprint.post(f"{LANGUAGE_PREFIX}/<game:game>", strict_slashes=False)
def start(game: AnyGame) -> ResponseReturnValue:
    form = SetupForm()
    fields = read_fields(game, request.form, game.rulebook.defaults)
    if preset := game.rulebook.presets.get(form.preset.data):
        form.title.data = preset.title or form.title.data
        return _page(game, form, preset_fields(game, preset, fields.rules))
    if saving := saved_rules.handle_buttons(game, form, fields):
        return _page(game, form, saving.fields, saving=saving), saving.status
    if fields.refused or form.more.data or form.apply.data:
        return _page(game, form, fields), 422 if fields.refused else 200
    try:
        meta = _start_once(game, form.key.data or new_token(), _request_from(game, form, fields.rules))
    except (Refusal, StoreUnavailable) as error:
        refusal = as_refusal(error)
        return _page(game, form, fields, sentence(refusal, game)), status_of(refusal)
    return redirect(url_for("pad.show", link=meta.links.score), 303)


def _request_from(game: AnyGame, form: SetupForm, rules: Any) -> Json:
    if not plays_in_teams(game, rules):
        form.dissolve_teams()
    numbered = {row: translate(N_("Player %(number)s"), number=row + 1) for row in range(_NUMBERED_PLAYERS)}
    players = form.players_by_row(teams=plays_in_teams(game, rules)) or numbered
    seat_by_row = {str(row): seat for seat, row in enumerate(players)}
    return {
        "game": game.key,
        "players": list(players.values()),
        "rules": game.rulebook.to_json(rules),
        "first_player": "draw" if form.first.data == "draw" else seat_by_row.get(form.first.data, 0),
        "title": form.title.data or "",
        "house_rules": form.house_rules.data or "",
    }


def _start_once(game: AnyGame, form_key: str, wanted: Json) -> GameMetadata:
    """A form that is sent twice, by a double tap or after a lost answer, starts one game."""
    game_id = fingerprint(f"{form_key} {wanted!r}")[:32]
    for latest in game_service().store.list_games(browser_id(), game=game.key, limit=1):
        if latest.summary and latest.summary.id == game_id:
            return latest.meta
    if wanted["first_player"] == "draw":
        wanted = wanted | {"first_player": secrets.randbelow(len(wanted["players"]))}
    setup = read_setup(wanted, game_id=game_id, now=now(), utc_offset=utc_offset())
    with edition().throttle("create"):
        return game_service().start(setup, owner=browser_id()).meta


def _title_in_query() -> str | None:
    with suppress(Refusal):  # The form shows such a title, and refuses it at the start.
        return read_title(request.args["title"]) if "title" in request.args else None
    return None


def _last_game(key: str | None) -> Record | None:
    with suppress(Damaged, StoreUnavailable):  # Then the form is merely empty.
        for latest in game_service().store.list_games(browser_id(), game=key, limit=1):
            return game_service().load(latest.meta).record
    return None


def _sections(game: AnyGame, form: SetupForm, rules: Any) -> Sections | None:
    """None leaves them to the page's script, so that the form never waits for them."""
    if not htmx_request.htmx.boosted:
        with suppress(Refusal):  # By the rate limit.
            return render_sections(game, rules, form.for_the_block(teams=plays_in_teams(game, rules)))
    return None


def _page(
    game: AnyGame,
    form: SetupForm,
    fields: RuleFields,
    error: str = "",
    saving: saved_rules.ButtonResult | None = None,
) -> str:
    if not plays_in_teams(game, fields.rules):
        form.dissolve_teams()
    regulars: list[str] = []
    with suppress(StoreUnavailable):
        regulars = merged_names.regulars(game_service().store, browser_id(), _REGULARS_SHOWN)
    return render_template(
        "setup.html",
        game=game,
        form=form,
        fields=fields,
        max_players=game.max_players(fields.rules),
        regulars=regulars,
        error=error,
        rule_sets=saved_rules.rule_set_links(game),
        saving=saving,
        sections=_sections(game, form, fields.rules),
        titles=title_choices(game) if game.asks_for_title else None,
    )
