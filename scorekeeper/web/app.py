"""The app factory."""

from flask import Flask
from htmx_flask import Htmx

from scorekeeper.storage.shelf import Shelf
from scorekeeper.web import (
    api,
    browser,
    erasing,
    errors,
    history,
    home,
    language,
    lookups,
    menu,
    openapi,
    pad,
    printing,
    recap,
    security,
    setup,
    static_files,
    templating,
    transfer,
)
from scorekeeper.web.edition import Edition
from scorekeeper.web.routing import GameConverter

MAX_REQUEST_BYTES = 64_000


def create_app(edition: Edition) -> Flask:
    app = Flask("scorekeeper", static_folder=None, template_folder=None)
    app.config.update(SECRET_KEY=edition.secret_key, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.extensions["edition"] = edition
    app.extensions["shelf"] = Shelf(edition.store, edition.sharing.max_waiters if edition.sharing else 0)
    app.url_map.converters["game"] = GameConverter
    Htmx(app)
    templating.install(app, edition)
    language.install(app)
    browser.install(app)
    security.install(app)
    errors.install(app)
    static_files.install(app)
    for part in (home, setup, lookups, pad, menu, recap, history, transfer, erasing, printing, api, openapi):
        app.register_blueprint(part.blueprint)
    if edition.sharing:
        from scorekeeper.web import sharing  # An edition without it need not have the QR library.

        app.register_blueprint(sharing.blueprint)
    return app
