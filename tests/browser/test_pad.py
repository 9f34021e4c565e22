"""What one phone must survive, whichever game is on it."""

import pytest
from playwright.sync_api import expect

from benchmarks.bench_pad import first_load_bytes
from scorekeeper.games.registry import GAMES
from tests.browser.checks import assert_fits_one_screen
from tests.serving import Server


def test_back_forward_and_reload_show_one_game(phone):
    phone.start("zehntausend")
    phone.type_and_save(650)
    phone.page.go_back()
    expect(phone.button("Start")).to_be_visible()
    phone.page.go_forward()
    phone.expect_totals("650", "0", "0")
    phone.page.reload()
    phone.expect_totals("650", "0", "0")
    phone.follow("To the home page")
    expect(phone.page.locator(".game-line")).to_have_count(1)


def test_what_was_tapped_survives_a_reload_another_language_and_the_rules(phone):
    phone.start("zehntausend")
    phone.tap("6", "Dice helper", "Add a 1", "Throw on")
    expect(phone.page.locator(".kept .chip")).to_have_count(1)
    phone.tap("Add a 5")
    phone.page.reload()
    phone.choose("How to play")
    phone.follow("Back to the game")
    phone.choose("Deutsch")
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    expect(phone.page.locator(".verdict .sum")).to_have_text("150")
    phone.tap("Ziffern")
    expect(phone.typed).to_have_value("6")


def test_a_double_tap_is_one_tap_on_a_fast_link_and_on_a_slow_one(phone):
    phone.start("zehntausend", ["Ann", "Ben", "Cas", "Dirk", "Eva"])
    # The page's clock stands still, so that a busy machine cannot stretch the gap between two taps.
    phone.page.evaluate("performance.now = () => window.now ?? 0")

    for key in ("Bust", "Save"):
        phone.tap(*(["6", "50"] if key == "Save" else []), key)
        phone.wait_until_saved()
        phone.tap(key)
    phone.expect_turn("Cas")

    held = []
    phone.page.route("**/changes", lambda route: held.append(route))
    phone.tap("4", "00", "Save", "Save", "Bust", "Bust")
    expect(phone.page.locator("#outbox [data-list=queue] b")).to_have_text("400 · Bust")
    phone.page.unroute("**/changes")
    phone.expect_turn("Eva")
    phone.wait_until_saved()
    phone.expect_totals("0", "650", "400", "0", "0")

    phone.tap("Undo")
    phone.expect_turn("Dirk")
    phone.tap("Undo")
    phone.wait_until_saved()
    phone.expect_turn("Dirk")


def test_a_double_tap_on_a_correction_does_not_save_the_turn_behind_it(phone):
    phone.start("zehntausend")
    phone.page.evaluate("performance.now = () => 0")
    phone.type_and_save(650)
    phone.tap("7", "00")
    phone.touch(phone.page.locator("#cell-1"))
    phone.tap("6", "00", "Save", "Save")
    phone.wait_until_saved()
    phone.expect_totals("600", "0", "0")
    expect(phone.typed).to_have_value("700")


def test_the_winners_screen_ignores_the_second_half_of_a_double_tap(phone):
    phone.start("zehntausend", ["Ann"], target=500)
    phone.page.evaluate("performance.now = () => window.now ?? 0")
    phone.type_and_save(500)
    asked = []
    phone.page.on("request", lambda request: request.url.endswith("/rematch") and asked.append(request))
    phone.tap("Rematch", "Menu", "Close")
    assert asked == []
    phone.page.evaluate("window.now = 600")
    phone.tap("Rematch")
    phone.expect_totals("0")


def test_the_page_that_stayed_open_saves_after_a_restart_and_with_its_cookies_gone(new_phone, tmp_path):
    with Server(tmp_path) as server:
        phone = new_phone(server.url)
        phone.start("zehntausend")
        phone.type_and_save(400, 500, 600)
        server.kill()
        server.start()
        phone.type_and_save(350)
        phone.context.clear_cookies()
        phone.type_and_save(350)
        phone.expect_totals("750", "850", "600")


def test_after_undo_a_typed_number_is_not_saved_unseen_and_enter_does_not_undo_again(phone):
    phone.start("zehntausend")
    phone.type_and_save(650, 500)
    phone.tap("4", "00", "Undo")
    phone.expect_turn("Ben")
    expect(phone.notice).to_contain_text("typed for Cas, but Ben is next")
    phone.expect_on_keys("Cas")
    phone.page.keyboard.press("Enter")
    expect(phone.question).to_contain_text("400 · Cas. An earlier entry is still missing.")
    phone.expect_totals("650", "0", "0")
    phone.expect_on_keys("Ben")
    phone.type_and_save(550)
    phone.expect_totals("650", "550", "400")
    expect(phone.question).to_be_hidden()


def test_back_keeps_page_and_address_together_when_it_fails(phone, server):
    _, state = server.call("POST", "/api/v1/games", {"game": "points", "players": ["Ann"]})
    phone.page.goto(state["url"])
    phone.wait_for_pad()
    phone.follow("To the home page")
    phone.page.route("**/pad/*", lambda route: route.abort(), times=1)
    phone.page.evaluate("history.back()")
    expect(phone.page.locator("#unreachable")).to_be_visible()
    expect(phone.page).to_have_url(phone.root + "/")

    server.call("DELETE", f"/api/v1/games/{state['id']}", {"erase_key": state["erase_key"]})
    phone.page.evaluate("history.back()")
    expect(phone.page.locator("main")).to_contain_text("It was erased")


