import json
import re
import time

import pytest

from scorekeeper.games.registry import GAMES
from scorekeeper.storage.documents import DocumentStore
from scorekeeper.storage.store import StoreUnavailable
from tests.web.visitor import Visitor, text_of

MARKUP = "<img src=x onerror='1'>\"&%(a)s{{7*7}}"


def scores(visitor, pad):
    return [player["score"] for player in visitor.state(pad)["players"]]


def rounds_in(response):
    return [int(number) for number in re.findall(r'<tr data-round="(\d+)"', response.text)]


def watch_path(visitor, pad):
    return visitor.state(pad)["watch_url"].removeprefix("http://localhost")


def test_a_save_answers_with_only_the_rounds_that_changed(visitor):
    pad = visitor.start()
    visitor.enter(pad, *[{"points": 400}] * 8)
    assert rounds_in(visitor.change(pad, {"type": "entry", "points": 500})) == [3, 4]
    assert rounds_in(visitor.change(pad, {"type": "correct", "of": 1, "points": 500})) == [1, 2, 3, 4]


def test_a_refusal_comes_with_its_code_and_sentence(visitor):
    response = visitor.change(visitor.start(), {"type": "entry", "points": "300"})
    assert response.status_code == 422
    assert 'data-code="below_minimum" data-message="A turn needs at least 350."' in response.text


def test_the_second_of_two_phones_is_told_and_gets_the_new_sheet(visitor):
    pad = visitor.start()
    visitor.enter(pad, {"points": 650})
    response = visitor.change(pad, {"type": "entry", "points": 400}, version=0, since=0)
    assert (response.status_code, scores(visitor, pad)) == (409, [650, 0, 0])
    assert "650" in text_of(response)


def test_a_change_sent_twice_lands_once(visitor):
    pad = visitor.start()
    statuses = [
        visitor.change(pad, {"type": "entry", "points": 0}, key="k", version=0).status_code for _ in range(2)
    ]
    assert (statuses, visitor.state(pad)["turn"]) == ([200, 200], 1)


def test_a_page_left_open_for_hours_saves_after_a_restart(make_app, visitor, monkeypatch):
    pad = visitor.start()
    token = re.search(r'data-csrf="([^"]+)"', visitor.get(pad).text)[1]
    later = time.time() + 3 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    visitor.client.application = make_app()
    sent = {"change": json.dumps({"type": "entry", "points": 650}), "key": "k", "version": 0}
    assert visitor.client.post(f"{pad}/changes", data=sent, headers={"X-CSRFToken": token}).status_code == 200
    assert scores(visitor, pad) == [650, 0, 0]


def test_the_last_round_says_what_is_needed(visitor):
    pad = visitor.start()
    visitor.enter(pad, {"points": 400}, {"points": 10_000})
    assert "Cas Last round: needs 10,050 to win" in text_of(visitor.get(pad))


def test_a_shared_win_names_everyone(visitor):
    pad = visitor.start()
    visitor.enter(pad, *[{"points": 10_000}] * 3)
    assert "Ann, Ben and Cas share the win!" in text_of(visitor.get(pad))


def test_everyone_who_taps_rematch_gets_the_same_game(app, visitor):
    pad = visitor.start()
    assert visitor.post(f"{pad}/rematch").status_code == 422
    visitor.change(pad, {"type": "end"})
    rematch = visitor.post(f"{pad}/rematch").location
    assert Visitor(app).post(f"{pad}/rematch").location == rematch != pad
    assert visitor.state(rematch)["turn"] == 1


def test_a_running_game_can_be_resumed_after_starting_another(app, visitor):
    first, second = visitor.start(), visitor.start(players=["Eva"])
    home = visitor.get("/").text
    assert first in home and second in home
    assert first not in Visitor(app).get("/").text


def test_opening_a_scoring_link_adds_the_game_to_the_list_but_watching_does_not(app, visitor):
    pad, guest = visitor.start(), Visitor(app)
    guest.get(watch_path(visitor, pad))
    assert pad not in guest.get("/").text
    guest.get(pad)
    assert pad in guest.get("/").text


