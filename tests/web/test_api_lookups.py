"""The lookups, as docs/api.md promises them."""

import pytest

from scorekeeper.games.registry import GAMES
from tests.web.visitor import refusal_of

LOOKUPS = [(game, name) for game in GAMES.values() for name in game.lookups]
each_lookup = pytest.mark.parametrize(("game", "name"), LOOKUPS, ids=[f"{g.key}/{n}" for g, n in LOOKUPS])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("zehntausend/value?hand=1 3 3 3 5 6", {"points": 450, "unused": [6]}),
        ("zehntausend/value?hand=⚀⚂⚂⚂⚄⚅", {"points": 450}),
        (
            "zehntausend/advice?kept=111/5",
            {
                "turn_points": 1050,
                "left": 2,
                "may_bank": True,
                "bust_chance": 0.4444,
                "expected": 678.45,
                "action": "bank",
            },
        ),
        ("zehntausend/advice?kept=", {"turn_points": 0, "left": 6, "action": "roll"}),
        ("zehntausend/advice?kept=111/5&roll=4 1", {"keep": [1], "turn_points": 1150, "left": 1}),
        ("zehntausend/advice?kept=111/5&roll=4 2", {"action": "bust"}),
        ("zehntausend/advice?kept=111/5&need=1000", {"chance": 1, "action": "bank"}),
        ("zehntausend/advice?kept=111/5&need=1500", {"action": "roll"}),
        ("duizenden/value?hand=AH X 5C 5D 5S QS", {"points": 160}),
        ("duizenden/meld?hand=7H 8H X", {"valid": True, "kind": "run", "points": 35}),
        ("duizenden/meld?hand=7H 8S 9H", {"valid": False}),
        ("duizenden/layout?hand=KC KD KS 4C 9H&opening=40", {"points": 30, "opens": False}),
        ("duizenden/layout?hand=7H 8H 4C KD&top=9H", {"melds": [], "may_take_pile": True}),
        ("duizenden/layout?hand=7H 8H 4C KD&top=9H&opened=false&opening=40", {"may_take_pile": False}),
        ("eenendertigen/value?hand=AS 9S KD", {"points": 20}),
        ("eenendertigen/value?hand=harten 9, Pik 9; 9D", {"points": 30.5}),
        ("eenendertigen/swap?hand=AS KS KD&table=10S 7H 8C", {"points": 31, "give": ["KD"], "take": ["10S"]}),
        ("eenendertigen/swap?hand=AS KS QS&table=10D 7H 8C", {"give": [], "take": []}),
    ],
)
def test_a_lookup_gives_this_answer(api, question, expected):
    answer = api.client.get(f"/api/v1/{question}").json
    assert {name: answer.get(name) for name in expected} == expected


def test_keezen_lists_each_outcome_once(api):
    moves = api.client.get("/api/v1/keezen/moves?hand=7 J&own=0 5 W H4&other=16 20 W W").json["moves"]
    assert {"card": "J", "own": ["0", "20", "W", "H4"], "other": ["5", "16", "W", "W"]} in moves
    assert len(set(map(repr, moves))) == len(moves)


def test_a_rule_in_the_query_changes_the_answer(api):
    assert api.client.get("/api/v1/zehntausend/advice?dice=5").json["left"] == 5


@each_lookup
def test_every_lookup_answers_its_own_example(api, game, name):
    response = api.client.get(f"/api/v1/{game.key}/{name}", query_string=game.lookups[name].examples)
    assert (response.status_code, bool(response.json)) == (200, True)


@each_lookup
@pytest.mark.parametrize("odd", ["?", "\0", "9" * 50_000, "7 " * 25_000], ids=["mark", "nul", "long", "many"])
def test_every_parameter_refuses_nonsense_in_a_short_message(api, game, name, odd):
    examples = game.lookups[name].examples
    for parameter in examples:
        response = api.client.get(f"/api/v1/{game.key}/{name}", query_string={**examples, parameter: odd})
        assert response.status_code == 422, parameter
        assert len(response.json["error"]["message"]) < 200


@pytest.mark.parametrize(
    ("question", "refusal", "valid"),
    [
        ("chess/value", (404, "unknown_game"), "keezen"),
        ("zehntausend/worth", (404, "unknown_lookup"), "value, advice"),
        ("zehntausend/value?hand=1&dize=5", (422, "unknown_rule"), "dice"),
        ("zehntausend/value?hand=1&dice=9", (422, "unknown_value"), "5"),
        ("zehntausend/value?hand=1&lang=fr", (422, "unknown_value"), "de, nl, en"),
    ],
)
def test_an_unknown_name_is_refused_with_the_valid_ones(api, question, refusal, valid):
    response = api.client.get(f"/api/v1/{question}")
    assert refusal_of(response) == refusal
    assert valid in response.json["error"]["message"]
