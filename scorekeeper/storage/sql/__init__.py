"""The Store in SQLite or PostgreSQL."""

from scorekeeper.storage.errors import StoreError
from scorekeeper.storage.sql.opening import open_store
from scorekeeper.storage.sql.sqlite import backup
from scorekeeper.storage.sql.store import SqlStore

__all__ = ["SqlStore", "StoreError", "backup", "open_store"]
