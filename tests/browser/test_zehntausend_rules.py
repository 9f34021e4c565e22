"""The keys that only some of Zehntausend's rules have."""

import re

from playwright.sync_api import expect

from tests.browser.checks import assert_fits_one_screen
from tests.browser.test_adjusting import in_dialog, open_player
from tests.browser.test_zehntausend import expect_sum, throw


def key(phone, start):
    return phone.page.get_by_role("button", name=re.compile(f"^{start}"))


def expect_waiting_totals(phone, *totals):
    expect(phone.page.locator(".provisional")).to_have_text([f"{total}, not saved yet" for total in totals])


def test_turns_are_taken_over_with_no_signal(phone, server):
    phone.start("zehntausend", take_over="true")
    phone.tap("Dice helper")
    expect_sum(phone, "0")
    phone.cut_off()
    phone.tap("Keypad", "5", "00", "Save")
    phone.touch(key(phone, "Take over"))
    phone.tap("2 dice", "Dice helper")
    throw(phone, "5")
    expect_sum(phone, "550")
    phone.tap("Bank")
    expect(key(phone, "Take over")).to_contain_text("550 · dice: 1")
    throw(phone, "15")
    phone.touch(key(phone, "Take over"))
    expect(phone.page.locator(".verdict")).to_contain_text("Tap them to change them")
    phone.tap("Take back the 5, does not score")
    phone.tap("Bank")
    expect_waiting_totals(phone, "500", "550", "650")
    phone.reconnect()
    phone.expect_totals("500", "550", "650")

    phone.tap("Keypad")
    for cell, points in ((0, 900), (1, 600)):
        phone.page.locator("#rounds button").nth(cell).click()
        phone.type_and_save(points)
    phone.expect_totals("900", "600", "650")

    phone.page.locator("#rounds button").nth(1).click()
    phone.touch(key(phone, "Take over"))
    phone.tap("2 dice", "7", "00", "Save")
    expect(phone.notice).to_contain_text("includes the 900 taken over")

    phone.cut_off()
    phone.page.locator("#rounds button").nth(2).click()
    phone.tap("8", "00", "Save")
    expect(key(phone, "Take over")).to_contain_text("800")
    phone.reconnect()
    phone.expect_totals("900", "600", "800")

    phone.cut_off()
    phone.touch(key(phone, "Take over"))
    phone.tap("2 dice", "Dice helper")
    throw(phone, "5")
    phone.tap("Bank")
    changes = f"/api/v1/games/{phone.page.url.rpartition('/')[2]}/changes"
    lowered = {"type": "correct", "entry": 2, "points": 700, "key": "elsewhere", "version": 6}
    assert server.call("POST", changes, lowered)[0] == 200
    phone.reconnect()
    phone.answer("Change")
    expect_sum(phone, "750")


def test_an_exact_target_and_a_blank_throw_show_what_is_saved(phone):
    rules = {"exact_target": "true", "target": 1000, "blank_penalty": 1000, "below_zero": "false"}
    phone.start("zehntausend", ["Ann", "Ben"], **rules)
    phone.cut_off()
    phone.tap("9", "00", "Save", "4", "00", "Save")
    line = phone.page.locator("[data-rule-key=target]")
    expect(line).to_have_text("Exactly 100 to go")
    phone.tap("1", "50")
    expect(line).to_contain_text("that is a bust")
    phone.tap("Save")
    expect(key(phone, "Blank throw")).to_contain_text("−400")
    phone.touch(key(phone, "Blank throw"))
    phone.tap("1", "00", "Save")
    expect_waiting_totals(phone, "1,000", "0")
    phone.reconnect()
    phone.expect_totals("1,000", "0")


def test_a_later_adjustment_is_not_counted_before_a_waiting_turn_that_is_corrected_twice(phone):
    phone.start("zehntausend", exact_target="true", target=1000)
    phone.cut_off()
    phone.tap("9", "00", "Save")
    open_player(phone, "Ann")
    in_dialog(phone, "50", "Save")
    for hundreds in "87":
        phone.pause()
        phone.touch(phone.page.locator("#rounds button.waiting").first)
        expect(phone.page.locator("[data-rule-key=target]")).to_have_text("Exactly 1,000 to go")
        phone.tap(hundreds, "00", "Save")
    expect_waiting_totals(phone, "750")


def test_the_key_for_an_instant_win_is_there_only_under_its_rule(phone):
    phone.start("zehntausend")
    expect(phone.page.locator(".rule-keys")).to_be_hidden()
    phone.start("zehntausend", instant_win="all_alike")
    phone.type_and_save(400)
    assert_fits_one_screen(phone.page)
    phone.tap("Instant win")
    expect(phone.page.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_a_long_table_keeps_its_headings_in_view(phone):
    phone.visit("/zehntausend/rules")
    table = phone.page.locator(".long-table")
    table.scroll_into_view_if_needed()
    assert (
        table.locator(".scrolls").evaluate("(box) => ((box.scrollTop = box.scrollHeight), box.scrollTop)")
        > 100
    )
    expect(table.locator("thead th").first).to_be_in_viewport()


def test_a_turn_that_another_phone_entered_does_not_open_for_itself(phone, server):
    phone.start("zehntausend", opening=500)
    phone.tap("Dice helper")
    throw(phone, "444")
    changes = f"/api/v1/games/{phone.page.url.rpartition('/')[2]}/changes"
    entry = {"type": "entry", "points": 700, "key": "elsewhere", "version": 0}
    assert server.call("POST", changes, entry)[0] == 200
    expect(phone.notice).to_contain_text("Ben")
    expect(phone.page.locator(".verdict")).to_contain_text("at least 500")


def test_a_turn_that_another_phone_entered_is_not_counted_on_top_of_itself(phone, server):
    phone.start("zehntausend", take_over="true", exact_target="true", target=1000)
    phone.type_and_save(500)
    phone.touch(key(phone, "Take over"))
    phone.tap("2 dice", "6", "00")
    changes = f"/api/v1/games/{phone.page.url.rpartition('/')[2]}/changes"
    assert (
        server.call("POST", changes, {"type": "entry", "points": 900, "key": "elsewhere", "version": 1})[0]
        == 200
    )
    expect(phone.notice).to_contain_text("Cas")
    expect(phone.page.locator("[data-rule-key=target]")).to_have_text("Exactly 1,000 to go")
    expect(key(phone, "Take over")).to_contain_text("500")
    phone.tap("Save")
    phone.answer("This phone")
    phone.expect_totals("500", "600", "0")
