"""The rule form, and the table of values in it."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_nothing_clipped


def open_group(phone, name):
    phone.touch(phone.page.locator(".rule-group > summary", has_text=name))


def value(phone, name):
    return phone.page.get_by_role("textbox", name=name, exact=True)


def set_value(phone, name, typed):
    phone.touch(value(phone, name))
    phone.page.keyboard.type(typed)
    phone.taps += len(typed)


def throw(phone, faces, points):
    phone.tap(*(f"Add a {face}" for face in faces))
    expect(phone.page.locator(".verdict .sum")).to_have_text(points)
    phone.tap("Bank")


def test_four_alike_is_made_2000_in_six_taps_and_can_be_reset(phone):
    phone.visit("/zehntausend")
    set_value(phone, "Four alike", "2000")
    assert phone.taps <= 6
    set_value(phone, "6-6-6", "1000")
    expect(value(phone, "2-2-2-2")).to_have_value("2,000")
    phone.page.keyboard.press("Enter")
    expect(value(phone, "6-6-6-6-6")).to_have_value("4,000")
    expect(phone.page.locator(".value.changed")).to_have_count(2)
    assert_nothing_clipped(phone.page)
    phone.page.set_viewport_size({"width": 360, "height": 3000})  # So that Start covers no field.
    expect(phone.page.locator(".outdated")).to_have_count(0)
    assert_accessible(phone.page)
    phone.tap("Reset: Four alike")
    expect(value(phone, "2-2-2-2")).to_have_value("400")
    phone.follow("How to play")
    assert "values=666" in phone.page.url and "four_alike" not in phone.page.url
    phone.page.go_back()
    expect(value(phone, "6-6-6")).to_have_value("1,000")


@pytest.mark.both_editions
def test_published_rules_are_set_up_by_taps_and_played_to_the_winner(phone):
    """Five dice to 5,000, with both short straights and a first score of 500."""
    page = phone.page
    phone.visit("/zehntausend?player=Ann&player=Ben")
    page.get_by_role("checkbox", name="350 minimum").uncheck()
    for group in page.locator(".rule-group > summary").all():
        phone.touch(group)
    page.get_by_role("radio", name="Five dice").check()
    expect(value(phone, "Straight")).to_be_hidden()
    for name in ("low_straight", "high_straight"):
        page.locator(f"[name='value.{name}']").fill("1500")
    page.locator("[name=opening]").fill("500")
    page.locator("[name=target]").fill("5000")
    page.locator("[name=instant_win][value=all_ones]").check()
    page.get_by_role("radio", name="End at once").check()
    phone.tap("Start")
    phone.wait_for_pad()
    phone.type_and_save(450)
    expect(phone.notice).to_contain_text("needs at least 500")
    phone.tap("Write 0", "Dice helper")
    throw(phone, "23456", "1,500")
    throw(phone, "12345", "1,500")
    phone.expect_totals("1,500", "1,500")
    phone.tap("Keypad")
    phone.type_and_save(3500)
    expect(page.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_a_combination_is_added_by_tapping_its_dice_and_a_bad_value_is_named_beside_its_field(phone):
    phone.visit("/zehntausend")
    phone.touch(phone.page.get_by_text("Add a combination"))
    for face in "2346":
        phone.touch(phone.page.locator(".setup").get_by_role("button", name=f"Add a {face}"))
    set_value(phone, "Points", "425")
    phone.tap("Add")
    expect(phone.page.locator("#new-value-error")).to_be_in_viewport()
    value(phone, "Points").fill("400")
    phone.tap("Add")
    expect(value(phone, "2-3-4-6")).to_have_value("400")
    phone.tap("Start")
    phone.wait_for_pad()
    phone.tap("Dice helper")
    throw(phone, "2346", "400")
    phone.expect_totals("400", "0")


def test_four_names_become_two_teams_and_back(phone):
    phone.visit("/duizenden?player=Ann&player=Bas&player=Cas&player=Daan")
    open_group(phone, "Course of play")
    teams, members = phone.page.get_by_label("Teams", exact=True), phone.page.locator("[name=members]")
    teams.check()
    expect(members.first).to_have_value("Ann, Cas")
    value(phone, "Player 1").fill("Reds")
    teams.uncheck()
    expect(value(phone, "Player 3")).to_have_value("Cas")
    phone.page.locator("[name=first]").select_option(label="Daan", force=True)
    teams.check()
    expect(phone.page.locator("[name=first] option:checked")).to_have_text("Bas & Daan")
    teams.uncheck()
    expect(phone.page.locator("[name=first] option:checked")).to_have_text("Daan")
    teams.check()
    members.nth(1).fill("Bas en Daan")
    phone.tap("Start")
    expect(phone.page.locator("#heading .name")).to_have_text(["Reds", "Bas & Daan"])

    phone.visit("/duizenden")
    open_group(phone, "Course of play")
    teams.uncheck()
    for number, name in enumerate(("Ann", "Bas", "Cas", "Daan"), 1):
        expect(value(phone, f"Player {number}")).to_have_value(name)


def test_the_rows_for_names_follow_the_rules(phone):
    phone.visit("/eenendertigen?" + "&".join(f"player=P{number}" for number in range(9)))
    open_group(phone, "Course of play")
    expect(value(phone, "Player 10")).to_have_count(0)
    phone.page.get_by_role("radio", name="52 cards").check()
    expect(value(phone, "Player 10")).to_be_visible()


def test_a_value_that_was_just_typed_goes_with_a_link(phone):
    phone.visit("/zehntausend")
    set_value(phone, "5-5-5", "1500")
    phone.follow("How to play")
    assert "values=555%3A1500" in phone.page.url
