"""A printer that keeps WeasyPrint in a process of its own, so that printing never holds up scoring."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections import OrderedDict
from contextlib import suppress

from scorekeeper.games.refusal import Refusal
from scorekeeper.printing.printer import CannotPrint

_log = logging.getLogger("scorekeeper")

_LARGE_JOB_BYTES = 500_000


class WorkerPrinter:
    """Starts its worker on first use, and a new one after that has died or overrun."""

    def __init__(self, seconds: float = 60, waiting: int = 3, cache_bytes: int = 16_000_000) -> None:
        self.seconds = seconds
        self._places = threading.Semaphore(1 + waiting)
        self._turn = threading.Lock()
        self._recent = _Recent(cache_bytes)
        self._worker: _Worker | None = None
        self._missing: str | None = None

    @property
    def may_work(self) -> bool:
        return self._missing is None

    def pdf(self, html: str, copies: int = 1) -> bytes:
        job = json.dumps({"html": html, "copies": copies}).encode() + b"\n"
        key = hashlib.sha256(job).digest()
        if known := self._recent.get(key):
            return known
        if not self._places.acquire(blocking=False):
            raise Refusal("busy")
        try:
            with self._turn:
                # After a double tap, the job ahead in the queue was this one.
                return self._recent.get(key) or self._recent.keep(key, self._render(job))
        finally:
            self._places.release()

    def close(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None

    def _render(self, job: bytes) -> bytes:
        if self._missing is not None:
            raise CannotPrint(self._missing)
        if self._worker and self._worker.process.poll() is not None:
            self.close()
        try:
            self._worker = self._worker or _Worker()
            pdf = self._worker.ask(job, self.seconds)
        except CannotPrint as error:
            self._missing = str(error)
            self.close()
            raise
        except (OSError, EOFError) as error:
            _log.warning("The PDF worker died or took more than %s s: %r", self.seconds, error)
            self.close()
            raise Refusal("printing_failed") from None
        if len(job) > _LARGE_JOB_BYTES:
            self.close()  # It would keep the hundreds of megabytes that so many pages took.
        return pdf


class _Worker:
    def __init__(self) -> None:
        self._scratch = tempfile.mkdtemp(prefix="scorekeeper-print-")  # WeasyPrint copies its fonts there.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "scorekeeper.printing.worker", self._scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def ask(self, job: bytes, seconds: float) -> bytes:
        jobs, answers = self.process.stdin, self.process.stdout
        assert jobs and answers
        deadline = threading.Timer(seconds, self.process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            jobs.write(job)
            jobs.flush()
            line = answers.readline()
            if not line.endswith(b"\n"):
                raise EOFError
            head = json.loads(line)
            if "missing" in head:
                raise CannotPrint(head["missing"])
            pdf: bytes = answers.read(head["size"])
            if len(pdf) < head["size"]:
                raise EOFError
            return pdf
        finally:
            deadline.cancel()

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # Closes the pipes, and waits.
            pass
        shutil.rmtree(self._scratch, ignore_errors=True)


class _Recent:
    """The latest PDFs, within a fixed number of bytes."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: bytes) -> bytes | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def keep(self, key: bytes, pdf: bytes) -> bytes:
        with self._lock:
            self._kept[key] = pdf
            while sum(map(len, self._kept.values())) > self._most_bytes:
                self._kept.popitem(last=False)
        return pdf
