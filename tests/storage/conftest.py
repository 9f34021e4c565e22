import shutil
from contextlib import closing

import psycopg
import pytest

from scorekeeper.offline.journal import Journal
from scorekeeper.storage.documents import DocumentStore
from scorekeeper.storage.sql import open_store
from scorekeeper.storage.sql.tables import metadata
from tests.postgresql import running_postgresql


@pytest.fixture(scope="session")
def postgresql():
    with running_postgresql() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_postgresql(postgresql):
    url = postgresql.new_database()
    open_store(url).close()
    return url


@pytest.fixture
def postgresql_url(migrated_postgresql):
    with psycopg.connect(migrated_postgresql) as connection:
        for table in metadata.tables:
            connection.execute(f"DELETE FROM {table}")
    return migrated_postgresql


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "games.sqlite"
    open_store(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def sqlite_file(migrated_file, tmp_path):
    return shutil.copy(migrated_file, tmp_path / "games.sqlite")


@pytest.fixture
def sqlite_url(sqlite_file):
    return f"sqlite:///{sqlite_file}"


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    """Of a migrated database with no games."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def sql_store(url):
    with closing(open_store(url)) as store:
        yield store


@pytest.fixture(params=["documents", "journal", "sqlite", "postgresql"])
def store(request):
    if request.param == "documents":
        yield DocumentStore()
    elif request.param == "journal":
        journal = Journal({})
        yield DocumentStore(journal)
        assert journal.changes() == dict(journal), "A write would not have reached IndexedDB."
    else:
        with closing(open_store(request.getfixturevalue(f"{request.param}_url"))) as store:
            yield store
