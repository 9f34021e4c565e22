"""Recently used games, already replayed, so that a save costs about the same however long the game is."""

import threading
from collections import OrderedDict

from scorekeeper.record.record import Record

_BUDGET_BYTES = 40_000_000


def _estimated_bytes(record: Record) -> int:
    return (record.version + 5) * (1200 + 50 * len(record.table.players))


class Replayed:
    """A log only grows, so a record kept here is never wrong. At worst it is behind."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._records: OrderedDict[str, Record] = OrderedDict()
        self._bytes = 0

    def get(self, key: str) -> Record | None:
        with self._lock:
            if key in self._records:
                self._records.move_to_end(key)
            return self._records.get(key)

    def put(self, key: str, record: Record) -> None:
        with self._lock:
            self._drop(key)
            self._records[key] = record
            self._bytes += _estimated_bytes(record)
            while self._bytes > _BUDGET_BYTES:
                self._drop(next(iter(self._records)))

    def drop(self, key: str) -> None:
        with self._lock:
            self._drop(key)

    def _drop(self, key: str) -> None:
        if record := self._records.pop(key, None):
            self._bytes -= _estimated_bytes(record)
