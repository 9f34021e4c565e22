"""What games have in common when one entry holds a whole round and the deal passes on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from scorekeeper.games.game import Game, Json
from scorekeeper.games.refusal import Refusal, concerning
from scorekeeper.games.table import E, P, Player, R, Score, Table

T = TypeVar("T")


class RoundGame(Game[R, P, E]):
    def deal_first(
        self, rules: R, play: P, players: tuple[Player, ...], first: int, score: Score
    ) -> Table[R, P]:
        """A new table, where the seat before the first player deals."""
        table = Table(rules, play, players, {player.id: score for player in players}, first)
        return replace(table, dealer=table.going_round(first)[-1])

    def next_round(self, table: Table[R, P]) -> Table[R, P]:
        dealer = table.next_in(table.first if table.dealer is None else table.dealer)
        return replace(table, round=table.round + 1, dealer=dealer, resting=frozenset())

    def due(self, table: Table[R, P]) -> Sequence[int]:
        return [player for player in table.still_in if player not in table.resting]

    def skip(self, table: Table[R, P], player: int) -> Table[R, P]:
        # A correction may since have put the others out, and somebody must be left to play.
        return self.settle(replace(table, resting=table.resting | {player}))

    def settle(self, table: Table[R, P]) -> Table[R, P]:
        if len(self.due(table)) < self.min_players:
            table = replace(table, resting=frozenset())
        if table.dealer is None or table.is_in(table.dealer):
            return table
        return replace(table, dealer=table.next_in(table.dealer))

    def is_decided(self, table: Table[R, P]) -> bool:
        """Whether these totals end the game. A game that does not say keeps its end through an adjustment."""
        return table.finished

    def adjust(self, table: Table[R, P], player: int, points: Score) -> Table[R, P]:
        return self.check_end(table.adding({player: points}))

    def check_end(self, table: Table[R, P]) -> Table[R, P]:
        """Ends or reopens the game between two rounds."""
        if self.is_decided(table):
            return table.won_by(self.leaders(table))
        table = replace(table, winners=())
        return self.settle(self.next_round(table) if table.ended_by_entry else table)

    def by_player(self, table: Table[R, P], by_seat: object) -> dict[int, Any]:
        """Maps a request's list, which has one item per seat, to the players who are due.

        The other seats must hold null. A due player's item may not be null: a blank is never taken for 0.
        """
        if not isinstance(by_seat, list) or len(by_seat) != len(table.players):
            raise Refusal("one_value_a_seat", seats=len(table.players))
        due = self.due(table)
        for player, value in zip(table.players, by_seat, strict=True):
            if player.id in due and value in (None, ""):
                with concerning(player.id):
                    raise Refusal("score_missing", name=player.name)
            if player.id not in due and value is not None:
                raise Refusal("not_playing", name=player.name)
        return {player: by_seat[table.seat_of(player)] for player in due}

    def read_each(self, table: Table[R, P], by_seat: object, read: Callable[[int, Any], T]) -> dict[int, T]:
        """`by_player`, with each value read by `read(player, value)`. A refusal names its player."""
        values = {}
        for player, typed in self.by_player(table, by_seat).items():
            with concerning(player):
                values[player] = read(player, typed)
        return values

    def seating(self, table: Table[R, P]) -> Json:
        """The part of `editing` that every round needs: whom to ask, and where their values go."""
        return {"seats": len(table.players), "players": self.seated(table, self.due(table))}

    def seated(self, table: Table[R, P], players: Sequence[int]) -> list[Json]:
        return [{"id": each, "seat": table.seat_of(each), "name": table.name_of(each)} for each in players]
