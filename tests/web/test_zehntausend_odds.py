"""The chance of winning in words, and the end of a game played alone."""

import re

import pytest

from tests.web.visitor import Visitor, text_of

TAKE_OVER = "take_over=true&hand=555&need=450"


def panel(visitor, query):
    return text_of(visitor.get(f"/zehntausend/helper?{query}", headers={"HX-Request": "true"}))


@pytest.mark.parametrize(
    "query, said",
    [
        ("totals=9000 9800&hand=666", r"Throw: \d+% to win, against \d+% if you bank\. .* an estimate\.$"),
        ("totals=5000 5000&kept=111/5", r"Bank: \d+% to win, against \d+% if you throw\."),
        ("totals=0 0&hand=444", r"(Bank|Throw), but it is a close call: \d+% to win either way\."),
        ("totals=0 9950", r"Throw: < 1% to win\."),
        ("totals=9950 0", r"Throw: > 99% to win\."),
        (
            "totals=10000 9000&turn=1&hand=666",
            r"Throw: \d+% to win, against 0% if you bank\. .* exact here\.$",
        ),
        ("totals=10000 9000&turn=1&hand=1115", r"Bank: 1,050 is all that you need\."),
        (f"{TAKE_OVER}&totals=9600 9900 10000&to_throw=2", r"Bank: 500 takes the lead, but you are not"),
        (f"{TAKE_OVER}&totals=9600 9900 10000&to_throw=1", r"Bank: 500 is all that you need\."),
        (TAKE_OVER, r"Bank: 500 reaches your goal of 450\."),
        ("totals=0 0&roll=152366", r"Keep 1 Best with 1\. Throw: \d+% to win\."),
        ("totals=0 0&bust_penalty=500", r"Throw: \d+% to win\. .* The bust penalty is left out\."),
        ("totals=0 8000&exact_target=true", r"Throw: that averages .* the exact target decides from here\."),
        ("totals=0 0&target=1000000", r"Throw: that averages .* the game is too long to work out\."),
        ("totals=0", r"Throw: that averages .* not at winning\.$"),
    ],
)
def test_advice_is_one_sentence_with_its_reservations(visitor, query, said):
    assert re.match(said, panel(visitor, f"odds=true&{query}"))


@pytest.mark.parametrize(
    "query, said",
    [
        ("totals=10000 9000 0&turn=1&to_throw=1", r"71% 29% 0% Chances of winning are exact here\."),
        ("totals=9950 0", r"> 99% < 1% Chances of winning are an estimate\."),
        ("totals=9950 0&exact_target=true", r"No forecast: the exact target decides from here\."),
    ],
)
def test_chances_are_whole_percent_and_0_only_when_certain(visitor, query, said):
    assert re.fullmatch(said, panel(visitor, f"chances=true&{query}"))


def test_the_bounds_follow_the_language(visitor):
    assert panel(visitor, "chances=true&totals=9950 0").startswith("> 99% < 1%")
    assert panel(visitor, "chances=true&totals=9950 0&lang=de").startswith("> 99 % < 1 %")


def test_the_api_has_the_chances_by_seat(visitor):
    answer = visitor.get("/api/v1/zehntausend/chances?totals=2000 0&turn=0").json
    assert answer == {"chances": pytest.approx([0.736, 0.264], abs=0.01), "exact": False}


def alone(visitor, *turns, name="Ann", target="1000"):
    pad = visitor.start(players=[name], target=target)
    visitor.enter(pad, *({"points": points} for points in turns))
    return pad


def test_playing_alone_ends_with_the_turns_and_the_personal_best(app, visitor):
    def result(pad):
        return text_of(visitor.get(pad))

    first = result(alone(visitor, 500, 0, 500))
    assert "Done in 3 turns! With 1,000 points · A new personal best!" in first
    assert "wins" not in first
    alone(visitor, 1000, name="Ben")
    alone(visitor, 500, target="500")
    alone(Visitor(app), 1000)
    helped = alone(visitor, 500)
    visitor.change(helped, {"type": "adjust", "seat": 0, "points": 500})
    visitor.enter(helped, {"points": 0})
    assert "Done in 2 turns! With 1,000 points · Personal best: 3 turns" in result(helped)
    stopped = alone(visitor, 500)
    visitor.change(stopped, {"type": "end"})
    assert "Stopped after 1 turn With 500 points · Personal best: 3 turns" in result(stopped)
    assert "Done in 4 turns! With 1,000 points · Personal best: 3 turns" in result(
        alone(visitor, 0, 0, 0, 1000)
    )
    assert "Done in 2 turns! With 1,000 points · A new personal best!" in result(
        alone(visitor, 0, 1000, name="ANN")
    )
