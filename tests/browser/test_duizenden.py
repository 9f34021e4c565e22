import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    assert_accessible,
    assert_fits_one_screen,
    assert_nothing_clipped,
    enlarge_text,
)

SIGN = "Plus or minus"

_ROUNDS_IN_VIEW = """() => {
  const top = document.querySelector("#heading th").getBoundingClientRect().bottom;
  const bottom = document.querySelector("#sheet").getBoundingClientRect().bottom;
  return [...document.querySelectorAll("#rounds tr:has(button)")]
    .map((row) => row.getBoundingClientRect())
    .filter((box) => box.top >= top - 1 && box.bottom <= bottom + 1).length;
}"""


def field(phone, name):
    return phone.page.get_by_role("textbox", name=name, exact=True)


def turn_to(phone, name):
    phone.touch(phone.page.locator("[data-players] button", has_text=name))


def expect_round(phone, *scores):
    expect(phone.page.locator("[data-players] b")).to_have_text(list(scores))


def save(phone):
    phone.tap("Save")
    phone.wait_until_saved()


def type_round(phone, *numbers):
    """On a hardware keyboard, where Enter after the last number saves."""
    phone.page.keyboard.type("".join(f"{number}\n" for number in numbers))
    phone.wait_until_saved()


@pytest.mark.both_editions
def test_a_game_is_played_to_its_winner_with_the_keys_on_the_page(phone):
    phone.start("duizenden", ["Ann", "Ben"])
    phone.tap(*"160", "Next", *"15", "Next", *"85", SIGN)
    save(phone)
    phone.expect_totals("145", "−85")

    turn_to(phone, "Ben")
    phone.tap(*"20", "Plus", "Next")
    phone.touch(field(phone, "Table: Ben"))
    phone.tap("Plus", *"25", "Next", "0", "Next", *"300", SIGN, SIGN)
    expect_round(phone, "300", "45")
    save(phone)

    phone.tap("Count cards", "One more: Queen of spades", "One more: Ace", "One more: Ace", "Next")
    phone.tap("No cards", "No cards", "One more: 2 to 9", "One more: 10 to king")
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    save(phone)
    phone.expect_totals("585", "−55")
    assert phone.page.evaluate(_ROUNDS_IN_VIEW) == 3

    phone.tap("Keypad", *"415", "Next", "0", "Next", "0", "Next", "5")
    assert_fits_one_screen(phone.page)
    assert phone.page.evaluate(_ROUNDS_IN_VIEW) == 3
    save(phone)
    expect(phone.page.locator("#result h2")).to_have_text("Ann wins!")
    expect(field(phone, "Table: Ann")).to_be_hidden()
    assert_fits_one_screen(phone.page)


def test_a_blank_is_asked_for_and_half_a_round_is_never_lost(phone):
    phone.start("duizenden", ["Ann", "Ben"])
    phone.tap("Count cards", "One more: Joker", "One more: Queen of spades")
    phone.page.reload()
    phone.wait_for_pad()
    expect(field(phone, "Table: Ann")).to_have_value("125")
    phone.tap("One fewer: Joker", "One fewer: Queen of spades")
    expect(field(phone, "Table: Ann")).to_have_value("0")
    expect(phone.page.locator("[data-kind]:visible button > b")).to_have_text(["0×"] * 5)

    phone.tap("Keypad", "Save")
    expect(phone.notice).to_contain_text("What is left in the hand of Ann?")
    phone.tap("5", SIGN)
    expect(phone.notice).to_contain_text("without a minus")
    phone.tap("Save")
    expect(phone.notice).to_contain_text("What did Ben score?")

    phone.tap("1")
    phone.choose("How to play")
    phone.follow("Back to the game")
    phone.tap("2", "Next", "0")
    turn_to(phone, "Ann")
    save(phone)
    expect(phone.notice).to_contain_text("12 is not a multiple of 5")
    expect_round(phone, "−5", "12")
    phone.tap("1", "5")
    save(phone)
    phone.expect_totals("−5", "15")


