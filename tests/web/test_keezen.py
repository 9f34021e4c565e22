import json
import re
from html import unescape

import pytest
from click.testing import CliRunner

from scorekeeper.cli.value import value
from tests.web.visitor import text_of

NEXT_DEAL = {"next_deal": True}


@pytest.fixture
def pad(visitor):
    return visitor.start("keezen", ("Ann", "Ben"), games_to_win=2)


def deal_shown(response):
    dealer, leader = re.search(r"(\w+) deals (\w+) plays first", text_of(response)).groups()
    return dealer, leader, int(re.search(r'aria-current="step">(\d)', response.text)[1])


def tapping(visitor, response, *ids):
    """Follows links as a browser without scripts does."""
    for each in ids:
        address = re.search(rf'<a id="{each}"[^>]* href="([^"#]*)', response.text)[1]
        response = visitor.get(unescape(address))
        assert response.status_code == 200
    return response


def test_the_pad_shows_who_deals_how_many_and_who_leads(visitor, pad):
    shown = []
    for _ in range(4):
        shown.append(deal_shown(visitor.get(pad)))
        visitor.enter(pad, NEXT_DEAL)
    assert shown == [("Ben", "Ann", 5), ("Ben", "Ann", 4), ("Ben", "Ann", 4), ("Ann", "Ben", 5)]


def test_every_entry_has_a_line_that_can_be_corrected(visitor, pad):
    visitor.enter(pad, NEXT_DEAL, {"home": [2, 0]}, {"winner": 1})
    lines = re.findall(r"data-correct='([^']+)'", visitor.get(pad).text)
    assert [json.loads(line)["label"] for line in lines] == ["Next deal", "Home: 2–0", "Ben won"]


def test_the_result_gives_the_games_won_and_no_deal(visitor, pad):
    visitor.enter(pad, {"winner": 1}, {"winner": 0}, {"home": [1, 4]})
    text = text_of(visitor.get(pad))
    assert "Ben wins! Games won: 2–1" in text
    assert "plays first" not in text


def test_new_rules_reach_the_crib_and_the_link_to_the_referee(visitor, pad):
    assert "Move 13 forward." not in visitor.get(pad).text
    update = visitor.change(pad, {"type": "rules", "rules": {"king_moves": True}})
    assert "Move 13 forward." in update.text
    assert re.search(r'kz-links.*?href="/keezen/helper\?[^"]*king_moves=true', update.text, re.DOTALL)


def test_a_watcher_sees_the_deal_and_can_correct_nothing(visitor, pad):
    visitor.enter(pad, NEXT_DEAL)
    watching = visitor.get(visitor.state(pad)["watch_url"])
    assert deal_shown(watching) == ("Ben", "Ann", 4)
    assert "data-correct" not in watching.text


@pytest.mark.parametrize("name", ["<i>x</i>", 'O\'Neil & "Co"'])
def test_names_stay_text(visitor, name):
    pad = visitor.start("keezen", (name, "Ben"), games_to_win=2)
    visitor.enter(pad, {"winner": 0})
    page = visitor.get(pad)
    assert name not in page.text
    assert f"{name} plays first" in text_of(page)


def test_a_position_is_set_up_and_played_by_links_alone(visitor):
    empty = visitor.get("/keezen/helper")
    held = tapping(visitor, empty, "next-pawn", "step-forward", "step-forward", "card-4")
    assert "You must play one of these: 4. 4 4 back, from 1 to 29." in text_of(held)
    played = tapping(visitor, held, "show-4-1", "play-4-1")
    assert played.request.args.to_dict() == {"other": "13 W W W", "side": "1"}


def test_a_hand_that_cannot_be_played_gets_each_reason_and_the_verdict(visitor):
    text = text_of(visitor.get("/keezen/helper?own=13&other=16&hand=5 J"))
    assert "Throw in your hand" in text
    assert "The pawn on 13 is stopped by the blockade on 16." in text
    assert "There is nothing to swap with" in text


