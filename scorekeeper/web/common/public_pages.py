"""The pages that search engines may list, and their addresses. Every other page is `noindex`."""

from collections.abc import Iterator
from dataclasses import dataclass

from flask import Flask, Response, request, url_for

from scorekeeper.games.game import AnyGame
from scorekeeper.games.registry import GAMES
from scorekeeper.web.common.language import LANGUAGES
from scorekeeper.web.common.links import absolute

_GAME_ENDPOINTS = ("setup.show", "lookups.rules", "lookups.helper", "printing.blank")


@dataclass(frozen=True)
class PublicPage:
    endpoint: str
    game: AnyGame | None = None

    def url(self, code: str | None) -> str:
        """The canonical address in a language. With None, the one that follows the browser's language."""
        return absolute(url_for(self.endpoint, game=self.game, lang=code))

    @property
    def alternates(self) -> dict[str, str]:
        """By `hreflang`."""
        return {code: self.url(code) for code in LANGUAGES} | {"x-default": self.url(None)}


def public_pages() -> Iterator[PublicPage]:
    yield PublicPage("home.index")
    for game in GAMES.values():
        for endpoint in _GAME_ENDPOINTS:
            if game.helper or endpoint != "lookups.helper":
                yield PublicPage(endpoint, game)


def current_public_page() -> PublicPage | None:
    if request.endpoint not in ("home.index", *_GAME_ENDPOINTS):
        return None
    return PublicPage(request.endpoint, (request.view_args or {}).get("game"))


def install(app: Flask) -> None:
    app.jinja_env.globals.update(absolute=absolute, current_public_page=current_public_page)
    app.after_request(_mark_private)


def _mark_private(response: Response) -> Response:
    if response.mimetype == "text/html" and not current_public_page():
        response.headers["X-Robots-Tag"] = "noindex"
    return response
