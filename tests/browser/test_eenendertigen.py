import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    assert_accessible,
    assert_fits_one_screen,
    assert_nothing_clipped,
    enlarge_text,
)

EIGHT = ("Ann", "Ben", "Cas", "Dirk", "Eva", "Femke", "Gijs", "Hanna")


def seat(phone, name):
    return phone.page.locator(".ee-seat", has_text=name)


def pick(phone, *names):
    for name in names:
        phone.touch(seat(phone, name))


def save(phone):
    phone.tap("Save")
    phone.wait_until_saved()


def lose(phone, *names):
    pick(phone, *names)
    save(phone)


def expect_lives(phone, *lives):
    expect(phone.page.locator(".ee-seat .ee-lives")).to_have_text(
        [re.compile(rf"^\s*{each}") for each in lives]
    )


def expect_picked(phone, *names):
    expect(phone.page.locator(".ee-seat[aria-pressed=true] bdi")).to_have_text(list(names))


def expect_typed(phone, *texts):
    for field, text in zip(phone.page.locator(".fields input").all(), texts, strict=True):
        expect(field).to_have_value(text)


def reload(phone):
    phone.page.reload()
    phone.wait_for_pad()


@pytest.mark.both_editions
def test_a_game_is_played_to_its_winner_with_on_page_keys_alone(phone):
    phone.start("eenendertigen", lives=2, three_aces="true")
    phone.taps = 0
    lose(phone, "Ben")
    expect_lives(phone, 2, 1, 2)
    assert phone.taps == 2

    phone.taps = 0
    phone.tap("Hand values", "3", "1", "30.5", "1", "9")
    assert_fits_one_screen(phone.page)
    save(phone)
    expect_lives(phone, 2, 1, 1)
    assert phone.taps == 7

    phone.tap("Three aces")
    lose(phone, "Ben", "Cas")  # Only one can hold them, so the second tap replaces the first.
    expect_lives(phone, 1, "swims", 1)
    lose(phone, "Ann", "Ben", "Cas")
    expect_lives(phone, "swims", "is out", "swims")
    expect(seat(phone, "Ben")).to_be_disabled()

    lose(phone, "Ann", "Cas")
    expect(phone.notice).to_contain_text("Deal again")
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    phone.cut_off()
    for losers in (("Ann", "Cas"), ("Ann",)):
        pick(phone, *losers)
        phone.tap("Save")
    phone.reconnect()
    expect(phone.page.locator("#result h2")).to_have_text("Cas wins!")
    expect(phone.notice).to_be_hidden()
    assert_fits_one_screen(phone.page)

    phone.page.locator("#rounds button").last.click()
    expect_picked(phone, "Ann")
    lose(phone, "Ann", "Cas")
    expect(phone.page.locator("#result h2")).to_have_text("Ann wins!")


def test_a_half_entered_round_survives_a_reload_a_refusal_and_a_correction(phone):
    phone.start("eenendertigen", thirty_one_beats_all="true")
    pick(phone, "Cas")
    phone.tap("31")
    reload(phone)
    expect_picked(phone, "Cas")
    phone.button("Save").dblclick()
    expect_lives(phone, 2, 2, 3)

    phone.tap("Hand values", "2", "1", "Next", "2", "0", "Backspace", "2", "Save")
    expect(phone.notice).to_contain_text("What is the hand of Cas worth?")
    phone.tap("9", "Save")
    expect(phone.notice).to_contain_text("No hand from 32 cards is worth 22.")
    reload(phone)
    expect_typed(phone, "21", "22", "9")
    assert_accessible(phone.page)

    phone.page.locator("#rounds button").click()
    expect_picked(phone, "Cas")
    lose(phone, "Cas", "Ann")  # In place of Cas.
    expect_typed(phone, "21", "22", "9")
    phone.page.get_by_role("textbox", name="Ben").fill("30,5")
    phone.page.keyboard.press("Enter")
    expect_lives(phone, 3, 2, 1)

    phone.page.locator("#rounds button").last.click()
    expect_typed(phone, "21", "30.5", "9")
    phone.tap("8")
    save(phone)
    expect_lives(phone, 2, 2, 2)


