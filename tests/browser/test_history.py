import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    assert_accessible,
    assert_fits_one_screen,
    assert_nothing_clipped,
    enlarge_text,
)

# What a page has under plain HTTP on a home network.
_NO_CLIPBOARD = "delete Navigator.prototype.clipboard; delete Navigator.prototype.share"


def expect_figures(phone):
    expect(phone.page.locator("#players tbody tr")).to_have_text(
        ["Ann 2 1 750 1,100", "Ben 2 1 925 1,500"], use_inner_text=True
    )
    expect(phone.page.locator("#duels li")).to_have_text(["Ann 1 : 1 Ben"])


@pytest.mark.both_editions
def test_two_games_give_the_right_figures_and_travel_to_another_phone(phone, new_phone):
    page = phone.page
    phone.context.add_init_script(_NO_CLIPBOARD)
    phone.start("zehntausend", ("Ann", "Ben"), target=1000)
    phone.type_and_save(1100, 350)
    phone.pause()
    phone.tap("Rematch")
    expect(page.locator(".tonight-strip")).to_have_text("Wins so far Ann 1 Ben 0")
    phone.wait_for_pad()
    assert_fits_one_screen(page)
    phone.type_and_save(1500, 400)
    expect(page.locator("#result .tonight")).to_have_text("Wins so far Ann 1 Ben 1")
    assert_fits_one_screen(page)

    phone.pause()
    phone.follow("How it went")
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator("textarea")).to_be_hidden()
    phone.tap("Share the result")
    expect(page.locator("textarea")).to_be_focused()
    assert "1. Ben: 1,500" in page.evaluate("getSelection().toString()")
    assert_accessible(page)

    phone.follow("History")
    expect(page.locator(".game-line")).to_have_count(2)
    page.get_by_label("Show only this game").select_option("keezen")
    expect(page.get_by_text("No games match.")).to_be_visible()
    phone.follow("Who wins most")
    page.get_by_label("Show only this game").select_option("zehntausend")
    expect_figures(phone)
    assert_accessible(page)

    phone.follow("Games played")
    phone.follow("Export all")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download 2 games").click()
    other = new_phone(viewport={"width": 320, "height": 560})
    other.visit("/history/import")
    enlarge_text(other.page)
    other.page.get_by_label("A file exported").set_input_files(download.value.path())
    other.tap("Import")
    expect(other.page.get_by_role("status")).to_have_text("2 games were added.")
    other.follow("To the history")
    assert_nothing_clipped(other.page)
    other.follow("Who wins most")
    expect_figures(other)
    assert_nothing_clipped(other.page)


def test_a_double_tap_undoes_one_merge(phone):
    phone.start("counter", ("Ann", "Anna", "Ben", "Benno"))
    phone.visit("/history/names")
    merges = phone.page.locator("#merges span")
    for count, (name, into) in enumerate((("Anna", "Ann"), ("Benno", "Ben")), 1):
        phone.page.locator("[name=name]").select_option(name)
        phone.page.locator("[name=into]").select_option(into)
        phone.tap("Merge")
        expect(merges).to_have_count(count)
    # The second tap comes as soon as the first is answered, wherever the first Undo is by then.
    phone.page.evaluate(
        """() => new Promise((done) => {
          const tap = () => document.querySelector('[name=undo]').click();
          addEventListener('htmx:afterRequest', () => setTimeout(() => done(tap()), 100), { once: true });
          tap();
        })"""
    )
    expect(merges).to_have_text(["Anna → Ann"])
    phone.visit("/history/names")
    expect(merges).to_have_text(["Anna → Ann"])


def test_enter_saves_rules_under_their_name_and_one_tap_brings_them_back(phone):
    page = phone.page
    phone.visit("/zehntausend?target=5000&player=Lea&rules_name=Oma")
    page.get_by_label("A name for these rules").press("Enter")
    expect(page.get_by_text("Saved. Next time")).to_be_in_viewport()
    assert_accessible(page)
    phone.visit("/zehntausend?target=8000")
    page.get_by_label("Player 1", exact=True).fill("Jonas")
    phone.tap("Oma")
    expect(phone.button("Oma")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("[name=target]")).to_have_value("5000")
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Jonas")
