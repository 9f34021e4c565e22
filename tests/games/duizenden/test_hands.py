import pytest

from scorekeeper.games.cards import Card, codes
from scorekeeper.games.duizenden.game import Duizenden
from scorekeeper.games.duizenden.rules import Rules
from scorekeeper.games.duizenden.scoring import points_in_play
from tests.playing import refused

GAME = Duizenden()
PLAIN, WILD_TWOS = Rules(), Rules(twos_wild=True)
HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"


def ask(lookup, hand, rules=PLAIN, **query):
    return GAME.lookups[lookup].answer(rules, {"hand": hand, **query})


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("X", 25),
        ("AC", 20),
        ("10C JC QC KC", 40),
        ("2D 3D 4D 5D 6D 7D 8D 9D", 40),
        ("QS QS", 200),
        ("AH X 5C 5D 5S QS", 160),
        ("KH 4C", 15),
    ],
)
def test_cards_have_their_values(hand, points):
    assert ask("value", hand)["points"] == points


def test_a_wild_two_is_worth_25_even_as_a_two():
    assert ask("meld", "AH 2H 3H", WILD_TWOS)["points"] == 50


def test_two_packs_and_four_jokers_are_worth_1080():
    assert [points_in_play(rules) for rules in (PLAIN, WILD_TWOS, Rules(jokers=0))] == [1080, 1240, 980]


@pytest.mark.parametrize(
    ("hand", "rules", "kind", "points"),
    [
        ("JC JS JH", PLAIN, "set", 30),
        ("8C 8S 8H 8D", PLAIN, "set", 20),
        ("10H 10H 10D", PLAIN, "set", 30),
        ("9C 9C 9S 9S 9H 9H 9D 9D X", PLAIN, "set", 65),
        ("5C 6C 7C", PLAIN, "run", 15),
        ("AD 2D 3D", PLAIN, "run", 30),
        ("KS AS QS", PLAIN, "run", 130),
        ("7H 8H X", PLAIN, "run", 35),
        ("7H 8H 9H", PLAIN, "run", 15),
        ("X 9H 5H X 7H", PLAIN, "run", 65),
        (HEARTS, PLAIN, "run", 100),
        ("7H 8H 2C", WILD_TWOS, "run", 35),
        ("2H 3H X", WILD_TWOS, "run", 55),
        ("2S 2H 3H", WILD_TWOS, "run", 55),
        ("2S 2H X", WILD_TWOS, "set", 75),
        ("KH AH 2H", WILD_TWOS, "run", 55),
    ],
)
def test_sets_and_runs_are_melds(hand, rules, kind, points):
    answer = ask("meld", hand, rules)
    assert (answer["valid"], answer["kind"], answer["points"]) == (True, kind, points)


@pytest.mark.parametrize(
    ("hand", "rules", "reason"),
    [
        ("7H 7D", PLAIN, "meld_too_short"),
        ("7H X X", PLAIN, "meld_too_wild"),
        ("7H 7D X X", PLAIN, "meld_too_wild"),
        ("X X X", PLAIN, "meld_too_wild"),
        ("7H 8H 2H X", WILD_TWOS, "meld_too_wild"),
        ("7H 8H 9D", PLAIN, "meld_mixed"),
        ("7H 8H 2C", PLAIN, "meld_mixed"),
        ("7H 7H 8H", PLAIN, "run_repeats"),
        ("KH AH 2H", PLAIN, "run_turns_corner"),
        ("KH X 2H", PLAIN, "run_turns_corner"),
        (f"{HEARTS} AH", PLAIN, "run_too_long"),
        (f"{HEARTS} X", PLAIN, "run_too_long"),
        ("5H 8H X", PLAIN, "run_has_gaps"),
    ],
)
def test_what_is_no_meld_gets_the_reason(hand, rules, reason):
    answer = ask("meld", hand, rules)
    assert (answer["valid"], answer["reason"].code) == (False, reason)
    assert GAME.sentences[reason] % answer["reason"].values


@pytest.mark.parametrize(("hand", "missing"), [("AH 3H 5H", ["2H", "4H"]), ("AH QH 10H", ["JH", "KH"])])
def test_the_gaps_of_a_run_are_named(hand, missing):
    assert codes(ask("meld", hand)["reason"].values["cards"]) == missing


@pytest.mark.parametrize(
    ("hand", "run"), [("X 8H 7H", "7H 8H X"), ("AH X KH", "X KH AH"), ("3H X AH", "AH X 3H")]
)
def test_a_run_is_put_in_order(hand, run):
    assert ask("meld", hand)["cards"] == run.split()


