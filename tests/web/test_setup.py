import re

import pytest

from scorekeeper.games.registry import GAMES
from tests.web.visitor import Visitor, text_of


def names_in_form(response):
    return [name for name in re.findall(r'name="player" value="([^"]*)"', response.text) if name]


def value_in_form(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]


def is_checked(response, name, value):
    return "checked" in re.search(rf'<input[^>]* name="{name}" value="{value}"[^>]*>', response.text)[0]


def players(visitor, pad):
    return [player["name"] for player in visitor.state(pad)["players"]]


def test_blank_names_are_skipped(visitor):
    pad = visitor.start(players=["", " Ann ", "", "Ben"], first="3")
    assert (players(visitor, pad), visitor.state(pad)["turn"]) == (["Ann", "Ben"], 1)


def test_a_team_that_is_named_after_its_members_follows_them_in_the_next_form(visitor):
    members = ["Ann, Cas", "Ben, Dirk"]
    visitor.start("keezen", ["", "Reds"], members=members, teams="true")
    link = {"teams": "true", "player": ["Cas and Ann", "Reds"], "members": members}
    for path, query in (("/keezen", {}), ("/keezen", link), ("/keezen/block", link)):
        form = visitor.get(path, query_string=query)
        assert (names_in_form(form), value_in_form(form, "members")) == (["Reds"], "Ann, Cas")


def test_members_become_players_under_rules_without_teams(visitor):
    typed = {"player": ["", "Reds"], "members": ["Ann, Cas", "Ben, Dirk"]}
    everyone = ["Ann", "Ben", "Cas", "Dirk"]
    assert names_in_form(visitor.post("/points", typed | {"teams": "true", "preset": "skat"})) == everyone
    assert players(visitor, visitor.start("keezen", typed["player"], members=typed["members"])) == everyone


@pytest.mark.parametrize(("sent", "pairs"), [("false", True), ("true", False)])
def test_saved_rules_that_switch_teams_on_have_the_names_paired(visitor, sent, pairs):
    visitor.post("/keezen", {"teams": "true", "save_rules": "yes", "rules_name": "Pairs"})
    assert ("data-new-teams" in visitor.post("/keezen", {"teams": sent, "use_rules": "Pairs"}).text) == pairs


@pytest.mark.parametrize("game", GAMES)
def test_with_no_names_the_players_are_numbered(visitor, game):
    assert players(visitor, visitor.start(game, ["", ""])) == ["Player 1", "Player 2"]


def test_lots_can_fall_on_anyone(visitor):
    assert {visitor.state(visitor.start(players=["A", "B"], first="draw"))["turn"] for _ in range(40)} == {
        0,
        1,
    }


def test_a_form_sent_twice_starts_one_game(visitor):
    assert visitor.start(key="same") == visitor.start(key="same")
    assert visitor.start(key="same", players=["Others"]) != visitor.start(key="same")


def test_equal_names_get_a_message_and_the_form_keeps_everything(visitor):
    response = visitor.post(
        "/zehntausend", {"player": ["Ann", "ann"], "target": "5000", "house_rules": "No dogs"}
    )
    assert response.status_code == 422
    assert "two players called ann" in text_of(response)
    assert (names_in_form(response), value_in_form(response, "target")) == (["Ann", "ann"], "5000")
    assert "No dogs" in response.text


def test_every_wrong_rule_is_marked_and_kept_as_typed(visitor):
    response = visitor.post("/zehntausend", {"player": ["Ann"], "target": "lots", "opening": "475"})
    assert response.status_code == 422
    assert (value_in_form(response, "target"), value_in_form(response, "opening")) == ("lots", "475")
    assert "“lots” is not a whole number" in text_of(response)
    assert "475 is not a multiple of 50" in text_of(response)


def test_a_rule_typed_with_a_thousands_mark_is_read_whole(visitor):
    assert visitor.state(visitor.start(straight="1.100"))["rules"]["straight"] == 1100


