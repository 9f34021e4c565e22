import re
from html import unescape

from tests.web.visitor import Visitor, text_of


def press(visitor, **fields):
    return visitor.post("/zehntausend", {"player": ["Lea", "Jonas"], **fields})


def save(visitor, name="Oma", **fields):
    return press(visitor, save_rules="yes", rules_name=name, **fields)


def values(response, name):
    form = response.text.partition("</form>")[0]
    return [unescape(each) for each in re.findall(rf'name="{name}"[^>]*? value="([^"]*)"', form)]


def test_one_tap_brings_saved_rules_back_and_keeps_the_typed_names(visitor):
    save(visitor, target="5.000", house_rules="Loser pours.")
    page = press(visitor, use_rules="Oma", target="not a number")
    assert page.status_code == 200
    assert values(page, "target") == ["5000"]
    assert values(page, "player")[:2] == ["Lea", "Jonas"]
    assert "Loser pours." in page.text


def test_a_rule_with_no_effect_is_not_listed(visitor):
    typed = {"games_to_win": "3", "scoring": "championship", "save_rules": "yes", "rules_name": "Cup"}
    listed = re.search(r'class="saved-line".*?</small>', visitor.post("/keezen", typed).text, re.DOTALL)[0]
    assert "Championship" in listed
    assert ": 3" not in listed


def test_saving_starts_no_game(visitor, store):
    assert "Saved." in text_of(save(visitor))
    assert list(store.all_games()) == []


def test_a_name_that_was_typed_is_saved_when_the_game_starts(visitor):
    visitor.start(rules_name="Oma")
    assert values(visitor.get("/zehntausend"), "use_rules") == ["Oma"]


def test_the_same_name_in_any_case_replaces_the_rules(visitor):
    save(visitor, target="5000")
    assert values(save(visitor, "OMA", target="6000"), "use_rules") == ["OMA"]
    assert values(press(visitor, use_rules="OMA"), "target") == ["6000"]


def test_saved_rules_belong_to_one_browser_and_one_game(app, visitor):
    save(visitor)
    assert values(visitor.get("/points"), "use_rules") == []
    assert values(Visitor(app).get("/zehntausend"), "use_rules") == []


def test_removing_can_be_undone(visitor):
    save(visitor, "<b>&\"'", target="5000")
    removed = press(visitor, remove_rules="<b>&\"'")
    assert values(removed, "use_rules") == []
    press(visitor, restore_rules=values(removed, "restore_rules")[0])
    assert values(press(visitor, use_rules="<b>&\"'"), "target") == ["5000"]


def test_the_link_gives_another_phone_the_rules_with_their_name_and_no_players(app, visitor):
    page = save(visitor, target="5000", house_rules="Loser pours & deals.")
    path = unescape(re.search(r'href="http://192.0.2.7:8000(/zehntausend\?[^"]+)"', page.text)[1])
    opened = Visitor(app).get(path)
    assert (values(opened, "target"), values(opened, "rules_name")) == (["5000"], ["Oma"])
    assert "Loser pours & deals." in text_of(opened)
    assert "Lea" not in opened.text


def test_nothing_is_saved_without_a_name_or_with_a_bad_rule(visitor):
    nameless, bad = save(visitor, " "), save(visitor, target="many")
    assert (nameless.status_code, bad.status_code) == (422, 422)
    assert "A name is missing." in text_of(nameless)
    assert (values(bad, "use_rules"), values(bad, "rules_name")) == ([], ["Oma"])


def test_the_limit_is_named(visitor):
    pages = [save(visitor, f"Set {number}") for number in range(13)]
    assert "You can save 12 sets" in text_of(pages[-1])


def test_saved_rules_that_cannot_be_read_do_not_block_set_up(visitor, store, monkeypatch):
    stored = [7, {"name": "Old", "rules": {"gone": 1}}, {"name": "Oma", "rules": {}}]
    monkeypatch.setattr(store, "preference", lambda browser, name: stored)
    assert values(visitor.get("/zehntausend"), "use_rules") == ["Oma"]


def test_saving_over_other_rules_of_the_same_name_can_be_undone(visitor):
    save(visitor, "Familie", target="5000")
    replaced = save(visitor, "familie", target="7000")
    assert "in place of your other rules" in text_of(replaced)
    press(visitor, restore_rules=values(replaced, "restore_rules")[0])
    assert values(press(visitor, use_rules="Familie"), "target") == ["5000"]


def test_start_does_not_replace_saved_rules_unseen(visitor):
    save(visitor, "Familie", target="5000")
    assert "You have other rules called “Familie”" in text_of(
        press(visitor, rules_name="familie", target="7000")
    )
    assert press(visitor, rules_name="familie", target="5000").status_code == 303
