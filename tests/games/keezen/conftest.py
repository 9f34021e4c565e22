import pytest

from scorekeeper.games.keezen.game import Keezen
from scorekeeper.games.registry import GAMES


@pytest.fixture(autouse=True)
def keezen_is_registered(monkeypatch):
    monkeypatch.setitem(GAMES, "keezen", Keezen())
