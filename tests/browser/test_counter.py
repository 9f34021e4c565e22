import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_one_screen


def expect_counts(phone, *totals):
    expect(phone.page.locator(".counter-total")).to_have_text(list(totals))


def tap_fast(phone, name, times):
    box = phone.button(name).bounding_box()
    for _ in range(times):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_fifty_fast_taps_on_two_phones_all_count(phone, new_phone):
    phone.start("counter", ["Ann", "Ben"], start=20, ends_at_zero="true")
    other = new_phone()
    other.join(phone)
    other.cut_off()
    for _ in range(5):
        tap_fast(phone, "Ann −1", 3)
        tap_fast(other, "Ann −1", 2)
        tap_fast(phone, "Ben −1", 2)
        tap_fast(other, "Ben −1", 2)
        tap_fast(other, "Ben +1", 1)
    other.reconnect()
    for each in (phone, other):
        expect_counts(each, "−5", "5")
        expect(each.page.get_by_role("heading", name="Ben wins!")).to_be_visible()


@pytest.mark.both_editions
def test_it_starts_in_two_taps_and_quick_taps_are_one_entry(phone):
    phone.visit("/")
    phone.follow("Counter")
    phone.touch(phone.page.locator(".main-action .primary"))
    phone.wait_for_pad()
    assert phone.taps == 2
    # One script makes the taps, so that a slow machine cannot part them.
    gathered = phone.button("Player 1 +1").evaluate(
        "key => (key.click(), key.click(), key.click(),"
        " document.querySelector('.counter-gathered').textContent)"
    )
    assert gathered == "+3"
    phone.wait_until_saved()
    phone.touch(phone.page.locator(".counter-face").last)
    phone.tap("Plus or minus", "1", "2", "Save")
    expect_counts(phone, "3", "−12")
    phone.tap("List")
    expect(phone.page.locator("#rounds tr[data-correct] b")).to_have_text(["+3", "−12"])
    expect(phone.page.locator("#rounds time").first).to_contain_text(":")
    phone.pause()
    phone.touch(phone.page.locator("#cell-2"))
    phone.tap("7")
    expect(phone.page.locator(".counter-typing .muted")).to_have_text("−12 → 7")
    phone.tap("Save", "List")
    expect_counts(phone, "3", "7")
    for totals in (("3", "−12"), ("3", "0"), ("0", "0")):
        phone.pause()
        phone.tap("Undo")
        expect_counts(phone, *totals)


def test_eight_tiles_fit_and_waiting_taps_survive_a_reload(phone):
    phone.start("counter", list("ABCDEFGH"))
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    expect(phone.button("H +5")).to_be_in_viewport(ratio=1)
    phone.cut_off()
    phone.tap("H +5", "H +5", "A −1")
    phone.page.reload()
    phone.wait_for_pad()
    phone.reconnect()
    phone.wait_until_saved()
    expect_counts(phone, "−1", *"000000", "10")


def test_a_waiting_correction_can_be_changed_and_can_meet_another(phone, server):
    phone.start("counter", ["Ann", "Ben"])
    phone.tap("Ann +5", "List")
    phone.touch(phone.page.locator("#cell-1"))
    phone.cut_off()
    phone.tap("7", "Save")
    expect(phone.page.locator("[data-waiting] b")).to_have_text("Ann: +7")
    phone.touch(phone.page.locator("[data-waiting]"))
    expect(phone.page.locator(".counter-typing .muted")).to_have_text("7 → 7")
    phone.tap("6")
    expect(phone.page.locator(".counter-typing .muted")).to_have_text("7 → 6")
    phone.tap("Cancel")
    changes = phone.page.url.removeprefix(server.url).replace("/pad/", "/api/v1/games/") + "/changes"
    server.call(
        "POST", changes, {"key": "k", "version": 1, "type": "correct", "of": 1, "seat": 0, "points": 9}
    )
    phone.reconnect()
    expect(phone.question.locator("p")).to_contain_text("Correction:")


def test_the_list_shows_an_adjustments_amount_beside_a_long_name_and_reason(phone, server):
    _, game = server.call("POST", "/api/v1/games", {"game": "counter", "players": ["Willemijn van der Berg"]})
    change = {"type": "adjust", "seat": 0, "points": -250, "reason": "Looked at the cards of her neighbour"}
    server.call("POST", f"/api/v1/games/{game['id']}/changes", {"key": "k", "version": 0, **change})
    phone.visit(f"/pad/{game['id']}")
    phone.tap("List")
    amount = phone.page.locator("[data-adjustment] b")
    expect(amount).to_contain_text("−250")
    assert amount.evaluate("(shown) => shown.scrollWidth <= shown.clientWidth")


def test_the_winner_is_hidden_while_taps_wait(phone):
    phone.start("counter", ["Ann", "Ben"], target=5)
    phone.tap("Ann +5")
    crown = phone.page.locator(".counter-tile .crown").first
    expect(crown).to_be_visible()
    phone.cut_off()
    phone.tap("Ann −1")
    expect(crown).to_be_hidden()
    expect(phone.page.locator("#result")).to_be_hidden()


def test_a_shared_win_with_long_names_shows_whole(phone):
    phone.start("counter", ["Wilhelmina Oosterhuis", "Maximilian Obermeier", "Annemarie Vermeulen"])
    phone.tap("Menu", "End the game now")
    heading = phone.page.get_by_role("heading", name="share the win!")
    expect(heading).to_be_visible()
    assert heading.evaluate("each => each.scrollHeight <= each.clientHeight + 2")


def test_the_home_page_counts_the_taps_just_before_it(phone):
    phone.start("counter", ["Ann", "Ben"])
    held = []
    phone.page.route("**/changes", lambda route: held.append(route), times=1)
    tap_fast(phone, "Ann +1", 3)
    phone.page.get_by_role("link", name="To the home page").click()
    phone.pause()
    held.pop().continue_()
    expect(phone.page.locator(".game-line-players b")).to_have_text(["3", "0"])
