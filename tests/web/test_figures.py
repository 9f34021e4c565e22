"""The players' page, merged names, and who owns a rematch."""

import re

import pytest

from scorekeeper.web.common.language import LANGUAGES
from tests.web.visitor import Visitor, text_of

FIGURES = "/history/players?game=points"


def played(visitor, scores, **fields):
    pad = visitor.start("points", list(scores), **fields)
    visitor.enter(pad, {"scores": list(scores.values())})
    visitor.change(pad, {"type": "end"})
    return pad


def merge(visitor, name, into):
    return visitor.post("/history/names", {"name": name, "into": into})


def test_games_with_no_end_that_are_ended_by_hand_have_a_mean_and_a_best(visitor):
    played(visitor, {"Ann": 60, "Ben": 40})
    played(visitor, {"Ann": 80, "Ben": 50})
    assert "Ann 2 2 70 80 Ben 2 0 45 50" in text_of(visitor.get(FIGURES))


def test_each_title_has_its_own_figures(visitor):
    played(visitor, {"Ann": 20, "Ben": 90}, title="Hearts", winner="lowest")
    played(visitor, {"Ann": 380, "Ben": 90}, title="Scrabble")
    assert "Scrabble Hearts Name Played Wins Mean Best Ann 1 1 380 380" in text_of(visitor.get(FIGURES))
    assert "Ann 1 1 20 20" in text_of(visitor.get(f"{FIGURES}&title=hEARTS"))


def test_whoever_leaves_before_any_entry_was_never_there(visitor):
    pad = visitor.start("points")
    visitor.change(pad, {"type": "leave", "seat": 2})
    visitor.enter(pad, {"scores": [2, 1, None]})
    visitor.change(pad, {"type": "end"})
    assert "Ann 1 1 2 2" in text_of(visitor.get(FIGURES))
    assert not any("Cas" in visitor.get(page).text for page in (FIGURES, "/history"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_numbered_players_enter_neither_the_figures_nor_the_regulars(visitor, language):
    visitor.get(f"/?lang={language}")
    pad = visitor.start("points", ())
    visitor.enter(pad, {"scores": [2, 1]})
    visitor.change(pad, {"type": "end"})
    state = visitor.state(pad)
    assert state["finished"]
    assert not any(
        state["players"][0]["name"] in visitor.get(page).text for page in (FIGURES, "/history/names")
    )


def test_merged_names_share_their_figures_and_games_until_that_is_undone(visitor):
    pads = [played(visitor, {"Hannes": 60, "Ben": 40}), played(visitor, {"Johannes": 80, "Ben": 50})]
    apart = text_of(visitor.get(FIGURES))
    assert [merge(visitor, "Hannes", "Johannes").status_code for _ in range(2)] == [303, 303]
    assert "Johannes 2 2 70 80 Ben" in text_of(visitor.get(FIGURES))
    assert all(pad in visitor.get("/history?player=hannes").text for pad in pads)
    assert not any("Hannes" in visitor.get(page).text for page in (FIGURES, "/points"))
    assert "Hannes → Johannes Undo" in text_of(visitor.get("/history/names"))
    visitor.post("/history/names", {"undo": "Hannes"})
    assert text_of(visitor.get(FIGURES)) == apart


@pytest.mark.parametrize(
    ("name", "into", "message"),
    [
        ("Ann", "ANN", "two different names"),
        ("Jo", "Ann", "“Jo” already counts as “Johannes”"),
        ("Johannes", "Jo", "“Jo” already counts as “Johannes”"),
    ],
)
def test_a_merge_that_contradicts_another_is_refused(visitor, name, into, message):
    merge(visitor, "Jo", "Hannes")
    merge(visitor, "Hannes", "Johannes")
    assert message in text_of(merge(visitor, name, into))


def test_many_players_come_in_pages(visitor):
    for table in "AB":
        played(visitor, {f"{table}{seat}": seat for seat in range(30)})
    first, second = (visitor.get(f"{FIGURES}&page={page}").text for page in (1, 2))
    assert [len(re.findall('<th scope="row"', page)) for page in (first, second)] == [50, 10]
    assert ["More players" in page for page in (first, second)] == [True, False]


def test_a_guests_rematch_belongs_to_the_host(visitor, app):
    guest = Visitor(app)
    rematch = guest.post(f"{played(visitor, {'Ann': 2, 'Ben': 1})}/rematch").location
    assert rematch in visitor.get("/history").text
    assert guest.post(f"{rematch}/links").status_code == 403
    visitor.post(f"{rematch}/links")
    assert guest.get(rematch).status_code == 404


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ({"type": "leave", "seat": 2}, ["Ann", "Ben"]),
        ({"type": "join", "name": "Dirk"}, ["Ann", "Ben", "Cas", "Dirk"]),
        ({"type": "entry", "scores": [1, 1, 1]}, None),
    ],
)
def test_only_a_changed_roster_gets_a_fresh_rematch(visitor, change, names):
    pad = played(visitor, {"Ann": 3, "Ben": 2, "Cas": 1})
    first = visitor.post(f"{pad}/rematch").location
    for each in ({"type": "undo"}, change, {"type": "end"}):
        assert visitor.change(pad, each).status_code == 200
    assert (first in visitor.get(pad).text) == (names is None)
    second = visitor.post(f"{pad}/rematch").location
    assert (second == first) == (names is None)
    assert [each["name"] for each in visitor.state(second)["players"]] == (names or ["Ann", "Ben", "Cas"])
    assert visitor.get(first).status_code == 200