def test_the_second_phone_to_enter_a_round_is_told_and_keeps_its_pick(phone, new_phone):
    phone.start("eenendertigen", lives=1, swimming="false")
    other = new_phone()
    other.join(phone)
    pick(other, "Ben", "Cas")
    lose(phone, "Ben")
    expect(other.notice).to_contain_text("typed for another round")
    expect_lives(other, 1, "is out", 1)
    expect_picked(other, "Ben", "Cas")
    other.pause()
    other.tap("Save")
    other.answer("Ben, Cas −1")
    expect_lives(other, 1, "is out", "is out")


def test_a_player_whom_a_disputed_round_put_out_stays_on_the_keys_of_the_next(phone):
    phone.start("eenendertigen", EIGHT[:4], lives=1, swimming="false")
    phone.cut_off()
    pick(phone, "Dirk")
    phone.tap("Save")
    pick(phone, "Ben", "Cas")
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    change = {"type": "entry", "losers": [1], "key": "other-phone", "version": 0}
    assert phone.context.request.post(f"{game}/changes", data=change).ok
    phone.reconnect()
    expect(phone.question).to_be_visible()
    expect(phone.page.locator(".fields bdi")).to_have_text(list(EIGHT[:4]))
    for version, change in enumerate([{"type": "entry", "losers": [0]}, {"type": "undo"}], start=1):
        data = {**change, "key": f"other-phone-{version}", "version": version}
        assert phone.context.request.post(f"{game}/changes", data=data).ok
        expect_lives(phone, "is out" if version == 1 else 1, "is out", 1, 1)
        expect_picked(phone, "Ben", "Cas")
    phone.pause()
    phone.tap("Save")
    phone.answer("Dirk −1")
    expect_lives(phone, 1, "is out", "is out", "is out")


def test_a_round_that_another_phone_wrote_keeps_its_loser_while_new_seats_are_undone(phone):
    phone.start("eenendertigen")
    pick(phone, "Ann")
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    changes = [{"type": "entry", "losers": [1]}, {"type": "seats", "order": [2, 1, 0]}]
    for version, change in enumerate(changes):
        data = {**change, "key": f"other-phone-{version}", "version": version}
        assert phone.context.request.post(f"{game}/changes", data=data).ok
    expect(phone.page.locator(".ee-seat bdi")).to_have_text(["Cas", "Ben", "Ann"])
    phone.cut_off()
    phone.pause()
    phone.tap("Undo", "Save")
    phone.reconnect()
    expect(phone.question).to_contain_text("Ann −1")


def test_full_tables_fit_a_phone_and_nothing_is_clipped_by_large_text(phone):
    phone.start("eenendertigen", [*EIGHT, *(f"Guest {each}" for each in "ABCDEFGH")], deck=52, lives=9)
    assert_fits_one_screen(phone.page)
    phone.start("eenendertigen", ("W" * 30, *EIGHT[1:]), lives=1, three_aces="true")
    lose(phone, "WWW", "Ben")
    lose(phone, "Ben")
    assert_fits_one_screen(phone.page)
    assert phone.page.locator("#sheet").evaluate("(sheet) => sheet.scrollHeight <= sheet.clientHeight")
    for _ in range(2):
        lose(phone, *EIGHT[2:])
    expect(phone.page.locator("#result")).to_be_visible()
    assert_fits_one_screen(phone.page)
    phone.tap("Undo")
    expect(phone.page.locator("#result")).to_be_hidden()
    phone.page.set_viewport_size({"width": 640, "height": 360})
    assert_fits_one_screen(phone.page)
    phone.page.set_viewport_size({"width": 320, "height": 560})
    enlarge_text(phone.page)
    assert_nothing_clipped(phone.page)
    phone.tap("Hand values")
    assert_nothing_clipped(phone.page)


def test_the_helper_loses_no_tap_that_comes_before_the_answer_to_the_last(phone):
    phone.visit("/eenendertigen/helper")
    held = []
    phone.page.route("**/helper?*", lambda route: held.append(route))
    for name in ("ace of spades", "7 of hearts", "7 of hearts", "9 of spades", "king of diamonds"):
        phone.page.get_by_role("link", name=name).click()
    held.pop().continue_()
    phone.page.unroute("**/helper?*")
    expect(phone.page.locator(".ee-worth strong")).to_have_text("20")

    for name in ("10 of spades", "7 of hearts", "8 of clubs"):
        phone.page.get_by_role("link", name=name).click()
    expect(phone.page.locator(".ee-worth")).to_contain_text("to reach 30")
    expect(phone.page.locator(".ee-deck")).to_be_in_viewport(ratio=1)
    assert_accessible(phone.page)
    phone.page.reload()
    expect(phone.page.locator(".ee-worth")).to_contain_text("to reach 30")