def test_who_went_out_is_asked_only_when_unclear_and_a_round_can_be_corrected(phone):
    phone.start("duizenden", going_out_bonus=25, target=5000)
    type_round(phone, 50, 0, 40, 5, "-20")
    phone.expect_totals("75", "35", "−20")

    type_round(phone, 30, 0, 30, 5, "+1.100")
    expect(phone.notice).to_contain_text("the packs hold only 1,080")
    phone.expect_totals("130", "60", "1,080")

    type_round(phone, 30, 0, 30, 5, 30, 0)
    expect(phone.notice.get_by_role("button")).to_have_text(["Ann", "Cas", "Nobody"])
    assert_fits_one_screen(phone.page)
    phone.notice.get_by_role("button", name="Cas").click()
    phone.expect_totals("160", "85", "1,135")

    type_round(phone, 10, 5, 10, 5)
    phone.tap("5", SIGN)
    phone.page.locator("#rounds tr").nth(2).get_by_role("button").nth(1).click()
    phone.tap("Plus", *"20")
    phone.button("Save").dblclick()
    phone.wait_until_saved()
    phone.expect_totals("160", "105", "1,135")
    expect_round(phone, "5", "5", "−5")

    phone.page.locator("#rounds tr").nth(2).get_by_role("button").first.click()
    save(phone)
    phone.notice.get_by_role("button", name="Ann").click()
    phone.expect_totals("185", "105", "1,110")


def test_a_bonus_that_was_moved_does_not_go_back_when_the_correction_is_changed(phone):
    phone.start("duizenden", ["Ann", "Ben"], going_out_bonus=50, target=300)
    for scores in (("+100", "+260"), ("+5", "+5")):
        type_round(phone, *scores)
        phone.notice.get_by_role("button", name="Ann").click()
        phone.wait_until_saved()
    phone.page.locator("#rounds button").nth(1).click()
    save(phone)
    phone.notice.get_by_role("button", name="Ben").click()
    expect(phone.notice).to_contain_text("won by Ben")
    phone.tap(*"210")
    save(phone)
    phone.notice.get_by_role("button", name="Ben").click()
    phone.expect_totals("155", "265")


def test_what_is_asked_and_typed_stays_with_its_player_when_the_table_changes(phone, server):
    phone.start("duizenden", going_out_bonus=25)
    game = "/api/v1/games/" + phone.page.url.rpartition("/")[2]

    def elsewhere(**change):
        version = server.call("GET", game)[1]["version"]
        body = {"key": f"change-{version}", "version": version, **change}
        assert server.call("POST", f"{game}/changes", body)[0] == 200

    phone.cut_off()
    phone.page.keyboard.type("100\n0\n50\n0\n30\n10\n")
    elsewhere(type="seats", order=[2, 1, 0])
    phone.reconnect()
    phone.answer("Change")
    expect(phone.notice.get_by_role("button")).to_have_text(["Ben", "Ann", "Nobody"])
    elsewhere(type="rename", seat=1, name="Oma")
    expect(phone.notice.get_by_role("button")).to_have_text(["Oma", "Ann", "Nobody"])
    elsewhere(type="rename", seat=1, name="Ben")
    elsewhere(type="seats", order=[2, 1, 0])
    expect(phone.page.locator("#heading bdi")).to_have_text(["Ann", "Ben", "Cas"])
    phone.notice.get_by_role("button", name="Ann").click()
    phone.expect_totals("125", "50", "20")

    type_round(phone, 40, 5)
    elsewhere(type="skip", seat=1)
    expect(field(phone, "Table: Cas")).to_be_visible()

    phone.cut_off()
    phone.page.keyboard.type("20\n0\n")
    phone.page.locator("[data-waiting]").first.click()
    expect_round(phone, "35", "20")
    phone.tap("Cancel")
    phone.reconnect()
    phone.expect_totals("160", "50", "65")

    phone.page.locator("#rounds button").first.click()
    phone.tap(*"1000", "Save")
    expect(phone.notice).to_contain_text("won by Ann")
    assert_fits_one_screen(phone.page)
    elsewhere(type="seats", order=[2, 1, 0])
    expect(phone.page.locator("#heading bdi")).to_have_text(["Cas", "Ben", "Ann"])
    phone.tap("Remove the entries from there on")
    phone.expect_totals("20", "50", "1,025")


def test_the_second_phone_to_enter_a_round_is_told_and_keeps_it(new_phone):
    first, second = new_phone(), new_phone()
    first.start("duizenden", ["Ann", "Ben"])
    second.join(first)
    second.page.keyboard.type("+50\n-5")
    type_round(first, "+50", "-10")
    expect(second.notice).to_contain_text("typed for another round")
    second.expect_totals("50", "−10")
    expect_round(second, "50", "−5")


def test_nothing_is_clipped_with_eight_players_and_large_text_on_a_narrow_phone(new_phone):
    phone = new_phone(locale="nl-NL", viewport={"width": 320, "height": 560})
    phone.start("duizenden", ["Wilhelmina van Oranje-Nassau I", *"BCDEFGH"], twos_wild="true", target=20000)
    type_round(phone, "+10350", *["-85"] * 7)
    enlarge_text(phone.page)
    assert_nothing_clipped(phone.page)
    phone.tap("Kaarten tellen", "Eén meer: 2 als joker")
    assert_nothing_clipped(phone.page)
    for page in ("Kaarthulp", "Spelregels"):
        phone.choose(page)
        assert_nothing_clipped(phone.page)
        phone.follow("Terug naar het potje")


