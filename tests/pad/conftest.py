import subprocess
from pathlib import Path

import pytest

from scorekeeper.storage.documents import DocumentStore
from scorekeeper.web.app import create_app
from scorekeeper.web.common.edition import Edition


@pytest.fixture(scope="module")
def app():
    return create_app(Edition(DocumentStore({}), secret_key="for tests"))


@pytest.fixture(scope="module")
def node():
    script = Path(__file__).with_name("phones.mjs")
    with subprocess.Popen(
        ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as running:
        yield running