def test_the_knocker_is_chosen_and_a_tie_of_triples_is_asked_about(phone):
    phone.start("eenendertigen", knocker_risks_two="true", higher_triple="true")
    phone.page.get_by_label("Who knocked?").select_option(label="Cas")
    phone.tap("Hand values", "30.5", "3", "1", "30.5", "Save")
    expect(phone.notice).to_contain_text("Whose three of a rank are lowest?")
    assert_fits_one_screen(phone.page)
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    change = {"type": "seats", "order": [2, 1, 0], "key": "new-seats", "version": 0}
    assert phone.context.request.post(f"{game}/changes", data=change).ok
    expect(phone.page.locator(".ee-seat bdi")).to_have_text(["Cas", "Ben", "Ann"])
    phone.notice.get_by_role("button", name="Cas").click()
    expect(phone.page.locator("#rounds")).to_contain_text("Cas 1 life left")
    expect(phone.page.get_by_label("Who knocked?")).to_have_value("")

    # With no signal, the knocker's two lives show, and whoever is then out needs no value.
    phone.cut_off()
    phone.page.get_by_label("Who knocked?").select_option(label="Cas")
    pick(phone, "Cas")
    phone.tap("Save")
    expect(phone.page.locator("#rounds .waiting b")).to_have_text("Cas −2")
    phone.tap("Hand values", "Next", "2", "1", "1", "9", "Save")
    phone.reconnect()
    phone.wait_until_saved()
    expect_lives(phone, "is out", 3, 2)

    # Whoever a waiting correction brings back has a key and a field again, until it is undone.
    phone.cut_off()
    phone.touch(phone.page.locator("#rounds button").last)
    phone.tap("Save")
    expect(seat(phone, "Cas")).to_be_enabled()
    phone.tap("Undo")
    expect(seat(phone, "Cas")).to_be_disabled()
    phone.reconnect()
    phone.wait_until_saved()
    phone.pause()
    phone.tap("Undo")
    expect_lives(phone, "is out", 3, 3)
    phone.wait_until_saved()
    phone.cut_off()
    phone.touch(phone.page.locator("#rounds button").last)
    pick(phone, "Cas", "Ben")
    phone.tap("Save", "Hand values", "1", "8", "2", "1", "1", "9", "Save")
    phone.reconnect()
    phone.wait_until_saved()
    expect_lives(phone, "swims", 2, 3)


def test_lives_stop_at_zero_and_a_player_who_is_brought_back_swims_with_no_signal(phone):
    def open_ben():
        phone.tap("Menu")
        phone.touch(phone.page.locator("#menu [data-opens-player]"))
        phone.page.locator(".player-dialog select").select_option(label="Ben")

    phone.add_probe()
    phone.start("eenendertigen", lives=1)
    for name in ("Ben", "Ben"):
        lose(phone, name)
    phone.cut_off()
    open_ben()
    phone.page.locator(".player-dialog .typed").fill("1")
    phone.page.keyboard.press("Enter")
    for _ in range(2):
        pick(phone, "Ben")
        phone.tap("Save")
    open_ben()
    expect(phone.page.locator("[data-result]")).to_have_text("0")


@pytest.mark.parametrize(
    ("second", "other", "said"),
    [("Ann", "Ben", "Then already out: Ben."), ("Ben", "Ann", "Then still in: Ben.")],
)
def test_a_refused_correction_says_beside_its_cell_who_would_be_in_or_out(phone, second, other, said):
    phone.start("eenendertigen", lives=2, swimming="false")
    for name in ("Ben", second, "Cas"):
        lose(phone, name)
    cell = phone.page.locator("#rounds [data-round='2'] button").first
    phone.touch(cell)
    pick(phone, second, other)
    phone.tap("Save")
    expect(phone.notice).to_contain_text(said)
    expect(phone.notice).to_be_in_viewport()
    expect(cell).to_be_in_viewport()


def adjust(phone, name, lives):
    phone.tap("Menu")
    phone.touch(phone.page.locator("#menu [data-opens-player]"))
    phone.page.locator(".player-dialog select").select_option(label=name)
    phone.page.locator(".player-dialog .typed").fill(lives)
    phone.page.keyboard.press("Enter")


