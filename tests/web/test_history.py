"""History, statistics, how a game went, and tonight's wins."""

import re
from html import unescape

import pytest

from tests.web.visitor import Visitor, text_of


def play(visitor, **scores):
    pad = visitor.start("points", scores, rounds=1)
    visitor.enter(pad, {"scores": list(scores.values())})
    return pad


def pads_on(response):
    return re.findall(r'href="(/pad/\w+)"', response.text)


def rematch(visitor, pad):
    return visitor.post(f"{pad}/rematch").location


def watching(visitor, pad):
    return visitor.state(pad)["watch_url"].removeprefix(visitor.root)


def test_history_is_paged_with_the_newest_first(visitor):
    pads = [visitor.start("points") for _ in range(21)]
    first, second = visitor.get("/history?game=points"), visitor.get("/history?page=2")
    assert pads_on(first) + pads_on(second) == pads[::-1]
    assert 'href="/history?game=points&amp;page=2"' in first.text
    assert "Older" not in text_of(second)


def test_history_filters_by_game_and_by_player_in_any_case(visitor):
    dice, cards = visitor.start("zehntausend", ("Ann", "Ben")), visitor.start("duizenden", ("Ann", "Cas"))
    assert pads_on(visitor.get("/history?game=zehntausend&player=")) == [dice]
    assert pads_on(visitor.get("/history?game=&player=cAS")) == [cards]
    assert "No games match" in text_of(visitor.get("/history?game=zehntausend&player=Cas"))


def test_history_holds_only_this_browsers_games(app, visitor):
    visitor.start()
    assert pads_on(Visitor(app).get("/history")) == []


@pytest.mark.parametrize("query", ["page=-1", "page=x", f"page={10**30}", "player=%00", "unlisted=../x"])
def test_an_odd_query_still_gives_the_page(visitor, query):
    assert visitor.get(f"/history?{query}").status_code == 200


def test_an_unknown_game_in_the_filter_lists_the_games(visitor):
    assert "Choose from: zehntausend" in text_of(visitor.get("/history/players?game=skat"))


def test_the_statistics_count_a_name_in_any_case_and_a_shared_win_for_each(visitor):
    play(visitor, ann=30, Ben=10)
    play(visitor, Ann=5, Ben=5)
    page = text_of(visitor.get("/history/players"))
    assert "Ann 2 2 17.5 30 Ben 2 1 7.5 10" in page
    assert "Ann 1 : 0 1 level Ben" in page


def test_the_statistics_follow_a_correction(visitor):
    pad = play(visitor, Ann=30, Ben=10)
    visitor.change(pad, {"type": "correct", "of": 1, "scores": [30, 40]})
    assert "Ben 1 1 40 40 Ann 1 0 30 30" in text_of(visitor.get("/history/players"))


def test_a_game_ended_early_has_a_winner_but_no_mean(visitor):
    pad = visitor.start("points", ("Ann", "Ben"), target=100)
    visitor.enter(pad, {"scores": [3, 1]})
    visitor.change(pad, {"type": "end"})
    assert "Ann 1 1 – – Ben 1 0 – –" in text_of(visitor.get("/history/players"))


def test_a_chosen_player_is_shown_against_every_opponent(visitor):
    play(visitor, **{name: score for score, name in enumerate("ABCDEFGH")})
    page = text_of(visitor.get("/history/players?player=g"))
    assert re.findall(r"G (\d : \d) (\w)", page) == [("0 : 1", "H"), *(("1 : 0", name) for name in "ABCDEF")]


def test_the_result_as_text_has_places_and_facts_and_no_link(visitor):
    pad = play(visitor, **{"<b>&": 7.5, "Ben": 1200})
    text = unescape(re.search(r"<textarea[^>]*>([^<]*)</textarea>", visitor.get(f"{pad}/recap").text)[1])
    assert text.splitlines()[1:] == ["1. Ben: 1,200 🏆", "2. <b>&: 7.5", "Best round: 1,200, by Ben."]


def test_a_watcher_sees_the_chart_but_gets_no_way_to_score_or_erase(app, visitor):
    pad = play(visitor, Ann=3, Ben=1)
    watcher, watch = Visitor(app), watching(visitor, pad)
    page = watcher.get(f"{watch}/recap").text
    assert 'class="chart"' in page
    assert "/pad/" not in page
    for part in ("recap", "export.json", "sheet.csv", "erase"):
        assert watcher.get(f"{watch.replace('watch', 'pad')}/{part}").status_code == 404


@pytest.mark.parametrize(
    ("query", "row"),
    [("lang=en", "1,-3.5,-3.5"), ("lang=de", "1;-3,5;-3,5"), ("lang=nl&separator=,", "1,-3.5,-3.5")],
)
def test_the_spreadsheet_follows_the_language_unless_told_otherwise(visitor, query, row):
    response = visitor.get(f"{play(visitor, Zoë=-3.5)}/sheet.csv?{query}")
    assert response.text.splitlines()[1] == row
    assert re.fullmatch(
        r'attachment; filename="points-[0-9-]{10}\.csv"', response.headers["Content-Disposition"]
    )


def test_tonights_wins_are_on_the_pad_and_the_watching_page(visitor):
    first = play(visitor, Ann=1, Ben=3)
    assert "Wins so far" not in text_of(visitor.get(first))
    second = rematch(visitor, first)
    for page in (second, watching(visitor, second)):
        assert "Wins so far Ben 1 Ann 0" in text_of(visitor.get(page))
    assert "Wins so far Ben 2 Ann 0" in text_of(visitor.change(second, {"type": "entry", "scores": [1, 2]}))


def test_tonights_wins_follow_corrections_and_undo(visitor):
    first = play(visitor, Ann=1, Ben=3)
    second = rematch(visitor, first)
    visitor.enter(second, {"scores": [1, 2]})
    visitor.change(first, {"type": "correct", "of": 1, "scores": [5, 3]})
    assert "Wins so far Ann 1 Ben 1" in text_of(visitor.get(second))
    assert "Wins so far Ann 1 Ben 0" in text_of(visitor.change(second, {"type": "undo"}))


def test_an_ordinary_save_does_not_ask_for_the_series(visitor, store, monkeypatch):
    first = visitor.start()
    visitor.enter(first, {"points": 650})
    visitor.change(first, {"type": "end"})
    second = rematch(visitor, first)
    monkeypatch.setattr(store, "series", None)
    assert visitor.change(second, {"type": "entry", "points": 400}).status_code == 200


def test_the_recaps_totals_by_round_count_adjustments(visitor):
    pad = visitor.start(players=["Ann"])
    visitor.enter(pad, {"points": 650})
    visitor.change(pad, {"type": "adjust", "seat": 0, "points": -1000})
    assert "1 650 2 −350" in text_of(visitor.get(f"{pad}/recap"))


def test_the_chart_of_a_counter_goes_by_entry(visitor):
    pad = visitor.start("counter")
    visitor.enter(pad, {"seat": 0, "points": 1})
    assert ">Entry</text>" in visitor.get(f"{pad}/recap").text
