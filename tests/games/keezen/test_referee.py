"""Each test is a position: a card, the mover's pawns and the opponent's. Pawns not named are waiting."""

import pytest

from scorekeeper.games.cards import Card
from scorekeeper.games.keezen.position import parse_position, place_codes
from scorekeeper.games.keezen.powers import parse_hand
from scorekeeper.games.keezen.referee import rule_on
from scorekeeper.games.keezen.rules import Rules
from scorekeeper.games.refusal import Notice


def ruling(hand, own, other="", **rules):
    rules = Rules(**rules)
    return rule_on(rules, parse_position(rules.squares, own, other), parse_hand(hand))


def moves(card, own, other="", **rules):
    return ruling(card, own, other, **rules).cards[0].moves


def outcomes(card, own, other="", **rules):
    """As `own pawns | opposing pawns`, without those that wait."""

    def written(position):
        marks = [*place_codes(position.own), "|", *place_codes(position.other)]
        return " ".join(mark for mark in marks if mark != "W").removesuffix(" |")

    return sorted(written(move.after) for move in moves(card, own, other, **rules))


def reasons(card, own, other="", **rules):
    return [reason.code for reason in ruling(card, own, other, **rules).cards[0].reasons]


@pytest.mark.parametrize("card", ["A", "K"])
def test_an_ace_or_a_king_brings_a_pawn_out(card):
    assert outcomes(card, "") == ["0"]


