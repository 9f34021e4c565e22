import pytest

from scorekeeper.games.keezen.helper import view
from scorekeeper.games.keezen.lookups import moves, value
from scorekeeper.games.keezen.position import parse_position
from scorekeeper.games.keezen.powers import CARDS
from scorekeeper.games.keezen.reference import reference
from scorekeeper.games.keezen.rules import Rules
from scorekeeper.games.keezen.sentences import SENTENCES
from scorekeeper.games.refusal import Notice
from tests.playing import refused


def test_moves_lists_squares_in_order_then_waiting_then_home():
    answer = moves(Rules(), {"hand": "7 J", "own": "0 5 W H4", "other": "16 20 W W"})
    jacks = [move for move in answer["moves"] if move["card"] == "J"]
    assert jacks == [{"card": "J", "own": ["0", "20", "W", "H4"], "other": ["5", "16", "W", "W"]}]


def test_a_card_held_twice_gives_its_moves_once():
    assert len(moves(Rules(), {"hand": "5 5H", "own": "1"})["moves"]) == 1


def test_moves_says_why_there_are_none():
    answer = moves(Rules(), {"hand": "5"})
    assert answer["moves"] == []
    assert answer["verdict"] == Notice("throw_in")
    assert answer["cards"] == [{"card": "5", "moves": [], "reasons": [Notice("no_pawn_out")]}]


def test_value_says_what_cards_do_however_they_are_typed():
    assert value(Rules(), {"hand": "7 boer"})["cards"] == [
        {"card": "7", "does": [Notice("card_forward", {"steps": 7}), Notice("card_split", {"steps": 7})]},
        {"card": "J", "does": [Notice("card_swap")]},
    ]


@pytest.mark.parametrize(
    ("query", "code", "field"),
    [
        ({"own": "5 5"}, "square_shared", "own"),
        ({"own": "5", "other": "5"}, "square_shared", "other"),
        ({"other": "H2 h2"}, "square_shared", "other"),
        ({"own": "1 2 3 4 W"}, "too_many_pawns", "own"),
        ({"own": "32"}, "off_the_board", "own"),
        ({"own": "-1"}, "off_the_board", "own"),
        ({"own": "H5"}, "unknown_place", "own"),
        ({"own": "²"}, "unknown_place", "own"),
        ({"other": "9" * 5000}, "unknown_place", "other"),
        ({"own": "H1 H2 H3 H4", "other": "H1 H2 H3 H4"}, "both_home", None),
        ({"hand": "joker"}, "no_jokers", "hand"),
        ({"hand": " "}, "cards_missing", "hand"),
    ],
)
def test_an_impossible_question_is_refused_with_its_cause(query, code, field):
    with refused(code) as caught:
        moves(Rules(), {"hand": "7"} | query)
    assert caught.value.field == field
    assert "%" not in SENTENCES[code] % caught.value.values


def test_a_position_turned_round_is_counted_from_the_other_start():
    assert parse_position(32, "0 5 W H4", "16 3 H1").turned() == parse_position(32, "0 19 H1", "16 21 H4")


def test_the_crib_has_every_card_once_and_groups_those_that_move_their_number():
    rows = reference(Rules()).rows
    assert [" ".join(card.rank for card in row.cards) for row in rows] == [*"A47JQK", "2 3 5 6 8 9 10"]
    assert sum(len(row.cards) for row in rows) == len(CARDS)


def test_the_crib_follows_the_house_rules():
    rules = Rules(king_moves=True, seven_must_split=True, jack_optional=True, jack_from_start=True)
    does = {row.cards[0].rank: [each.code for each in row.does] for row in reference(rules).rows}
    assert does["K"] == ["card_enter", "card_forward"]
    assert does["7"] == ["card_split"]
    assert does["J"] == ["card_swap_from_start", "card_pass"]


def test_the_card_table_lists_the_house_rules_of_each_card_and_marks_those_chosen():
    rows = reference(Rules(jack_from_start=True)).rows
    assert {
        row.cards[0].rank: {each.rule: each.chosen for each in row.variants} for row in rows if row.variants
    } == {
        "7": {"seven_must_split": False},
        "J": {"jack_optional": False, "jack_from_start": True},
        "K": {"king_moves": False},
    }


@pytest.mark.parametrize("squares", [32, 64])
def test_the_worked_example_shows_a_blockade_a_hit_and_a_move_back(squares):
    rules = Rules(squares=squares)
    five, two, four = view(rules, reference(rules).example).hand
    assert five.reasons[0].code == "blockade"
    assert two.choices[0].move.words[1].code == "hits_other"
    assert four.choices[0].move.words[0].code == "step_back"