def test_the_layout_leaves_the_top_card_out():
    answer = ask("layout", "7H 8H KC KD KS 4C", Rules(opening=40), top="9H")
    assert (answer["melds"], answer["left"]) == ([["KC", "KD", "KS"]], ["7H", "8H", "4C"])
    assert (answer["points"], answer["opens"], answer["may_take_pile"]) == (30, False, True)


@pytest.mark.parametrize(
    ("hand", "opened", "reason"),
    [
        ("7H 8H 4C", "true", "top_fits"),
        ("7H 8H 4C", "false", "top_does_not_open"),
        ("7H 8H KC KD KS", "false", "top_fits"),
        ("8H AC AD AS", "false", "top_fits_nothing"),
    ],
)
def test_the_pile_needs_a_meld_with_its_top_card(hand, opened, reason):
    answer = ask("layout", hand, Rules(opening=40), top="9H", opened=opened)
    assert (answer["may_take_pile"], answer["pile_reason"].code) == (reason == "top_fits", reason)


@pytest.mark.parametrize(
    ("hand", "notices"),
    [("7H 8H 9H 10H", ["held_back"]), ("7H 8H 9H 10H QS", ["held_for_queen"]), ("7H 4C", [])],
)
def test_a_card_that_is_held_back_is_explained(hand, notices):
    assert [notice.code for notice in ask("layout", hand, Rules(no_queen_last=True))["notices"]] == notices


@pytest.mark.parametrize(
    ("lookup", "hand", "query", "code"),
    [
        ("value", "", {}, "cards_missing"),
        ("value", "QS QS QS", {}, "third_copy"),
        ("meld", "X X X X X", {}, "too_many_jokers"),
        ("layout", "QS QS", {"top": "QS"}, "third_copy"),
        ("layout", "QS", {"top": "7H 8H"}, "one_top_card"),
        ("layout", "QS", {"opened": "maybe"}, "unknown_value"),
        ("layout", "QS " * 41, {}, "too_many_cards"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(lookup, hand, query, code):
    with refused(code):
        ask(lookup, hand, **query)


def test_the_helper_answers_every_question_at_once():
    view = GAME.helper.view(Rules(opening=40), {"hand": "QS QH QD 4C", "top": "QS"})
    assert (view.on_table, view.in_hand, view.why_no_meld.code) == (125, -125, "meld_mixed")
    assert (view.advice.layout.points, view.advice.opens, view.advice.pile.may_take) == (120, True, True)
    assert [view.remaining[Card("Q", suit)] for suit in "SHC"] == [0, 1, 2]


def test_the_helper_starts_empty():
    view = GAME.helper.view(PLAIN, {})
    assert (view.on_table, view.why_no_meld, view.advice) == (0, None, None)


def test_the_helper_still_counts_more_cards_than_it_lays_out():
    view = GAME.helper.view(PLAIN, {"hand": f"{HEARTS} {HEARTS.replace('H', 'C')} " * 2})
    assert (view.on_table, view.advice, view.why_no_advice.code) == (400, None, "too_many_to_lay_out")


@pytest.mark.parametrize(("hand", "costly"), [(HEARTS, False), (f"{HEARTS} X X", True), ("nonsense", False)])
def test_only_a_large_hand_makes_the_helper_costly(hand, costly):
    assert GAME.helper.costly({"hand": hand}) is costly


def test_the_reference_comes_from_the_scoring_code():
    reference = GAME.reference(WILD_TWOS)
    assert [kind.points for kind in reference.kinds] == [5, 10, 20, 25, 25, 100]
    assert [(len(variant.kinds), variant.chosen) for variant in reference.variants] == [(5, False), (6, True)]
    assert (reference.example.table_points, reference.example.points) == (200, 185)


def test_the_reference_shows_no_joker_at_a_table_without_any():
    reference = GAME.reference(Rules(jokers=0))
    assert "joker" not in [kind.key for kind in reference.kinds]
    assert [bool(example.meld) for example in reference.melds] == [True, True, True, False]
    assert reference.example.points == 120


def test_a_layout_that_was_cut_short_is_marked():
    tangle = (
        "2C 3C 4C 5C 5C 6C 7C AC AC 10D 10D 2D 3D 5D 6D 7D 8D JD 2H 2H 3H 4H 4H 5H 6H 7H 7H 9H "
        "2S 6S 7S 8S 9S JS KS QS QS X X X"
    )
    answer = ask("layout", tangle, Rules(no_queen_last=True))
    assert answer["cut_short"]
    assert answer["notices"][-1].code == "cut_short"
