"""Opens a game by its secret link, and builds absolute URLs for other phones."""

from flask import g, request, url_for

from scorekeeper.services.game_service import OpenGame
from scorekeeper.web.common.edition import edition, game_service


def open_for_scoring(link: str) -> OpenGame:
    return _current(game_service().open_to_score(link))


def open_for_watching(link: str) -> OpenGame:
    return _current(game_service().open_to_watch(link))


def absolute(path: str, root: str | None = None) -> str:
    """A path from `url_for` under `root`, or else under the public address or the one that was opened."""
    return (root or edition().public_url or request.url_root).rstrip("/") + path.removeprefix(
        request.script_root
    )


def url_under(root: str | None, endpoint: str, link: str) -> str:
    return absolute(url_for(endpoint, link=link), root)


def public_url_for(endpoint: str, link: str) -> str:
    return url_under(None, endpoint, link)


def _current(opened: OpenGame) -> OpenGame:
    g.game = opened.record.game  # The error handler uses this game's messages.
    return opened
