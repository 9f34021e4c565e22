"""Play a game through the same checks as the pad, with no web app and no store."""

import pytest

from scorekeeper.games.refusal import Refusal
from scorekeeper.record.proposing import propose
from scorekeeper.record.record import Record
from scorekeeper.record.starting import read_setup

NOW = "2026-01-01T20:00:00.000+00:00"


class Pad:
    def __init__(self, game, players=("Ann", "Ben", "Cas"), first_player=0, **rules):
        request = {"game": game, "players": list(players), "rules": rules, "first_player": first_player}
        self.record = Record(read_setup(request, game_id="a-game", now=NOW))

    def change(self, type, **fields):
        self.record = propose(self.record, {"type": type, **fields}, key=f"k{self.record.version}", now=NOW)
        return self

    def enter(self, **entry):
        return self.change("entry", **entry)

    def correct(self, index, **entry):
        return self.change("correct", of=self.record.entries[index].version, **entry)

    @property
    def table(self):
        return self.record.table

    @property
    def scores(self):
        return [self.table.scores[player.id] for player in self.table.players]

    @property
    def turn(self):
        return None if self.table.turn is None else self.table.name_of(self.table.turn)

    @property
    def dealer(self):
        return self.table.name_of(self.table.dealer)

    @property
    def winners(self):
        return [self.table.name_of(player) for player in self.table.winners]


def refused(code):
    """Expect a refusal with this code, as `with refused("below_minimum"): …`."""
    return pytest.raises(Refusal, match=f"^{code}$")
