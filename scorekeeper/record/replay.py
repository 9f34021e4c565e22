"""What each action does to the table. Nothing is checked here: checks run on writing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.games.game import AnyGame, AnyTable
from scorekeeper.games.table import Score
from scorekeeper.record.changes import (
    Action,
    Adjust,
    End,
    Enter,
    Join,
    Leave,
    Reseat,
    SetDealer,
    SetRules,
    Skip,
)
from scorekeeper.record.long_replays import paced


@dataclass(frozen=True, slots=True)
class Step:
    """An action in force, as corrected, with the version at which it was first made."""

    version: int
    action: Action
    before: AnyTable
    after: AnyTable

    @property
    def entry(self) -> Any:
        return self.action.entry if isinstance(self.action, Enter) else None

    @property
    def closed_its_round(self) -> bool:
        return self.after.finished or self.after.round != self.before.round

    @property
    def gains(self) -> dict[int, Score]:
        """By player id, for those whose score it changed."""
        before, after = self.before.scores, self.after.scores
        return {player: after[player] - score for player, score in before.items() if after[player] != score}

    def is_out_with_same_score(self, player: int) -> bool:
        """As when a swimmer sinks in Eenendertigen."""
        return player in self.after.beaten and player not in self.gains


def replay(game: AnyGame, table: AnyTable, actions: Sequence[tuple[int, Action]]) -> tuple[Step, ...]:
    """The steps that follow a table. Each action comes with its version."""
    steps = []
    with paced(actions, len(table.players)) as each_action:
        for version, action in each_action:
            steps.append(Step(version, action, table, table_after(game, table, action)))
            table = steps[-1].after
    return tuple(steps)


def table_after(game: AnyGame, table: AnyTable, action: Action) -> AnyTable:
    if table.warnings:
        table = replace(table, warnings=())
    if isinstance(action, Enter):
        after = game.apply(_noting_absence(table), action.entry)
        if game.any_order:
            return replace(_keeping_chosen_end(game, table, after), round=after.round)
        return replace(after, ended_by_entry=True) if after.finished else after
    if isinstance(action, Join):
        return _settled(game, _joined(game, table, action))
    if isinstance(action, Adjust):
        return _adjusted(game, table, action)
    if isinstance(action, End):
        return _ended(game, table, action)
    if isinstance(action, Reseat):
        return game.reseat(table, tuple(table.players[table.seat_of(player)] for player in action.order))
    # A correction may have moved the end to before the action.
    return table if _is_closed(game, table) else _in_running_game(game, table, action)


def _is_closed(game: AnyGame, table: AnyTable) -> bool:
    """Where entries come in any order, a later one may call off an end that the totals gave."""
    return table.ended_by_hand if game.any_order else table.finished


def _in_running_game(game: AnyGame, table: AnyTable, action: Action) -> AnyTable:
    match action:
        case Skip(player):
            return game.skip(table, player)
        case Leave(player) if table.still_in != (player,):
            return game.settle(replace(table, left=table.left | {player}))
        case SetDealer(player):
            return game.settle(game.set_dealer(table, player))
        case SetRules(rules):
            return _under_new_rules(game, table, rules)
    return table


def _adjusted(game: AnyGame, table: AnyTable, action: Adjust) -> AnyTable:
    points = int(action.points) if action.points == int(action.points) else action.points
    return _keeping_chosen_end(game, table, game.adjust(table, action.player, points))


def _keeping_chosen_end(game: AnyGame, table: AnyTable, after: AnyTable) -> AnyTable:
    """An end or a winner that the players chose stays when a total changes."""
    if table.ended_by_hand:
        after = replace(table, scores=after.scores, beaten=after.beaten).won_by(game.leaders(after))
    if table.named_winners and (table.ended_by_hand or table.tied == set(after.winners)):
        return after.won_by(table.winners)
    return replace(after, named_winners=False, ended_by_entry=after.ended_by_entry and after.finished)


def _ended(game: AnyGame, table: AnyTable, end: End) -> AnyTable:
    if end.tied:
        tied = frozenset(end.tied)
        return (
            replace(table.won_by(end.winners), named_winners=True, tied=tied)
            if tied == set(table.winners)
            else table
        )
    if table.finished:
        return table
    return replace(
        table.won_by(end.winners or game.leaders(table)),
        ended_by_hand=True,
        ended_early=not game.ends_by_hand(table.rules),
        named_winners=bool(end.winners),
    )


def _noting_absence(table: AnyTable) -> AnyTable:
    return table if table.left == table.missed_play else replace(table, missed_play=table.left)


def _settled(game: AnyGame, table: AnyTable) -> AnyTable:
    return table if _is_closed(game, table) else game.settle(table)


def _joined(game: AnyGame, table: AnyTable, join: Join) -> AnyTable:
    player = join.player.id
    if player in table.missed_play:
        table = replace(table, scores={**table.scores, player: game.returning_score(table, player)})
    if player in table.scores:
        return replace(table, left=table.left - {player}, missed_play=table.missed_play - {player})
    return replace(
        table,
        players=(*table.players[: join.seat], join.player, *table.players[join.seat :]),
        scores={**table.scores, player: game.joining_score(table)},
    )


def _under_new_rules(game: AnyGame, table: AnyTable, rules: Any) -> AnyTable:
    if any(game.rulebook.declared[key].fixed for key in game.rulebook.differences(rules, table.rules)):
        # Such a rule changes only before the first entry, and decides what everyone starts with.
        old, new = (game.start(each, table.players, table.first).scores for each in (table.rules, rules))
        table = table.adding({player: new[player] - old[player] for player in new})
    return game.settle(replace(table, rules=rules))
