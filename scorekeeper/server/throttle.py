"""Keeps one address from flooding the server, and the solvers from holding up the scoring."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from ipaddress import IPv6Address, IPv6Network

from flask import request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.games.refusal import Refusal
from scorekeeper.web.edition import Work

# For one address, which may be a hall of 60 tables. The dice helper asks at every tap.
PER_MINUTE = {"create": 300, "costly": 3600, "print": 120}

# Solvers share the interpreter with every save, so more at once would only slow all down.
SOLVING = 2
MAX_COSTLY_THREADS = 24
PATIENCE_SECONDS = 3.0


class Throttle:
    """The server's `Edition.throttle`. Saving and watching never pass through it."""

    def __init__(self, *, rate_limits: bool) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage()) if rate_limits else None
        self._admitted = threading.Semaphore(MAX_COSTLY_THREADS)
        self._solving = threading.Semaphore(SOLVING)

    @contextmanager
    def __call__(self, work: Work) -> Iterator[None]:
        self._count(work)
        with self._turn_to_solve() if work == "costly" else nullcontext():
            yield

    def _count(self, work: Work) -> None:
        rate = RateLimitItemPerMinute(PER_MINUTE[work])
        if self._limiter and not self._limiter.hit(rate, work, _address()):
            raise Refusal("rate_limited")

    @contextmanager
    def _turn_to_solve(self) -> Iterator[None]:
        with _held(self._admitted, 0), _held(self._solving, PATIENCE_SECONDS):
            yield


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
