"""The pad as it is read from the other side of the table, and what its everyday tasks cost in taps."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_one_screen

EIGHT = ["Willemijn", "Sebastiaan", "Annemieke", "Christiaan", "Christina", "W" * 40, "W" * 39 + "M", "Bas"]
ALIKE = ["Maximiliane", "Maximilian", "Anne-Sophie", "Annemarie"]
ENTRIES = {
    "zehntausend": [{"points": points} for points in (650, 0, 1050, 12_350, 400, 0, 2000, 110_350)],
    "duizenden": [{"scores": [{"points": points} for points in (160, -85, 245, 20, 5, 300, 115, -120)]}],
    "eenendertigen": [{"losers": [1]}],
    "keezen": [{"next_deal": True}],
    "points": [{"scores": ["-2.25", 1234, "10000.5", 3, 4, 5, 6, "-1234.75"]}],
    "counter": [{"seat": 3, "points": -12_350}],
}
TOTALS = {"eenendertigen": ".ee-lives", "counter": ".counter-total"}

# How many of these are wholly on screen, and inside the cell or row that holds them.
COUNT_IN_VIEW = """(all) => all.filter((each) => {
  const range = document.createRange();
  range.selectNodeContents(each);
  const holder = each.closest("th, button, li");
  const text = (each.children.length ? each : range).getBoundingClientRect();
  const box = holder.getBoundingClientRect();
  const onTop = document.elementFromPoint(text.left + text.width / 2, text.top + text.height / 2);
  return holder.contains(onTop)
    && text.left >= Math.max(0, box.left) && text.right <= Math.min(360, box.right);
}).length"""


def open_game(phone, server, game, players, entries=(), url="url", **rules):
    _, state = server.call("POST", "/api/v1/games", {"game": game, "players": players, "rules": rules})
    for entry in entries:
        state = change(server, state, type="entry", **entry)
    phone.page.goto(state[url])
    phone.wait_for_pad()
    return state


def change(server, state, **fields):
    body = {"key": f"k{state['version']}", "version": state["version"], **fields}
    status, changed = server.call("POST", f"/api/v1/games/{state['id']}/changes", body)
    assert status == 200, changed
    return changed


def start_another(phone, game):
    """With no page load, after which the on-device edition would have to start Python again."""
    address = f"{phone.root.rstrip('/')}/{game}?player=Ann&player=Ben&player=Cas"
    phone.page.locator(".pad-bar a").evaluate("(link, address) => (link.href = address)", address)
    phone.follow("To the home page")
    phone.tap("Start")
    phone.wait_for_pad()


def in_view(phone, selector):
    return phone.page.locator(selector).evaluate_all(COUNT_IN_VIEW)


def fitted_names(phone, selector):
    """The names as they are shown, once none is cut off."""
    phone.page.wait_for_function(
        "(all) => [...document.querySelectorAll(all)].every((each) => each.scrollWidth <= each.clientWidth)",
        arg=selector,
    )
    names = phone.page.locator(selector)
    return names.evaluate_all("(all) => all.map((each) => each.dataset.short ?? each.textContent)")


def read_from_the_top(phone):
    phone.page.wait_for_function("() => (sheet.scrollTop = 0) || older.hidden")


@contextmanager
def costs(phone, taps):
    before = phone.taps
    yield
    phone.wait_until_saved()
    assert phone.taps - before <= taps


@pytest.mark.parametrize("game", ENTRIES)
def test_eight_totals_are_in_view_whatever_the_names(new_phone, server, game):
    phone = new_phone(locale="de-DE")
    rules = {"zehntausend": {"target": 500_000}, "counter": {"big_step": 1000}}.get(game, {})
    open_game(phone, server, game, EIGHT, ENTRIES[game], **rules)
    assert in_view(phone, TOTALS.get(game, ".standing")) == 8
    assert_fits_one_screen(phone.page)
    if game != "zehntausend":
        shown = fitted_names(phone, ".ee-seat .who" if game == "eenendertigen" else "#keys .who")
        assert len(set(shown)) == 8
    if game == "counter":
        return
    shown = fitted_names(phone, "#heading .name")
    assert len(set(shown)) == len(shown)
    phone.tap("Große Ansicht")
    assert in_view(phone, "#standings b") == 8
    assert_fits_one_screen(phone.page)


@pytest.mark.parametrize(
    ("game", "opener"),
    [
        ("zehntausend", "#heading th:last-child"),
        ("counter", ".counter-face"),
        ("duizenden", "text=Karten zählen"),
    ],
)
def test_the_longest_word_for_save_fits_the_other_keypads(new_phone, server, game, opener):
    phone = new_phone(locale="de-DE", viewport={"width": 320, "height": 560})
    open_game(phone, server, game, EIGHT[:2])
    phone.touch(phone.page.locator(opener).first)
    expect(phone.button("Aufschreiben").last).to_be_in_viewport(ratio=1)
    assert_fits_one_screen(phone.page)


def test_long_names_part_at_a_letter_and_totals_keep_their_size_while_an_entry_waits(phone, server):
    open_game(phone, server, "zehntausend", ALIKE, [{"points": 2000}])
    total = phone.page.locator(".standing").first
    size = total.evaluate("(total) => getComputedStyle(total).fontSize")
    phone.cut_off()
    phone.tap("4", "00", "Save")
    expect(phone.page.locator(".provisional")).to_have_css("font-size", size)
    expect(total).to_have_css("font-size", size)

    shorten = """async (names) => {
      const loaded = performance.getEntriesByType("resource");
      const { name } = loaded.find((each) => each.name.includes("short-names"));
      return (await import(name)).shortNames(names, (text) => text.length <= 5);
    }"""
    assert phone.page.evaluate(shorten, ALIKE) == ["Max…e", "Maxi.", "Ann…S", "Ann…m"]


@pytest.mark.parametrize("rules", [{}, {"take_over": True, "exact_target": True, "blank_penalty": 500}])
def test_eight_chances_leave_room_for_the_totals_and_what_is_needed(phone, server, rules):
    open_game(phone, server, "zehntausend", EIGHT, [{"points": 5000}, {"points": 350}], **rules)
    phone.tap("Menu", "Chances of winning")
    expect(phone.page.locator("#standings .forecast").first).to_contain_text("%")
    expect(phone.page.locator("#standings small:visible")).to_have_count(8)
    phone.page.wait_for_function("""() => [...standings.children].every((row) => {
      const range = document.createRange();
      range.selectNodeContents(row.querySelector(".forecast"));
      return range.getBoundingClientRect().right <= row.querySelector("b").getBoundingClientRect().left;
    })""")
    assert in_view(phone, "#standings b") == 8


def test_a_watcher_keeps_their_place_and_has_chances_only_with_a_rival(phone, server):
    entries = [{"points": 400}] * 30
    state = open_game(phone, server, "zehntausend", EIGHT[:1], entries, "watch_url", target=50_000)
    expect(phone.button("Chances of winning")).to_be_hidden()
    tenth = phone.page.locator("#rounds [data-round='10']")
    tenth.evaluate("""(row) => new Promise((scrolled) => {
      sheet.addEventListener("scroll", scrolled);
      row.scrollIntoView({ block: "center" });
    })""")
    state = change(server, state, type="entry", points=400)
    phone.expect_totals("12,400")
    expect(tenth).to_be_in_viewport()
    change(server, state, type="join", name="Bas")
    expect(phone.button("Chances of winning")).to_be_visible()
    expect(tenth).to_be_in_viewport()
    expect(phone.page).to_have_title(f"Watching · Zehntausend: {EIGHT[0]}, Bas")


def test_the_large_view_says_who_is_out_once_the_waiting_rounds_are_saved(phone, server):
    open_game(phone, server, "eenendertigen", EIGHT[:3], [{"losers": [0]}] * 3)
    phone.tap("Large view")
    phone.cut_off()
    phone.touch(phone.page.locator("#standing-0"))
    phone.tap("Save")
    expect(phone.page.locator("#standing-0 :is(small, b):visible")).to_have_text(
        ["is out", "0, not saved yet"]
    )
    phone.tap("Undo")
    expect(phone.page.locator("#standing-0 small:visible")).to_contain_text("swims")


def test_the_large_view_is_remembered_sorts_and_keeps_the_keys(phone, server):
    open_game(phone, server, "zehntausend", EIGHT[:3], [{"points": 400}])
    names, totals = phone.page.locator("#standings bdi"), phone.page.locator("#standings b:visible")
    phone.tap("Large view")
    phone.type_and_save(650)
    expect(totals).to_have_text(["400", "650", "0"])
    assert totals.first.evaluate("(total) => parseFloat(getComputedStyle(total).fontSize)") >= 48
    phone.tap("Sort by score")
    phone.page.reload()
    phone.wait_for_pad()
    expect(names).to_have_text(["Sebastiaan", "Willemijn", "Annemieke"])
    assert_accessible(phone.page)

    phone.cut_off()
    phone.tap("1", "0", "00", "Save")
    expect(totals).to_have_text(["1,000, not saved yet", "650", "400"])
    phone.tap("Large view")
    expect(phone.page.locator("#heading bdi")).to_have_text(EIGHT[:3])
    expect(totals).to_have_count(0)


def test_a_watcher_sorts_with_the_lowest_first_where_it_wins(phone, server):
    state = open_game(
        phone, server, "points", EIGHT[:3], [{"scores": [9, 1, 5]}], "watch_url", winner="lowest"
    )
    phone.tap("Large view", "Sort by score")
    change(server, state, type="entry", scores=[0, 20, 0])
    expect(phone.page.locator("#standings b:visible")).to_have_text(["5", "9", "21"])


def test_the_values_open_with_no_signal_and_follow_the_rules(phone, server):
    state = open_game(phone, server, "zehntausend", EIGHT[:2])
    values = phone.page.get_by_role("dialog")
    phone.cut_off("**/*")
    phone.tap("6", "Values and house rules")
    expect(values).to_contain_text("8,000")
    assert_accessible(phone.page)
    phone.reconnect()
    change(server, state, type="rules", rules={"six_alike": "7500"})
    expect(values.locator("table")).to_contain_text("7,500")
    phone.tap("Close")
    expect(phone.typed).to_have_value("6")


def test_a_long_sheet_fetches_older_rounds_and_keeps_the_readers_place(phone, server):
    state = open_game(phone, server, "points", EIGHT, [{"scores": [1] * 8}] * 80)
    assert in_view(phone, ".standing") == 8
    first, numbers = phone.page.locator("#cell-1-0"), phone.page.locator("#rounds .round")
    expect(first).to_have_count(0)
    phone.cut_off("**/rounds/*")
    phone.page.locator("#sheet").evaluate("(sheet) => sheet.scrollTo(0, 0)")
    expect(phone.page.locator("#older")).to_contain_text("No connection")
    phone.reconnect()
    read_from_the_top(phone)
    expect(numbers).to_have_text([str(number) for number in range(1, 82)])
    expect(first).to_be_in_viewport()

    change(server, state, type="correct", of=1, scores=[7] * 8)
    expect(first.locator("b")).to_have_text("7")
    expect(first).to_be_in_viewport()
    phone.touch(first)
    phone.type_and_save(9)
    expect(phone.page.locator(".standing").first).to_have_text("88")


def test_a_long_sheet_stays_whole_when_it_is_redrawn_under_a_waiting_row(phone, server):
    state = open_game(phone, server, "zehntausend", EIGHT[:1], [{"points": 400}] * 65, target=1_000_000)
    read_from_the_top(phone)
    phone.cut_off()
    phone.touch(phone.page.locator("#cell-2"))
    phone.tap("5", "00", "Save", "6", "00", "Save")
    expect(phone.page.locator(".waiting-row")).to_have_count(1)
    change(server, state, type="rename", seat=0, name="Wil")
    phone.reconnect()
    phone.expect_totals("26,700")
    read_from_the_top(phone)
    expect(phone.page.locator("#rounds .round")).to_have_text([str(number) for number in range(1, 68)])
    expect(phone.page.locator("#cell-2 b")).to_have_text("500")


@pytest.mark.both_editions
def test_the_tap_budgets(phone):
    page = phone.page
    phone.start("zehntausend")
    with costs(phone, 3):
        phone.tap("6", "50", "Save")
    with costs(phone, 1):
        phone.tap("Bust")
    phone.expect_turn("Cas")
    with costs(phone, 1):
        phone.tap("Undo")
    phone.expect_turn("Ben")
    with costs(phone, 4):
        phone.touch(page.locator("#rounds button").first)
        phone.tap("6", "00", "Save")
    phone.expect_totals("600", "0", "0")
    with costs(phone, 1):
        phone.tap("Values and house rules")
    expect(page.get_by_role("dialog")).to_contain_text("8,000")
    phone.tap("Close")
    with costs(phone, 7):
        phone.touch(page.locator("#heading th").last)
        for name in ("Plus or minus", "1", "0", "00", "Save"):
            phone.touch(page.get_by_role("dialog").get_by_role("button", name=name, exact=True))
    phone.expect_totals("600", "0", "−1,000")
    phone.tap("Menu", "End the game now")
    expect(phone.button("Rematch")).to_be_visible()
    phone.pause()
    with costs(phone, 1):
        phone.tap("Rematch")
    phone.expect_totals("0", "0", "0")

    start_another(phone, "eenendertigen")
    with costs(phone, 2):
        phone.touch(page.locator("#seat-1"))
        phone.tap("Save")
    expect(page.locator("#seat-1")).to_contain_text("2 lives left")
    phone.tap("Large view")
    with costs(phone, 2):
        phone.touch(page.locator("#standing-2"))
        phone.tap("Save")
    expect(page.locator("#standings b")).to_have_text(["3", "2", "2"])

    start_another(phone, "counter")
    with costs(phone, 1):
        phone.tap("Ben +1")
    expect(page.locator("#rounds button")).to_have_count(1)
    expect(page.locator(".counter-total")).to_have_text(["0", "1", "0"])