@pytest.mark.parametrize("game", GAMES)
def test_a_watcher_never_sees_a_scoring_link(app, visitor, game):
    pad = visitor.start(game, ["Ann", "Ben"])
    visitor.enter(pad, GAMES[game].entry_examples[0])
    visitor.change(pad, {"type": "end"})
    rematch = visitor.post(f"{pad}/rematch").location
    for path in (watch_path(visitor, pad), watch_path(visitor, pad) + "/updates?since=0"):
        seen = Visitor(app).get(path).text
        assert watch_path(visitor, rematch) in seen
        assert pad[5:] not in seen and rematch[5:] not in seen


def test_with_no_room_to_wait_a_long_poll_turns_into_polling(visitor):
    response = visitor.get(visitor.start() + "/updates?since=0")
    assert (response.status_code, response.headers["Retry-After"]) == (204, "3")


@pytest.mark.parametrize("game", GAMES)
def test_what_users_type_stays_text_on_every_page(visitor, game):
    pad = visitor.start(game, [MARKUP, "Ben"], title=MARKUP, house_rules=MARKUP + "</textarea>")
    visitor.enter(pad, GAMES[game].entry_examples[0])
    pages = [
        "/",
        f"/{game}",
        pad,
        watch_path(visitor, pad),
        f"{pad}/players",
        f"{pad}/notes",
        f"{pad}/updates",
    ]
    responses = [visitor.get(path) for path in pages] + [visitor.change(pad, {"type": "end"})]
    for response in responses:
        assert "<img" not in response.text and "onerror='" not in response.text
        assert "%(a)s{{7*7}}" in response.text


def test_the_menu_renames_seats_and_lets_go(visitor):
    pad = visitor.start()
    visitor.submit(pad, "players", action="rename", **{"name-0": "Anna", "old-name-0": "Ann"})
    visitor.submit(pad, "players", action="add", after=0, name="Dirk")
    visitor.submit(pad, "players", action="leave 0")
    visitor.submit(pad, "players", action="skip 3", turn="1 3")
    state = visitor.state(pad)
    assert [(each["name"], each["out"]) for each in state["players"]][:2] == [("Anna", True), ("Dirk", False)]
    assert state["turn"] == 2


def test_a_refused_form_keeps_what_was_typed(visitor):
    pad = visitor.start()
    refused = visitor.submit(pad, "players", action="add", after=0, name="BEN")
    stale = visitor.submit(pad, "notes", type="notes", house_rules="Loser buys", version=7)
    assert (refused.status_code, stale.status_code) == (422, 409)
    assert 'value="BEN"' in refused.text and "Loser buys" in stale.text


def test_rules_change_in_mid_game_and_unchanged_ones_write_nothing(visitor):
    pad = visitor.start(extend="true")
    visitor.submit(pad, "rules", extend=["true", "false"])
    assert visitor.state(pad)["version"] == 0
    visitor.submit(pad, "rules", extend="false", minimum="0")
    assert (visitor.state(pad)["rules"]["extend"], visitor.state(pad)["rules"]["minimum"]) == (False, 0)


def test_a_store_that_is_away_is_named_and_the_form_is_kept(visitor, store, monkeypatch):
    def fail(*_, **__):
        raise StoreUnavailable

    monkeypatch.setattr(store, "write", fail)
    response = visitor.post("/zehntausend", {"player": ["Ann"]})
    assert response.status_code == 503
    assert "disk is full" in text_of(response) and 'value="Ann"' in response.text


def test_one_damaged_game_leaves_the_others_alone(make_app):
    documents = {}
    visitor = Visitor(make_app(store=DocumentStore(documents)))
    sound, damaged = visitor.start(), visitor.start(players=["Marker"])
    for key in [key for key, text in documents.items() if "Marker" in text and '"rules"' in text]:
        documents[key] = "{broken"
    visitor.client.application = make_app(store=DocumentStore(documents))
    assert "damaged" in text_of(visitor.get(damaged))
    assert [visitor.get(path).status_code for path in ("/", "/zehntausend", sound)] == [200, 200, 200]