def test_a_team_is_its_members_in_any_order_and_under_merged_names(visitor):
    teams = ("Hannes en Daan", "Johannes en Daan", "Daan & Johannes")
    pads = [played(visitor, {team: 5, "Eva en Fin": 1}, teams="on") for team in teams]
    assert "Daan & Johannes 2 2 5 5 Hannes en Daan 1 1" in text_of(visitor.get(FIGURES))
    merge(visitor, "Hannes", "Johannes")
    assert "Best Daan & Johannes 3 3 5 5 Eva en Fin 3 0" in text_of(visitor.get(FIGURES))
    for player in ("Daan", "Johannes", "Johannes en Daan"):
        assert all(pad in visitor.get("/history", query_string={"player": player}).text for pad in pads)


def test_a_team_with_a_name_of_its_own_is_found_by_the_members_of_that_game(visitor):
    pads = [
        played(visitor, {"Noord": 5, "Zuid": 1}, teams="on", members=[members, "Eva, Fin"])
        for members in ("Ann, Daan", "Ann, Ben")
    ]
    assert [pad in visitor.get("/history?player=daan").text for pad in pads] == [True, False]
    assert "Noord 2 2" in text_of(visitor.get(FIGURES))


SKIP, LATE, END = {"type": "skip", "seat": 2}, {"type": "join", "name": "Dirk"}, {"type": "end"}


@pytest.mark.parametrize(
    ("game", "rules", "changes", "counted"),
    [
        ("points", {"winner": "lowest"}, [SKIP, {"scores": [20, 30, None]}, END], "Ann Ben"),
        ("points", {}, [{"scores": [3, 2, 0]}, LATE, END], "Ann Ben Cas"),
        ("zehntausend", {}, [{"points": 500}, {"points": 0}, END], "Ann Ben"),
        ("counter", {}, [{"seat": 0, "points": 1}, LATE, END], "Ann Ben Cas"),
    ],
)
def test_only_those_who_played_count(visitor, game, rules, changes, counted):
    pad = visitor.start(game, **rules)
    for change in changes:
        assert visitor.change(pad, {"type": "entry"} | change).status_code == 200
    page = visitor.get(f"/history/players?game={game}").text
    assert sorted(re.findall(r'scope="row">.*?<bdi>(\w+)', page)) == counted.split()


def test_a_new_title_does_not_empty_the_figures(visitor):
    played(visitor, {"Ann": 380, "Ben": 90}, title="Scrabble")
    for title in ("Yahtzee", ""):
        visitor.start("points", title=title)
        assert "Ann 1 1 380" in text_of(visitor.get(FIGURES))


def test_a_team_name_that_merging_makes_long_still_leads_to_its_games(visitor):
    played(visitor, {"Wil & Maximiliane-Charlotte": 5, "They": 3})
    merge(visitor, "Wil", "Willemijn van der Berg")
    team = {"game": "points", "player": "Willemijn van der Berg & Maximiliane-Charlotte"}
    assert f"Games with {team['player']}" in text_of(visitor.get("/history/players", query_string=team))
    assert "Wil & Maximiliane-Charlotte 5" in text_of(visitor.get("/history", query_string=team))


def test_wins_tonight_follow_merged_names(visitor, app):
    rematch = visitor.post(f"{played(visitor, {'Ann': 1, 'Bne': 2})}/rematch").location
    visitor.change(rematch, {"type": "rename", "seat": 1, "name": "Ben"})
    merge(visitor, "Bne", "Ben")
    for phone in (visitor, Visitor(app)):
        assert re.search("Wins so far Ben 1 .*Ann 0", text_of(phone.get(rematch)))


def test_a_guest_who_was_shut_out_of_a_rematch_gets_a_separate_game(visitor, app):
    guest, pad = Visitor(app), played(visitor, {"Ann": 2, "Ben": 1})
    visitor.post(f"{guest.post(f'{pad}/rematch').location}/links")
    own = guest.post(f"{pad}/rematch").location
    assert not any(own in visitor.get(page).text for page in ("/history", pad))
    assert guest.post(f"{own}/erase").status_code == 303
    assert visitor.post(f"{pad}/rematch").location == guest.post(f"{pad}/rematch").location


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_new_name_keeps_a_rematch_that_has_begun(visitor, has_begun):
    pad = played(visitor, {"Ann": 2, "Bne": 1})
    rematch = visitor.post(f"{pad}/rematch").location
    if has_begun:
        visitor.enter(rematch, {"scores": [1, 5]})
    assert visitor.change(pad, {"type": "rename", "seat": 1, "name": "Ben"}).status_code == 200
    assert (visitor.post(f"{pad}/rematch").location == rematch) == has_begun


def test_whoever_sat_out_is_last_and_uncounted_though_adjustments_cancelled_out(visitor):
    pad = visitor.start("points", winner="lowest")
    visitor.change(pad, {"type": "skip", "seat": 2})
    visitor.enter(pad, {"scores": [5, 7, None]})
    for points in (3, -3):
        visitor.change(pad, {"type": "adjust", "seat": 2, "points": points})
    visitor.change(pad, {"type": "end"})
    assert "2. Ben: 7 3. Cas: 0 (did not play)" in text_of(visitor.get(f"{pad}/recap"))
    assert "Best Ann 1 1 5 5 Ben 1 0 7 7 Head to head" in text_of(visitor.get(FIGURES))


def test_a_named_winner_who_sat_out_has_a_win_but_no_score(visitor):
    pad = visitor.start("points", winner="lowest")
    visitor.change(pad, {"type": "skip", "seat": 2})
    visitor.enter(pad, {"scores": [5, 7, None]})
    visitor.change(pad, {"type": "end", "winners": [2]})
    assert "Best Cas 1 1 – – Ann 1 0 5 5" in text_of(visitor.get(FIGURES))
