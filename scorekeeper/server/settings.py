"""A host's settings, from flags and the environment."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path


class SettingsError(Exception):
    """One line that tells the host what to change."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str
    public_url: str | None = None
    rate_limits: bool = True


def read_settings(data_dir: Path | None = None, database_url: str | None = None) -> Settings:
    """A flag wins over the environment."""
    folder = data_dir or Path(os.environ.get("SCOREKEEPER_DATA_DIR") or user_data_path("scorekeeper", False))
    folder = folder.expanduser().absolute()
    return Settings(
        data_dir=folder,
        database_url=database_url
        or os.environ.get("SCOREKEEPER_DATABASE_URL")
        or f"sqlite:///{folder / 'scorekeeper.sqlite3'}",
        public_url=public_url(),
        rate_limits=os.environ.get("SCOREKEEPER_RATE_LIMITS", "").lower() != "off",
    )


def public_url() -> str | None:
    url = os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip()
    if not url:
        return None
    with suppress(ValueError):
        if urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname:
            return url.rstrip("/") + "/"
    raise SettingsError(f"SCOREKEEPER_PUBLIC_URL must look like https://example.org/scores, not {url!r}.")


def secret_key(settings: Settings) -> str:
    """From the environment, or else made once and kept in the data folder."""
    if key := os.environ.get("SCOREKEEPER_SECRET_KEY"):
        return key
    path = settings.data_dir / "secret-key"
    if not path.exists() or not path.read_text().strip():
        settings.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
        _create_whole(path, secrets.token_hex(32))
    return path.read_text().strip()


def _create_whole(path: Path, text: str) -> None:
    """Readable by the user alone. Of two processes that start together, the first one's file stays."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
    try:
        os.link(draft.name, path)
    except OSError:
        if not path.exists() or not path.read_text().strip():  # No hard links here, or an empty file.
            Path(draft.name).replace(path)
    Path(draft.name).unlink(missing_ok=True)
