"""For any WSGI server: `scorekeeper.wsgi:app`, with the settings of docs/hosting.md in the environment."""

from contextlib import closing

from flask import Flask

from scorekeeper.server.application import server_app
from scorekeeper.server.settings import SettingsError, read_settings
from scorekeeper.storage.sql import StoreError, open_store


def _from_environment() -> Flask:
    try:
        settings = read_settings()
        # A closed store connects anew when it is used, so workers that are forked share no connection.
        with closing(open_store(settings.database_url)) as store:
            return server_app(settings, store)
    except (SettingsError, StoreError, OSError) as error:
        raise SystemExit(f"scorekeeper: {error}") from None


app = _from_environment()