def test_the_helper_loses_no_tap_while_an_answer_is_on_its_way(phone):
    phone.visit("/duizenden/helper?opening=40")
    answer, waiting = phone.page.locator("#answer"), []
    phone.page.route("**/helper?*", lambda route: route.continue_() if waiting else waiting.append(route))
    phone.page.get_by_role("radio", name="Hearts").check()
    phone.tap("7 of hearts", "7 of hearts", "8 of hearts", "2 of hearts")
    expect(phone.button("7 of hearts")).to_be_disabled()
    phone.button("Take away: 7 of hearts").first.click()
    phone.tap("Top of the pile", "9 of hearts")
    waiting[0].continue_()
    expect(answer).to_contain_text("You may take the pile")

    phone.tap("Not opened yet")
    expect(answer).to_contain_text("do not reach the 40")
    expect(phone.page).to_have_url(re.compile(r"\?opening=40&hand=7H\+8H\+2H&top=9H&opened=false$"))
    assert_accessible(phone.page)
    phone.follow("Nederlands")
    expect(answer).to_contain_text("15 op tafel")


def test_the_helper_keeps_mistyped_text_and_takes_one_card_for_a_double_tap(phone):
    phone.visit("/duizenden/helper?hand=7H+8H+nien")
    phone.page.evaluate("performance.now = () => 1e9")
    hand, top = phone.page.get_by_label("Your cards"), phone.page.get_by_label("Top card of the discard pile")
    top.fill("ace of")
    phone.tap("2 of clubs", "3 of clubs", "4 of clubs")
    assert (hand.input_value(), top.input_value()) == ("7H 8H nien", "ace of")
    phone.tap("New hand", "2 of clubs", "3 of clubs", "4 of clubs")
    phone.button("Take away: 2 of clubs").dblclick()
    assert (hand.input_value(), top.input_value()) == ("3C 4C", "")


def test_the_counting_keys_fit_when_every_rank_has_its_own_value(phone, server):
    values = ",".join(f"{rank}:{5 * n}" for n, rank in enumerate([*range(2, 11), *"JQKA", "X", "KH"], 1))
    phone.start("duizenden", values=values)
    phone.tap("Count cards", "One more: 9", "One more: 9", "One more: ♥K", "One more: Joker")
    phone.tap("Take cards off", "One more: 9")
    expect(phone.page.get_by_label("Table: Ann")).to_have_value(str(40 + 75 + 70))
    expect(phone.button("One more: Queen of spades")).to_be_in_viewport(ratio=1)
    assert_fits_one_screen(phone.page)

    changes = f"/api/v1/games/{phone.page.url.rpartition('/')[2]}/changes"
    rules = {"values": values.replace("X:70", "X:200")}
    server.call("POST", changes, {"key": "dearer-joker", "version": 0, "type": "rules", "rules": rules})
    expect(phone.button("One more: Joker")).to_have_text(re.compile(r"0×.*200", re.DOTALL))
    expect(phone.button("One more: 9")).to_contain_text("1×")
    expect(phone.page.get_by_label("Table: Ann")).to_have_value(str(40 + 75 + 70))


def test_a_card_worth_nothing_is_not_counted_below_zero(phone):
    phone.start("duizenden", values="9:0")
    phone.tap("Count cards", "One more: 9", "One fewer: 9")
    expect(phone.button("One fewer: 9")).to_be_disabled()


def test_the_hand_in_the_helper_does_not_look_like_its_keys(phone):
    phone.visit("/duizenden/helper?hand=7H+8H+9H")
    style = """(each) =>
      [getComputedStyle(each).backgroundColor, getComputedStyle(each.querySelector("button")).transform]"""
    hand, keys = (
        phone.page.locator(f".duizenden-cards{which}").first.evaluate(style)
        for which in (".held", ":not(.held)")
    )
    assert [one != other for one, other in zip(hand, keys, strict=True)] == [True, True]


@pytest.mark.parametrize(("remedy", "totals"), [("correct", ("160", "−5")), ("undo", ("0", "0"))])
def test_a_typo_that_was_put_right_while_it_waited_gets_no_warning(phone, remedy, totals):
    phone.start("duizenden", ["Ann", "Ben"], target=5000)
    phone.cut_off()
    phone.page.keyboard.type("1600\n0\n0\n5\n")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    if remedy == "undo":
        phone.page.locator("#undo").click()
    else:
        phone.page.locator("[data-waiting]").first.click()
        phone.tap(*"160", "Save")
    phone.reconnect()
    phone.wait_until_saved()
    phone.expect_totals(*totals)
    expect(phone.notice).to_be_hidden()