@pytest.mark.parametrize(("card", "told"), [("5", True), ("7", False)])
def test_a_playable_card_says_why_a_pawn_has_no_part_in_its_moves(visitor, card, told):
    text = text_of(visitor.get(f"/keezen/helper?own=3 13&other=16&hand={card}"))
    assert "You must play" in text
    assert ("The pawn on 13 is stopped by the blockade on 16." in text.split("Check any split")[0]) == told


@pytest.mark.parametrize(("position", "marks"), [("own=3 5", 1), ("own=3&other=5", 1), ("own=3", 0)])
def test_a_shown_move_marks_the_pawn_that_it_hits(visitor, position, marks):
    assert visitor.get(f"/keezen/helper?{position}&hand=2&move=2-1").text.count("kz-hit") == marks


def test_a_move_that_rests_on_our_reading_says_so(visitor):
    assert "As we read the rules" in text_of(visitor.get("/keezen/helper?own=30&other=0&hand=A"))


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ("5 5", "Two pawns stand on 5."),
        ("1 2 3 4 5", "has 4 pawns, not 5."),
        ("40", "There is no square 40."),
    ],
)
def test_an_impossible_position_names_the_cause_and_keeps_what_was_typed(visitor, own, message):
    response = visitor.get(f"/keezen/helper?own={own}")
    assert response.status_code == 422
    assert message in text_of(response)
    assert f'name="own" value="{own}"' in response.text


@pytest.mark.parametrize(
    ("lang", "words"),
    [("nl", "Je moet een van deze spelen: H, V."), ("de", "Du musst eine davon spielen: K, D.")],
)
def test_the_referee_speaks_the_players_language_and_card_letters(visitor, lang, words):
    assert words in text_of(visitor.get(f"/keezen/helper?own=1&hand=K Q B&lang={lang}"))


@pytest.mark.parametrize(("query", "marked"), [("", False), ("king_moves=true", True)])
def test_the_rules_page_shows_each_variant_and_marks_the_chosen_one(visitor, query, marked):
    page = visitor.get(f"/keezen/rules?{query}").text
    attributes = re.search(r"<p([^>]*)>[^<]*<i>Or:</i> Move 13 forward", page)[1]
    assert ("chosen" in attributes) == marked


def test_the_example_on_the_rules_page_opens_in_the_referee(visitor):
    rules = visitor.get("/keezen/rules?squares=64")
    address = re.search(r'href="([^"]+)">Try it on the board', rules.text)[1]
    for page in (rules, visitor.get(unescape(address))):
        assert "The pawn on 29 is stopped by the blockade on 32." in text_of(page)


def test_the_command_line_says_what_each_card_does():
    assert CliRunner().invoke(value, ["keezen", "7", "J"]).output.splitlines() == [
        "7: Move 7 forward. Or: Split 7 forward over two pawns.",
        "J: Swap one of your pawns with an opposing one.",
    ]


def test_the_referee_keeps_the_names_from_the_pad(visitor, pad):
    address = re.search(r'href="(/keezen/helper[^"]*)"', visitor.get(pad).text)[1]
    page = visitor.get(unescape(address))
    assert "Ann to move" in text_of(page)
    assert "This board is for two players." in text_of(page)
    assert "Ben to move" in text_of(tapping(visitor, page, "clear", "card-7", "change-sides"))


def test_any_split_can_be_checked_and_played(visitor):
    page = visitor.get("/keezen/helper?own=5+13&other=16&hand=7")
    assert "1 from 5, 6 from 13: The pawn on 13 is stopped by the blockade on 16." in text_of(page)
    played = tapping(visitor, page, "show-7-split-6", "play-7-split-6")
    assert played.request.args["other"] == "27 30 W W"


def test_the_rules_page_explains_championship_points(visitor):
    text = text_of(visitor.get("/keezen/rules?teams=true&scoring=championship"))
    assert "Each pawn home is worth 2, and a win 26 in all." in text
    assert "Nobody counts points" not in text


def test_a_named_winners_score_comes_first(visitor, pad):
    visitor.enter(pad, {"winner": 0})
    visitor.change(pad, {"type": "end", "winners": [1]})
    assert "Ben wins! Games won: 0–1" in text_of(visitor.get(pad))
