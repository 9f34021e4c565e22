"""Renders static/icons/icon.svg as the PNG files that home screens want."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import chromium

ICONS = Path(__file__).parent.parent / "static/icons"


def main() -> None:
    # Square, because phones round the corners themselves.
    drawing = (ICONS / "icon.svg").read_text().replace(' rx="13"', "")
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f'<body style="margin: 0; line-height: 0">{drawing}</body>')
            page.screenshot(path=ICONS / f"icon-{size}.png")


if __name__ == "__main__":
    main()
