"""A real `scorekeeper serve` process on loopback."""

import json
import os
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parent.parent
# No proxy from the environment may come between a test and its own server.
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def clean_environment(**more):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("SCOREKEEPER_")}
    return inherited | {"PYTHONPATH": str(ROOT), **more}


class Server:
    """Use it with `with`. After `kill`, `start` brings it back on the same port."""

    def __init__(self, data_dir, *arguments, **environment):
        self.data_dir = Path(data_dir)
        self.arguments = arguments
        self.environment = clean_environment(**{"SCOREKEEPER_RATE_LIMITS": "off", **environment})
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.data_dir / "server.log"

    def start(self):
        self.data_dir.mkdir(parents=True, exist_ok=True)
        command = ["serve", "--port", str(self.port), "--data-dir", str(self.data_dir), *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "scorekeeper", *command],
                stdout=subprocess.PIPE,
                stderr=log,
                env=self.environment,
                text=True,
            )
        address = re.search(r"http://\S+:(\d+)/", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.port = int(address[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def call(self, method, path, body=None):
        """The status and JSON of an API request."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            self.url + path, data, {"Content-Type": "application/json"}, method=method
        )
        try:
            with _opener.open(request, timeout=30) as answer:
                return answer.status, json.loads(answer.read() or "null")
        except urllib.error.HTTPError as error:
            return error.code, json.loads(error.read())

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
