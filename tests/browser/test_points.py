"""Well-known games on the general pad, with its own keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_one_screen

SIGN = "Plus or minus"


def field(phone, name):
    return phone.page.locator(".fields").get_by_label(name)


def repeat(phone):
    phone.touch(phone.page.get_by_role("button", name="Same"))


def end_and_expect_winner(phone, words):
    phone.wait_until_saved()
    phone.tap("Menu", "End the game now")
    expect(phone.page.get_by_role("heading", name=words)).to_be_visible()
    expect(phone.page.locator("#result")).not_to_contain_text("Ended early")


def test_skat_takes_four_taps_for_a_game(phone):
    phone.start("points", title="Skat")
    phone.taps = 0
    phone.touch(field(phone, "Ben"))
    phone.tap("4", "8", "Save")
    phone.expect_totals("0", "48", "0")
    assert phone.taps <= 4
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    end_and_expect_winner(phone, "Ben wins!")


def test_romme_adds_up_a_hand_and_its_rules_follow_the_typed_title(phone):
    phone.visit("/points?player=Ann&player=Ben")
    phone.page.get_by_label("Name of the game").fill("rommé")
    expect(phone.page.get_by_label("Lowest wins")).to_be_checked()
    phone.touch(phone.page.locator(".main-action .primary"))
    phone.wait_for_pad()
    phone.tap(*"10+10+7", "Save")
    phone.expect_totals("27", "0")
    end_and_expect_winner(phone, "Ben wins!")


def test_doppelkopf_offers_the_last_number_and_refuses_a_round_that_does_not_add_up(phone):
    phone.start("points", ["Ann", "Ben", "Cas", "Dee"], title="Doppelkopf")
    phone.taps = 0
    phone.tap("2")
    repeat(phone)
    repeat(phone)
    phone.tap(SIGN)
    expect(field(phone, "Dee")).to_have_attribute("placeholder", "−2")
    phone.tap("Save")
    phone.expect_totals("2", "2", "−2", "−2")
    assert phone.taps <= 8
    phone.tap("3", "Next", SIGN, "1", "Next", SIGN, "1", "Next", "1", "Save")
    expect(phone.notice).to_contain_text("This round adds up to 2.")
    phone.tap(SIGN, "Save")
    phone.expect_totals("5", "1", "−3", "−3")
    end_and_expect_winner(phone, "Ann wins!")


def test_toepen_puts_players_out_at_ten(phone):
    phone.start("points", title="Toepen")
    expect(phone.page.locator("#board")).to_contain_text("Last one in wins · Out at 10")
    phone.tap("1", "0", "Next", "4", "Save")
    expect(phone.page.locator(".fields bdi")).to_have_text(["Ben", "Cas"])
    phone.tap("6", "Save")
    expect(phone.page.get_by_role("heading", name="Cas wins!")).to_be_visible()


@pytest.mark.both_editions
def test_scrabble_goes_turn_by_turn(phone):
    phone.start("points", ["Ann", "Ben"], title="Scrabble")
    phone.type_and_save(24)
    phone.expect_turn("Ben")
    expect(phone.page.locator(".fields bdi")).to_have_text(["Ben"])
    phone.type_and_save(31, 9)
    phone.pause()
    phone.touch(phone.page.locator("#cell-1-0"))
    phone.type_and_save(20)
    phone.expect_totals("29", "31")
    end_and_expect_winner(phone, "Ben wins!")


def test_turns_that_wait_stay_with_their_players(phone):
    phone.start("points", ["Ann", "Ben"], entry="turns")
    phone.cut_off()
    phone.tap("1", "Save", "2", "Save", "4", "Save")
    expect(phone.page.locator(".fields bdi")).to_have_text(["Ben"])
    phone.reconnect()
    phone.expect_totals("5", "2")


def test_typed_numbers_stay_with_their_players_when_the_way_of_entering_changes(phone, server):
    phone.start("points", ["Ann", "Ben", "Cas"])
    changes = f"/api/v1/games/{phone.page.url.rpartition('/')[2]}/changes"

    def enter_by(entry, version):
        change = {"type": "rules", "rules": {"entry": entry}, "key": entry, "version": version}
        assert server.call("POST", changes, change)[0] == 200

    phone.tap("1", "Next", "2")
    enter_by("turns", 0)
    expect(phone.page.locator(".fields bdi")).to_have_text(["Ann"])
    phone.tap("Save")
    expect(field(phone, "Ben")).to_have_value("2")
    phone.wait_until_saved()
    enter_by("rounds", 2)
    expect(phone.page.locator(".fields bdi")).to_have_text(["Ben", "Cas"])
    phone.touch(field(phone, "Cas"))
    phone.pause()
    phone.tap("3", "Save")
    phone.wait_until_saved()
    phone.expect_totals("1", "2", "3")


def test_a_negative_number_shows_whole_with_five_players(phone):
    phone.start("points", ["Ann", "Ben", "Cas", "Dee", "Eve"], rounds=3)
    expect(phone.page.locator("#board")).to_contain_text("3 rounds left")
    phone.tap(SIGN, "2", "Decimal mark", "2", "5")
    assert field(phone, "Ann").evaluate("input => input.scrollWidth <= input.clientWidth")


def test_plus_adds_to_a_saved_number_and_the_sign_changes_a_whole_sum(phone):
    phone.start("points", ["Ann", "Ben"])
    phone.tap("4", "8", "Next", *"10+7", SIGN, "Save")
    phone.expect_totals("48", "−17")
    phone.wait_until_saved()
    phone.pause()
    phone.touch(phone.page.locator("#cell-1-0"))
    phone.tap("+", "5", "Next")
    phone.page.keyboard.type("+2")
    phone.tap("Save")
    phone.expect_totals("53", "−15")


def test_same_fills_only_blank_fields(phone):
    phone.start("points")
    phone.tap("1", "Next", "2")
    repeat(phone)
    repeat(phone)
    phone.tap("Save")
    phone.expect_totals("1", "2", "2")


def test_rounds_that_wait_behind_a_knock_out_all_count(phone):
    phone.start("points", title="Toepen")
    phone.cut_off()
    phone.tap("1", "0", "Save")
    phone.touch(field(phone, "Ben"))
    phone.tap("3", "Save")
    phone.reconnect()
    phone.wait_until_saved()
    phone.expect_totals("10", "3", "0")


@pytest.mark.parametrize(("winner", "goal"), [("highest", "Highest wins"), ("lowest", "Lowest wins")])
def test_the_pad_says_who_wins_and_when(phone, winner, goal):
    phone.start("points", winner=winner, target=100, rounds=5)
    expect(phone.page.locator(".points-goal")).to_have_text(f"{goal} · Ends at 100 · 5 rounds left")
