"""Serves static files under a content hash, so that browsers can cache them indefinitely."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from flask import Flask, Response, abort

from scorekeeper.folders import STATIC

# Not from `mimetypes`: Windows may call scripts text/plain, and browsers then refuse them as modules.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
BUILT_VERSION = STATIC.with_name("static-version.txt")  # Only in a built site, in place of the files.
_IMPORT = re.compile(rb'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
_NESTED_TEMPLATE = re.compile(rb"\$\{(?:[^{}`]|\{[^{}`]*\})*(?:\{[^{}`]*)?`")


@cache
def files() -> dict[str, bytes]:
    """Every file by its path, minified. All styles are one sheet, because hx-boost keeps the <head>."""
    # The on-device edition serves files that were minified when it was built.
    from rcssmin import cssmin
    from rjsmin import jsmin

    found = _sources()
    styles = [cssmin(found.pop(name)) for name in list(found) if name.endswith(".css")]
    scripts = {name: jsmin(text) for name, text in found.items() if _can_be_minified(name, text)}
    return found | scripts | {"style.css": b"".join(styles)}


@cache
def version() -> str:
    if BUILT_VERSION.exists():
        return BUILT_VERSION.read_text()
    return hashlib.sha256(b"".join(_sources().values())).hexdigest()[:10]


@cache
def module_graph(*names: str) -> list[str]:
    """Those of these scripts that exist, and all that they import. A page preloads them in one go."""
    sources = _sources()
    found = [name for name in names if name in sources]
    for name in found:
        for path in _IMPORT.findall(sources[name]):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path.decode()))
            if imported not in found:
                found.append(imported)
    return found


def install(app: Flask) -> None:
    app.jinja_env.globals.update(module_graph=module_graph)
    app.add_url_rule("/static/<digest>/<path:filename>", "static", _serve)
    app.url_defaults(_add_digest)


def _can_be_minified(name: str, text: bytes) -> bool:
    """rjsmin takes a template literal inside another for code."""
    return name.endswith(".js") and ".min." not in name and not _NESTED_TEMPLATE.search(text)


def _sources() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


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