def test_sharing_gives_an_address_that_phones_can_reach(visitor):
    pad = visitor.start()
    page = visitor.get(f"{pad}/share").text
    assert f"http://192.0.2.7:8000{pad}" in page
    assert f"http://192.0.2.7:8000{watch_path(visitor, pad)}" in page


def test_only_the_browser_that_started_a_game_replaces_its_links(app, visitor):
    pad, guest = visitor.start(), Visitor(app)
    watch = watch_path(visitor, pad)
    guest.get(pad)
    assert guest.post(f"{pad}/links").status_code == 403
    new_pad = visitor.post(f"{pad}/links").location.split("/share")[0]
    assert [guest.get(path).status_code for path in (pad, watch, new_pad)] == [404, 404, 200]


def names(visitor, pad):
    return [player["name"] for player in visitor.state(pad)["players"]]


def edited(**new):
    """The players form as it is sent with these names changed."""
    players = enumerate(("Ann", "Ben", "Cas"))
    return {
        f"{old}name-{id_}": name if old else new.get(name, name)
        for id_, name in players
        for old in ("", "old-")
    }


def test_a_name_goes_to_its_player_although_the_seats_have_moved(visitor):
    pad = visitor.start()
    visitor.change(pad, {"type": "join", "name": "Dirk", "seat": 0})
    visitor.change(pad, {"type": "rename", "seat": 3, "name": "Casper"})
    for _ in range(2):
        assert (
            visitor.submit(
                pad, "players", action="rename", key="k", version=0, **edited(Ben="Bert")
            ).status_code
            == 303
        )
    assert (names(visitor, pad), visitor.state(pad)["version"]) == (["Dirk", "Ann", "Bert", "Casper"], 3)


def test_all_edited_names_are_kept_whichever_button_is_pressed(visitor):
    pad = visitor.start()
    refused = visitor.submit(pad, "players", action="leave 2", **edited(Ann="Anna", Ben="cas"))
    assert (
        'value="Anna"' in refused.text
        and 'value="cas"' in refused.text
        and visitor.state(pad)["version"] == 0
    )
    visitor.submit(pad, "players", action="leave 2", **edited(Ann="Ben", Ben="Bert"))
    assert (names(visitor, pad), visitor.state(pad)["players"][2]["out"]) == (["Ben", "Bert", "Cas"], True)


def test_a_skip_from_the_form_is_for_the_turn_that_it_showed(visitor):
    pad = visitor.start()
    visitor.enter(pad, *[{"points": 400}] * 3)
    assert visitor.submit(pad, "players", action="skip 0", turn="1 0", version=0).status_code == 409


def test_notes_are_saved_while_play_goes_on_but_not_over_other_notes(visitor):
    pad = visitor.start()
    visitor.enter(pad, {"points": 400})
    sent = [
        visitor.submit(pad, "notes", house_rules=text, version=0).status_code for text in ("Mine", "Yours")
    ]
    assert (sent, visitor.state(pad)["house_rules"]) == ([303, 409], "Mine")


def test_only_the_last_thrower_needs_points_to_win(visitor):
    pad = visitor.start()
    visitor.enter(pad, {"points": 10_000})
    assert "Ben Last round: needs 10,050 to take the lead" in text_of(visitor.get(pad))


def test_a_correction_gets_its_own_warning(visitor):
    pad = visitor.start("duizenden", ["Ann", "Ben"])
    visitor.enter(pad, *[{"scores": [{"points": 50}] * 2}] * 2)
    response = visitor.change(pad, {"type": "correct", "of": 1, "scores": [{"table": 50, "hand": 0}] * 2})
    assert "only one hand can be empty" in response.text


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        (["Ben", "Ann", "Cas"], True),
        (["ben", "Cas", "Ann"], True),
        (["Ben", "Ann", "Ann (2)"], True),
        (["Ben", "Ann", "Ann"], False),
        (["Ben", "Ann", ""], False),
    ],
)
def test_names_can_be_swapped_in_one_go(visitor, typed, saved):
    pad = visitor.start()
    visitor.submit(pad, "players", action="rename", **{f"name-{id}": name for id, name in enumerate(typed)})
    names = [player["name"] for player in visitor.state(pad)["players"]]
    assert names == (typed if saved else ["Ann", "Ben", "Cas"])
