"""The print form, and the sheets as the browser prints them."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_nothing_clipped, enlarge_text
from tests.printing.reading import Printed


def test_the_picture_follows_the_form_and_is_what_the_browser_prints(new_phone):
    phone = new_phone(color_scheme="dark")
    page = phone.page
    phone.visit("/zehntausend?minimum=500")
    page.get_by_label("Player 1", exact=True).fill("Людмила")
    phone.follow("Print a block")
    picture = page.get_by_role("img", name="Zehntausend: score block")
    expect(picture).to_contain_text("Людмила")
    assert_accessible(page)

    page.locator("#per_page-2").check()
    page.get_by_role("combobox").select_option("8")
    expect(page.get_by_role("alert")).to_contain_text("Sheets a page that fit: 1.")
    page.locator("#per_page-1").check()
    page.get_by_text("Names and house rules").click()
    page.get_by_label("Player 8").fill("Tom")
    page.get_by_label("Letter").check()
    page.evaluate(
        "() => { window.print = () => (document.title = document.querySelector('.help').textContent) }"
    )
    page.get_by_label("Copies").fill("3")
    phone.tap("Print")
    expect(page).to_have_title("3 pages · Letter, landscape")

    sheets = Printed(page.pdf(prefer_css_page_size=True, print_background=True)).pages
    assert [sheet.size for sheet in sheets] == [(279.4, 215.9)] * 3
    assert all(words in sheets[2].text for words in ("Людмила Tom", "Minimum 500"))
    assert "Copies" not in sheets[0].text
    assert min(sheets[2].row_heights) > 6.98
    assert sheets[2].least_margin == pytest.approx(10, abs=0.3)

    with page.expect_request("**/block.pdf?*") as sent:
        page.get_by_role("button", name="Open PDF").click(no_wait_after=True)
    assert sent.value.is_navigation_request()
    assert sent.value.response().headers["content-type"] == "application/pdf"


def test_the_form_fits_a_narrow_screen_with_large_german_text(new_phone):
    phone = new_phone(viewport={"width": 320, "height": 560}, locale="de-DE")
    phone.visit("/zehntausend/block")
    phone.page.locator("summary").click()
    enlarge_text(phone.page)
    assert_nothing_clipped(phone.page)


def test_names_stay_when_the_count_falls_and_rises_and_go_on_to_set_up(new_phone):
    phone = new_phone()
    page = phone.page
    phone.visit("/zehntausend/block")
    page.get_by_text("Names and house rules").click()
    page.get_by_label("Player 1").fill("Ann")
    page.get_by_label("Player 4").fill("Dee")
    page.get_by_role("combobox").select_option("2")
    picture = page.get_by_role("img", name="Zehntausend: score block")
    expect(picture.get_by_text("Turn", exact=True)).to_have_count(2)
    page.get_by_role("combobox").select_option("4")
    expect(picture).to_contain_text("Dee")
    phone.follow("Start a game")
    expect(page.locator(".setup").get_by_label("Player 1", exact=True)).to_have_value("Ann")
    assert "Dee" in [field.input_value() for field in page.locator(".setup [name=player]").all()]

    phone.visit("/keezen/block?teams=true")
    page.get_by_text("Names and house rules").click()
    page.locator("[name=members]").first.fill("Ann, Cas")
    phone.follow("Start a game")
    expect(page.locator(".setup [name=members]").first).to_have_value("Ann, Cas")


def test_a_mistake_is_in_view_with_its_field_until_it_is_mended(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 560})
    page = phone.page
    phone.visit("/zehntausend/block")
    copies, message = page.get_by_label("Copies"), page.locator(".error")
    copies.fill("100")
    expect(message).to_contain_text("Copies: ")
    for each in (copies, message):
        expect(each).to_be_in_viewport(ratio=1)
    copies.fill("2")
    expect(message).to_have_count(0)

    page.route("**/block?*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    copies.fill("3")
    expect(page.locator("#unreachable")).to_be_visible()
    page.unroute_all()
    copies.fill("4")
    expect(page.locator("#print-result")).to_contain_text("4 pages")