@pytest.mark.parametrize("card", ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"])
def test_no_other_card_brings_a_pawn_out(card):
    assert reasons(card, "", "20") == ["no_pawn_out"]


def test_an_ace_enters_or_moves_one():
    assert outcomes("A", "5") == ["0 5", "6"]


def test_a_king_only_enters():
    assert outcomes("K", "5") == ["0 5"]
    assert reasons("K", "1 2 3 H4") == ["no_pawn_waiting"]


def test_a_queen_moves_twelve():
    assert outcomes("Q", "1") == ["13"]


@pytest.mark.parametrize("number", [2, 3, 5, 6, 8, 9, 10])
def test_other_cards_move_their_number(number):
    assert outcomes(str(number), "0") == [str(number)]


def test_landing_on_an_opposing_pawn_sends_it_back():
    assert outcomes("5", "3", "8 20") == ["8 | 20"]
    assert moves("5", "3", "8")[0].words[1] == Notice("hits_other", {"place": "8"})


def test_landing_on_your_own_pawn_sends_it_back_too():
    assert outcomes("5", "3 8") == ["3 13", "8"]
    assert moves("5", "3 8")[0].words[1] == Notice("hits_own", {"place": "8"})


def test_pawns_of_either_side_may_be_passed():
    assert "5 9 | 6" in outcomes("6", "3 5", "6")


@pytest.mark.parametrize(("card", "own"), [("5", "13"), ("3", "13"), ("4", "18"), ("4", "20")])
def test_a_pawn_on_its_start_is_neither_passed_nor_hit_in_either_direction(card, own):
    assert ruling(card, own, "16").cards[0].reasons == (Notice("blockade", {"origin": own, "place": "16"}),)


def test_a_pawn_may_stop_just_short_of_a_blockade():
    assert outcomes("2", "13", "16") == ["15 | 16"]


def test_your_own_blockade_stops_your_other_pawns():
    assert outcomes("4", "0 2") == ["2 28"]


def test_your_own_blockade_keeps_you_from_entering():
    assert reasons("K", "0") == ["start_taken"]


def test_your_own_blockade_does_not_close_your_home():
    assert "0 H1" in outcomes("2", "0 30")


def test_a_pawn_that_goes_back_onto_its_start_is_a_blockade_again():
    (move,) = moves("4", "4")
    assert move.after.is_blockade(0)


@pytest.mark.parametrize(
    ("card", "own", "other", "outcome"),
    [
        ("K", "", "0", "0"),
        ("4", "2", "0", "30 | 0"),
        ("J", "5", "0", "0 | 5"),
        ("J", "16", "9", "9 | 16"),
    ],
)
def test_a_pawn_on_the_other_players_start_has_no_protection_and_we_say_so(card, own, other, outcome):
    assert outcomes(card, own, other) == [outcome]
    assert moves(card, own, other)[0].note == Notice("our_reading")


def test_our_reading_is_not_mentioned_where_it_decides_nothing():
    assert [move.note for move in moves("5", "14 16")] == [Notice("our_reading"), None]
    assert moves("2", "14")[0].note is None


def test_a_split_is_shown_in_the_order_that_needs_no_reading():
    (move,) = (move for move in moves("7", "13 14") if move.after.own[:2] == (16, 18))
    assert not move.by_our_reading
    assert [step.target for step in move.steps] == [18, 16]


def test_a_jack_swaps_any_own_pawn_with_any_opposing_one():
    assert outcomes("J", "3 5", "9 20") == ["3 20 | 5 9", "3 9 | 5 20", "5 20 | 3 9", "5 9 | 3 20"]


@pytest.mark.parametrize("other", ["16", "H1", ""])
def test_a_jack_takes_no_pawn_from_its_start_or_home_or_waiting(other):
    assert reasons("J", "5", other) == ["nothing_to_swap"]


@pytest.mark.parametrize("own", ["0", "H1"])
def test_a_jack_leaves_your_own_pawn_on_its_start_or_at_home(own):
    assert reasons("J", own, "20") == ["nothing_own_to_swap"]


def test_a_four_goes_back():
    assert outcomes("4", "9") == ["5"]


def test_a_four_goes_back_over_the_start_and_never_into_home():
    assert outcomes("4", "0") == ["28"]
    assert outcomes("4", "3") == ["31"]


def test_a_four_moves_no_pawn_out_of_home_or_back_in_it():
    assert reasons("4", "H3") == ["no_way_back"]


def test_a_seven_may_go_to_one_pawn():
    assert outcomes("7", "1") == ["8"]


def test_a_split_seven_uses_all_seven_steps_and_each_outcome_comes_once():
    expected = ["8 20", "7 21", "6 22", "5 23", "4 24", "3 25", "2 26", "1 27"]
    assert outcomes("7", "1 20") == sorted(expected)


def test_a_seven_is_never_split_over_three_pawns():
    # The pawns have room for 3, 2 and 3 steps.
    assert reasons("7", "12 13 H1", "16") == ["blockade", "blockade", "too_far", "no_split"]


def test_a_split_that_equals_the_whole_seven_is_listed_as_the_whole():
    assert [len(move.steps) for move in moves("7", "2 5") if move.after.own[:2] == (5, 9)] == [1]


def test_one_part_of_a_seven_may_clear_the_way_for_the_other():
    (move,) = moves("7", "30 H1")
    assert [step.words[0] for step in move.steps] == [
        Notice("step_forward", {"origin": "H1", "target": "H4", "steps": 3}),
        Notice("step_home", {"origin": "30", "target": "H3", "steps": 4}),
    ]


def test_two_parts_of_a_seven_that_end_on_one_square_leave_one_pawn():
    assert "8" in outcomes("7", "3 6")


def test_a_pawn_sent_back_by_the_first_part_does_not_move_the_second():
    assert "10" not in outcomes("7", "3 5")
    assert "5 10" in outcomes("7", "3 5")


def test_both_parts_of_a_seven_can_hit():
    assert "4 24" in outcomes("7", "1 20", "4 24")


def test_home_begins_after_the_last_square():
    assert "H1" in outcomes("A", "31")
    assert outcomes("6", "29") == ["H4"]


def test_home_takes_an_exact_count_with_no_bouncing_and_no_further_lap():
    assert reasons("6", "30") == ["too_far"]


def test_a_pawn_moves_on_inside_home_but_never_out_of_it():
    assert outcomes("3", "H1") == ["H4"]
    assert reasons("3", "H2") == ["too_far"]


@pytest.mark.parametrize("card", ["3", "5"])
def test_a_pawn_at_home_is_neither_hit_nor_jumped(card):
    assert reasons(card, "30 H2")[0] == "home_in_the_way"


def test_the_opponents_home_is_a_different_one():
    assert outcomes("2", "31", "H1 H2") == ["H2 | H1 H2"]


def test_pawns_that_have_closed_up_at_home_are_not_given_as_a_reason():
    assert reasons("9", "30 H3 H4") == ["too_far"]


def test_a_move_that_hurts_must_still_be_played():
    assert ruling("2 K 9", "28 30 H3 H4").verdict == Notice("must_play", {"cards": (Card("2"),)})


def test_with_no_legal_move_the_hand_is_thrown_in():
    assert ruling("2 7 J Q", "", "20").verdict == Notice("throw_in")


def test_four_pawns_home_end_the_game_at_once():
    assert ruling("A", "H1 H2 H3 H4").verdict == Notice("own_has_won")
    assert ruling("A", "5", "H1 H2 H3 H4").verdict == Notice("other_has_won")
    assert reasons("A", "5", "H1 H2 H3 H4") == ["game_decided"]


def test_on_64_squares_the_opponent_starts_on_32_and_home_follows_63():
    assert outcomes("5", "13", "16", squares=64) == ["18 | 16"]
    assert reasons("5", "30", "32", squares=64) == ["blockade"]
    assert outcomes("2", "63", squares=64) == ["H2"]
    assert outcomes("4", "0", squares=64) == ["60"]


def test_an_optional_jack_may_be_played_with_no_swap():
    assert outcomes("J", "5", "20", jack_optional=True) == ["20 | 5", "5 | 20"]
    assert [move.words for move in moves("J", "", jack_optional=True)] == [(Notice("step_pass"),)]


def test_a_seven_that_must_be_split_needs_two_pawns():
    assert reasons("7", "1", seven_must_split=True) == ["split_needs_two"]
    assert set(outcomes("7", "1 20")) - set(outcomes("7", "1 20", seven_must_split=True)) == {"8 20", "1 27"}


def test_a_jack_from_the_start_frees_only_your_own_pawn():
    assert outcomes("J", "0", "16 20", jack_from_start=True) == ["20 | 0 16"]


def test_a_king_that_moves_goes_thirteen_or_enters():
    assert outcomes("K", "1", king_moves=True) == ["0 1", "14"]


def test_a_strict_home_fills_from_the_back():
    assert outcomes("2", "31 H4") == ["H2 H4"]
    assert reasons("2", "31 H4", strict_home=True) == ["not_deepest"]
    assert outcomes("3", "31 H4", strict_home=True) == ["H3 H4"]


def test_in_a_strict_home_a_split_fills_one_square_after_the_other():
    assert outcomes("7", "30 H1", strict_home=True) == ["H3 H4"]
    assert "H2 H4" in outcomes("7", "30 31")
    assert outcomes("7", "30 31", strict_home=True) == []
