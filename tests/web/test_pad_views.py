"""What the pad shows beside its sheet: the large view's rows, the values and the house rules."""

import re
from html import unescape

import pytest

from scorekeeper.games.registry import GAMES
from tests.web.visitor import text_of


def texts(pattern, response):
    found = re.findall(pattern, response.text, re.DOTALL)
    return [" ".join(unescape(re.sub(r"<[^>]+>", " ", each)).split()) for each in found]


def standings(response):
    return texts(r"(<li data-standing.*?</li>)", response)


@pytest.mark.parametrize(
    ("game", "rules", "entry", "rows"),
    [
        ("zehntausend", {}, {"points": 650}, ["Ann 9,350 to go 650", "Ben 10,000 to go 0"]),
        ("zehntausend", {}, {"points": 10_000}, ["Ann 10,000", "Ben 10,050 to go 0"]),
        (
            "duizenden",
            {},
            {"scores": [{"points": 160}, {"points": -85}]},
            ["Ann 840 to go 160", "Ben 1,085 to go −85"],
        ),
        ("eenendertigen", {"lives": 1}, {"losers": [1]}, ["Ann deals 1", "Ben swims 0"]),
        ("keezen", {"games_to_win": 3}, {"winner": 0}, ["Ann 2 to go 1", "Ben 3 to go 0"]),
        ("keezen", {}, {"home": [2, 0]}, ["Ann Home: 2 0", "Ben 0"]),
        ("points", {"target": 100}, {"scores": ["2.5", 0]}, ["Ann 97.5 to go 2.5", "Ben 100 to go 0"]),
        ("points", {}, {"scores": [3, 4]}, ["Ann 3", "Ben 4"]),
        ("counter", {"target": 10}, {"seat": 1, "points": 4}, ["Ann 10 to go 0", "Ben 6 to go 4"]),
    ],
)
def test_the_large_view_says_what_is_still_needed(api, game, rules, entry, rows):
    api.create(game, ["Ann", "Ben"], rules=rules)
    api.send("entries", **entry)
    for url in (api.state["url"], api.state["watch_url"]):
        assert standings(api.client.get(url)) == rows


@pytest.mark.parametrize(
    ("game", "rules", "entry", "cells"),
    [
        ("zehntausend", {}, {"points": 650}, ["650 Round 1", "650 Round 1", "650 1,300"]),
        ("duizenden", {}, {"scores": [{"points": 5}, {"points": -5}]}, ["5 Round 1", "−5 Round 1", "5 10"]),
        ("points", {}, {"scores": [3, 4]}, ["3 Round 1", "4 Round 1", "3 6"]),
        ("points", {"start": 100}, {"scores": [3, 4]}, ["3 103", "4 104", "3 106"]),
    ],
)
def test_round_1_does_not_repeat_a_number_as_its_total(api, game, rules, entry, cells):
    api.create(game, ["Ann", "Ben"], rules=rules)
    for _ in range(3):
        api.send("entries", **entry)
    assert (
        texts(r'(<button type="button" class="cell".*?</button>)', api.client.get(api.state["url"]))[:3]
        == cells
    )


@pytest.mark.parametrize(
    ("game", "rules", "shown"),
    [
        ("zehntausend", {"four_alike": "2000", "three_pairs": 750}, "1,000 2,000 4,000 8,000 200 2,000"),
        ("zehntausend", {"three_pairs": 750}, "Three pairs 750"),
        ("duizenden", {"values": "QS:10"}, "ueen of spades 10"),
        ("eenendertigen", {"aces_are_31": True}, "Three aces count as 31."),
        ("keezen", {}, "What the cards do"),
    ],
)
def test_the_values_follow_the_rules_in_play(api, game, rules, shown):
    api.create(game, rules=rules)
    assert shown in text_of(api.client.get(f"{api.state['url']}/values"))


def test_the_house_rules_follow_a_change_and_stay_text(visitor):
    pad = visitor.start()
    answer = visitor.change(pad, {"type": "notes", "house_rules": "<b>No</b> blowing"})
    assert "&lt;b&gt;No&lt;/b&gt; blowing" in answer.text
    assert "&lt;b&gt;No&lt;/b&gt; blowing" in visitor.get(pad).text
    assert "Target: 5,000" in text_of(visitor.change(pad, {"type": "rules", "rules": {"target": 5000}}))


@pytest.mark.parametrize("game", GAMES)
def test_the_menu_has_one_entry_for_printing(visitor, game):
    pad = visitor.start(game, ["Ann", "Ben"])
    assert re.findall(r'href="([^"]*/block[^"]*)"', visitor.get(pad).text) == [f"{pad}/block"]
    assert f'href="/{game}/block?player=Ann&amp;player=Ben"' in visitor.get(f"{pad}/block").text


@pytest.mark.parametrize("game", ["points", "counter"])
@pytest.mark.parametrize(("target", "label"), [(0, "Finished"), (50, "Ended early")])
def test_undo_calls_an_end_early_only_if_the_rules_set_another(visitor, game, target, label):
    pad = visitor.start(game, target=target)
    visitor.change(pad, {"type": "end"})
    assert texts(r'<small id="undo-what">(.*?)</small>', visitor.get(pad)) == [label]


@pytest.mark.parametrize(
    ("game", "scores"), [("points", [5, 7]), ("duizenden", [{"points": 5}, {"points": 10}])]
)
def test_an_adjustment_after_the_end_begins_no_round(visitor, game, scores):
    pad = visitor.start(game, ["Ann", "Ben"])
    visitor.enter(pad, {"scores": scores})
    visitor.change(pad, {"type": "end"})
    visitor.change(pad, {"type": "adjust", "seat": 0, "points": 20})
    assert texts(r'(<tr data-round="2".*?</tr>)', visitor.get(pad)) == ["± Adjustment +20 25"]


def test_undo_calls_a_round_by_its_name(visitor):
    pad = visitor.start("points", round_names="Hearts,Spades")
    visitor.enter(pad, {"scores": [1, 2, 3]})
    assert texts(r'<small id="undo-what">(.*?)</small>', visitor.get(pad)) == ["Hearts"]
