"""Runs the app in a web worker. shell/app.js sends it requests and stores their writes."""

import json
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from jinja2 import ChoiceLoader, ModuleLoader
from werkzeug.test import create_environ, run_wsgi_app

from scorekeeper.offline.journal import Journal
from scorekeeper.services.game_service import GameService
from scorekeeper.storage.documents import DocumentStore
from scorekeeper.web.app import create_app
from scorekeeper.web.common.edition import Edition, Work

TEMPLATES = Path(__file__).parent / "templates"
COMPILED_TEMPLATES = Path(__file__).parent / "compiled_templates"  # Only in a built site.
_SLOW_WORK = ("costly", "rules", "layout")


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    cookies: Mapping[str, str] = field(default_factory=dict)
    may_be_slow: bool = False
    # The same request was just answered, but its writes could not be stored.
    unstored: bool = False


@dataclass(frozen=True)
class Response:
    """It may be shown only after `writes` and `cookies` are stored. In both, None means delete."""

    status: int
    headers: dict[str, str]
    body: bytes
    cookies: dict[str, str | None]
    writes: dict[str, str | None]


class _WrongWorker(BaseException):
    """Not an Exception, so that the app's error handler does not catch it."""


class _NoDocuments(Journal):
    def __getitem__(self, name: str) -> str:
        if name == "format":  # DocumentStore reads this when it opens.
            raise KeyError(name)
        raise _WrongWorker

    def __iter__(self) -> Iterator[str]:
        raise _WrongWorker

    def __setitem__(self, name: str, text: str) -> None:
        raise _WrongWorker


class Device:
    """The main worker owns storage. Slow requests that need none go to a second worker."""

    def __init__(self, root: str, secret_key: str, documents: dict[str, str] | None) -> None:
        self._root = root
        self._journal = _NoDocuments({}) if documents is None else Journal(documents)
        self._store = DocumentStore(self._journal)
        self._may_be_slow = False
        self.app: Flask = create_app(
            Edition(self._store, secret_key, throttle=self._throttle, templates=TEMPLATES)
        )
        # No other site can reach the worker, and a static page's form has no token.
        self.app.config["WTF_CSRF_ENABLED"] = False
        jinja = self.app.jinja_env
        if jinja.loader and COMPILED_TEMPLATES.exists():
            jinja.loader = ChoiceLoader([ModuleLoader(COMPILED_TEMPLATES), jinja.loader])

    def answer(self, request: Request) -> Response | None:
        """None if it is for the other worker. An unstored request is run again as on a full disk."""
        if request.unstored:
            self._roll_back()
        self._journal.begin(writable=not request.unstored)
        self._may_be_slow = request.may_be_slow
        try:
            chunks, status, headers = run_wsgi_app(self.app, self._environ(request), buffered=True)
        except _WrongWorker:
            self._roll_back()
            return None
        cookies = SimpleCookie()
        for line in headers.getlist("Set-Cookie"):
            cookies.load(line)
        return Response(
            status=int(status[:3]),
            headers={name: value for name, value in headers if name != "Set-Cookie"},
            body=b"".join(chunks),
            cookies={name: cookie.coded_value or None for name, cookie in cookies.items()},
            writes=self._journal.changes(),
        )

    def _environ(self, request: Request) -> dict[str, Any]:
        url = urlsplit(request.url)
        cookies = "; ".join(f"{name}={value}" for name, value in request.cookies.items())
        return create_environ(
            path="/" + url.path.removeprefix(urlsplit(self._root).path).lstrip("/"),
            base_url=self._root,
            query_string=url.query,
            method=request.method,
            headers={**request.headers, "Cookie": cookies},
            data=request.body,
            # Passed unchanged, because Werkzeug's builder would replace a multipart boundary.
            environ_overrides={"CONTENT_TYPE": request.headers.get("content-type", "")},
        )

    def _throttle(self, work: Work) -> AbstractContextManager[object]:
        # Work on stored games, such as a printout, stays here. The second worker has no store.
        if work in _SLOW_WORK and not self._may_be_slow and not self._journal.was_read:
            raise _WrongWorker
        return nullcontext()

    def _roll_back(self) -> None:
        if self._journal.changes():
            self._journal.roll_back()
            # The old service has cached the lost changes.
            self.app.extensions["game_service"] = GameService(self._store)


class Wire:
    """The interface for shell/worker.js. All but bodies is JSON, which is faster than Pyodide proxies."""

    def __init__(self, root: str, secret_key: str, documents: str) -> None:
        self._device = Device(root, secret_key, json.loads(documents))

    def answer(self, head: str, body: Any) -> list[str | bytes]:
        answer = self._device.answer(Request(**json.loads(head), body=body.to_bytes()))
        return [json.dumps(vars(answer) | {"body": None}), answer.body] if answer else []