@pytest.mark.parametrize("answer", ["mine", "move"])
def test_a_warning_goes_with_the_round_that_it_is_about(phone, server, answer):
    phone.start("duizenden", ["Ann", "Ben"], target=5000)
    phone.cut_off()
    phone.page.keyboard.type("160\n0\n0\n5\n")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    typo = {"key": "typo", "version": 0, "scores": [{"points": 1600}, {"points": -5}]}
    server.call("POST", f"/api/v1/games/{phone.page.url.split('/')[4]}/entries", typo)
    phone.reconnect()
    expect(phone.notice).to_contain_text("adds up to 1,605")
    phone.answer({"mine": "This phone", "move": "Both"}[answer])
    if answer == "mine":
        phone.expect_totals("160", "−5")
        expect(phone.notice).to_be_hidden()
    else:
        phone.expect_totals("1,760", "−10")
        expect(phone.notice).to_contain_text("Round 1: Saved, but this round adds up to 1,605")


def test_a_warning_about_a_corrected_round_is_not_taken_for_the_one_on_the_keys(phone, server):
    phone.start("duizenden", ["Ann", "Ben"], target=5000)
    type_round(phone, "+10", "+20", "+5")
    typo = {"key": "typo", "version": 1, "scores": [{"points": 1600}, {"points": 20}]}
    server.call("PUT", f"/api/v1/games/{phone.page.url.split('/')[4]}/entries/0", typo)
    expect(phone.notice).to_contain_text("Round 1: Saved, but this round adds up to 1,620")
    phone.page.reload()
    expect(phone.notice).to_contain_text("Round 1: Saved, but")


@pytest.mark.parametrize("saved", ["before", "between", "after"])
def test_two_cells_of_a_round_are_corrected_together(phone, saved):
    def signal_returns(when):
        if when == saved:
            phone.reconnect()
            expect(phone.page.locator("[data-waiting]")).to_have_count(0)

    phone.start("duizenden", ["Ann", "Ben"])
    cells = phone.page.locator("#rounds button:visible")
    phone.cut_off()
    phone.page.keyboard.type("100\n0\n50\n10\n")
    signal_returns("before")
    cells.first.click()
    phone.tap(*"160")
    signal_returns("between")
    cells.last.click()
    phone.tap(*"70", "Save")
    signal_returns("after")
    phone.expect_totals("160", "60")


def test_a_waiting_round_that_is_refused_again_outlasts_another_correction(phone):
    phone.start("duizenden", ["Ann", "Ben"], going_out_bonus=25)
    type_round(phone, 100, 0, 50, 10)
    phone.cut_off()
    phone.page.keyboard.type("+5\n+10\n")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    phone.reconnect()
    phone.answer("Change")
    phone.tap(*"50", "Save")
    expect(phone.notice).to_contain_text("Who went out?")
    phone.page.locator("#rounds button").first.click()
    phone.tap("Cancel")
    phone.answer("Change")
    phone.notice.get_by_role("button", name="Ben").click()
    phone.expect_totals("175", "75")


def test_a_waiting_round_outlasts_another_phones_round_and_takes_no_bonus_from_it(phone, server):
    phone.start("duizenden", ["Ann", "Ben"], going_out_bonus=25)
    phone.cut_off()
    phone.page.keyboard.type("+5\n+10\n")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    phone.reconnect()
    phone.answer("Change")
    other = {"key": "other", "version": 0, "scores": [{"points": 100}, {"points": 20}], "went_out": 0}
    server.call("POST", f"/api/v1/games/{phone.page.url.split('/')[4]}/entries", other)
    phone.expect_totals("125", "20")
    phone.tap(*"50", "Save")
    expect(phone.notice).to_contain_text("Who went out?")
    phone.tap("Cancel")
    phone.answer("Change")
    phone.notice.get_by_role("button", name="Ben").click()
    phone.answer("Both")
    phone.expect_totals("175", "55")


def test_a_correction_on_the_keys_follows_its_waiting_round_to_another_row(phone, server):
    phone.start("duizenden", ["Ann", "Ben"])
    type_round(phone, "+5", "+5")
    phone.cut_off()
    phone.page.keyboard.type("+10\n+10\n+100\n+100\n")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    undo = {"key": "other", "version": 1, "type": "undo"}
    server.call("POST", f"/api/v1/games/{phone.page.url.split('/')[4]}/changes", undo)
    phone.page.locator("[data-waiting]").nth(2).click()
    phone.tap(*"200")
    phone.reconnect()
    phone.answer("next round")
    phone.expect_totals("110", "110")
    save(phone)
    phone.expect_totals("210", "110")
