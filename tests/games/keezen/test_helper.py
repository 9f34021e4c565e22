from itertools import pairwise

import pytest

from scorekeeper.games.keezen.helper import HELPER, view
from scorekeeper.games.keezen.rules import RULEBOOK
from tests.playing import refused


def page(query=(), **more):
    query = dict(query, **more)
    rules = RULEBOOK.parse({key: value for key, value in query.items() if key not in HELPER.parameters})
    return view(rules, query)


def cell(shown, code, side=None):
    return next(each for each in shown.board.cells if each.code == code and side in (None, each.side))


def pawns(shown):
    return {each.at: each.pawn for each in shown.board.cells if each.pawn is not None}


def test_a_position_is_set_up_by_tapping_a_pawn_and_then_a_square():
    picked = page(cell(page(), "W", side=1).tap)
    assert cell(picked, "W", side=1).selected
    assert cell(picked, "20").tap == {"other": "20 W W W"}


def test_an_empty_square_does_nothing_until_a_pawn_is_selected():
    assert cell(page(own="5"), "9").tap is None


def test_tapping_the_selected_pawn_lets_go_and_tapping_another_selects_that():
    shown = page(own="5", other="9", pawn="own-5")
    assert "pawn" not in cell(shown, "5").tap
    assert cell(shown, "9").tap["pawn"] == "other-9"


def test_a_pawn_can_be_put_only_in_its_own_home():
    shown = page(own="5", pawn="own-5")
    assert cell(shown, "H2", side=0).tap == {"own": "W W W H2"}
    assert cell(shown, "H2", side=1).tap is None


def test_no_tap_brings_both_sides_home():
    shown = page(own="31 H2 H3 H4", other="H1 H2 H3 H4", pawn="own-31")
    assert cell(shown, "H1", side=0).tap is None
    assert shown.step_forward is None


@pytest.mark.parametrize(
    ("pawn", "forward", "back"),
    [
        ("own-W", "own-0", None),
        ("own-13", "own-16", "own-12"),
        ("own-H4", None, "own-H3"),
        ("other-W", "other-16", None),
        ("other-15", "other-H1", "other-12"),
    ],
)
def test_step_buttons_follow_the_pawns_own_way_and_skip_taken_squares(pawn, forward, back):
    shown = page(own="13 H4", other="14 15", pawn=pawn)
    assert [query and query["pawn"] for query in (shown.step_forward, shown.step_back)] == [forward, back]


def test_one_key_selects_each_pawn_in_turn_without_the_board():
    shown, selected = page(own="5", other="16"), []
    for _ in range(5):
        selected.append(shown.next_pawn["pawn"])
        shown = page(shown.next_pawn)
    assert selected == ["own-5", "own-W", "other-16", "other-W", "own-5"]
    assert shown.to_waiting == {"other": "16 W W W", "pawn": "own-W"}


def test_a_move_that_other_rules_take_away_leaves_the_position():
    shown = page(hand="K", own="5", move="K-2")
    assert (shown.board.arrows, shown.link) == ((), {"hand": "K", "own": "5 W W W"})


def test_a_card_key_adds_its_card_or_takes_it_away():
    taps = {key.card.rank: key.tap for key in page(hand="7").card_keys}
    assert (taps["J"], taps["7"]) == ({"hand": "7 J"}, {})


def test_changing_sides_renumbers_the_squares_and_moves_no_pawn():
    before = page(own="0 5 H4", other="20", hand="7")
    after = page(before.change_sides)
    assert after.link == {"hand": "7", "own": "4 W W W", "other": "16 21 W H4", "side": "1"}
    assert pawns(after) == pawns(before)
    assert after.change_sides == before.link


def test_a_chosen_move_is_drawn_with_the_pawn_that_it_hits():
    shown = page(page(hand="2", own="3 5", side="1").hand[0].choices[0].show)
    (arrow,) = shown.board.arrows
    assert arrow.points == tuple(cell(shown, code).at for code in "345")
    assert arrow.hit == 1
    assert "move" not in shown.hand[0].choices[0].show


def test_playing_a_move_hands_the_board_to_the_other_player():
    play = page(hand="5 K", own="3", other="8 20").hand[0].choices[0].play
    assert play == {"own": "4 W W W", "other": "24 W W W", "side": "1"}


def test_every_tap_keeps_the_rules_and_leads_to_a_page():
    shown = page(hand="7 J A", own="0 5 H4", other="32 40", pawn="own-5", squares="64")
    keys = (*shown.board.cells, *shown.card_keys)
    choices = [each for held in shown.hand for choice in held.choices for each in (choice.show, choice.play)]
    taps = [*(key.tap for key in keys if key.tap), *choices, shown.change_sides, shown.clear]
    assert {page(tap).board.width for tap in taps} == {shown.board.width}


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ({"side": "2"}, "unknown_value"),
        ({"pawn": "own-5"}, "unknown_value"),
        ({"own": "5", "other": "5"}, "square_shared"),
    ],
)
def test_a_link_that_makes_no_sense_is_refused(query, code):
    with refused(code):
        page(query)


@pytest.mark.parametrize("squares", [32, 64])
def test_the_track_is_a_closed_way_that_leads_into_each_home(squares):
    shown = page(squares=str(squares))
    ways = [[*shown.board.track, shown.board.track[0]]]
    for side, last in enumerate((squares - 1, squares // 2 - 1)):
        ways.append(
            [cell(shown, str(last)).at, *(cell(shown, f"H{depth}", side).at for depth in range(1, 5))]
        )
    assert {abs(a.x - b.x) + abs(a.y - b.y) for way in ways for a, b in pairwise(way)} == {1}


@pytest.mark.parametrize("squares", [32, 64])
def test_every_cell_has_its_own_spot_of_at_least_24_px_on_a_small_phone(squares):
    board = page(squares=str(squares)).board
    spots = {each.at for each in board.cells}
    assert len(spots) == squares + 16
    assert all(0 <= at.x < board.width and 0 <= at.y < board.height for at in spots)
    assert 332 / board.width >= 24
