"""Writes a build's contents to a folder for a static host."""

import gzip
import hashlib
import json
import shutil
from pathlib import Path, PurePosixPath

from scorekeeper.offline.building import BuildError, Files
from scorekeeper.offline.building.contents import Contents
from scorekeeper.offline.building.pages import PLACEHOLDER
from scorekeeper.web.common.language import LANGUAGES
from scorekeeper.web.common.security import CONTENT_SECURITY_POLICY
from scorekeeper.web.common.static_files import TYPES

MARKER = "scorekeeper.json"

_OWN_FOLDERS = ("python", "shell", "static", *LANGUAGES)
_WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"
_TYPES = TYPES | {
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def check_target(folder: Path) -> None:
    """Hidden files may be there, such as .git."""
    if not (folder / MARKER).exists() and any(not each.name.startswith(".") for each in folder.glob("*")):
        raise BuildError(f"{folder} holds other files. Name an empty folder, or that of an earlier build.")


def write_site(contents: Contents, folder: Path) -> int:
    """Replaces an earlier build, and returns the size of the new one in bytes."""
    check_target(folder)
    files = _hosted_files(contents)
    for name in _OWN_FOLDERS:
        shutil.rmtree(folder / name, ignore_errors=True)
    (folder / "sitemap.xml").unlink(missing_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return sum(map(len, files.values()))


def _hosted_files(contents: Contents) -> Files:
    hosted, listed = {}, {}
    for name, content in sorted(contents.files.items()):
        # Packed here and unpacked by the service worker, because hosts differ in what they compress.
        source = f"{name}.packed" if name.startswith("python/") else name
        hosted[source] = content if source == name else gzip.compress(content, 9, mtime=0)
        listed[name] = {
            "hash": hashlib.sha256(content).hexdigest(),
            "type": _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "source": source,
            "size": len(hosted[source]),
        }
    build = {
        "files": listed,
        "hostOnly": [name for name in contents.host_only if not name.endswith(".html")],
        "shell": contents.shell_page,
        "placeholder": PLACEHOLDER,
        "policies": {"page": CONTENT_SECURITY_POLICY, "worker": _WORKER_POLICY},
    }
    worker = f"const BUILD = {json.dumps(build)};\n{contents.service_worker}".encode()
    # The marker is written first, so that an interrupted build can be rerun. The service worker is last.
    return {
        MARKER: json.dumps({"build": hashlib.sha256(worker).hexdigest()[:12]}).encode(),
        ".nojekyll": b"",
        **hosted,
        **contents.host_only,
        "404.html": contents.install_page.encode(),
        "service-worker.js": worker,
    }
