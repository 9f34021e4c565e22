import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    assert_accessible,
    assert_fits_one_screen,
    assert_nothing_clipped,
    enlarge_text,
)


def press(phone, *names):
    for name in names:
        phone.tap(name)
        phone.pause()


def pawns_home(phone, name):
    return phone.page.get_by_role("group", name=f"Pawns home: {name}")


def count_home(phone, name, count):
    pawns_home(phone, name).get_by_role("button", name=f"Home: {count}").click()
    phone.pause()


def expect_deal(phone, words, size):
    expect(phone.page.locator(".kz-deal p")).to_have_text(words)
    expect(phone.page.locator(".kz-deal [aria-current]")).to_have_text(size)


def link(phone, name):
    return phone.page.get_by_role("link", name=name, exact=True).first


@pytest.mark.both_editions
def test_a_match_is_played_corrected_and_played_again(phone):
    phone.start("keezen", ("Ann", "Ben"), games_to_win=2)
    expect_deal(phone, "Ben deals Ann plays first", "5")
    phone.button("Next deal").dblclick()
    phone.pause()
    press(phone, "Next deal")
    expect_deal(phone, "Ben deals Ann plays first", "4")
    press(phone, "Next deal")
    expect_deal(phone, "Ann deals Ben plays first", "5")

    phone.tap("The cards")
    expect(phone.page.get_by_role("dialog").get_by_text("Move 12 forward.")).to_be_visible()
    phone.tap("Close")

    # With no signal, the second count still builds on the first.
    phone.context.set_offline(True)
    count_home(phone, "Ann", 2)
    count_home(phone, "Ben", 1)
    phone.context.set_offline(False)
    phone.wait_until_saved()
    expect(phone.page.locator("#undo-what")).to_have_text("Home: 2–1")
    expect(pawns_home(phone, "Ann").locator("[aria-pressed=true]")).to_have_count(2)
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)

    # It also builds on a correction that waits.
    phone.context.set_offline(True)
    phone.touch(phone.page.locator("#rounds button").last)
    count_home(phone, "Ann", 1)
    count_home(phone, "Ben", 3)
    phone.context.set_offline(False)
    phone.wait_until_saved()
    expect(phone.page.locator("#undo-what")).to_have_text("Home: 1–3")

    press(phone, "Ann won")
    phone.expect_totals("1", "0")
    phone.tap("won")
    assert_fits_one_screen(phone.page)
    press(phone, "Ben won")
    phone.expect_totals("0", "1")
    expect_deal(phone, "Ann deals Ben plays first", "5")

    count_home(phone, "Ben", 4)
    expect(phone.page.get_by_role("heading", name="Ben wins!")).to_be_visible()
    phone.pause()
    phone.tap("Rematch")
    phone.expect_totals("0", "0")


def test_the_referee_opens_at_the_top_of_a_tall_board(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560})
    phone.visit("/keezen/helper?squares=64")
    phone.pause()
    assert phone.page.evaluate("scrollY") == 0


