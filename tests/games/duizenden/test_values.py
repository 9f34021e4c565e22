import pytest

from scorekeeper.games.cards import JOKER, Card, parse_cards
from scorekeeper.games.duizenden.notation import parse_values, values_text
from scorekeeper.games.duizenden.rules import RULEBOOK
from scorekeeper.games.duizenden.scoring import kind_of, piles_in_play, points_in_play, points_of
from tests.playing import Pad, refused


def test_values_are_read_in_any_language_and_written_in_one_form():
    values = parse_values("pik dame: 10; 9:10, joker:50,10 H:15,")
    assert values == {Card("Q", "S"): 10, Card("9"): 10, JOKER: 50, Card("10", "H"): 15}
    assert values_text(values) == "X:50,9:10,10H:15,QS:10"
    assert values_text(parse_values(None)) is None


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("QS", "card_and_value"),
        (":5", "card_and_value"),
        ("Z:5", "unknown_card"),
        ("2 3:5", "unknown_card"),
        ("A:7", "not_a_multiple"),
        ("A:-5", "out_of_range"),
        ("A:5,ace:10", "card_valued_twice"),
    ],
)
def test_bad_values_are_refused(typed, code):
    with refused(code):
        RULEBOOK.parse({"values": typed})


@pytest.mark.parametrize(
    ("values", "hand", "points"),
    [
        ("A:100,X:100,QS:10", "AH X QS 5C", 215),
        ("2:20,2H:50", "2C 2H", 70),
        ("9:10", "2C 9C 8C", 40),
        ("Q:15", "QH QS", 115),
    ],
)
def test_a_card_wins_over_its_rank_and_a_rank_over_the_wild_two(values, hand, points):
    assert points_of(RULEBOOK.parse({"values": values, "twos_wild": True}), parse_cards(hand)) == points


def test_the_kinds_and_the_packs_follow():
    rules = RULEBOOK.parse({"values": "X:50,9:15,KH:15"})
    kinds = {pile.kind.key: pile.kind for pile in piles_in_play(rules)}
    assert list(kinds) == ["low", "high", "worth_15", "ace", "joker", "queen_of_spades"]
    assert kinds["worth_15"].cards == (Card("9"), Card("K", "H"))
    assert kind_of(rules, Card("9")).points == 15
    assert points_in_play(rules) == 1080 + 4 * 25 + 8 * 10 + 2 * 5


def test_the_standard_count_keys_work_under_any_values():
    pad = Pad("duizenden", ("Ann", "Ben"), values="A:100,10:15,J:20,Q:25,K:30")
    pad.enter(scores=[{"table": {"ace": 1, "high": 1, "worth_15": 2}, "hand": {"low": 1}}, {"points": 0}])
    assert pad.scores == [155, 0]


def test_an_adjustment_is_a_multiple_of_five_and_can_end_the_game():
    pad = Pad("duizenden")
    with refused("not_a_multiple"):
        pad.change("adjust", seat=0, points=12)
    assert pad.change("adjust", seat=1, points="1005-5").winners == ["Ben"]
    assert pad.change("adjust", seat=1, points=-5).winners == []
    assert (pad.table.round, pad.dealer) == (1, "Cas")


def test_a_reopened_game_passes_the_deal_to_the_next_member():
    pad = Pad("duizenden", [{"name": name, "members": [name + "1", name + "2"]} for name in "AB"], teams=True)
    pad.enter(scores=[{"points": 1000}, {"points": 0}]).change("adjust", seat=0, points=-500)
    pad.enter(scores=[{"points": 5}, {"points": 0}])
    assert (pad.table.round, pad.record.game.dealing_member(pad.table)) == (3, "B2")


def test_a_rank_is_not_listed_at_a_value_that_none_of_its_cards_has():
    kind = kind_of(RULEBOOK.parse({"values": "QH:20,QD:20,QC:20"}), Card("K", "D"))
    assert (kind.points, [card.code for card in kind.cards]) == (10, ["10", "J", "K"])
