"""What a tap on a player's heading offers."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_one_screen

SIGN = "Plus or minus"


def in_dialog(phone, *names):
    for name in names:
        phone.touch(phone.page.get_by_role("dialog").get_by_role("button", name=name, exact=True))


def open_player(phone, name):
    phone.touch(phone.page.locator("#heading th", has_text=name))


@pytest.mark.both_editions
def test_a_thousand_is_taken_from_any_player_in_seven_taps_and_can_be_corrected(phone):
    phone.start("zehntausend")
    phone.type_and_save(400)
    phone.taps = 0
    open_player(phone, "Cas")
    in_dialog(phone, SIGN, "1", "0", "00")
    expect(phone.page.get_by_role("dialog")).to_contain_text("0 → −1,000")
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    in_dialog(phone, "Save")
    phone.expect_totals("400", "0", "−1,000")
    phone.expect_turn("Ben")
    assert phone.taps <= 7

    phone.pause()
    phone.touch(phone.page.locator("[data-adjustment]"))
    phone.page.get_by_label("Reason, if you like").fill("<b>Late")
    in_dialog(phone, "50", "Save")
    phone.expect_totals("400", "0", "50")
    expect(phone.page.locator(".reason")).to_have_text("<b>Late")


def test_an_adjustment_that_waits_stays_with_its_player(phone, new_phone):
    phone.start("points")
    other = new_phone()
    other.join(phone)
    phone.cut_off()
    open_player(phone, "Ann")
    in_dialog(phone, "7", "Save")
    expect(phone.page.locator(".provisional")).to_contain_text("7")
    other.choose("Players")
    other.touch(other.button("Move up").first)
    other.follow("Back to the game")
    phone.reconnect()
    expect(phone.page.locator("#heading bdi")).to_have_text(["Ben", "Ann", "Cas"])
    phone.expect_totals("0", "7", "0")

    phone.cut_off()
    phone.touch(phone.page.locator("#undo"))
    phone.touch(phone.page.locator(".taken-back [data-adjustment]"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.touch(phone.page.locator("#redo"))
    for typed, result in (("8", "7 → 8"), ("9", "8 → 9")):
        phone.touch(phone.page.locator("[data-adjustment]"))
        in_dialog(phone, typed)
        expect(phone.page.locator("[data-result]")).to_have_text(result)
        in_dialog(phone, "Save")
    expect(phone.page.locator(".provisional")).to_have_text("9, not saved yet")
    phone.touch(phone.page.locator("[data-adjustment]"))
    phone.reconnect()
    phone.expect_totals("0", "9", "0")

    other.expect_totals("0", "9", "0")
    other.touch(other.page.locator("[data-adjustment]"))
    in_dialog(other, "4", "Save")
    expect(phone.page.locator("[data-result]")).to_have_text("4 → 9")
    phone.cut_off("**/changes")
    in_dialog(phone, "Save")
    other.pause()
    other.touch(other.page.locator("#undo"))
    phone.expect_totals("0", "9", "0")
    expect(phone.page.locator(".provisional")).to_have_text("9, not saved yet")


def test_an_adjustment_that_waits_is_no_first_score_but_counts_towards_an_exact_target(phone):
    phone.start("zehntausend", opening=500, target=1000, exact_target="true")
    phone.cut_off()
    open_player(phone, "Ann")
    in_dialog(phone, "3", "00", "Save")
    phone.tap("4", "00", "Save")
    expect(phone.notice).to_contain_text("The first score needs at least 500")
    phone.tap("5", "00", "Save")
    phone.touch(phone.page.locator("[data-waiting]:enabled"))
    expect(phone.page.locator("[data-rule-key=target]")).to_have_text("Exactly 700 to go")


def test_a_refused_adjustment_comes_back_with_its_message(phone):
    phone.start("points")
    open_player(phone, "Ann")
    in_dialog(phone, "2", "00", "00", "00", "Save")
    expect(phone.page.get_by_role("dialog")).to_contain_text("That is too large")
    expect(phone.page.locator("[data-result]")).to_have_text("0 → 2,000,000")
    in_dialog(phone, "2", "Save")
    phone.expect_totals("2", "0", "0")


def test_a_refused_adjustment_that_is_changed_stays_before_the_round_behind_it(phone):
    phone.start("eenendertigen", lives=1)
    phone.cut_off()
    phone.touch(phone.page.locator(".ee-seat", has_text="Ann"))
    phone.tap("Save", "Menu")
    phone.touch(phone.page.locator("#menu [data-opens-player]"))
    phone.page.locator(".player-dialog .typed").fill("100")
    phone.page.keyboard.press("Enter")
    phone.pause()
    phone.touch(phone.page.locator(".ee-seat", has_text="Ann"))
    phone.tap("Save")
    phone.reconnect()
    phone.answer("Change")
    phone.wait_until_saved()
    in_dialog(phone, "1", "Save")
    expect(phone.page.locator("#rounds [data-adjustment]")).to_contain_text("+1")
    phone.wait_until_saved()
    expect(phone.page.locator("#rounds [data-correct]")).to_contain_text(["Ann swims", "Ann swims"])


def test_a_refused_adjustment_stays_with_a_player_who_has_left_the_sheet(phone):
    phone.start("zehntausend")
    phone.cut_off()
    open_player(phone, "Cas")
    in_dialog(phone, "1", "2", "0", "Save")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    url = phone.page.url.replace("/pad/", "/api/v1/games/")
    phone.page.request.post(f"{url}/changes", data={"type": "leave", "seat": 2, "version": 0, "key": "leave"})
    phone.reconnect()
    expect(phone.page.locator("#heading bdi")).to_have_text(["Ann", "Ben"])
    phone.answer("Change")
    in_dialog(phone, "Close")
    phone.answer("Change")
    in_dialog(phone, "1", "00", "Save")
    phone.expect_totals("0", "0", "100")


def test_a_shared_win_is_settled_by_naming_the_winner(phone):
    phone.start("zehntausend", ["Ann", "Ben"], target=500)
    phone.type_and_save(500)
    phone.cut_off()
    open_player(phone, "Ann")
    in_dialog(phone, "50", "Save")
    expect(phone.page.locator(".messages")).not_to_contain_text("needs 550", use_inner_text=True)
    phone.reconnect()
    expect(phone.page.locator(".messages")).to_contain_text("needs 600", use_inner_text=True)
    phone.type_and_save(550)
    open_player(phone, "Ben")
    expect(phone.page.get_by_role("textbox", name="Adjustment")).to_be_visible()
    in_dialog(phone, "Make winner")
    expect(phone.page.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_a_refused_adjustment_is_not_left_behind_by_a_link(phone):
    phone.start("zehntausend")
    held = []
    phone.page.route("**/changes", lambda route: held.append(route))
    open_player(phone, "Cas")
    in_dialog(phone, "1", "2", "0", "Save")
    phone.page.route(phone.root + "/", lambda route: None)  # In case the link stops waiting first.
    phone.touch(phone.page.get_by_role("link", name="To the home page"))
    phone.page.route("**/changes", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(phone.question).to_contain_text("120 is not a multiple of 50")
    phone.page.reload()
    expect(phone.question).to_contain_text("120 is not a multiple of 50")
