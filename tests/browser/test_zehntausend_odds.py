"""The chances of winning on the pad and the watching page, and the phone throwing the dice."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_one_screen

# A byte from 252 on would favour the low faces, so each die is preceded by one that must be dropped.
RIG_THE_DICE = """faces => {
  const bytes = [...faces].flatMap((face) => [253, Number(face) + 5]);
  const real = Crypto.prototype.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => (array.length === 1 ? array.fill(bytes.shift()) : real(array));
}"""


def test_chances_show_once_they_are_switched_on_and_hold_up_no_save(phone, new_phone):
    asked = []
    phone.page.on(
        "request", lambda request: re.search("chances|thrower", request.url) and asked.append(request)
    )
    phone.start("zehntausend", ["Ann", "Ben"])
    phone.type_and_save(2000, 0)
    assert not asked
    phone.tap("Menu", "Chances of winning")
    figures = phone.page.locator("#standings [data-forecast]")
    expect(figures).to_have_text([re.compile(r"7\d%"), re.compile(r"2\d%")])
    expect(phone.page.locator(".forecast-note")).to_contain_text("an estimate")

    held = []
    phone.page.route("**/helper?*chances*", lambda route: held.append(route))
    with phone.page.expect_request("**/helper?*chances*"):
        phone.type_and_save(8000)
    expect(phone.page.locator("#standings")).to_contain_text("10,000")
    expect(figures.first).to_have_class(re.compile("outdated"))
    held.pop().continue_()
    expect(figures).to_have_text(["> 99%", "< 1%"])

    watcher = new_phone()
    state = phone.page.request.get(phone.page.url.replace("/pad/", "/api/v1/games/")).json()
    watcher.visit(urlsplit(state["watch_url"]).path)
    expect(watcher.page.locator("#heading [data-forecast]")).to_have_text(["", ""])
    watcher.tap("Chances of winning")
    expect(watcher.page.locator("#heading [data-forecast]")).to_have_text(["> 99%", "< 1%"])
    expect(watcher.page.locator(".forecast-note")).to_contain_text("exact")
    phone.type_and_save(0)
    expect(watcher.page.locator("#heading [data-forecast]")).to_have_text(["", ""])


def test_the_phone_throws_keeps_its_throw_and_calls_a_bust_once_and_for_its_own_turn(phone):
    phone.page.clock.install()
    phone.start("zehntausend", ["Ann", "Ben"])
    phone.tap("Menu", "Let the phone throw")
    phone.page.evaluate(RIG_THE_DICE, "412113" + "526")
    phone.tap("Throw the dice")
    expect(phone.button("Add a 1")).to_be_hidden()
    for _ in range(3):
        phone.button("Set aside the 1").first.click()
    phone.tap("Throw on")

    phone.page.reload()
    phone.wait_for_pad()
    expect(phone.page.locator(".tray + p")).to_have_text("Thrown: 5, 2, 6")
    expect(phone.button("Bank")).to_be_disabled()
    phone.page.keyboard.press("1")
    expect(phone.page.locator(".throw .face")).to_have_count(0)
    phone.tap("Set aside the 5")
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    phone.tap("Bank")
    phone.expect_totals("1,050", "0")

    clock, busts = phone.page.clock, phone.page.locator("#rounds .bust")
    clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)

    def expect_no_bust_after(*taps):
        phone.tap(*taps)
        clock.run_for(5000)
        phone.wait_until_saved()
        expect(phone.page.locator(".tray .face")).to_have_count(6)
        assert busts.count() == phone.page.locator(".cell.waiting").count() == 0

    phone.page.evaluate(RIG_THE_DICE, "223466")
    phone.tap("Throw the dice")
    expect_no_bust_after("Undo")
    expect_no_bust_after("Redo", "Keypad", "4")
    expect(phone.typed).to_have_value("4")
    expect_no_bust_after("Dice helper", "Menu")
    phone.tap("Close")
    phone.touch(phone.page.locator("#rounds button").first)
    expect_no_bust_after()
    phone.tap("Cancel")
    clock.run_for(2100)
    phone.expect_turn("Ann")
    for late_by in (0, 1000):
        clock.run_for(late_by)
        phone.button("Bust").last.click(force=True)
    phone.wait_until_saved()
    assert busts.count() == 1
    expect(phone.button("Throw the dice")).to_be_visible()

    phone.page.goto(phone.root + "/zehntausend/helper?roll=223466")
    expect(phone.page.locator(".tray .face")).to_have_count(6)
    clock.run_for(2100)  # With no pad to write the bust on, a script error would fail the test.


def test_switches_that_were_set_with_no_signal_work_once_it_is_back(phone):
    phone.start("zehntausend", ["Ann", "Ben"])
    phone.cut_off("**/{thrower,chances}.js")
    for switch in ("Let the phone throw", "Chances of winning"):
        with phone.page.expect_event("requestfailed"):
            phone.tap("Menu", switch)
    phone.reconnect()
    phone.page.locator("[data-view=large]").click()
    phone.tap("Throw the dice")
    phone.page.locator("[data-view=large]").click()
    expect(phone.page.locator("#standings [data-forecast]")).to_have_text([re.compile("%")] * 2)


def test_the_phone_calls_no_bust_while_the_total_is_in_question(phone, new_phone):
    phone.page.clock.install()
    phone.start("zehntausend", ["Ann"], target=1000, exact_target="true")
    other = new_phone()
    other.join(phone)
    phone.cut_off()
    phone.tap("4", "00", "Save")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    other.type_and_save(950)
    phone.reconnect()
    expect(phone.question).to_be_visible()
    phone.tap("Menu", "Let the phone throw")
    phone.page.evaluate(RIG_THE_DICE, "444236")
    phone.tap("Throw the dice")
    phone.page.clock.run_for(5000)
    expect(phone.page.locator(".tray [data-takes]")).to_have_count(6)
    phone.answer("This phone")
    phone.tap("Bank")
    phone.expect_totals("800")


def test_a_thrown_blank_costs_its_penalty_though_a_die_was_taken_back(phone):
    phone.page.clock.install()
    phone.start("zehntausend", ["Ann"], blank_penalty=1000)
    phone.tap("Menu", "Let the phone throw")
    expect(phone.button("Throw the dice")).to_be_visible()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    phone.page.evaluate(RIG_THE_DICE, "223466")
    phone.tap("Throw the dice", "Take back the 3, does not score")
    phone.touch(phone.page.locator("[data-dice=bust]"))
    phone.expect_totals("−1,000")
