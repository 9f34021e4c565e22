from collections import Counter
from itertools import combinations

import pytest

from scorekeeper.games.cards import codes
from scorekeeper.games.eenendertigen.game import Eenendertigen
from scorekeeper.games.eenendertigen.rules import Rules
from scorekeeper.games.eenendertigen.scoring import deck_of, hand_counts, odds_of, value_of
from tests.playing import refused

GAME = Eenendertigen()
PLAIN = Rules()
WORTH = {"7": 7, "8": 8, "9": 9, "10": 10, "J": 10, "Q": 10, "K": 10, "A": 11}


def ask(lookup, rules=PLAIN, **query):
    return GAME.lookups[lookup].answer(rules, query)


@pytest.mark.parametrize(
    ("hand", "rules", "points"),
    [
        ("hartenaas, hartenheer, harten 10", PLAIN, 31),
        ("schoppenaas, schoppen 9, ruitenheer", PLAIN, 20),
        ("klaveren 8, harten 7, ruiten 9", PLAIN, 9),
        ("QC QS QH", PLAIN, 30.5),
        ("8C 8S 8H", PLAIN, 30.5),
        ("AC AS AH", PLAIN, 30.5),
        ("AC AS AH", Rules(three_aces=True), 32),
        ("KC KS KH", Rules(three_aces=True), 30.5),
        ("KC QS JH", PLAIN, 10),
        ("2C 6C 5H", Rules(deck=52), 8),
        ("2C 3C AH", Rules(deck=52), 11),
    ],
)
def test_a_hand_is_worth_its_best_suit_or_three_of_a_rank(hand, rules, points):
    assert ask("value", rules, hand=hand)["points"] == points


def test_all_4960_hands_have_the_right_value_and_odds():
    counts = Counter()
    for hand in combinations(deck_of(PLAIN), 3):
        by_suit = max(sum(WORTH[card.rank] for card in hand if card.suit == suit) for suit in "CSHD")
        points = 30.5 if len({card.rank for card in hand}) == 1 else by_suit
        assert value_of(PLAIN, hand).points == points
        counts[points] += 1
    assert (counts.total(), counts[31], counts[30.5], counts[22]) == (4960, 24, 32, 0)
    for points in hand_counts(PLAIN):
        odds = odds_of(PLAIN, points)
        lower = sum(count for other, count in counts.items() if other < float(points))
        assert (odds.hands, odds.beats, odds.ties) == (4960, lower, counts[float(points)])


def test_the_odds_follow_the_deck_and_three_aces():
    answer = ask("value", Rules(deck=52, three_aces=True), hand="AH KH QH")
    assert answer["dealt_hands"] == {"all": 22_100, "beats": 22_100 - 24 - 4, "ties": 24}


@pytest.mark.parametrize(
    ("hand", "table", "points", "give", "take"),
    [
        ("AS KS KD", "10S 7H 8C", 31, "KD", "10S"),
        ("7S 8D 9C", "AH KH 7H", 28, "7S 8D 9C", "AH KH 7H"),
        ("7S 7D AC", "7H KC 8D", 30.5, "AC", "7H"),
        ("AS KS 7D", "AH KH 8C", 21, "", ""),
        ("AS KS 7D", "QS AH 7C", 31, "7D", "QS"),
        ("AS 7D 8C", "KS QS 7H", 21, "7D", "KS"),
    ],
)
def test_the_best_swap_is_one_card_or_all_three_and_must_gain(hand, table, points, give, take):
    assert ask("swap", hand=hand, table=table) == {
        "points": points,
        "give": give.split(),
        "take": take.split(),
    }


@pytest.mark.parametrize(
    ("hand", "table", "code"),
    [
        ("AS KS", "7H 8H 9H", "three_in_hand"),
        ("AS KS QS JS", "7H 8H 9H", "three_in_hand"),
        ("AS KS QS", "", "three_on_table"),
        ("AS KS 6S", "7H 8H 9H", "not_in_deck"),
        ("AS KS X", "7H 8H 9H", "not_in_deck"),
        ("AS KS AS", "7H 8H 9H", "card_twice"),
        ("AS KS 7H", "7H 8H 9H", "card_twice"),
    ],
)
def test_cards_that_cannot_be_are_refused(hand, table, code):
    with refused(code) as refusal:
        ask("swap", hand=hand, table=table)
    assert GAME.sentences[code] % refusal.value.values


def test_the_helper_waits_for_the_third_card():
    view = GAME.helper.view(PLAIN, {"hand": "AS 9S"})
    assert (len(view.deck), view.filling, view.value, view.odds) == (32, "hand", None, None)


def test_the_helper_shows_how_the_value_adds_up():
    view = GAME.helper.view(PLAIN, {"hand": "AS KD 9S", "table": "7H"})
    assert (codes(view.value.counted), view.value.terms, view.value.points) == (["AS", "9S"], (11, 9), 20)
    assert (view.filling, view.swap) == ("table", None)


def test_the_helper_gives_the_swap_and_the_shares():
    view = GAME.helper.view(PLAIN, {"hand": "7S 7D 7C", "table": "AH KH QH"})
    assert (view.filling, view.swap.value.points) == (None, 31)
    assert (view.odds.beats_share, view.odds.ties_share) == (4904 / 4960, 32 / 4960)


def test_the_reference_follows_the_rules():
    usual, house = (
        GAME.reference(PLAIN),
        GAME.reference(Rules(deck=52, three_aces=True, thirty_one_beats_all=True)),
    )
    assert [row.points for row in usual.ranks] == [11, 10, 9, 8, 7]
    assert [row.value.points for row in house.hands] == [32, 31, 30.5, 26, 20, 9]
    assert usual.hands[0].by_three_aces == {False: 30.5, True: 32}
    assert [shown.loses for shown in usual.example] == [False, False, True]
    assert [shown.loses for shown in house.example] == [False, True, True]
