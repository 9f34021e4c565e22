"""The baseline for a save: a Flask view in waitress that commits one row as durably as the store does."""

import sqlite3
import sys

from flask import Flask, request
from waitress import create_server


def main(path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (points)")
    app = Flask(__name__)

    @app.post("/")
    def save() -> dict[str, int | None]:
        return {
            "version": database.execute("INSERT INTO rows VALUES (?)", [request.json["points"]]).lastrowid
        }

    server = create_server(app, host="127.0.0.1", port=0)
    print(server.effective_port, flush=True)
    server.run()


if __name__ == "__main__":
    main(sys.argv[1])
