"""Finds and starts the machine's Chromium."""

import os
import shutil
from pathlib import Path

# Not localhost, so the browser treats it like a plain-HTTP address on a home network.
PLAIN_HOST = "scores.test"
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
MISSING = (
    "No Chromium found. Install it (Debian and Ubuntu: apt install chromium; elsewhere: "
    "python -m playwright install chromium), or name one in the CHROMIUM environment variable."
)


def find(playwright):
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, (shutil.which(name) for name in names if name)), None)
    own = playwright.chromium.executable_path
    if not found and not Path(own).exists():
        raise RuntimeError(MISSING)
    return found or own


def options(playwright):
    rules = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    arguments = [f"--host-resolver-rules={rules}", "--disable-gpu", "--disable-quic", "--no-proxy-server"]
    return {"executable_path": find(playwright), "args": arguments}


def launch(playwright):
    return playwright.chromium.launch(**options(playwright))
