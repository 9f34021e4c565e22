"""Use on another phone: one browser shows a code, and the other enters it and confirms."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.games.refusal import Refusal
from scorekeeper.services.game_service import fingerprint
from scorekeeper.services.pairing import LIFETIME_MINUTES, PairingCodes
from scorekeeper.storage.store import StoreUnavailable
from scorekeeper.web.common.browser import adopt_token, browser_id, browser_token
from scorekeeper.web.common.edition import edition
from scorekeeper.web.common.errors import as_refusal, status_of
from scorekeeper.web.common.formatting import sentence
from scorekeeper.web.common.links import absolute
from scorekeeper.web.common.qr_codes import phone_address, qr_code

blueprint = Blueprint("pairing", __name__, url_prefix="/history")


@blueprint.get("/phone")
def start() -> str:
    return render_template("history/pairing.html", code="", error="")


@blueprint.post("/phone")
def show_code() -> str:
    with edition().throttle("create"):
        code = _codes().issue(browser_token())
    address = phone_address(request.form.get("address", ""))
    return render_template(
        "history/pairing_code.html",
        code=code,
        address=address,
        qr_code=qr_code(absolute(url_for("pairing.join", code=code), address.root)),
        minutes=LIFETIME_MINUTES,
    )


@blueprint.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    """Opening the link only asks, so that a link preview does not use the code up."""
    code, store = request.values.get("code", ""), edition().store
    try:
        with edition().throttle("pair"):
            if request.method == "POST":
                adopt_token(_codes().redeem(code, browser_token()))
                return redirect(url_for("history.games", joined=1), 303)
            other = fingerprint(_codes().check(code, browser_token()))
    except (Refusal, StoreUnavailable) as error:
        refusal = as_refusal(error)
        if refusal.code == "code_not_valid" and _codes().has_joined(code, browser_token()):
            return redirect(url_for("history.games", joined=1), 303)  # A repeated request still succeeds.
        return render_template("history/pairing.html", code=code, error=sentence(refusal)), status_of(refusal)
    theirs, own = ({game.id for game in store.identified_games(each)} for each in (other, browser_id()))
    return render_template(
        "history/pairing_confirm.html", code=code, theirs=len(theirs - own), own=len(own - theirs)
    )


def _codes() -> PairingCodes:
    return PairingCodes(edition().store, edition().secret_key)