@pytest.mark.parametrize(
    ("fields", "minimum"),
    [
        ({"minimum": "350", "minimum.was": "true"}, 0),
        ({"minimum": "0", "minimum.was": "false", "minimum.on": "on"}, 350),
        ({"minimum": "500", "minimum.was": "false"}, 500),
        ({"minimum": "", "minimum.was": "true", "minimum.on": "on"}, 0),
    ],
)
def test_without_a_script_the_switch_or_the_number_decides_whichever_was_changed(visitor, fields, minimum):
    assert visitor.state(visitor.start(**fields))["rules"]["minimum"] == minimum


def test_a_preset_fills_in_the_rules_and_keeps_the_names(visitor):
    response = visitor.post("/zehntausend", {"player": ["Ann", "Ben"], "preset": "farkle"})
    assert (names_in_form(response), value_in_form(response, "two_triples")) == (["Ann", "Ben"], "2500")
    assert is_checked(response, "ending", "one_more_turn")


def test_without_a_script_more_lines_can_be_had(visitor):
    response = visitor.post("/zehntausend", {"player": list("ABCD"), "more": "yes"})
    assert (names_in_form(response), response.text.count('name="player"')) == (list("ABCD"), 8)


def test_the_last_players_and_rules_come_back_for_this_browser_only(app, visitor):
    visitor.start(players=["Lea", "Jo"], scoring="plus_thousand")
    again = visitor.get("/zehntausend")
    assert names_in_form(again) == names_in_form(visitor.get("/points")) == ["Lea", "Jo"]
    assert is_checked(again, "scoring", "plus_thousand")
    assert names_in_form(Visitor(app).get("/zehntausend")) == []


def test_after_doubling_a_straight_follows_plus_thousand(visitor):
    visitor.start()
    pad = visitor.start(
        scoring="plus_thousand", straight=value_in_form(visitor.get("/zehntausend"), "straight")
    )
    visitor.enter(pad, {"kept": [[1, 2, 3, 4, 5, 6]]})
    assert visitor.state(pad)["players"][0]["score"] == 1500


def test_a_link_gives_its_own_rules_and_not_the_last_ones(visitor):
    visitor.start(extend="true")
    response = visitor.get("/zehntausend?minimum=500&utm_source=chat")
    assert value_in_form(response, "minimum") == "500"
    assert not is_checked(response, "extend", "true")


def test_the_link_from_the_rules_page_holds_even_for_the_default_rules(visitor):
    visitor.start(extend="true")
    link = re.search(r'href="(/zehntausend\?[^"]*)"', visitor.get("/zehntausend/rules").text)[1]
    assert not is_checked(visitor.get(link), "extend", "true")


@pytest.mark.parametrize("page", ["", "/rules", "/helper"])
def test_an_unknown_rule_or_value_lists_the_valid_ones(visitor, page):
    key, value = visitor.get(f"/zehntausend{page}?minimun=0"), visitor.get(f"/zehntausend{page}?scoring=x")
    assert (key.status_code, value.status_code) == (422, 422)
    assert "minimum, opening" in text_of(key)
    assert "doubling, plus_thousand" in text_of(value)


def test_a_form_without_its_token_starts_nothing(visitor, store):
    assert visitor.client.post("/zehntausend", data={"player": ["Ann"]}).status_code == 400
    assert list(store.all_games()) == []


@pytest.mark.parametrize("game", ["counter", "points"])
@pytest.mark.parametrize(
    ("rules", "field", "words"),
    [
        ({"ends_at_zero": "true"}, "start", "start above 0"),
        ({"start": "10", "target": "10"}, "target", "higher than the start, which is 10"),
    ],
)
def test_a_start_at_the_target_gets_a_message_beside_the_field(visitor, game, rules, field, words):
    response = visitor.post(f"/{game}", rules)
    assert response.status_code == 422
    assert words in re.search(rf'id="{field}-error"[^>]*>([^<]*)', response.text)[1]
