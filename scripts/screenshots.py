"""Makes the README's picture from the running app: four phone screens and a printed block."""

import io
import tempfile
from collections.abc import Iterator

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.phone import Phone
from tests.serving import ROOT, Server

PLAYERS = ["Lea", "Jonas", "Mira"]
SCALE, GAP = 1.5, 20


def screens(phone: Phone, server: Server) -> Iterator[bytes]:
    phone.start("zehntausend", PLAYERS)
    phone.type_and_save(0, 1100, 650, 450, 350, 2000, 1500, 0, 400, 550)
    phone.tap("6", "50")
    yield phone.page.screenshot()

    phone.tap("Backspace", "Backspace", "Backspace", "Dice helper", *(f"Add a {face}" for face in "133356"))
    phone.page.get_by_text("3-3-3 = 300").wait_for()
    yield phone.page.screenshot()

    wanted = {"game": "eenendertigen", "players": [*PLAYERS, "Anna", "Bram", "Daan"]}
    _, state = server.call("POST", "/api/v1/games", wanted)
    for version, losers in enumerate([[1], [1, 2], [1, 4], [2], [1], [2]]):
        entry = {"key": str(version), "version": version, "losers": losers}
        server.call("POST", f"/api/v1/games/{state['id']}/entries", entry)
    phone.page.emulate_media(color_scheme="dark")
    phone.visit(f"/pad/{state['id']}?lang=nl")
    yield phone.page.screenshot()

    phone.page.emulate_media(color_scheme="light")
    wanted = {"game": "counter", "players": [*PLAYERS, "Anna"], "title": "Stiche"}
    _, state = server.call("POST", "/api/v1/games", wanted)
    for seat, points in enumerate([7, 12, 4, 9]):
        entry = {"key": str(seat), "version": seat, "seat": seat, "points": points}
        server.call("POST", f"/api/v1/games/{state['id']}/entries", entry)
    phone.visit(f"/pad/{state['id']}?lang=de")
    yield phone.page.screenshot()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context(
            locale="en-GB", device_scale_factor=SCALE, **chromium.PHONE
        )
        pictures = [Image.open(io.BytesIO(each)) for each in screens(Phone(context, server.url), server)]
        block = context.request.get(
            f"{server.url}/zehntausend/block.pdf?lang=en&player={'&player='.join(PLAYERS)}"
        )
        page = pypdfium2.PdfDocument(block.body())[0]
    height = pictures[0].height
    pictures.append(ImageOps.contain(page.render(scale=3).to_pil(), (height, height)))
    framed = [ImageOps.expand(picture.convert("RGB"), 1, "#8c826c") for picture in pictures]
    overview = Image.new("RGB", (sum(each.width + GAP for each in framed) - GAP, framed[0].height), "white")
    left = 0
    for picture in framed:
        overview.paste(picture, (left, 0))
        left += picture.width + GAP
    overview.quantize(dither=Image.Dither.NONE).save(ROOT / "docs/images/overview.png", optimize=True)


if __name__ == "__main__":
    main()
