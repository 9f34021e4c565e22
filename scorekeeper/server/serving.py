"""Run the app in waitress."""

import sys

from flask import Flask
from waitress import create_server
from waitress.server import BaseWSGIServer

from scorekeeper.server.application import MAX_WAITERS

_THREADS_FOR_WORK = 16


def listen(app: Flask, host: str, port: int) -> BaseWSGIServer:
    """Bound, and ready to `run`."""
    # A save gives up the interpreter at each database call. Beside a solver it must get it back soon.
    sys.setswitchinterval(0.0005)
    return create_server(
        app,
        host=host,
        port=port,
        threads=MAX_WAITERS + _THREADS_FOR_WORK,  # Each long poll holds one.
        connection_limit=2 * MAX_WAITERS + 100,
        asyncore_use_poll=True,
        channel_request_lookahead=1,  # So that a long poll notices that its page has gone.
        ident="Scorekeeper",
    )
