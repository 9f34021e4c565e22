import json
import re
from html import unescape

import pytest
from click.testing import CliRunner

from scorekeeper.cli.value import value
from tests.web.visitor import text_of

HELPER = "/eenendertigen/helper"


def corrections(response):
    return [json.loads(found) for found in re.findall(r"data-correct='([^']+)'", response.text)]


def tapping(visitor, *cards, start=HELPER):
    """Follows the grid's links, as a browser without scripts does."""
    response = visitor.get(start)
    for card in cards:
        response = visitor.get(unescape(re.search(rf'id="card-{card}" href="([^"]+)"', response.text)[1]))
    return response


def test_the_board_tells_lives_swimming_out_and_the_dealer(visitor):
    pad = visitor.start("eenendertigen", ("Ann", "Ben", "Cas", "Dirk"), lives="2")
    visitor.enter(pad, {"losers": [1, 2]}, {"losers": [1, 2]}, {"losers": [2, 3]})
    assert "Ann 2 lives left Ben swims Cas is out Dirk 1 life left deals" in text_of(visitor.get(pad))


def test_a_named_winner_who_was_out_keeps_a_tile(visitor):
    pad = visitor.start("eenendertigen", ("Ann", "Ben", "Cas", "Dirk"), lives="1")
    visitor.enter(pad, {"losers": [0, 1]}, {"losers": [0, 1]})
    visitor.change(pad, {"type": "end", "winners": [0]})
    assert re.findall(r'class="ee-seat out"[^>]* data-player="(\d)"', visitor.get(pad).text) == ["1"]


def test_a_round_lists_its_losers_and_the_values_that_were_entered(visitor):
    pad = visitor.start("eenendertigen")
    visitor.enter(pad, {"values": [31, 20, "30,5"]})
    assert "1 Ben 2 lives left Ann 31 · Ben 20 · Cas 30.5" in text_of(visitor.get(pad))


def test_a_void_round_and_its_repeat_are_both_listed_and_correctable(visitor):
    pad = visitor.start("eenendertigen", ("Ann", "Ben"), lives="1")
    visitor.enter(pad, {"losers": [0, 1]}, {"losers": [0, 1]}, {"losers": [1]})
    page = visitor.get(pad)
    assert "2 Does not count: deal again 2 Ben is out" in text_of(page)
    assert [each["editing"]["written"]["losers"] for each in corrections(page)] == [[0, 1], [0, 1], [1]]


def test_a_void_round_comes_back_with_its_warning(visitor):
    pad = visitor.start("eenendertigen", ("Ann", "Ben"), lives="1")
    visitor.enter(pad, {"losers": [0, 1]})
    assert 'data-warning="That would put' in visitor.change(pad, {"type": "entry", "losers": [0, 1]}).text


def test_undo_names_no_lost_life_for_a_void_round(visitor):
    pad = visitor.start("eenendertigen", ("Ann", "Ben"), lives="1")
    visitor.enter(pad, {"losers": [0, 1]})
    assert "Ann, Ben −1" in text_of(visitor.get(pad)).replace(" ,", ",")
    visitor.enter(pad, {"losers": [0, 1]})
    assert "−1" not in text_of(visitor.get(pad))


def test_a_player_who_sits_out_or_has_left_is_shown_so(visitor):
    pad = visitor.start("eenendertigen", ("Ann", "Ben", "Cas", "Dirk"))
    visitor.enter(pad, {"losers": [3]})
    visitor.change(pad, {"type": "skip", "seat": 0})
    visitor.change(pad, {"type": "leave", "seat": 1})
    assert "Ann 3 lives left sits out Ben has left" in text_of(visitor.get(pad))


def test_a_watcher_sees_the_board_and_has_nothing_to_tap(visitor):
    pad = visitor.start("eenendertigen")
    visitor.enter(pad, {"losers": [1]})
    page = visitor.get("/watch/" + visitor.state(pad)["watch_url"].rpartition("/")[2])
    assert "Ben 2 lives left" in text_of(page)
    assert "data-player" not in page.text
    assert corrections(page) == []


def test_names_stay_text(visitor):
    pad = visitor.start("eenendertigen", ("<u>Ann'", "Ben"))
    visitor.enter(pad, {"values": [20, 31]})
    page = visitor.get(pad)
    assert "<u>" not in page.text
    assert corrections(page)[0]["editing"]["players"][0]["name"] == "<u>Ann'"


