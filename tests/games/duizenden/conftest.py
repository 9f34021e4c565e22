import pytest

from scorekeeper.games.duizenden.game import Duizenden
from scorekeeper.games.registry import GAMES


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "duizenden", Duizenden())
