"""The flow of a match of Keezen: deals, pawns home and games won."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.games.facts import record_of
from scorekeeper.games.game import Json, Query, given, refuse_other_fields
from scorekeeper.games.keezen.entry import Entry, from_counts, merged
from scorekeeper.games.keezen.helper import HELPER
from scorekeeper.games.keezen.lookups import LOOKUPS
from scorekeeper.games.keezen.reference import Reference, reference
from scorekeeper.games.keezen.rules import DEAL_SIZES, MOST_COLUMNS, PAWNS, RULEBOOK, TEAM_SIZE, Rules
from scorekeeper.games.keezen.scene import NAME_PARAMETERS
from scorekeeper.games.keezen.scoring import points_by_player, points_for
from scorekeeper.games.keezen.sentences import SENTENCES
from scorekeeper.games.numbers import parse_flag, parse_seat
from scorekeeper.games.refusal import N_, Notice, Refusal
from scorekeeper.games.rounds import RoundGame
from scorekeeper.games.table import Move, Player, Table
from scorekeeper.games.teams import TeamDeals, after_dealing, member_to_deal

PLAYERS = 2  # The fewest.


@dataclass(frozen=True, slots=True)
class Play:
    """The current game. The table's round is its number in the match."""

    deals: int = 1  # So far, the present one included.
    home: Mapping[int, int] = field(default_factory=dict)
    team_deals: TeamDeals = field(default_factory=dict)  # In the whole match.

    @property
    def deal(self) -> int:
        """Which of the pack's three deals this is, from 1."""
        return (self.deals - 1) % len(DEAL_SIZES) + 1

    @property
    def deal_size(self) -> int:
        return DEAL_SIZES[self.deal - 1]


KeezenTable = Table[Rules, Play]


