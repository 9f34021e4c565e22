"""Names what pip cannot install. `run` only warns, since everything but PDF files works without it."""

import shutil
import subprocess
import sys

PANGO = (
    "Pango is missing, which PDF files need. Debian and Ubuntu: apt install libpango-1.0-0 "
    "libpangoft2-1.0-0 libharfbuzz-subset0. macOS: brew install pango."
)
NPM = "npm is missing, for the on-device edition. Install Node.js 20 or later (Debian 13: apt install npm)."


def has_pango() -> bool:
    return subprocess.run([sys.executable, "-c", "import weasyprint"], capture_output=True).returncode == 0


def missing_browser() -> str | None:
    from playwright.sync_api import sync_playwright

    from tests import chromium

    with sync_playwright() as playwright:
        try:
            chromium.find(playwright)
        except RuntimeError as error:
            return str(error)
    return None


def main(purpose: str) -> None:
    pango = None if has_pango() else PANGO
    if purpose == "run":
        if pango:
            print(pango, "Until then, blocks print through the browser.", file=sys.stderr)
    elif missing := [
        each for each in (pango, missing_browser(), None if shutil.which("npm") else NPM) if each
    ]:
        sys.exit("\n".join(missing))


if __name__ == "__main__":
    main(sys.argv[1])
