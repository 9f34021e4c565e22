"""Long work calls `give_way` between its steps, so that whoever runs it can let urgent work go first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_between_steps: ContextVar[Callable[[], None] | None] = ContextVar("between_steps", default=None)


def give_way() -> None:
    if wait := _between_steps.get():
        wait()


@contextmanager
def giving_way_by(wait: Callable[[], None]) -> Iterator[None]:
    token = _between_steps.set(wait)
    try:
        yield
    finally:
        _between_steps.reset(token)
