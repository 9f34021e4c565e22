"""Collects the Python files for the on-device edition from this installation."""

import io
import zipfile
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from flask import Flask
from jinja2 import ModuleLoader

import scorekeeper
from scorekeeper import folders
from scorekeeper.offline.building import Files
from scorekeeper.offline.device import COMPILED_TEMPLATES
from scorekeeper.web.common import static_files
from scorekeeper.web.common.language import LANGUAGES, compile_catalogue

_PACKAGE = Path(scorekeeper.__file__).parent
_DISTRIBUTIONS = (
    *("babel", "blinker", "cachetools", "click", "flask", "flask-wtf", "htmx-flask"),
    *("itsdangerous", "jinja2", "markupsafe", "werkzeug", "wtforms"),
)
_LIBRARY_DATA = ("babel/global.dat", *(f"babel/locale-data/{code}.dat" for code in ("root", *LANGUAGES)))
_UNUSED_LIBRARY_PARTS = ("babel/messages/*", "werkzeug/debug/*", "werkzeug/middleware/*")
_UNUSED_STANDARD_PARTS = (
    *("_pyrepl/*", "ctypes/*", "dbm/*", "multiprocessing/*", "sqlite3/*", "unittest/*", "wsgiref/*"),
    *("xml/*", "xmlrpc/*", "_pydatetime.py", "_pyio.py", "doctest.py", "imaplib.py", "mailbox.py"),
    *("optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py"),
    *("argparse.py", "configparser.py", "ftplib.py", "logging/[ch]*"),
    *("plistlib.py", "tarfile.py", "trace.py"),
    *("encodings/cp*", "encodings/iso*", "encodings/koi*", "encodings/mac*"),
)
_USED_AFTER_ALL = ("encodings/cp437.py", "encodings/cp1252.py")
_HOST_ONLY = (
    "assets/*",
    "cli/*",
    "offline/building/*",
    "server/*",
    "storage/sql/*",
    "__main__.py",
    "wsgi.py",
)


def standard_library(packed: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if name in _USED_AFTER_ALL or not _matches(name, (*_UNUSED_STANDARD_PARTS, "*/"))
        }


def libraries() -> Files:
    """The libraries' Python files, without their optional C extensions."""
    return {
        file.as_posix(): file.read_binary()
        for name in _DISTRIBUTIONS
        for file in metadata.files(name) or ()
        if _matches(file.as_posix(), ("*.py", *_LIBRARY_DATA))
        and not _matches(file.as_posix(), (*_UNUSED_LIBRARY_PARTS, "../*"))
    }


def licences() -> str:
    return "\n\n".join(
        f"== {name} {metadata.version(name)} ==\n\n{file.read_text('utf-8').strip()}"
        for name in _DISTRIBUTIONS
        for file in metadata.files(name) or ()
        if file.name.upper().startswith(("LICENSE", "LICENCE"))
    )


def application(app: Flask) -> Files:
    """The package, with its catalogues and templates compiled. The service worker serves its static files."""
    found = {
        name: path.read_bytes()
        for path in _PACKAGE.rglob("*.py")
        if not _matches(name := path.relative_to(_PACKAGE).as_posix(), _HOST_ONLY)
    }
    # `game_part` looks for a game's templates by name. Their content ships compiled.
    found |= {f"assets/templates/games/{name}": b"" for name in files_in(folders.TEMPLATES / "games")}
    found[f"assets/{static_files.BUILT_VERSION.name}"] = static_files.version().encode()
    found |= {f"translations/{code}.mo": compile_catalogue(code) for code in LANGUAGES}
    return {f"scorekeeper/{name}": content for name, content in (found | _templates_as_python(app)).items()}


def files_in(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _templates_as_python(app: Flask) -> Files:
    jinja, folder = app.jinja_env, COMPILED_TEMPLATES.relative_to(_PACKAGE).as_posix()
    assert jinja.loader
    return {
        f"{folder}/{ModuleLoader.get_module_filename(name)}": jinja.compile(
            jinja.loader.get_source(jinja, name)[0], name, raw=True, defer_init=True
        ).encode()
        for name in jinja.list_templates(extensions=("html", "txt", "xml"))
    }


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