def test_three_taps_give_the_value_its_sum_and_the_share_of_dealt_hands(visitor):
    text = text_of(tapping(visitor, "AH", "KH", "10H"))
    assert "31 A K 10 11 + 10 + 10" in text
    assert "Better than 99.5% of hands as dealt." in text


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        (("10S", "7H", "8C"), "Swap K for 10 to reach 30."),
        (("7C", "7H", "7D"), "Swap all three to reach 30.5."),
        (("7C", "8H", "7D"), "No swap makes this hand better."),
    ],
)
def test_three_more_taps_give_the_best_swap(visitor, table, advice):
    assert advice in text_of(tapping(visitor, "AS", "9S", "KD", *table))


@pytest.mark.parametrize(
    ("taps", "query"),
    [
        (["9S"], {"hand": "AS KD", "table": "7C 8C 9C"}),
        (["9S", "AH"], {"hand": "AS KD AH", "table": "7C 8C 9C"}),
        (["8C"], {"hand": "AS 9S KD", "table": "7C 9C"}),
        (["AH"], {"hand": "AH"}),
    ],
)
def test_a_tap_takes_a_card_back_fills_a_gap_or_starts_anew_and_keeps_the_rules(visitor, taps, query):
    page = tapping(visitor, *taps, start=f"{HELPER}?deck=52&hand=AS 9S KD&table=7C 8C 9C")
    assert page.request.args.to_dict() == {"deck": "52", **query}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("hand=AS 9S prince", "prince"),
        ("hand=AS 9S 2H", "♥2 is not in a deck of 32 cards."),
        ("hand=AS 9S KD&table=AS", "The deck has ♠A only once."),
        ("hand=AS 9S KD 7H", "A hand has three cards, not 4."),
    ],
)
def test_a_typed_card_that_cannot_be_is_named_and_the_text_is_kept(visitor, query, message):
    page = visitor.get(f"{HELPER}?{query}")
    assert page.status_code == 422
    assert message in re.search(r'role="alert">([^<]+)', page.text)[1]
    assert 'value="AS 9S ' in page.text


def test_typed_dutch_cards_are_drawn_with_dutch_letters(visitor):
    page = visitor.get(f"{HELPER}?hand=hartenaas, hartenheer, harten 10&lang=nl")
    assert "31 A H 10 11 + 10 + 10" in text_of(page)


def test_the_command_line_gives_the_value_and_the_share():
    lines = CliRunner().invoke(value, ["eenendertigen", "AH", "KH", "10H"]).output.splitlines()
    assert lines[0] == "31 points (AH + KH + 10H)"
    assert lines[1].startswith("Beats 99.5% and ties 0.5% of the 4,960 hands")


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("", "you swim: you play on", "You play this"),
        ("swimming=false", "You play without swimming", "you swim: you play on"),
        ("deck=52", "2 to 16 players", "7 to ace in each suit"),
        ("shove=true", "Shoving You play this", "Three aces You play this"),
        ("thirty_one_beats_all=true", "swaps again. When someone shows 31", "loses a life as usual"),
        ("three_aces=true&aces_are_31=true", "At your table they are 32", "would be 30.5"),
    ],
)
def test_the_rules_page_follows_the_chosen_rules(visitor, query, said, unsaid):
    text = text_of(visitor.get(f"/eenendertigen/rules?{query}"))
    assert said in text
    assert unsaid not in text


def test_the_rules_page_sets_three_aces_side_by_side_and_marks_the_chosen_value(visitor):
    page = visitor.get("/eenendertigen/rules?three_aces=true")
    assert '<td>30.5</td><td class="chosen">32</td>' in page.text


@pytest.mark.parametrize(
    ("language", "words"), [("de", ["Klopfen", "Schieben"]), ("nl", ["Passen", "Doorschuiven"])]
)
def test_the_rules_use_the_words_of_the_players(visitor, language, words):
    text = text_of(visitor.get(f"/eenendertigen/rules?lang={language}"))
    assert [word for word in words if word not in text] == []


def test_german_suits_are_drawn_and_named(visitor):
    page = visitor.get("/eenendertigen/helper?german_suits=true&hand=JC+QS+10D&lang=de")
    for name in ("Eichel Unter", "Grün Ober", "Schellen 10", "Herz König"):
        assert f'aria-label="{name}"' in page.text
    assert "Eichel 6" in text_of(visitor.get("/eenendertigen/helper?german_suits=true&hand=6C"))


def test_the_helper_advises_no_swap_after_31(visitor):
    text = text_of(visitor.get("/eenendertigen/helper?three_aces=true&hand=AH+KH+QH&table=AC+AS+AD"))
    assert "the round is over" in text
    assert "Swap all" not in text


def test_a_named_winner_who_was_out_is_not_said_to_be_afloat(visitor):
    pad = visitor.start("eenendertigen", lives="1")
    visitor.enter(pad, {"losers": [0]}, {"losers": [0]})
    visitor.change(pad, {"type": "end", "winners": [0]})
    assert "Ann wins! With no lives left" in text_of(visitor.get(pad))
