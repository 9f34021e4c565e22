"""Use on another phone."""

import re
import time

import pytest

from scorekeeper.services.pairing import MAX_WRONG_GUESSES
from tests.web.visitor import Visitor, text_of


@pytest.fixture
def second(app):
    return Visitor(app)


def code_of(visitor):
    return re.search(r'id="pairing-code"[^>]*>([^<]+)', visitor.post("/history/phone").text)[1]


def join(visitor, code):
    return visitor.post("/history/join", {"code": code})


def test_both_phones_get_the_same_lists_rules_and_ownership(visitor, second):
    old, new = visitor.start(), second.start("points")
    for phone, target in ((visitor, 5000), (second, 6000)):
        phone.post("/zehntausend", {"save_rules": "yes", "rules_name": "Oma", "target": target})
    second.post("/history/names", {"name": "Cas", "into": "Casper"})
    code = code_of(visitor)
    asked = text_of(second.get(f"/history/join?code={code}"))
    assert "gets 1 game from the other. The other gets 1 game from this one" in asked
    assert new not in visitor.get("/history").text
    assert "same games" in text_of(second.get(join(second, code).location))
    later = visitor.start()
    for phone in (visitor, second):
        assert all(pad in phone.get("/history").text for pad in (old, new, later))
        file = phone.get("/history/export.json").json
        saved = [(each["name"], each["rules"]["target"]) for each in file["saved_rules"]]
        assert saved == [("Oma", 5000), ("Oma (2)", 6000)]
        assert file["merged_names"] == [{"name": "Cas", "into": "Casper"}]
    assert [visitor.post(f"{new}/erase").status_code, second.post(f"{old}/erase").status_code] == [303, 303]


def test_a_code_works_once_however_it_is_typed(visitor, second, app):
    code = code_of(visitor)
    assert (
        join(second, f" {code} ".lower().replace("-", " ").replace("0", "o").replace("1", "l")).status_code
        == 303
    )
    assert "wrong, used or expired" in text_of(join(Visitor(app), code))


def test_confirming_again_or_going_back_says_that_the_phones_are_joined(visitor, second):
    second.start()
    code, cookie = code_of(visitor), second.client.get_cookie("browser").value
    join(second, code)
    second.client.set_cookie("browser", cookie)  # The answer was lost.
    for answer in (join(second, code), second.get(f"/history/join?code={code}")):
        assert answer.location == "/history?joined=1"
    assert join(second, f"{code[:-1]}U").status_code == 422


def test_a_code_works_for_ten_minutes(visitor, second, monkeypatch):
    shown = int(time.time())
    monkeypatch.setattr(time, "time", lambda: shown)
    code = code_of(visitor)
    monkeypatch.setattr(time, "time", lambda: shown + 599)
    assert second.get(f"/history/join?code={code}").status_code == 200
    monkeypatch.setattr(time, "time", lambda: shown + 600)
    assert join(second, code).status_code == 422


@pytest.mark.parametrize(("guesses", "status"), [(MAX_WRONG_GUESSES - 1, 303), (MAX_WRONG_GUESSES, 422)])
def test_a_few_wrong_guesses_end_a_code(visitor, second, guesses, status):
    code = code_of(visitor)
    for _ in range(guesses):
        refused = second.get(f"/history/join?code={code[:-1]}U")
        assert (refused.status_code, f'value="{code[:-1]}U"' in refused.text) == (422, True)
    assert join(second, code).status_code == status


def test_the_phone_that_shows_a_code_does_not_use_it_up(visitor, second):
    code = code_of(visitor)
    assert "has these games already" in text_of(join(visitor, code))
    assert "12 letters and digits" in text_of(join(second, code[:-1]))
    assert join(second, code).status_code == 303


def test_the_store_holds_neither_the_code_nor_the_cookie(visitor, documents):
    code, stored = code_of(visitor), " ".join(documents.values())
    assert code.replace("-", "")[4:] not in stored
    assert visitor.client.get_cookie("browser").value not in stored


def test_only_a_server_offers_another_phone(visitor, make_app):
    alone = Visitor(make_app(sharing=None))
    assert ["/history/phone" in each.get("/history").text for each in (visitor, alone)] == [True, False]
    assert alone.get("/history/phone").status_code == 404


def test_two_phones_that_use_each_others_codes_are_joined_once(visitor, second):
    pads, codes = [visitor.start(), second.start()], [code_of(visitor), code_of(second)]
    join(second, codes[0])
    assert "has these games already" in text_of(join(visitor, codes[1]))
    pads.append(visitor.start())
    for phone in (visitor, second):
        assert all(pad in phone.get("/history").text for pad in pads)
        assert "3 games that were started here" in text_of(phone.get("/history/erase"))


def test_a_joined_phone_follows_when_the_other_joins_a_third(visitor, second, app, documents):
    third, fourth = Visitor(app), Visitor(app)
    join(second, code_of(visitor))
    own = second.start()
    join(visitor, code_of(third))
    join(third, code_of(fourth))
    assert fourth.client.get_cookie("browser").value not in " ".join(documents.values())
    assert fourth.start() in second.get("/history").text
    assert second.post(f"{own}/erase").status_code == 303


def test_a_code_follows_the_phone_that_showed_it(visitor, second, app):
    third, code, pad = Visitor(app), code_of(second), visitor.start()
    join(second, code_of(visitor))
    join(third, code)
    assert pad in third.get("/history").text


def test_erasing_all_leaves_nothing_of_the_phone_that_joined(visitor, second, documents):
    second.start(players=["Geheim"])
    second.post("/history/names", {"name": "Geheim", "into": "Oma"})
    join(second, code_of(visitor))
    visitor.post("/history/erase")
    assert "Geheim" not in " ".join(documents.values())
