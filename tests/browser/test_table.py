"""Several phones on one game, and a signal that comes and goes."""

import pytest
from playwright.sync_api import expect

WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => (lock.released = true) };
  locks.push(lock);
  return lock;
};
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) locks.forEach((lock) => (lock.released = true));
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


@pytest.fixture
def other(phone, new_phone):
    """A second phone on the game that `phone` has started."""
    phone.start("zehntausend")
    joined = new_phone()
    joined.join(phone)
    return joined


def cut_off(phone, what="**/{changes,updates*}"):
    phone.page.route(what, lambda route: route.abort())


def lose_sight(phone):
    """Its saves still get through, but it hears of no other phone's."""
    cut_off(phone, "**/updates*")
    phone.page.reload()
    phone.wait_for_pad()


def waiting(phone, which="queue"):
    return phone.page.locator(f"#outbox [data-list={which}] b")


def test_every_page_follows_the_game_and_moves_on_to_the_rematch(phone, other, new_phone):
    phone.choose("Share")
    expect(phone.page.locator("main")).to_contain_text("--lan")
    tablet = new_phone(viewport={"width": 1024, "height": 768})
    tablet.page.goto(phone.page.locator(".shared a").first.inner_text())
    phone.follow("Back to the game")

    phone.type_and_save(10_000)
    other.expect_turn("Ben")
    other.type_and_save(400, 500)
    for each in (phone, other, tablet):
        expect(each.page.get_by_role("heading", name="Ann wins!")).to_be_visible()
    expect(tablet.page.get_by_role("button")).to_have_count(0)

    phone.pause()
    phone.tap("Rematch")
    for each in (phone, other, tablet):
        each.expect_totals("0", "0", "0")
    assert phone.page.url == other.page.url
    assert "/watch/" in tablet.page.url


def test_a_number_typed_for_a_turn_that_another_phone_entered_lands_on_nobody(phone, other):
    other.tap("6")
    phone.type_and_save(650)
    other.expect_turn("Ben")
    other.tap("50", "Save")
    expect(other.notice).to_contain_text("changed meanwhile")
    expect(other.typed).to_have_value("650")
    other.wait_until_saved()
    other.expect_totals("650", "0", "0")

    other.pause()
    other.tap("Save")
    phone.expect_totals("650", "650", "0")


def test_a_phone_that_has_not_heard_yet_is_refused_and_keeps_its_number(phone, other):
    lose_sight(other)
    phone.type_and_save(650)
    other.tap("7", "00", "Save")
    expect(other.notice).to_contain_text("Not saved")
    expect(other.typed).to_have_value("700")
    other.expect_totals("650", "0", "0")


def test_undo_takes_back_only_what_its_button_showed(phone, other):
    other.type_and_save(400)
    lose_sight(other)
    phone.expect_turn("Ben")
    phone.type_and_save(650)
    other.tap("Undo")
    expect(other.notice).to_contain_text("Not saved")
    other.expect_totals("400", "650", "0")


def test_undo_pauses_after_another_phones_change(phone, other):
    other.page.evaluate("performance.now = () => 0")
    phone.type_and_save(650)
    other.expect_turn("Ben")
    other.tap("Undo")
    other.wait_until_saved()
    other.expect_totals("650", "0", "0")


def test_play_goes_on_with_no_signal_and_lands_after_the_tab_was_closed(phone):
    phone.start("zehntausend")
    cut_off(phone)
    phone.tap("6", "50", "Save", "Bust", "9", "00", "Save", "Undo", "4", "00", "Save")
    expect(waiting(phone)).to_have_text("650 · Bust · 900 · Undo · 400")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    phone.expect_totals("0", "0", "0")

    address = phone.page.url
    phone.page.close()
    phone.page = phone.new_tab()
    phone.page.goto(address)
    phone.expect_totals("650", "0", "400")
    expect(phone.page.locator("#outbox")).to_be_hidden()


def test_an_answer_that_is_lost_does_not_double_the_entry(phone):
    phone.start("zehntausend")
    lose_sight(phone)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.route("**/changes", lose_the_answer, times=1)
    phone.type_and_save(650)
    phone.expect_totals("650", "0", "0")


def test_the_first_refusal_stops_the_queue_and_the_player_decides(phone):
    phone.start("zehntausend")
    cut_off(phone)
    phone.tap("4", "00", "Save", "6", "7", "5", "Save", "5", "00", "Save")
    phone.page.unroute_all()
    expect(phone.notice).to_contain_text("multiple of 50")
    expect(phone.typed).to_have_value("675")
    expect(waiting(phone, "held")).to_have_text("500")

    expect(phone.button("Save these now")).to_be_disabled()

    phone.tap("Backspace", "Backspace", "50", "Save")
    phone.expect_totals("400", "650", "0")
    phone.tap("Save these now")
    phone.expect_totals("400", "650", "500")


def test_another_phones_entry_in_between_stops_the_queue(phone, other):
    cut_off(other)
    other.tap("4", "00", "Save", "5", "00", "Save")
    phone.type_and_save(650)
    other.page.unroute_all()
    expect(other.notice).to_contain_text("Not saved")
    expect(other.typed).to_have_value("400")
    expect(waiting(other, "held")).to_have_text("500")
    other.tap("Discard")
    expect(other.page.locator("#outbox")).to_be_hidden()
    other.expect_totals("650", "0", "0")


def test_a_rematch_does_not_carry_a_phone_away_from_its_unsaved_entry(phone, other):
    cut_off(other)
    other.tap("2", "0", "00", "Save")
    phone.tap("Menu", "End the game now")
    expect(phone.button("Rematch")).to_be_visible()
    phone.pause()
    phone.tap("Rematch")
    phone.expect_turn("Ben")
    other.page.unroute_all()
    expect(other.notice).to_contain_text("Not saved")
    expect(other.typed).to_have_value("2000")
    expect(other.page.get_by_role("link", name="To the rematch")).to_be_visible()


def test_a_phone_with_the_old_link_is_told_when_the_links_are_replaced(phone, other):
    phone.choose("Share")
    phone.touch(phone.page.get_by_text("A link got into the wrong hands"))
    phone.tap("Replace both links")
    expect(other.notice).to_contain_text("links were replaced")


def test_the_screen_is_kept_awake_during_a_game_and_its_rematch_only(phone):
    def expect_locks(held):
        phone.page.wait_for_function(
            "(held) => locks.filter((lock) => !lock.released).length === held", arg=held
        )

    phone.page.add_init_script(WAKE_LOCKS)
    phone.start("zehntausend", ["Ann"], target=500)
    expect_locks(1)
    phone.type_and_save(500)
    expect_locks(0)
    phone.pause()
    phone.tap("Rematch")
    expect_locks(1)
    phone.page.evaluate("setHidden(true)")
    expect_locks(0)
    phone.page.evaluate("setHidden(false)")
    expect_locks(1)
    phone.follow("To the home page")
    expect_locks(0)
