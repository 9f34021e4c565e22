"""Keeps one address from flooding the server, and the solvers from holding up the scoring."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from ipaddress import IPv6Address, IPv6Network

from flask import Flask, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.games.effort import giving_way_by
from scorekeeper.games.refusal import Refusal
from scorekeeper.web.edition import Work

# For one address, which may be a hall of 60 tables. The dice helper asks at every tap.
PER_MINUTE = {"create": 300, "costly": 3600, "print": 120, "import": 60}

# Solvers share the interpreter with every save, so a second at once would only slow all down.
SOLVING = 1
MAX_COSTLY_THREADS = 24
PATIENCE_SECONDS = 3.0

# After a save, solvers stand back long enough for it to reach the watchers. Between two such rests
# they always get a little done, so that they finish however many saves there are.
RIGHT_OF_WAY_SECONDS = 0.04
LEAST_WORK_SECONDS = 0.004
_FOLLOWING = ("pad.updates", "pad.watch_updates")  # A page asks again as soon as a save has reached it.


class Throttle:
    """The server's `Edition.throttle`. Saving and watching never pass through it."""

    def __init__(self, *, rate_limits: bool) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage()) if rate_limits else None
        self._admitted = threading.Semaphore(MAX_COSTLY_THREADS)
        # An import can take many seconds, so it waits in a line of its own.
        self._lines = {"costly": threading.Semaphore(SOLVING), "import": threading.Semaphore(1)}
        self._saving_until = 0.0

    def install(self, app: Flask) -> None:
        app.before_request(self._note_save)

    @contextmanager
    def __call__(self, work: Work) -> Iterator[None]:
        self._count(work)
        with self._turn_in(self._lines[work]) if work in self._lines else nullcontext():
            yield

    def _count(self, work: Work) -> None:
        rate = RateLimitItemPerMinute(PER_MINUTE[work])
        if self._limiter and not self._limiter.hit(rate, work, _address()):
            raise Refusal("rate_limited")

    @contextmanager
    def _turn_in(self, line: threading.Semaphore) -> Iterator[None]:
        with _held(self._admitted, 0), _held(line, PATIENCE_SECONDS):
            rested_at = time.monotonic()

            def rest() -> None:
                nonlocal rested_at
                now = time.monotonic()
                if rested_at + LEAST_WORK_SECONDS < now < self._saving_until:
                    time.sleep(RIGHT_OF_WAY_SECONDS)
                    rested_at = time.monotonic()

            with giving_way_by(rest):
                yield

    def _note_save(self) -> None:
        if request.method != "GET" or request.endpoint in _FOLLOWING:
            self._saving_until = time.monotonic() + RIGHT_OF_WAY_SECONDS


@contextmanager
def _held(semaphore: threading.Semaphore, patience: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=patience):
        raise Refusal("busy")
    try:
        yield
    finally:
        semaphore.release()


def _address() -> str:
    """With IPv6, one household has a whole /64 to choose from."""
    address = request.remote_addr or ""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