class Keezen(RoundGame[Rules, Play, Entry]):
    key = "keezen"
    name = N_("Keezen")
    tagline = N_("Cards move the pawns, and the first with four home wins")
    rulebook = RULEBOOK
    entry_type = Entry
    entry_examples = ({"next_deal": True}, {"home": [3, 1]}, {"winner": 0})
    sentences = SENTENCES
    lookups = LOOKUPS
    helper = HELPER
    min_players = PLAYERS
    roster_changes = ("dealer",)
    several_entries_a_round = True
    adjustable = False
    teams_rule = "teams"
    most_pawns = PAWNS * TEAM_SIZE  # The pad has a key for each, because teams can be switched on later.

    def max_players(self, rules: Rules) -> int:
        return MOST_COLUMNS

    def start(self, rules: Rules, players: tuple[Player, ...], first: int) -> KeezenTable:
        return self.deal_first(rules, Play(), players, first, score=0)

    def players_in(self, entry: Entry) -> Sequence[int]:
        return entry.players

    def is_well_formed(self, entry: Entry) -> bool:
        return entry.is_well_formed

    def read_entry(self, table: KeezenTable, request: Mapping[str, object]) -> Entry:
        refuse_other_fields(request, ("next_deal", "home", "was", "winner", "time_up"))
        next_deal, time_up = (
            parse_flag(given(request).get(name, False)) for name in ("next_deal", "time_up")
        )
        home, was, winner = map(request.get, ("home", "was", "winner"))
        if [next_deal, home is not None or time_up, winner is not None].count(True) != 1:
            raise Refusal("deal_home_or_winner")
        if time_up and not table.rules.championship:
            raise Refusal("time_up_off")
        players = tuple(self.due(table))
        if home is not None:
            counts = self.by_player(table, home)
            if was is not None:
                counts = merged(table.rules, counts, self.by_player(table, was), table.play.home)
            return from_counts(table.rules, counts, time_up=time_up)
        if was is not None:
            raise Refusal("deal_home_or_winner")
        if winner is not None:
            return Entry(players, winner=table.players[parse_seat(winner, len(table.players))].id)
        return Entry(players, next_deal=next_deal, time_up=time_up)

    def apply(self, table: KeezenTable, entry: Entry) -> KeezenTable:
        play = replace(
            table.play, deals=table.play.deals + entry.next_deal, home=self.home_after(table, entry)
        )
        table = replace(table, play=play)
        if entry.ends_game:
            return self._game_over(table, entry.winner)
        passes = entry.next_deal and (play.deal == 1 or table.rules.pass_deal)
        return replace(_to_next_member(table), dealer=self.leads(table)) if passes else table

    def home_after(self, table: KeezenTable, entry: Entry) -> dict[int, int]:
        """Everyone's pawns home once an entry is made at this table. Only a winner has them all."""
        counts, pawns = {**table.play.home, **entry.counts}, table.rules.pawns
        return {
            each.id: pawns if each.id == entry.winner else min(counts.get(each.id, 0), pawns - 1)
            for each in table.players
        }

    def is_decided(self, table: KeezenTable) -> bool:
        """Whether the game that has just ended was the last of the match."""
        if table.rules.championship:
            return table.round >= table.rules.match_games
        leaders = self.leaders(table)
        # Two can stand at a target that was lowered in mid-match. One more game then decides.
        return len(leaders) == 1 and table.scores[leaders[0]] >= table.rules.games_to_win

    def to_go(self, table: KeezenTable, player: int) -> int | None:
        counts_games = not table.rules.championship and table.rules.games_to_win > 1
        return max(0, table.rules.games_to_win - int(table.scores[player])) if counts_games else None

    def set_dealer(self, table: KeezenTable, player: int) -> KeezenTable:
        """Naming the team that already deals hands the cards to its next member."""
        return _to_next_member(table) if player == table.dealer else super().set_dealer(table, player)

    def leads(self, table: KeezenTable) -> int:
        """Who plays the first card of this deal."""
        return table.first if table.dealer is None else table.next_in(table.dealer)

    def dealing_member(self, table: KeezenTable) -> str | None:
        return _member(table, table.dealer)

    def leading_member(self, table: KeezenTable) -> str | None:
        return _member(table, self.leads(table))

    def is_for_two(self, table: KeezenTable) -> bool:
        return len(table.players) == PLAYERS and not table.rules.teams

    def referee_names(self, table: KeezenTable) -> Query:
        """The referee's board has two sides, so it names nobody at a larger table."""
        names = (player.name for player in table.players)
        return dict(zip(NAME_PARAMETERS, names, strict=True)) if self.is_for_two(table) else {}

    def editing(self, table: KeezenTable, entry: Entry | None) -> Json:
        return self.seating(table) | {
            "home": _home_by_seat(table),
            "pawns": table.rules.pawns,
            "points": [points_for(table.rules, pawns) for pawns in range(table.rules.pawns + 1)],
            "championship": table.rules.championship,
            "dependsOnEarlier": table.rules.championship,  # A game's points go by its last count.
            "one_at_a_time": not self.is_for_two(table),
            "helper": self.rulebook.to_query(table.rules),
            "written": _as_request(table, entry) if entry else None,
        }

    def extra_state(self, table: KeezenTable) -> Json:
        return {
            "deal": table.play.deal,
            "deal_size": table.play.deal_size,
            "dealing_member": self.dealing_member(table),
            "leads": table.seat_of(self.leads(table)),
            "home": _home_by_seat(table),
        }

    def reference(self, rules: Rules) -> Reference:
        return reference(rules)

    def facts(self, moves: Sequence[Move[Rules, Play, Entry]]) -> Sequence[Notice]:
        # No game is won in one deal, so a count of 1 means that the deals were not recorded.
        wins = [
            (moves[-1].after.name_of(move.entry.winner), move.before.play.deals)
            for move in moves
            if move.entry.winner is not None and move.before.play.deals > 1
        ]
        if not wins:
            return ()
        quickest = record_of("quickest_win", wins, min, unit="count") if len(wins) > 1 else []
        return [Notice("deals_played", {"count": sum(deals for _, deals in wins)}), *quickest]

    def _game_over(self, table: KeezenTable, winner: int | None) -> KeezenTable:
        table = table.adding(points_by_player(table.rules, table.play.home))
        if self.is_decided(table):
            return table.won_by(self.leaders(table))
        dealer = table.next_in(winner) if winner is not None and self.is_for_two(table) else self.leads(table)
        play = Play(team_deals=_to_next_member(table).play.team_deals)
        return replace(table, play=play, round=table.round + 1, dealer=dealer)


def _member(table: KeezenTable, team: int | None) -> str | None:
    return member_to_deal(table, table.play.team_deals, team) if table.rules.teams else None


def _to_next_member(table: KeezenTable) -> KeezenTable:
    if not table.rules.teams:
        return table
    return replace(
        table, play=replace(table.play, team_deals=after_dealing(table.play.team_deals, table.dealer))
    )


def _home_by_seat(table: KeezenTable) -> list[int]:
    return [table.play.home.get(player.id, 0) for player in table.players]


def _as_request(table: KeezenTable, entry: Entry) -> Json:
    request: Json = {"time_up": True} if entry.time_up else {}
    if entry.home:
        return request | {"home": [entry.counts.get(player.id) for player in table.players]}
    return request or (
        {"next_deal": True} if entry.winner is None else {"winner": table.seat_of(entry.winner)}
    )
