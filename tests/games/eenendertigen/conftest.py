import pytest

from scorekeeper.games.eenendertigen.game import Eenendertigen
from scorekeeper.games.registry import GAMES


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "eenendertigen", Eenendertigen())
