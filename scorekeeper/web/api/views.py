"""The JSON API of docs/api.md."""

import hmac
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games.cards import Card
from scorekeeper.games.game import AnyGame, Json
from scorekeeper.games.numbers import to_json_number
from scorekeeper.games.refusal import Notice, Refusal, quoted
from scorekeeper.games.registry import game_named
from scorekeeper.record.starting import read_setup
from scorekeeper.services.game_service import OpenGame, fingerprint, new_token, now
from scorekeeper.web.common.edition import edition, game_service
from scorekeeper.web.common.formatting import sentence
from scorekeeper.web.common.json_input import parse_object
from scorekeeper.web.common.links import open_for_scoring, public_url_for
from scorekeeper.web.common.routing import parameters_in_query, rules_in_query
from scorekeeper.web.common.solving import lookup_answer

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


@blueprint.get("/<key>/<name>")
def lookup(key: str, name: str) -> Json:
    game = g.game = game_named(key)
    if name not in game.lookups:
        raise Refusal("unknown_lookup", typed=quoted(name), valid=tuple(game.lookups) or "–")
    asked = game.lookups[name]
    rules = rules_in_query(game, asked.examples)
    answer: Json = to_plain_json(lookup_answer(game, name, rules, parameters_in_query(asked.examples)), game)
    return answer


@blueprint.post("/games")
def create() -> ResponseReturnValue:
    setup = read_setup(_body(), game_id=new_token(), now=now())
    erase_key = new_token()
    with edition().throttle("create"):
        opened = game_service().start(setup, owner=None, erase_key=erase_key)
    location = url_for("api.show", link=opened.meta.links.score)
    return state(opened) | {"erase_key": erase_key}, 201, {"Location": location}


@blueprint.get("/games/<link>")
def show(link: str) -> Json:
    return state(open_for_scoring(link))


@blueprint.post("/games/<link>/entries")
def enter(link: str) -> Json:
    return _change(link, {"type": "entry"})


@blueprint.put("/games/<link>/entries/<index>")
def correct(link: str, index: str) -> Json:
    return _change(link, {"type": "correct", "entry": index})


@blueprint.post("/games/<link>/changes")
def change(link: str) -> Json:
    return _change(link, {})


@blueprint.post("/games/<link>/undo")
def undo(link: str) -> Json:
    return _change(link, {"type": "undo"})


@blueprint.delete("/games/<link>")
def erase(link: str) -> ResponseReturnValue:
    meta = game_service().store.find(link)  # Not opened: a damaged game can be erased too.
    if not meta or meta.links.score != link:
        raise Refusal("game_not_found")
    sent = _body().get("erase_key") if request.get_data() else None
    if not isinstance(sent, str) or not hmac.compare_digest(fingerprint(sent), meta.erase_hash or ""):
        raise Refusal("wrong_erase_key")
    game_service().erase([meta.storage_id])
    return "", 204


def state(opened: OpenGame) -> Json:
    record, links = opened.record, opened.meta.links
    game, table = record.game, record.table
    players = [
        {
            "name": player.name,
            "score": to_json_number(table.scores[player.id]),
            "out": not table.is_in(player.id),
            **({"members": player.members} if player.members else {}),
        }
        for player in table.players
    ]
    return {
        "id": links.score,
        "url": public_url_for("pad.show", link=links.score),
        "watch_url": public_url_for("pad.watch", link=links.watch),
        "version": record.version,
        "game": game.key,
        "title": record.notes.title,
        "house_rules": record.notes.house_rules,
        "rules": game.rulebook.to_json(table.rules),
        "players": players,
        "round": table.round,
        "entries": len(record.entries),
        "turn": None if table.turn is None else table.seat_of(table.turn),
        "due": [] if table.finished else [table.seat_of(player) for player in game.due(table)],
        "dealer": None if table.dealer is None else table.seat_of(table.dealer),
        "finished": table.finished,
        "winners": [table.seat_of(player) for player in table.winners],
        "warnings": to_plain_json(record.warnings_of(record.steps[-1]) if record.steps else (), game),
        **to_plain_json(game.extra_state(table), game),
    }


def to_plain_json(value: object, game: AnyGame) -> Any:
    """Converts a game's answer to JSON values. A notice becomes its code and message."""
    if isinstance(value, Notice):
        return {"code": value.code, "message": sentence(value, game)}
    if isinstance(value, Mapping):
        return {key: to_plain_json(item, game) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_plain_json(item, game) for item in value]
    if isinstance(value, Decimal):
        return to_json_number(value)
    return value.code if isinstance(value, Card) else value


def _change(link: str, fixed: Json) -> Json:
    opened = open_for_scoring(link)
    body = _body()
    key, version = body.pop("key", None), body.pop("version", None)
    return state(game_service().change(opened, body | fixed, key=key, version=version))


def _body() -> Json:
    if not request.is_json:
        raise Refusal("not_json")
    return parse_object(request.get_data())
