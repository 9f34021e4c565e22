import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits_one_screen
from tests.chromium import PLAIN_HOST


@contextmanager
def at_most(phone, taps):
    before = phone.taps
    yield
    assert phone.taps - before <= taps


def throw(phone, faces, leaving=""):
    phone.tap(*(f"Add a {face}" for face in faces))
    phone.tap(*(f"Take back the {face}" for face in leaving))


def expect_sum(phone, points):
    expect(phone.page.locator(".verdict .sum")).to_have_text(points)


def play_the_worked_round(phone):
    phone.tap("Dice helper")
    throw(phone, "133356")
    expect_sum(phone, "450")
    expect(phone.button("Take back the 6, does not score")).to_be_visible()
    phone.tap("Take back the 5", "Throw on")
    throw(phone, "52")
    expect_sum(phone, "450")
    phone.tap("Throw on")
    throw(phone, "4")
    expect(phone.page.locator(".verdict")).to_contain_text("that is a bust")
    phone.tap("Bust")
    phone.expect_turn("Jonas")

    throw(phone, "111246")
    phone.tap("Throw on")
    throw(phone, "552")
    expect_sum(phone, "1,100")
    with at_most(phone, 1):
        phone.tap("Bank")
    phone.expect_turn("Mira")

    throw(phone, "523466")
    phone.tap("Throw on")
    throw(phone, "12246")
    expect(phone.page.locator(".verdict")).to_contain_text("A turn needs at least 350.")
    expect(phone.button("Bank")).to_be_disabled()
    phone.tap("Throw on")
    throw(phone, "5553")
    assert_fits_one_screen(phone.page)
    phone.tap("Bank", "Keypad")


def play_a_game_and_a_rematch(phone):
    phone.visit("/")
    with at_most(phone, 5):
        phone.follow(re.compile("^Zehntausend (?!:)"))
        for number, name in enumerate(["Lea", "Jonas", "Mira"], 1):
            phone.touch(phone.page.get_by_role("textbox", name=f"Player {number}"))
            phone.page.keyboard.type(name)
        phone.tap("Start")
    phone.wait_for_pad()
    play_the_worked_round(phone)
    phone.expect_totals("0", "1,100", "650")

    with at_most(phone, 3):
        phone.tap("6", "50", "Save")
    phone.expect_totals("650", "1,100", "650")
    with at_most(phone, 4):
        phone.touch(phone.page.locator("#cell-3"))
        phone.tap("6", "00", "Save")
    phone.expect_totals("650", "1,100", "600")
    with at_most(phone, 1):
        phone.tap("Bust")
    expect(phone.button("Undo")).to_have_accessible_description("Bust · Jonas")
    with at_most(phone, 1):
        phone.tap("Undo")
    phone.expect_turn("Jonas")
    phone.tap("Redo")
    phone.expect_turn("Mira")

    phone.type_and_save(400, 350, 500, 450, 350, 9000)
    expect(phone.page.locator("#prompt")).to_contain_text("needs 9,200 to win")
    for round_ in (2, 3, 4):
        expect(phone.page.locator(f"[data-round='{round_}']")).to_be_in_viewport(ratio=0.98)
    assert_fits_one_screen(phone.page)
    phone.tap("Bust")
    expect(phone.page.get_by_role("heading", name="Jonas wins!")).to_be_visible()
    phone.pause()
    with at_most(phone, 1):
        phone.tap("Rematch")
    phone.expect_totals("0", "0", "0")
    phone.expect_turn("Jonas")


@pytest.mark.both_editions
def test_a_game_from_the_home_page_to_the_rematch(phone):
    play_a_game_and_a_rematch(phone)


def test_the_same_game_under_a_plain_http_host_name(new_phone, server):
    phone = new_phone(f"http://{PLAIN_HOST}:{server.port}")
    play_a_game_and_a_rematch(phone)
    assert phone.page.evaluate("isSecureContext") is False


def test_bad_input_gets_a_message_and_stays(phone):
    phone.start("zehntausend")
    mistakes = {
        "9" * 20: "too large",
        "1e3": "not a whole number",
        "-50": "less than 0",
        "675": "multiple of 50",
    }
    for typed, message in mistakes.items():
        phone.page.keyboard.type(typed)
        phone.page.keyboard.press("Enter")
        expect(phone.notice).to_contain_text(message)
        expect(phone.typed).to_have_value(typed)
        assert_fits_one_screen(phone.page)
        phone.typed.clear()

    phone.tap("Save", "3", "00", "Save")
    phone.tap("Write 0")
    phone.expect_turn("Ben")
    phone.page.keyboard.type("1.100\n")
    phone.expect_totals("0", "1,100", "0")
    expect(phone.page.locator("#announcer")).to_contain_text("Ben 1,100")


