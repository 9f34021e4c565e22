"""Static files, under a path that changes with their content so that browsers may keep them for good."""

import hashlib
import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from flask import Flask, Response, abort

from scorekeeper.folders import STATIC
from scorekeeper.games.registry import GAMES

# Not from `mimetypes`: Windows may call scripts text/plain, and browsers then refuse them as modules.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
# Indentation, and comments that have a line to themselves. Line numbers stay as they are.
_FOR_READERS = re.compile(rb"^[ \t]*(?://.*|/\*(?:(?!\*/).)*\*/$)?", re.MULTILINE)
_CSS_GAPS = re.compile(rb"\s*([{};])\s*")


@cache
def files() -> dict[str, bytes]:
    """Every file by its path. A boosted link keeps the <head>, so all styles are one `style.css`.

    A pad that is opened by its link starts with `style-GAME.css`, which leaves out the other games.
    """
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in TYPES)
    found = {path.relative_to(STATIC).as_posix(): _content(path) for path in paths}
    styles = {name: _CSS_GAPS.sub(rb"\1", found.pop(name)) for name in list(found) if name.endswith(".css")}
    for key in GAMES:
        own = (text for name, text in styles.items() if name.startswith(("css/", f"games/{key}/")))
        found[f"style-{key}.css"] = b"".join(own)
    return found | {"style.css": b"".join(styles.values())}


@cache
def version() -> str:
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:10]


def install(app: Flask) -> None:
    app.add_url_rule("/static/<digest>/<path:filename>", "static", _serve)
    app.url_defaults(_add_digest)


def _content(path: Path) -> bytes:
    is_our_code = path.suffix in (".css", ".js") and "vendor" not in path.relative_to(STATIC).parts
    return _FOR_READERS.sub(b"", path.read_bytes()) if is_our_code else path.read_bytes()


def _add_digest(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values.setdefault("digest", version())


def _serve(digest: str, filename: str) -> Response:
    if filename not in files():
        abort(404)
    response = Response(files()[filename], mimetype=TYPES[PurePosixPath(filename).suffix])
    # A page that stayed open through an upgrade still asks under the old digest.
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if digest == version() else "no-store"
    return response
