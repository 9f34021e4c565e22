"""The pad, the recap, the shared text, the history list, the CSV and the printed sheet tell one story."""

import csv
import io
import re
from dataclasses import dataclass
from decimal import Decimal
from random import Random

import pytest
import tinyhtml5
from cssselect2 import ElementWrapper

from scorekeeper.games.registry import GAMES
from scorekeeper.record.changes import Join
from scorekeeper.record.record import Record
from scorekeeper.services.game_service import fingerprint, new_game, new_token
from scorekeeper.storage.documents import DocumentStore
from scorekeeper.web.app import create_app
from scorekeeper.web.common.edition import Edition, Sharing
from tests.playing import Pad
from tests.random_games import random_game

SEEDS = 10
STATES = ("has left", "is out", "swims")
# Random play seldom ends with a player who has no entry and an unusual total.
RARE = {
    "counter": lambda: (
        Pad("counter", start=20).change("leave", seat=2).enter(seat=0, points=-1).change("join", name="Cas")
    ),
    "eenendertigen": lambda: Pad("eenendertigen", lives=1).enter(losers=[0]).change("join", name="Dee"),
    "points": lambda: Pad("points", entry="turns", start=501).enter(points=-60),
}


@dataclass(frozen=True)
class Seen:
    total: Decimal
    state: str
    won: bool


@pytest.fixture(scope="module")
def app():
    return create_app(Edition(DocumentStore(), "key", sharing=Sharing(lambda root: root, max_waiters=0)))


def page_at(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return ElementWrapper.from_html_root(tinyhtml5.parse(response.text))


def words(element):
    return " ".join(" ".join(element.etree_element.itertext()).split()) if element else ""


def number(text):
    return Decimal(text.replace(",", "").replace("−", "-"))


def state_in(text):
    return next((state for state in STATES if state in text), "")


def seen(element, total):
    return Seen(total, state_in(words(element)), element.query('[aria-label="won"]') is not None)


def by_name(elements, total="b"):
    return {words(each.query("bdi")): seen(each, number(words(each.query(total)))) for each in elements}


def on_the_pad(client, links, key):
    if key == "counter":  # A script draws the pad's tiles. The watching page has them drawn.
        return by_name(page_at(client, f"/watch/{links.watch}").query_all(".counter-board li"))
    page = page_at(client, f"/pad/{links.score}")
    if key != "eenendertigen":
        return by_name(page.query_all("#heading th:not(.round)"), ".standing")
    return {
        words(seat.query("bdi")): seen(seat, len(list(seat.query_all(".ee-lives i:not(.spent)"))))
        for seat in page.query_all(".ee-seat")
    }


def in_the_shared_text(recap):
    text = recap.query(".share-text textarea").etree_element.text
    lines = re.findall(r"^\d+\. (.+): (\S+)( 🏆)?(?: \((.+)\))?$", text, re.MULTILINE)
    return {name: Seen(number(total), state, bool(won)) for name, total, won, state in lines}


def on_paper(paper):
    """In seat order. The crown is the only drawing beside a total."""
    cells = re.findall(r'<g class="standing">(.+?</text>)\s*</g>', paper, re.DOTALL)
    return [
        Seen(number(re.search(">([^<]+)</text>", each)[1]), state_in(each), "<path" in each) for each in cells
    ]


def check_starts_on_paper(content, paper):
    """The sheet explains every total that was set, as the spreadsheet does."""
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    notes = [note for row in rows for note in row.get("Starting totals", "").split(" / ") if note]
    starts = [note.rsplit(" ", 1) for note in notes]
    if "Entry" in rows.fieldnames:  # A counter's sheet has one row, with each player's last start.
        starts = {name.replace("'", ""): total for name, total in starts}.items()
    printed = re.findall(r">from (−?[\d,.]+)[^<]*</text>", paper)
    assert sorted(map(number, printed)) == sorted(Decimal(total) for _, total in starts)


def games_to_compare(key):
    """Random games, each also cut off at its last join, so that no entry follows that."""
    for seed in range(SEEDS):
        record = random_game(key, Random(seed), 5 + 5 * seed)
        yield record
        for join in [change for change in record.log if isinstance(change.action, Join)][-1:]:
            yield Record(record.setup).extended(record.log[: join.version])
    if key in RARE:
        yield RARE[key]().record


def check_spreadsheet(content, recap, everyone, opening):
    """Each round adds up, the recap has the same totals, and the last are those of the pad."""
    heading, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    in_recap = [list(map(words, row.query_all("td"))) for row in recap.query_all("#totals tbody tr")]
    assert [[number(cell) if cell else "" for cell in row] for row in in_recap] == [
        [Decimal(cell) if cell else "" for cell in row[2 : 1 + 2 * len(everyone) : 2]] for row in rows
    ]
    for seat, (name, final) in enumerate(everyone.items()):
        total, state = None, ""
        for row in rows:
            notes = dict(zip(heading, row, strict=True))
            gain, written = row[1 + 2 * seat : 3 + 2 * seat]
            if written and total is not None and name not in notes.get("Starting totals", ""):
                assert Decimal(written) == total + Decimal(gain or 0)
            total = Decimal(written) if written else total
            state = next((text for key, text in notes.items() if key.lstrip("'") == f"{name} (status)"), "")
        assert final.total == total or not rows or (total is None and final.total == opening == 0)
        assert state == final.state or not rows


@pytest.mark.parametrize("key", GAMES)
def test_every_view_has_each_players_total_and_state(app, key):
    states = set()
    for index, record in enumerate(games_to_compare(key)):
        client, browser = app.test_client(), new_token()
        client.set_cookie("browser", browser)
        stored = new_game(record, fingerprint(browser))
        app.extensions["edition"].store.write([stored])
        pad = f"/pad/{stored.meta.links.score}"

        recap = page_at(client, f"{pad}/recap")
        everyone = by_name(page_at(client, "/history").query_all(".game-line-players > span"))
        assert list(everyone) == [player.name for player in record.shown_table.players]
        assert by_name(recap.query_all(".chart-key li")) == in_the_shared_text(recap) == everyone
        paper, spreadsheet = client.get(f"{pad}/block").text, client.get(f"{pad}/sheet.csv").data
        assert len(list(recap.query_all(".chart .chart-line"))) == (
            len(everyone) if recap.query("#totals") else 0
        )
        check_starts_on_paper(spreadsheet, paper)
        assert on_paper(paper) == list(everyone.values())
        if key != "eenendertigen" and index % 4 == 0:  # Its pencil sheet draws the lives.
            assert on_paper(client.get(f"{pad}/block?empty_rows=true").text) == list(everyone.values())
        opening = record.game.start(record.table.rules, record.setup.players, 0).scores[0]
        check_spreadsheet(spreadsheet, recap, everyone, opening)

        shown = on_the_pad(client, stored.meta.links, key)
        # The pad has no number for someone who left a counter or a game of lives.
        hides = key in ("counter", "eenendertigen")
        gone = {name for name, each in everyone.items() if hides and each.state == "has left"}
        assert all(shown[name].state == "has left" for name in gone & shown.keys())
        assert {name: shown[name] for name in shown.keys() - gone} == {
            name: everyone[name] for name in everyone.keys() - gone
        }
        states |= {each.state for each in everyone.values()}
    assert states - {""} or key == "keezen"
