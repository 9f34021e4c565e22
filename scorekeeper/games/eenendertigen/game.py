"""The flow of a game of Eenendertigen: lives, swimming, and the last player left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorekeeper.games.eenendertigen.entry import (
    Entry,
    LivesTable,
    Returns,
    check_absent,
    check_returns,
    from_losers,
    from_thirty_one,
    from_three_aces,
    from_values,
    knocker_losses,
    read_knocker,
    read_value,
    tied_triples,
    with_knocker,
    with_lowest_triple,
)
from scorekeeper.games.eenendertigen.helper import HELPER
from scorekeeper.games.eenendertigen.lookups import LOOKUPS
from scorekeeper.games.eenendertigen.reference import Reference, reference
from scorekeeper.games.eenendertigen.rules import MOST_LIVES, MOST_PLAYERS, RULEBOOK, Rules
from scorekeeper.games.eenendertigen.scoring import THIRTY_ONE, THREE_ACES, THREE_ALIKE, hand_counts
from scorekeeper.games.eenendertigen.sentences import SENTENCES
from scorekeeper.games.facts import most_often
from scorekeeper.games.game import Json, refuse_other_fields
from scorekeeper.games.numbers import parse_whole, to_json_number
from scorekeeper.games.refusal import N_, Notice, Refusal
from scorekeeper.games.rounds import RoundGame
from scorekeeper.games.table import Move, Player, Score

_FROM_SEATS = {"losers": from_losers, "three_aces": from_three_aces, "thirty_one": from_thirty_one}
_FORMS = ("values", *_FROM_SEATS)


class Eenendertigen(RoundGame[Rules, Returns, Entry]):
    key = "eenendertigen"
    name = N_("Eenendertigen")
    tagline = N_("Three cards, and the lowest hand loses a life")
    rulebook = RULEBOOK
    entry_type = Entry
    entry_examples = ({"losers": [1]}, {"values": [31, 30.5]})
    sentences = SENTENCES
    lookups = LOOKUPS
    helper = HELPER
    has_columns = False
    three_alike = THREE_ALIKE  # The one value that is not whole, so it has a key of its own.

    def start(self, rules: Rules, players: tuple[Player, ...], first: int) -> LivesTable:
        return self.deal_first(rules, (), players, first, score=rules.lives)

    def players_in(self, entry: Entry) -> Sequence[int]:
        return [line.player for line in entry.hands]

    def is_well_formed(self, entry: Entry) -> bool:
        knockers = self.players_in(entry) if entry.knocker_lowest else (None, *self.players_in(entry))
        return entry.knocker in knockers and all(0 <= value <= THREE_ACES for value in entry.values.values())

    def read_entry(self, table: LivesTable, request: Mapping[str, object]) -> Entry:
        refuse_other_fields(request, (*_FORMS, "knocker", "absent", "returns"))
        due = self.due(table)
        if request.get("absent") is not None:
            check_absent(table, due, request["absent"])
        knocker = read_knocker(table, due, request.get("knocker"))
        entry = self._read_hands(table, request, knocker)
        if request.get("returns") is not None:
            check_returns(table, entry, request["returns"])
        return entry if knocker is None else with_knocker(table, entry, knocker)

    def _read_hands(self, table: LivesTable, request: Mapping[str, object], knocker: int | None) -> Entry:
        """Beside `values`, `losers` says which of the tied hands of 30.5 has the lowest rank."""
        given = [form for form in _FORMS if request.get(form) is not None]
        if len(given) != 1 and not (table.rules.higher_triple and given == ["values", "losers"]):
            raise Refusal("one_way_a_round" if given else "losers_missing", valid=_FORMS)
        form = given[0]
        if form != "values":
            return _FROM_SEATS[form](table, self.due(table), request[form])
        values = self.read_each(table, request[form], lambda _, typed: read_value(table.rules, typed))
        entry = from_values(table.rules, values)
        if tied := tied_triples(table.rules, entry, knocker):
            return with_lowest_triple(table, entry, tied, request.get("losers"), knocker)
        if len(given) > 1:
            raise Refusal("one_way_a_round", valid=_FORMS)
        return entry

    def apply(self, table: LivesTable, entry: Entry) -> LivesTable:
        if self.is_void(table, entry):  # The same round again, with the same dealer.
            return replace(table, warnings=(Notice("void_round"),))
        lost = {player: lives for player, lives in entry.lives_lost.items() if table.is_in(player)}
        out = _put_out(table, entry)
        table = table.adding({player: -min(lives, table.scores[player]) for player, lives in lost.items()})
        table = replace(table, beaten=table.beaten | out)
        return table.won_by(table.still_in) if self.is_decided(table) else self.next_round(table)

    def is_decided(self, table: LivesTable) -> bool:
        return len(table.still_in) == 1

    def read_adjustment(self, table: LivesTable, player: int, typed: object) -> Score:
        lives = parse_whole(typed)
        after = table.scores[player] + lives
        if after > MOST_LIVES:
            raise Refusal("too_many_lives", limit=MOST_LIVES)
        if lives < 0 and after < _least_lives(table.rules) and table.still_in == (player,):
            raise Refusal("last_one_in", name=table.name_of(player))
        return lives

    def adjust(self, table: LivesTable, player: int, points: Score) -> LivesTable:
        """A life brings a player back. The last one in always stays in."""
        lives, beaten, returns = table.scores[player] + points, table.beaten, table.play
        if points > 0:
            returns = (*returns, player if player in beaten else None)
            beaten -= {player}
        elif points and lives < _least_lives(table.rules) and table.still_in != (player,):
            beaten |= {player}
        scores = {**table.scores, player: _in_range(lives)}
        return self.check_end(replace(table, scores=scores, beaten=beaten, play=returns))

    def settle(self, table: LivesTable) -> LivesTable:
        # A new `lives` rule shifts everyone's lives, even those that were adjusted before the first round.
        lives = {each: 0 if each in table.beaten else _in_range(left) for each, left in table.scores.items()}
        table = super().settle(replace(table, scores=lives))
        return table.won_by(table.still_in) if self.is_decided(table) else table

    def is_swimming(self, table: LivesTable, player: int) -> bool:
        return table.is_in(player) and not table.scores[player]

    def player_state(self, table: LivesTable, player: int) -> str:
        return N_("swims") if self.is_swimming(table, player) else super().player_state(table, player)

    def is_void(self, table: LivesTable, entry: Entry) -> bool:
        """A round that would put everyone out does not count."""
        return _put_out(table, entry).issuperset(table.still_in)

    def editing(self, table: LivesTable, entry: Entry | None) -> Json:
        return self.seating(table) | {
            "out": [] if entry else self.seated(table, sorted(table.beaten - table.left, key=table.seat_of)),
            "returns": len(table.play),
            "possible_values": [to_json_number(value) for value in hand_counts(table.rules)],
            "deck": table.rules.deck,
            "dependsOnEarlier": True,  # A loss costs nothing to someone who has no life left.
            "outBelow": _least_lives(table.rules),
            "three_aces": table.rules.three_aces,
            "thirty_one": table.rules.thirty_one_beats_all,
            "knocker": knocker_losses(table) if table.rules.knocker_risks_two else None,
            "written": _as_request(table, entry) | _knocker_of(table, entry) if entry else None,
        }

    def max_players(self, rules: Rules) -> int:
        return MOST_PLAYERS[rules.deck]

    def stated_points(self, table: LivesTable, entry: Entry) -> Mapping[int, Score]:
        return {} if self.is_void(table, entry) else {each: -lost for each, lost in entry.lives_lost.items()}

    def joining_score(self, table: LivesTable) -> Score:
        return min(table.scores[player] for player in table.still_in)

    def returning_score(self, table: LivesTable, player: int) -> Score:
        return min(table.scores[player], self.joining_score(table))

    def extra_state(self, table: LivesTable) -> Json:
        return {
            "swimming": [seat for seat, each in enumerate(table.players) if self.is_swimming(table, each.id)]
        }

    def reference(self, rules: Rules) -> Reference:
        return reference(rules)

    def facts(self, moves: Sequence[Move[Rules, Returns, Entry]]) -> Sequence[Notice]:
        played = [move for move in moves if not self.is_void(move.before, move.entry)]
        if not played:
            return ()
        swims = [
            line.player
            for move in played
            for line in move.entry.hands
            if self.is_swimming(move.before, line.player) and not line.lost
        ]
        tallies = {
            "longest_swim": swims,
            "most_thirty_ones": [player for move in played for player in move.entry.showing(THIRTY_ONE)],
            "most_three_aces": [player for move in played for player in move.entry.showing(THREE_ACES)],
        }
        facts = [Notice("rounds_played", {"count": len(played)})]
        for code, players in tallies.items():
            facts += most_often(code, map(moves[-1].after.name_of, players))
        return facts


def _as_request(table: LivesTable, entry: Entry) -> Json:
    """The entry in the form in which it was sent."""
    values = {player: to_json_number(value) for player, value in entry.values.items()}
    if len(values) == len(entry.hands):
        return {"values": [values.get(player.id) for player in table.players]}
    if holders := entry.showing(THREE_ACES):
        return {"three_aces": table.seat_of(holders[0])}
    if holders := entry.showing(THIRTY_ONE):
        return {"thirty_one": [table.seat_of(player) for player in holders]}
    return {"losers": [table.seat_of(player) for player in entry.named_lowest]}


def _knocker_of(table: LivesTable, entry: Entry) -> Json:
    return {} if entry.knocker is None else {"knocker": table.seat_of(entry.knocker)}


def _put_out(table: LivesTable, entry: Entry) -> set[int]:
    least = _least_lives(table.rules)
    return {
        player
        for player, lost in entry.lives_lost.items()
        if table.is_in(player) and table.scores[player] - lost < least
    }


def _least_lives(rules: Rules) -> int:
    """Whoever falls below this is out."""
    return 0 if rules.swimming else 1


def _in_range(lives: Score) -> int:
    return min(max(0, int(lives)), MOST_LIVES)
