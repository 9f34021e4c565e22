"""A pad for any game that is scored in rounds, a whole round at a time or turn by turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from scorekeeper.games import endings
from scorekeeper.games.facts import record_of
from scorekeeper.games.game import Json, refuse_other_fields
from scorekeeper.games.limits import MAX_POINTS
from scorekeeper.games.numbers import parse_decimal, to_json_number
from scorekeeper.games.points.rules import RULEBOOK, Rules
from scorekeeper.games.refusal import N_, Notice, Refusal, concerning
from scorekeeper.games.rounds import RoundGame
from scorekeeper.games.table import Move, Player, Score, Table
from scorekeeper.games.teams import TeamDeals, after_dealing, member_to_deal


@dataclass(frozen=True, slots=True)
class Line:
    player: int
    points: Decimal


@dataclass(frozen=True, slots=True)
class Entry:
    """A turn has one line."""

    scores: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Play:
    deals: TeamDeals = field(default_factory=dict)
    order: tuple[int, ...] = ()  # Of the present round's turns, if the seats have moved since it began.
    finalists: frozenset[int] = frozenset()  # The last players, if they went out together.
    entered: frozenset[int] = frozenset()  # Those with an entry.
    handicaps: Mapping[int, Score] = field(default_factory=dict)  # Each starting total, less `start`.
    began_in_turns: bool = False  # The present round, of which the rest is entered whole.


PointsTable = Table[Rules, Play]


class Points(RoundGame[Rules, Play, Entry]):
    key = "points"
    name = N_("Any other game")
    tagline = N_("Rounds and totals, highest or lowest wins")
    rulebook = RULEBOOK
    entry_type = Entry
    entry_examples = ({"scores": [12, -3.5]},)
    sentences: Mapping[str, str] = {
        **endings.SENTENCES,
        "best_round": N_("Best round: %(points)s, by %(names)s."),
        "not_zero_sum": N_("This round adds up to %(points)s. It must add up to 0."),
        "too_many_round_names": N_("That is too many rounds. The limit is %(limit)s names."),
        "zero_sum_needs_rounds": N_("Rounds can only add up to 0 if they are entered round by round."),
    }
    min_players = 1
    teams_rule = "teams"
    asks_for_title = True
    has_decimals = True

    def start(self, rules: Rules, players: tuple[Player, ...], first: int) -> PointsTable:
        play = Play(handicaps={player.id: 0 for player in players})
        table = self.deal_first(rules, play, players, first, score=rules.start)
        return replace(table, turn=first, dealer=None) if rules.by_turns else table

    def due(self, table: PointsTable) -> Sequence[int]:
        return super().due(table) if table.turn is None else (table.turn,)

    def players_in(self, entry: Entry) -> Sequence[int]:
        return [line.player for line in entry.scores]

    def is_well_formed(self, entry: Entry) -> bool:
        return all(abs(line.points) <= MAX_POINTS for line in entry.scores)

    def read_entry(self, table: PointsTable, request: Mapping[str, object]) -> Entry:
        rules = table.rules
        if table.turn is not None:
            refuse_other_fields(request, ("points",))
            with concerning(table.turn):
                return Entry((Line(table.turn, parse_decimal(_or_zero(rules, request.get("points")))),))
        refuse_other_fields(request, ("scores",))
        typed, due = request.get("scores"), self.due(table)
        if isinstance(typed, list) and len(typed) == len(table.players):
            seated = zip(table.players, typed, strict=True)
            typed = [_or_zero(rules, each) if player.id in due else each for player, each in seated]
        points = self.read_each(table, typed, lambda _, each: parse_decimal(each))
        if rules.zero_sum and (total := sum(points.values())):
            raise Refusal("not_zero_sum", points=total)
        return Entry(tuple(Line(*each) for each in points.items()))

    def apply(self, table: PointsTable, entry: Entry) -> PointsTable:
        points = {line.player: line.points for line in entry.scores}
        if not table.play.entered.issuperset(points):
            table = replace(table, play=replace(table.play, entered=table.play.entered.union(points)))
        table = table.adding(points)
        return self._close_round(table) if table.turn is None else self.skip(table, table.turn)

    def skip(self, table: PointsTable, player: int) -> PointsTable:
        if table.turn is None:
            return super().skip(table, player)
        return self._pass_turn(replace(table, resting=table.resting | {player}))

    def settle(self, table: PointsTable) -> PointsTable:
        rules = table.rules
        out = (
            player for player in table.beaten if rules.knock_out and rules.is_reached(table.scores[player])
        )
        table = replace(table, beaten=frozenset(out), play=_with_handicaps(table))
        if 0 < rules.last_round < table.round or endings.is_last_one_in(table):
            return table.won_by(self.leaders(table))
        if rules.by_turns:
            table = self._pass_turn(table)
            return table if table.finished else super().settle(table)
        if table.turn is not None and table.resting:
            table = replace(table, play=replace(table.play, began_in_turns=True))
        if table.play.began_in_turns and table.resting.issuperset(table.still_in):
            return self._close_round(table)
        dealer = table.going_round(table.first)[-1] if table.dealer is None else table.dealer
        return super().settle(replace(table, turn=None, dealer=dealer))

    def next_round(self, table: PointsTable) -> PointsTable:
        play = replace(_dealt(table), order=(), began_in_turns=False)
        after = super().next_round(replace(table, play=play, turn=None))
        if not table.rules.by_turns:
            return after
        return self._pass_turn(replace(after, dealer=None) if table.dealer is None else after)

    def set_dealer(self, table: PointsTable, player: int) -> PointsTable:
        """Naming the team that already deals hands the cards to its next member."""
        return replace(table, dealer=player, play=_dealt(table) if player == table.dealer else table.play)

    def dealing_member(self, table: PointsTable) -> str | None:
        return member_to_deal(table, table.play.deals, table.dealer) if table.rules.teams else None

    def extra_state(self, table: PointsTable) -> Json:
        return {"dealing_member": self.dealing_member(table)}

    def order_of_play(self, table: PointsTable) -> tuple[int, ...]:
        return tuple(dict.fromkeys(table.play.order + super().order_of_play(table)))

    def reseat(self, table: PointsTable, players: tuple[Player, ...]) -> PointsTable:
        order = () if table.turn is None else self.order_of_play(table)
        return replace(table, players=players, play=replace(table.play, order=order))

    def read_adjustment(self, table: PointsTable, player: int, typed: object) -> Score:
        return parse_decimal(typed)

    def adjust(self, table: PointsTable, player: int, points: Score) -> PointsTable:
        """It can bring its player back. Among turns, a round that has begun is still played out."""
        table = table.adding({player: points})
        back = table.play.finalists | (set() if table.rules.is_reached(table.scores[player]) else {player})
        table = replace(table, beaten=table.beaten - back)
        if table.turn is not None and table.resting:
            return table
        return self.check_end(_with_knock_outs(table))

    def is_decided(self, table: PointsTable) -> bool:
        return endings.is_won(table) or 0 < table.rules.last_round < table.round + table.ended_by_entry

    def editing(self, table: PointsTable, entry: Entry | None) -> Json:
        rules = table.rules
        written = {line.player: to_json_number(line.points) for line in entry.scores} if entry else None
        editing = {"written": written, "most": MAX_POINTS}
        if table.turn is not None:
            return editing | {"byTurns": True}
        blank = {"blank": 0} if rules.blank_is_zero else {}
        return self.seating(table) | editing | blank | ({"sum": 0} if rules.zero_sum else {})

    def lowest_wins(self, rules: Rules) -> bool:
        return rules.lowest_wins

    def leaders(self, table: PointsTable) -> tuple[int, ...]:
        """A starting total does not beat one that was played for."""
        return endings.best_of(table, _taking_part(table).intersection(table.still_in) or table.still_in)

    def sat_out(self, table: PointsTable) -> set[int]:
        return table.scores.keys() - _taking_part(table)

    def player_state(self, table: PointsTable, player: int) -> str:
        sat_out = table.finished and player not in table.winners and player in self.sat_out(table)
        return super().player_state(table, player) or (N_("did not play") if sat_out else "")

    def ends_by_hand(self, rules: Rules) -> bool:
        return not (rules.has_target or rules.last_round)

    def round_name(self, rules: Rules, round: int) -> str:
        return rules.names[round - 1] if round <= len(rules.names) else ""

    def rounds_left(self, table: PointsTable) -> int | None:
        """The present round is one of them."""
        return table.rules.last_round - table.round + 1 if table.rules.last_round else None

    def to_go(self, table: PointsTable, player: int) -> Score | None:
        return endings.to_go(table, player)

    def joining_score(self, table: PointsTable) -> Score:
        return endings.joining_score(table)

    def returning_score(self, table: PointsTable, player: int) -> Score:
        return endings.returning_score(table, player)

    def facts(self, moves: Sequence[Move[Rules, Play, Entry]]) -> Sequence[Notice]:
        if not moves:
            return ()
        table = moves[-1].after
        scores = ((table.name_of(line.player), line.points) for move in moves for line in move.entry.scores)
        return record_of("best_round", scores, min if table.rules.lowest_wins else max)

    def _pass_turn(self, table: PointsTable) -> PointsTable:
        """The turn stays or moves on to the first player who has yet to play, or else the round is over."""
        order = self.order_of_play(table)
        for player in order[0 if table.turn is None else order.index(table.turn) :]:
            if table.is_in(player) and player not in table.resting:
                return replace(table, turn=player)
        return self._close_round(table)

    def _close_round(self, table: PointsTable) -> PointsTable:
        table = _with_knock_outs(table)
        if endings.is_won(table) or 0 < table.rules.last_round <= table.round:
            return replace(table.won_by(self.leaders(table)), ended_by_entry=True)
        return self.next_round(table)


def _taking_part(table: PointsTable) -> set[int]:
    """Those with an entry, or with another total than the starting one."""
    return {*table.play.entered, *(player for player in table.scores if _has_moved(table, player))}


def _has_moved(table: PointsTable, player: int) -> bool:
    handicap = table.play.handicaps.get(player)
    return handicap is not None and table.scores[player] != table.rules.start + handicap


def _with_handicaps(table: PointsTable) -> Play:
    """Notes a latecomer's total. Whoever leaves without having scored starts anew on coming back."""
    handicaps = {
        player: table.play.handicaps.get(player, total - table.rules.start)
        for player, total in table.scores.items()
        if player not in table.left or _has_moved(table, player)
    }
    return replace(table.play, handicaps=handicaps)


def _dealt(table: PointsTable) -> Play:
    dealer = table.dealer if table.rules.teams else None
    return replace(table.play, deals=after_dealing(table.play.deals, dealer))


def _or_zero(rules: Rules, typed: object) -> object:
    return 0 if rules.blank_is_zero and (typed is None or not str(typed).strip()) else typed


def _with_knock_outs(table: PointsTable) -> PointsTable:
    if not table.rules.knock_out:
        return table
    reached = endings.at_target(table)
    finalists = reached if len(reached) == len(table.still_in) else frozenset()
    return endings.with_knock_outs(replace(table, play=replace(table.play, finalists=finalists)))