def test_the_referee_settles_a_blockade_and_a_split_seven(phone):
    page, verdict = phone.page, phone.page.locator("#verdict")
    phone.visit("/keezen/helper")
    for name in (
        "Waiting area, circle pawn",
        "Square 13",
        "Waiting area, diamond pawn",
        "Square 16, diamond side",
        "7",
    ):
        link(phone, name).click()
    expect(verdict).to_contain_text("Throw in your hand")
    expect(page.locator("#ruling-7")).to_contain_text("The pawn on 13 is stopped by the blockade on 16.")
    for part in (".kz-board", ".kz-hand", "#verdict"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.5 if part == "#verdict" else 1)

    for name in ("Waiting area, circle pawn", "Square 8"):
        link(phone, name).click()
    expect(verdict).to_have_text("You must play one of these: 7.")
    split = page.get_by_role("link", name=re.compile(r"6 forward, from 8 to 14"))
    split.focus()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    expect(page.locator("#way polyline")).to_have_count(2)
    expect(split).to_be_focused()
    expect(page.locator(".kz-board")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == scrolled > 0

    link(phone, "Play it").click()
    expect(page.locator("#change-sides")).to_have_accessible_name(re.compile("diamond side to move"))
    expect(page.locator("#change-sides")).to_be_focused()
    assert_accessible(page)
    page.go_back()
    expect(link(phone, "Play it")).to_be_visible()
    page.set_viewport_size({"width": 320, "height": 560})
    enlarge_text(page)
    assert_nothing_clipped(page)


def test_taps_that_outrun_the_answers_all_count(phone):
    phone.visit("/keezen/helper")
    held = []
    phone.page.route("**/keezen/helper?*", lambda route: held.append(route), times=1)
    # The second is square 3, which is no link until the first tap has been answered.
    for each in ("next-pawn", "at-0-6", "next-pawn", "step-forward", "step-forward", "card-A", "card-7"):
        phone.page.locator(f"#{each}").click(force=True)
    held[0].continue_()
    expect(phone.page).to_have_url(re.compile(r"\?hand=A\+7&own=5\+W\+W\+W&pawn=own-5$"))


def choose_column(phone, name):
    phone.page.locator(".kz-columns").get_by_role("button", name=name).click()


def test_four_are_set_up_by_taps_and_play_to_a_winner(phone):
    phone.visit("/")
    phone.follow("Keezen")
    for number, name in enumerate(("Willemijn", "Sebastiaan", "Annemieke", "Christiaan"), 1):
        phone.page.get_by_role("textbox", name=f"Player {number}", exact=True).fill(name)
    phone.tap("Start")
    phone.wait_for_pad()
    expect_deal(phone, "Christiaan deals Willemijn plays first", "5")
    press(phone, "Next deal", "Next deal", "Next deal")
    expect_deal(phone, "Willemijn deals Sebastiaan plays first", "5")
    count_home(phone, "Willemijn", 2)
    choose_column(phone, "Annemieke")
    count_home(phone, "Annemieke", 3)
    expect(phone.page.locator("#undo-what")).to_have_text("Home: 2–0–3–0")
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    count_home(phone, "Annemieke", 4)
    expect(phone.page.get_by_role("heading", name="Annemieke wins!")).to_be_visible()


def test_a_championship_goes_on_with_no_signal_and_in_new_seats(phone):
    phone.start("keezen", ("Us", "Them"), teams="true", scoring="championship", match_games=4)
    phone.context.set_offline(True)
    press(phone, "Time is up")
    count_home(phone, "Us", 6)
    choose_column(phone, "Them")
    press(phone, "Them won")
    count_home(phone, "Them", 5)
    press(phone, "Them won")
    # Its pawns come from the count that waits before it.
    phone.touch(phone.page.locator("#rounds [data-waiting]").last)
    press(phone, "Time is up")
    phone.context.set_offline(False)
    phone.wait_until_saved()
    phone.expect_totals("12", "36")
    assert_fits_one_screen(phone.page)

    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    change = {"type": "seats", "order": [1, 0], "key": "new-seats", "version": 6}
    assert phone.context.request.post(f"{game}/changes", data=change).ok
    phone.expect_totals("36", "12")
    phone.pause()
    press(phone, "Them won")
    phone.expect_totals("62", "12")
    expect(phone.page.get_by_role("heading", name="Victory for Them!")).to_be_visible()

    # The win stays when the loser's pawns are corrected, and they stay when the win is.
    phone.pause()
    phone.touch(phone.page.locator("#rounds button").last)
    count_home(phone, "Us", 3)
    phone.expect_totals("62", "18")
    phone.touch(phone.page.locator("#rounds button").last)
    press(phone, "Time is up")
    phone.expect_totals("36", "18")
    phone.touch(phone.page.locator("#rounds button").last)
    choose_column(phone, "Them")
    press(phone, "Them won")
    phone.expect_totals("62", "18")


def test_a_regular_is_offered_only_while_a_row_is_free(phone):
    phone.start("keezen", ["Ann", "Ben"])
    phone.visit("/keezen?player=Cas&player=Dirk")
    expect(phone.page.locator("[data-regular=Ann]")).to_be_attached()
    rows = phone.page.locator(".names [name=player]")
    for row in range(2, 8):
        rows.nth(row).fill(f"Guest {row}")
    expect(phone.page.locator("[data-regular]:visible")).to_have_count(0)
    rows.last.fill("")
    phone.tap("+ Ann")
    expect(rows.last).to_have_value("Ann")


def test_play_goes_on_in_a_game_whose_win_was_corrected_with_no_signal(phone):
    phone.start("keezen", ["Ann", "Ben"], games_to_win=3)
    press(phone, "Ben won")
    phone.wait_until_saved()
    phone.cut_off()
    phone.touch(phone.page.locator("#rounds [data-correct] button").last)
    press(phone, "Next deal")
    count_home(phone, "Ann", 2)
    phone.reconnect()
    phone.wait_until_saved()
    expect(phone.page.locator("#rounds [data-correct]")).to_have_count(2)
    phone.expect_totals("0", "0")


def test_corrections_with_no_signal_save_what_they_would_with_one(phone):
    def tap(*keys):
        for key in keys:
            phone.page.evaluate("(key) => probe.click(key)", key)

    def pawn(seat, count):
        return f"[data-seat='{seat}'] [data-home='{count}']"

    def reconnect(*totals):
        phone.page.evaluate("probe.setSignal('good')")
        phone.wait_until_saved()
        phone.expect_totals(*totals)
        expect(phone.question).to_be_hidden()
        phone.page.evaluate("probe.setSignal('none')")

    deal, time_up, ben_won = ".kz-keys .primary", "[data-time-up]", "[data-seat='1'] [data-entry]"
    first_waiting = "#rounds [data-waiting]"
    phone.add_probe()
    phone.start("keezen", ["Ann", "Ben"], scoring="championship", match_games=3)
    tap(pawn(0, 1))
    phone.wait_until_saved()
    tap("#rounds button", pawn(0, 3))
    reconnect("0", "0")

    # A count builds on the one that an undone correction brings back.
    tap("#undo", pawn(1, 2), time_up)
    reconnect("2", "4")

    # The points go by the count of another phone.
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    count = {"home": [1, 0], "key": "other-phone", "version": 5}
    tap(time_up)
    assert phone.context.request.post(f"{game}/entries", data=count).ok
    reconnect("4", "4")

    # Entries stay behind a mistaken win that ended the match.
    tap(ben_won, pawn(0, 2), first_waiting, deal, time_up)
    reconnect("8", "4")

    # A correction builds on the one that a redo brings back.
    tap("#rounds [data-correct]:last-child button", pawn(1, 1))
    reconnect("8", "6")
    tap("#undo")
    reconnect("8", "4")
    tap("#redo", "#rounds [data-correct]:last-child button", pawn(0, 3))
    reconnect("10", "6")

    # A later count stays as written when one that was never sent is corrected.
    phone.start("keezen", ["Ann", "Ben"], scoring="championship")
    reconnect("0", "0")
    tap(deal, pawn(0, 1), pawn(1, 2))
    tap("#rounds .waiting-row:nth-last-child(2) button", pawn(0, 3), time_up)
    reconnect("2", "4")

    # So it does when a saved count is corrected before it and again after it.
    tap(pawn(1, 3))
    reconnect("2", "4")
    tap(deal, "#rounds [data-correct]:nth-last-child(2) button", pawn(1, 2), pawn(0, 1))
    tap("#rounds .waiting-row:nth-last-child(2) button", pawn(1, 1), time_up)
    reconnect("4", "8")

    # A waiting win's points are no longer known once the count before it is corrected.
    provisional = phone.page.locator(".provisional")
    tap(pawn(0, 1), ben_won)
    expect(provisional).to_contain_text(["6", "26"])
    tap(first_waiting, pawn(0, 3))
    expect(provisional).to_contain_text(["…", "…"])
    reconnect("10", "26")


def test_play_goes_on_with_no_signal_after_a_win_is_undone_and_its_cell_corrected(phone):
    def tap(*keys):
        for key in keys:
            phone.page.evaluate("(key) => probe.click(key)", key)

    cell, time_up = "#rounds [data-correct] button", "[data-time-up]"
    phone.add_probe()
    phone.start("keezen", ["Ann", "Ben"], scoring="championship")
    for keys in (["[data-home='1']"], [cell, "[data-home='4']"]):
        tap(*keys)
        phone.wait_until_saved()
    phone.page.evaluate("probe.setSignal('none')")
    tap("#undo", cell, "[data-home='3']", "[data-seat='1'] [data-home='2']", time_up)
    phone.page.evaluate("probe.setSignal('good')")
    phone.wait_until_saved()
    phone.expect_totals("6", "4")

    # The last pawn turns "Time is up" into a win, so the game goes on once that pawn is taken back.
    phone.page.evaluate("probe.setSignal('none')")
    waiting = "#rounds [data-waiting]"
    tap(time_up, waiting, "[data-home='4']", waiting, "[data-home='3']")
    phone.page.evaluate("probe.setSignal('good')")
    phone.wait_until_saved()
    phone.expect_totals("6", "4")


@pytest.mark.parametrize("was_corrected", [False, True], ids=["a correction", "an undone correction"])
def test_pawns_stay_with_their_players_while_the_undo_of_new_seats_waits(phone, was_corrected):
    phone.add_probe()
    phone.start("keezen", ["Ann", "Ben"], scoring="championship")
    changes = [{"type": "entry", "next_deal": True}, {"type": "entry", "home": [2, 1]}]
    changes += [{"type": "correct", "of": 2, "home": [3, 3]}] * was_corrected
    url = phone.page.url.replace("/pad/", "/api/v1/games/") + "/changes"
    for version, change in enumerate([*changes, {"type": "seats", "order": [1, 0]}]):
        assert phone.context.request.post(url, data=change | {"key": f"k{version}", "version": version}).ok
    expect(phone.page.locator("#heading bdi")).to_have_text(["Ben", "Ann"])
    phone.page.evaluate("probe.setSignal('none')")
    for key in ["#undo", *(["#undo"] if was_corrected else ["#rounds button", "[data-home='1']"])]:
        phone.page.evaluate("(key) => probe.click(key)", key)
    expect(pawns_home(phone, "Ann").locator("[aria-pressed=true]")).to_have_count(2)
    expect(pawns_home(phone, "Ben").locator("[aria-pressed=true]")).to_have_count(1)


def test_two_phones_that_count_different_pawns_keep_both(phone):
    phone.start("keezen", ["Ann", "Ben"], scoring="championship")
    phone.cut_off()
    count_home(phone, "Ann", 1)
    phone.touch(phone.page.locator("#rounds [data-waiting]"))
    count_home(phone, "Ann", 2)
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    assert phone.context.request.post(
        f"{game}/entries", data={"home": [0, 3], "key": "other", "version": 0}
    ).ok
    phone.reconnect()
    phone.answer("Both")
    expect(phone.page.locator("#rounds [data-correct]")).to_have_count(2)
    expect(phone.page.locator("#undo-what")).to_have_text("Home: 2–3")

    phone.cut_off()
    count_home(phone, "Ann", 3)
    lower = {"type": "correct", "of": 2, "home": [2, 1], "key": "lower", "version": 2}
    assert phone.context.request.post(f"{game}/changes", data=lower).ok
    phone.reconnect()
    phone.wait_until_saved()
    expect(phone.page.locator("#undo-what")).to_have_text("Home: 3–1")


def test_a_long_word_stays_whole_on_the_win_key(phone):
    phone.start("keezen", ("Donaudampfschifffahrtskapitäne", "Them"), scoring="championship")
    lines_of_name = """(key) => {
      const name = new Range();
      name.setStart(key.firstChild, 0);
      name.setEnd(key.firstChild, key.textContent.indexOf(" "));
      return new Set([...name.getClientRects()].map(({ top }) => top)).size;
    }"""
    assert phone.button("Donaudampfschifffahrtskapitäne won").evaluate(lines_of_name) == 1
