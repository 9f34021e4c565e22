"""The web app with everything that a server adds."""

from functools import partial

from flask import Flask
from flask_compress import Compress

from scorekeeper.server.network import address_for_phones
from scorekeeper.server.settings import Settings, secret_key
from scorekeeper.storage.sql import open_store
from scorekeeper.web.app import create_app
from scorekeeper.web.edition import Edition, Sharing

MAX_WAITERS = 400


def server_app(settings: Settings, listening_on: str | None = None) -> Flask:
    edition = Edition(
        store=open_store(settings.database_url),
        secret_key=secret_key(settings),
        sharing=Sharing(partial(address_for_phones, listening_on), MAX_WAITERS),
        public_url=settings.public_url,
    )
    app = create_app(edition)
    app.config.update(COMPRESS_ALGORITHM=["br", "gzip"], COMPRESS_BR_LEVEL=5)
    Compress(app)
    return app