def test_a_correction_that_ends_the_game_earlier_asks_before_removing_entries(phone):
    phone.start("zehntausend", ["Ann", "Ben"])
    phone.type_and_save(400, 500, 600)
    phone.tap("7", "00")
    phone.touch(phone.page.locator("#cell-2"))
    phone.tap("1", "00", "00", "Save")
    expect(phone.notice).to_contain_text("won by Ben. So round 2 could not")
    expect(phone.page.locator("#cell-2.being-corrected")).to_be_in_viewport()
    phone.expect_totals("1,000", "500")
    phone.tap("Remove the entries from there on")
    phone.expect_totals("400", "10,000")

    phone.pause()  # Cells ignore a tap just after one on a message.
    phone.touch(phone.page.locator("#cell-2"))
    phone.tap("1", "0", "00", "Save")
    phone.expect_turn("Ann")
    expect(phone.typed).to_have_value("700")


@pytest.mark.parametrize("rule", ["prove_triple", "confirm_all"])
def test_the_helper_says_why_a_turn_may_not_be_banked(phone, rule):
    value, faces, reason = {
        "prove_triple": ("true", "444", "Prove the triple"),
        "confirm_all": ("one_throw", "123456", "Confirm them"),
    }[rule]
    phone.start("zehntausend", extend="true", **{rule: value})
    phone.tap("Dice helper")
    throw(phone, faces)
    expect(phone.page.locator(".verdict")).to_contain_text(reason)
    expect(phone.button("Bank")).to_be_disabled()
    phone.tap("Throw on")
    throw(phone, "45")
    phone.tap("Bank")
    phone.expect_totals({"prove_triple": "850", "confirm_all": "1,050"}[rule], "0", "0")


def test_odds_are_off_until_asked_for_and_know_the_need(phone):
    phone.start("zehntausend", ["Ann", "Ben"], target=1000)
    phone.type_and_save(1000)
    phone.tap("Dice helper")
    advice = phone.page.locator(".advice")
    expect(advice).to_be_hidden()
    phone.tap("Odds")
    throw(phone, "152346")
    expect(advice).to_contain_text("Throw: 98% to win, against 50% if you bank.")
    assert_fits_one_screen(phone.page)


def test_a_lookup_is_a_link_and_the_advice_can_be_taken(phone):
    phone.visit("/zehntausend/helper?hand=7")
    refusal = phone.page.get_by_role("alert")
    expect(refusal).to_be_in_viewport()
    phone.tap("Odds")
    throw(phone, "152366")
    expect(refusal).to_have_count(0)
    phone.tap("Keep 1")
    expect_sum(phone, "100")
    phone.tap("Throw on")
    throw(phone, "222")
    phone.follow("Deutsch")
    expect_sum(phone, "300")
    phone.page.reload()
    expect_sum(phone, "300")
    expect(phone.page.locator(".advice")).to_contain_text("Wirf")


def open_slow_helper(phone, **rules):
    """Returns the list of its requests, which are held back."""
    phone.start("zehntausend", **rules)
    held = []
    phone.page.route("**/helper*", lambda route: held.append(route))
    with phone.page.expect_request("**/helper*"):
        phone.tap("Dice helper")
    return held


def test_throws_stay_apart_while_the_helper_is_still_loading(phone):
    held = open_slow_helper(phone)
    for faces, key in (("11", "Throw on"), ("1", "Bank")):
        throw(phone, faces)
        phone.button(key).click(force=True)
    throw(phone, "5")  # A Bank that still waits is not for this die.
    held[0].continue_()
    expect_sum(phone, "350")
    phone.tap("Bank")
    phone.expect_totals("350", "0", "0")


def test_a_bank_that_waits_for_the_helper_gives_way_to_the_keypad(phone):
    held = open_slow_helper(phone)
    throw(phone, "111")
    phone.button("Bank").click(force=True)
    phone.tap("Keypad", "1", "0", "50")
    held[0].continue_()
    phone.tap("Dice helper")
    expect_sum(phone, "1,000")
    phone.tap("Keypad", "Save")
    phone.expect_totals("1,050", "0", "0")


def test_a_blank_throw_costs_its_penalty_while_the_helper_is_still_loading(phone):
    held = open_slow_helper(phone, blank_penalty=1000)
    throw(phone, "223346")
    phone.tap("Bust")
    held[0].continue_()
    phone.expect_totals("−1,000", "0", "0")


def test_a_bank_that_waits_in_a_correction_does_not_save_the_turn_behind_it(phone):
    held = open_slow_helper(phone)
    phone.tap("Keypad")
    phone.type_and_save(400)
    phone.tap("Dice helper")
    throw(phone, "444")
    phone.touch(phone.page.locator("#cell-1"))
    phone.tap("Dice helper")
    throw(phone, "555")
    phone.button("Bank").click(force=True)
    phone.tap("Cancel")
    held[0].continue_()
    expect_sum(phone, "400")
    throw(phone, "1")
    phone.tap("Bank")
    phone.expect_totals("400", "500", "0")
