"""Export, erase and import restore everything that a browser can see, in each edition and between them."""

import json
import re
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.games.refusal import Refusal
from scorekeeper.games.registry import GAMES
from scorekeeper.offline.journal import Journal
from scorekeeper.record.proposing import propose
from scorekeeper.record.record import Record
from scorekeeper.record.starting import rematch_setup
from scorekeeper.services.game_service import fingerprint, new_game
from scorekeeper.services.saved_rules import RuleSet, RuleSets
from scorekeeper.storage.documents import DocumentStore
from scorekeeper.storage.sql import open_store
from tests.random_games import NAMES, NOTES, play_on, random_game, random_setup
from tests.web.test_figures import played
from tests.web.test_transfer import upload
from tests.web.visitor import Visitor, text_of

TOKEN = "0" * 32
ME = fingerprint(TOKEN)


class Browser(Visitor):
    def __init__(self, app):
        super().__init__(app)
        self.store = app.extensions["edition"].store
        self.client.set_cookie("browser", TOKEN)

    def sees(self):
        """The text of each page, and for each game where its rematch is in the list."""
        listed = [each.meta for each in self.store.list_games(ME)]
        pages = ["/", "/history", "/history/names", "/history/erase", *(f"/{key}" for key in GAMES)]
        pages += [f"/history/players?game={key}" for key in GAMES]
        pages += [
            f"/pad/{meta.links.score}{page}" for meta in listed for page in ("", "/recap", "/sheet.csv")
        ]
        answers = list(map(self.get, pages))
        assert {answer.status_code for answer in answers} == {200}
        places = {meta.storage_id: place for place, meta in enumerate(listed)}
        texts = [re.sub("[0-9a-f]{32}", "", text_of(answer)) for answer in answers]
        return texts, [places.get(meta.rematch) for meta in listed]

    def export(self):
        return self.get("/history/export.json").data


def ended(record):
    with suppress(Refusal):
        return propose(record, {"type": "end"}, key="end", now=record.updated)
    return record


def live_at_random(browser, random):
    for key, game in GAMES.items():
        record = random_game(key, random, random.randint(0, 12))
        rematches = random.choice((0, 1, 2))
        new = new_game(record := ended(record) if rematches else record, ME)
        browser.store.write([new])
        for number in range(rematches):
            setup = rematch_setup(record, game_id=f"{key}-{number}", now=record.updated)
            record, previous = ended(play_on(Record(setup), random, 6)), new.meta
            browser.store.write_rematch(
                previous.storage_id, new := new_game(record, ME, series=previous.series)
            )
        for name in random.sample(NAMES, random.randint(0, 2)):
            saved = RuleSet(name, random_setup(key, random).rules, "", random.choice(NOTES))
            RuleSets(browser.store, ME, game).save(replace(saved, title=name if game.asks_for_title else ""))
    for _ in range(3):
        browser.post("/history/names", dict(zip(("name", "into"), random.sample(NAMES, 2), strict=True)))


@pytest.mark.parametrize("seed", range(2))
def test_export_erase_and_import_restore_everything_between_the_editions_too(make_app, tmp_path, seed):
    with closing(open_store(f"sqlite:///{tmp_path}/games")) as store:
        server, device = Browser(make_app(store=store)), Browser(make_app(store=DocumentStore(Journal({}))))
        source, target = (server, device) if seed % 2 else (device, server)
        empty = source.sees()
        live_at_random(source, Random(seed))
        before, file = source.sees(), source.export()
        assert all(part in " ".join(before[0]) for part in ("Wins so far", "Pass on as a link", "→"))
        source.post("/history/erase")
        assert source.sees() == empty
        upload(target, file)
        assert target.sees() == before
        for _ in range(2):
            upload(source, target.export())
        assert source.sees() == before


def test_an_import_puts_an_erased_rematch_back_in_its_series(visitor):
    first = played(visitor, {"Ann": 2, "Ben": 1})
    second = visitor.post(f"{first}/rematch").location
    file = visitor.get("/history/export.json").data
    visitor.post(f"{second}/erase")
    upload(visitor, file)
    back = visitor.post(f"{first}/rematch").location
    assert len(visitor.get("/history/export.json").json["games"]) == 2
    assert "Wins so far Ann 1 Ben 0" in text_of(visitor.get(back))


def test_a_guests_import_does_not_become_the_hosts_rematch(visitor, app):
    guest, first = Visitor(app), played(visitor, {"Ann": 2, "Ben": 1})
    second = visitor.post(f"{first}/rematch").location
    for pad in (first, second):
        guest.get(pad)
    file = guest.get("/history/export.json").data
    visitor.post(f"{second}/erase")
    assert "1 game was added" in text_of(upload(guest, file))
    assert "To the rematch" not in visitor.get(first).text


def test_other_saved_rules_of_the_same_name_are_kept_beside_them_once(visitor):
    visitor.post("/zehntausend", {"save_rules": "yes", "rules_name": "Oma", "target": 5000})
    file = visitor.get("/history/export.json").json
    file["saved_rules"][0]["rules"]["target"] = 6000
    first, second = (text_of(upload(visitor, json.dumps(file).encode())) for _ in range(2))
    assert ["1 set of saved rules was added" in page for page in (first, second)] == [True, False]
    saved = visitor.get("/history/export.json").json["saved_rules"]
    assert [(each["name"], each["rules"]["target"]) for each in saved] == [("Oma", 5000), ("Oma (2)", 6000)]
