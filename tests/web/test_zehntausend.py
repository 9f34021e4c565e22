"""Published rule sets, each set up through its link, and what the pages say under house rules."""

import re
from urllib.parse import parse_qsl

import pytest

from scorekeeper.games.zehntausend.rules import RULEBOOK
from tests.web.visitor import refusal_of, text_of

ZILCH = "minimum=300&straight=1500&three_pairs=1500&four_and_pair=true&nothing=500&bust_penalty=500"
FIVE_THOUSAND = (
    "dice=5&target=5000&minimum=0&opening=500&low_straight=1500&high_straight=1500"
    "&instant_win=all_ones&ending=at_once"
)


class Played:
    """A game for two, started from the form that a link fills in."""

    def __init__(self, visitor, link):
        form = visitor.get(f"/zehntausend?{link}")
        assert form.status_code == 200
        self.visitor, self.pad = visitor, visitor.start(players=("Ann", "Ben"), **fields_of(form.text))

    def turns(self, *entries):
        self.visitor.enter(self.pad, *({"kept": each} if isinstance(each, str) else each for each in entries))
        return [player["score"] for player in self.state["players"]]

    @property
    def state(self):
        return self.visitor.state(self.pad)


def fields_of(html):
    """The rules that a browser would send. Of several values for a name, the first counts."""
    fields = {}
    for tag in re.findall(r"<input[^>]*>", html):
        named = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        is_sent = named.get("type") not in ("radio", "checkbox") or re.search(r"\schecked", tag)
        if is_sent and named.get("name", "").partition(".")[0] in RULEBOOK.declared:
            fields.setdefault(named["name"], named.get("value", ""))
    for name, options in re.findall(r'<select[^>]*name="(\w+)"(.*?)</select>', html, re.S):
        if name in RULEBOOK.declared:
            fields.setdefault(name, re.search(r'value="([^"]*)"[^>]*selected', options)[1])
    return fields


def test_zilch(visitor):
    game = Played(visitor, ZILCH)
    assert game.turns("223346", "222233", "123456", "333") == [2000, 1800]
    assert game.turns(*[{"points": 0}] * 5) == [1500, 1800]


def test_dix_mille(visitor):
    game = Played(visitor, "exact_target=true&blank_penalty=1000&below_zero=false")
    assert game.turns({"points": 9900}, {"points": 400}) == [9900, 400]
    assert game.turns({"points": 150}, {"points": 0, "blank": True}) == [9900, 0]
    assert game.turns("1", {"points": 0}) == [10_000, 0]
    assert game.state["winners"] == [0]


def test_five_thousand(visitor):
    game = Played(visitor, FIVE_THOUSAND)
    assert game.turns("12345", "23456", "5") == [1550, 1500]
    game.turns("11111")
    assert game.state["winners"] == [1]


def test_farkle_with_multiples_of_the_triple(visitor):
    game = Played(visitor, "four_alike=x2&five_alike=x3&six_alike=10000&target=20000")
    assert game.turns("4444", "44444", "222222") == [10_800, 1200]


def test_short_straights_and_a_penalty_by_adjustment(visitor):
    game = Played(visitor, "low_straight=1500&high_straight=1500")
    assert game.turns("234561", "112345") == [1600, 1600]
    visitor.change(game.pad, {"type": "adjust", "seat": 0, "points": -1000}, seats="0,1")
    assert game.turns() == [600, 1600]


def test_dice_10000(visitor):
    game = Played(visitor, "straight=1500&three_pairs=1000&full_house=1500&take_over=true")
    assert game.turns("123456", "223344", "22333", {"kept": "5", "take_over": 1}) == [3000, 2550]


def test_a_new_game_with_a_bad_value_is_refused(api):
    assert refusal_of(api.create(rules={"four_alike": "lots"})) == (422, "not_a_formula")


@pytest.mark.parametrize(("preset", "link"), [("zilch", ZILCH), ("five_thousand", FIVE_THOUSAND)])
def test_a_preset_is_its_published_rule_set(preset, link):
    assert RULEBOOK.presets[preset].rules == RULEBOOK.parse(dict(parse_qsl(link)))


@pytest.mark.parametrize(
    ("query", "said", "not_said"),
    [
        ("hand=444&odds=true", "A close call", "against 400"),
        ("hand=115244&odds=true", "bust risk of 27.8%. It is better to keep 1.", "7.7%"),
        ("extend=true&prove_triple=true&kept=444&hand=423", "that is a bust", "next throw needs"),
        ("hand=123456", "Go on with all six", "6 dice left"),
        ("start_dice=2&start_points=2000&odds=true", "Throw: that averages", "Bank:"),
    ],
)
def test_the_helper_gives_one_verdict_for_the_dice_shown(visitor, query, said, not_said):
    page = text_of(visitor.get(f"/zehntausend/helper?{query}"))
    assert said in page
    assert not_said not in page


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (ZILCH, "all 6 dice in which nothing else scores is worth 500"),
        (FIVE_THOUSAND, "5 ones in one throw win"),
        ("bust_penalty=500&busts_for_penalty=2", "2 busts in a row cost 500"),
        (FIVE_THOUSAND, "a straight of six and three pairs cannot fall. Some tables count a straight of"),
        ("extend=true", "Does extending save me? No. While a proof is due, a throw with no 1 or 5 is a bust"),
        ("blank_penalty=500", "is a bust. The turn's points are lost, and there may be a penalty."),
        ("exact_target=true", "Can I still lose? Whoever still has a turn can draw level"),
        ("full_house=x2", "2 times its triple"),
        ("values=5:0,1:0,444:0", "one 5 is worth 0"),
        ("values=2:50,3:50,4:50,6:50", "leave no risk"),
    ],
)
def test_the_rules_page_follows_the_rules(visitor, query, said):
    assert said in text_of(visitor.get(f"/zehntausend/rules?{query}"))