def test_correcting_an_adjustment_promises_no_lives_that_it_never_took(phone):
    phone.start("eenendertigen")
    adjust(phone, "Ben", "-5")
    expect_lives(phone, 3, "is out", 3)
    phone.touch(phone.page.locator("[data-adjustment]"))
    phone.page.locator(".player-dialog .typed").fill("-1")
    expect(phone.page.locator("[data-result]")).to_have_text("0")
    phone.page.keyboard.press("Enter")
    expect_lives(phone, 3, 2, 3)


def test_a_waiting_round_needs_no_hand_of_a_player_who_is_brought_back_after_it(phone):
    phone.start("eenendertigen", EIGHT[:4], lives=1, swimming="false", higher_triple="true")
    lose(phone, "Dirk")
    phone.cut_off()
    phone.tap("Hand values", "30.5", "30.5", "3", "1", "Save")
    adjust(phone, "Dirk", "1")
    phone.reconnect()
    phone.answer("Change")
    phone.notice.get_by_role("button", name="Ann").click()
    expect_lives(phone, "is out", 1, 1, 1)


@pytest.mark.parametrize("corrects", [False, True])
def test_a_picked_player_stays_on_the_keys_if_another_phone_writes_the_round_without_them(phone, corrects):
    phone.start("eenendertigen", EIGHT[:4], lives=1, swimming="false")
    lose(phone, "Dirk")
    phone.cut_off()
    adjust(phone, "Dirk", "1")
    phone.pause()
    pick(phone, "Cas")
    if corrects:
        phone.tap("Save")
        phone.touch(phone.page.locator("#rounds button.waiting:enabled"))
    pick(phone, "Dirk")
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    change = {"type": "entry", "losers": [0], "key": "other-phone", "version": 1}
    assert phone.context.request.post(f"{game}/changes", data=change).ok
    phone.reconnect()
    expect_lives(phone, "is out", 1, 1, 1)
    phone.pause()
    phone.tap("Save")
    expect(phone.page.locator(".controls")).to_contain_text("Dirk is not playing")
    expect_picked(phone, "Cas", "Dirk")


def test_waiting_aces_are_asked_about_if_another_phone_brings_a_player_back(phone):
    phone.start("eenendertigen", lives=1, swimming="false", three_aces="true")
    lose(phone, "Cas")
    phone.cut_off()
    phone.tap("Three aces")
    pick(phone, "Ann")
    phone.tap("Save")
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    change = {"type": "adjust", "seat": 2, "points": 1, "key": "new-life", "version": 1}
    assert phone.context.request.post(f"{game}/changes", data=change).ok
    phone.reconnect()
    expect(phone.page.locator(".controls")).to_contain_text("The players have changed meanwhile.")
    expect_lives(phone, 1, 1, 1)


@pytest.mark.parametrize(("keys", "names"), [(["Three aces"], ["Ann"]), ([], ["Ann", "Ben"])])
def test_a_round_is_asked_about_if_another_phone_brings_back_whom_a_waiting_one_put_out(phone, keys, names):
    phone.start("eenendertigen", lives=1, swimming="false", three_aces="true")
    phone.cut_off()
    pick(phone, "Cas")
    phone.tap("Save")
    if keys:
        adjust(phone, "Ann", "1")  # It brings nobody back, and must not pass for the other phone's.
        phone.pause()
        phone.tap(*keys)
    pick(phone, *names)
    phone.tap("Save")
    if keys:
        adjust(phone, "Ben", "1")  # Nor must this one, however often the round before it is corrected.
        phone.pause()
        for name in ("Ben", "Ann"):
            phone.touch(phone.page.locator("#rounds button.waiting:enabled").last)
            pick(phone, name)
            phone.tap("Save")
    game = phone.page.url.replace("/pad/", "/api/v1/games/")
    for version, change in enumerate(
        [{"type": "entry", "losers": [2]}, {"type": "adjust", "seat": 2, "points": 1}]
    ):
        data = {**change, "key": f"other-phone-{version}", "version": version}
        assert phone.context.request.post(f"{game}/changes", data=data).ok
    phone.reconnect()
    expect(phone.page.locator(".controls")).to_contain_text("The players have changed meanwhile.")
    expect_lives(phone, 2 if keys else 1, 1, 1)
