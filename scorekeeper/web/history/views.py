"""This browser's list of games, and its player statistics."""

from flask import Blueprint, render_template, request

from scorekeeper.games.game import AnyGame
from scorekeeper.games.limits import MAX_NAME_LENGTH, MAX_TEAM_MEMBERS
from scorekeeper.games.registry import GAMES, game_named
from scorekeeper.record.names import normalise_name, read_title
from scorekeeper.services.counting import PLAYERS_PER_PAGE, Selection
from scorekeeper.services.merged_names import MergedNames, names_in_games, regulars
from scorekeeper.services.statistics import statistics_for
from scorekeeper.services.team_names import with_members_renamed
from scorekeeper.web.common.browser import browser_id
from scorekeeper.web.common.edition import edition, game_service
from scorekeeper.web.common.solving import run_in_worker

blueprint = Blueprint("history", __name__, url_prefix="/history")

PAGE_SIZE = 20
_NAMES_OFFERED = 100
_LONGEST_TEAM_NAME = MAX_TEAM_MEMBERS * (MAX_NAME_LENGTH + len(" and "))


@blueprint.get("")
def games() -> str:
    store, game, page = game_service().store, _chosen_game(), _chosen_page()
    merged = MergedNames.load(store, browser_id())
    player = merged.main_name(_chosen_player())
    listed = store.list_games(
        browser_id(),
        game=game.key if game else None,
        players=names_in_games(store, browser_id(), merged, player) if player else None,
        offset=(page - 1) * PAGE_SIZE,
        limit=PAGE_SIZE + 1,
    )
    names = {normalise_name(name): name for name in regulars(store, browser_id(), _NAMES_OFFERED)}
    if player:
        player = names.setdefault(normalise_name(player), player)
    return render_template(
        "history/games.html",
        listed=listed[:PAGE_SIZE],
        has_older=len(listed) > PAGE_SIZE,
        page=page,
        kind=game,
        has_other_phones=edition().sharing is not None,
        player=player,
        names=[names[key] for key in sorted(names)],
    )


@blueprint.get("/players")
def players() -> str:
    store, game, page = game_service().store, _chosen_game() or _last_finished_kind(), _chosen_page()
    selection = Selection(
        MergedNames.load(store, browser_id()), _chosen_player(), (page - 1) * PLAYERS_PER_PAGE
    )
    typed = read_title(request.args["title"]) if game.asks_for_title and "title" in request.args else None
    statistics = statistics_for(store, browser_id(), game.key, selection, typed, run_in_worker)
    title, titles = statistics.title if game.asks_for_title else None, statistics.titles
    return render_template(
        "history/players.html",
        game=game,
        title=title,
        titles=titles if title is None or title in titles else [title, *titles],
        players=statistics.players,
        player=statistics.chosen,
        head_to_head=statistics.head_to_head,
        page=page,
        has_more=statistics.has_more,
    )


def _chosen_game() -> AnyGame | None:
    return game_named(request.args["game"]) if request.args.get("game") else None


def _chosen_player() -> str:
    """Merged names can make a team's name longer than any that was typed."""
    typed = request.args.get("player", "").strip()
    if MAX_NAME_LENGTH < len(typed) <= _LONGEST_TEAM_NAME:
        return with_members_renamed(typed, read_title)
    return read_title(typed)


def _chosen_page() -> int:
    return max(request.args.get("page", 1, type=int), 1)


def _last_finished_kind() -> AnyGame:
    latest = game_service().store.list_games(browser_id(), finished=True, limit=1)
    kinds = [each.summary.game for each in latest if each.summary and each.summary.game in GAMES]
    return GAMES[kinds[0] if kinds else next(iter(GAMES))]