def test_the_roster_changes_from_the_menu_and_play_goes_on(phone):
    phone.start("zehntausend")
    phone.type_and_save(400)
    phone.choose("Players")
    phone.touch(phone.page.get_by_text("Someone joins"))
    phone.page.get_by_role("textbox", name="Name", exact=True).fill("Dirk")
    phone.page.get_by_label("Seat").select_option(label="After Ben")
    phone.tap("Add player")
    phone.wait_for_pad()
    phone.tap("Menu", "Skip this turn")
    phone.expect_turn("Dirk")
    phone.type_and_save(500)
    phone.tap("Menu", "End the game now")
    expect(phone.page.get_by_role("heading", name="Dirk wins!")).to_be_focused()


def test_set_up_offers_regulars_reorders_them_and_keeps_names_through_the_rules(phone):
    phone.start("zehntausend", ["Ann", "Ben", "Cas", "Dirk"])
    phone.visit("/zehntausend")
    phone.touch(phone.button("Remove").first)
    phone.tap("+ Ann")
    phone.touch(phone.button("Move up").first)
    phone.page.get_by_label("350 minimum").uncheck()
    phone.follow("How to play")
    expect(phone.page.locator("main")).to_contain_text("You play with no minimum")
    phone.follow("Start a game")
    phone.tap("Start")
    expect(phone.page.locator("#heading .name")).to_have_text(["Cas", "Ben", "Dirk", "Ann"])
    phone.wait_for_pad()
    phone.type_and_save(50)
    phone.expect_totals("50", "0", "0", "0")


def test_set_up_keeps_its_rules_through_back_and_another_language_but_not_against_a_link(phone):
    page = phone.page
    phone.visit("/zehntausend")
    page.get_by_role("radio", name="Plus thousand").check()
    phone.touch(page.get_by_text("Who starts, and notes"))
    page.locator("[name=minimum]").fill("500")
    page.locator("[name=house_rules]").fill("No dogs")
    phone.follow("How to play")
    page.go_back()
    expect(page.locator(".setup[data-started]")).to_be_attached()
    expect(page.get_by_label("500 minimum")).to_be_checked()
    phone.follow("Deutsch")
    expect(page.get_by_role("radio", name="plus Tausend")).to_be_checked()
    expect(page.locator("[name=house_rules]")).to_have_value("No dogs")

    phone.visit("/zehntausend?minimum=0")
    expect(page.get_by_role("radio", name="Verdoppeln")).to_be_checked()
    expect(page.locator("[name='minimum.on']")).not_to_be_checked()


def test_the_print_form_keeps_its_fields_in_another_language(phone):
    phone.visit("/points/block?players=2")
    phone.page.get_by_role("radio", name="2", exact=True).check()
    phone.page.get_by_label("Copies").fill("5")
    expect(phone.page.locator("#print-result .help")).to_contain_text("10 sheets · 5 pages")
    phone.follow("Deutsch")
    expect(phone.page.locator("#print-result .help")).to_contain_text("10 Zettel · 5 Seiten")


def test_with_many_players_the_current_one_stays_in_view(phone):
    phone.start("zehntausend", [f"Player {number}" for number in range(1, 13)])
    phone.type_and_save(*[0] * 9)
    expect(phone.page.locator("#heading [aria-current]")).to_be_in_viewport(ratio=0.98)
    expect(phone.page.locator(".due")).to_be_in_viewport(ratio=0.98)
    assert_fits_one_screen(phone.page)
    margin, *columns = (each.bounding_box() for each in phone.page.locator("#heading th").all())
    for edge in (margin["width"], 360):
        assert not any(box["x"] + 2 < edge < box["x"] + box["width"] - 2 for box in columns), (
            "half a column shows"
        )


def test_a_game_is_played_by_keyboard_alone(new_phone):
    desk = new_phone(viewport={"width": 1100, "height": 700}, is_mobile=False, has_touch=False)
    desk.visit("/zehntausend")
    keyboard = desk.page.keyboard
    desk.page.get_by_role("textbox", name="Player 1").focus()
    keyboard.type("Ann\nBen\n\n")
    desk.wait_for_pad()
    keyboard.type("650\n400\n")
    desk.expect_totals("650", "400")
    keyboard.press("Shift+Tab")
    expect(desk.page.locator("#cell-2")).to_be_focused()
    keyboard.type("\n500\n")
    desk.expect_totals("650", "500")
    desk.button("Undo").focus()
    keyboard.press("Enter")
    desk.expect_totals("650", "400")
    expect(desk.button("Undo")).to_be_focused()


@pytest.mark.both_editions
def test_any_other_game_is_played_to_its_winner_with_the_keys_on_the_page(phone):
    phone.start("points", ["Ann", "Ben"], title="Skyjo", winner="lowest", rounds=2)
    phone.tap("1", "2", "Save")
    expect(phone.notice).to_contain_text("What did Ben score?")
    phone.tap("Plus or minus", "3", "Decimal mark")
    phone.page.reload()
    phone.tap("5", "Save")
    phone.expect_totals("12", "−3.5")
    assert_fits_one_screen(phone.page)
    phone.touch(phone.page.locator("#cell-1-0"))
    phone.tap("2", "Save")
    phone.expect_totals("2", "−3.5")
    phone.tap("0", "Next", "9", "Save")
    expect(phone.page.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(phone.page).to_have_title("Skyjo: Ann, Ben")


def test_without_scripts_a_game_can_be_set_up_and_the_pad_says_what_it_needs(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.page.goto(phone.root + "/zehntausend")
    phone.page.get_by_role("textbox", name="Player 1").fill("Ann")
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_text("The pad needs JavaScript")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_the_pads_first_load_is_light_even_under_plain_http(browser, server, game):
    """A guard against growth. docs/performance.md has the target, which is not met."""
    assert 20_000 < first_load_bytes(browser, server, game)[0] <= 76_000
