"""Changes that wait on a phone with no signal, while another phone acts."""

import json
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_one_screen


@pytest.fixture
def elsewhere(phone, server):
    """Makes a change as another phone would."""

    def change(**fields):
        path = f"/api/v1/games/{phone.page.url.split('/')[4]}"
        stamp = {"key": secrets.token_hex(), "version": server.call("GET", path)[1]["version"]}
        status, answer = server.call("POST", f"{path}/changes", fields | stamp)
        assert status == 200, answer

    return change


def enter(phone, *turns):
    for turn in turns:
        if turn == "Skip":
            phone.tap("Menu", "Skip this turn")
        else:
            phone.tap(*([turn] if isinstance(turn, str) else [*str(turn), "Save"]))


def expect_settled(phone, *totals):
    phone.expect_totals(*totals)
    expect(phone.page.locator("#outbox")).to_be_hidden()
    expect(phone.notice).to_be_hidden()
    expect(phone.page.locator(".waiting")).to_have_count(0)


def expect_provisional(phone, *totals):
    expect(phone.page.locator(".provisional")).to_have_text([f"{each}, not saved yet" for each in totals])


def waiting_cell(phone, text):
    return phone.page.locator(".cell.waiting", has_text=text)


@pytest.mark.parametrize(
    "change", [{"type": "correct", "of": 1, "points": 400}, {"type": "notes", "house_rules": "No dogs"}]
)
def test_a_change_that_leaves_the_turn_as_it_was_stops_nothing(phone, elsewhere, change):
    phone.start("zehntausend")
    phone.type_and_save(400, 0, 0)
    phone.cut_off()
    enter(phone, "Bust", 600, 2000)
    expect(phone.page.locator("[data-round='2'] b")).to_have_text(["Bust", "600", "2,000"])
    expect_provisional(phone, "400", "600", "2,000")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    phone.expect_on_keys("Ann")
    assert_fits_one_screen(phone.page)
    assert_accessible(phone.page)
    elsewhere(**change)
    phone.reconnect()
    expect_settled(phone, "400", "600", "2,000")
    phone.expect_turn("Ann")


@pytest.mark.parametrize(
    ("turns", "totals"), [((6000, "Undo", 600, 700), ("0", "600", "700")), (("Skip", 700), ("0", "0", "700"))]
)
def test_too_few_points_are_refused_with_no_signal(phone, turns, totals):
    phone.start("zehntausend")
    phone.cut_off()
    enter(phone, 300)
    expect(phone.notice).to_contain_text("Ann: A turn needs at least 350.")
    enter(phone, "Write 0", *turns)
    phone.reconnect()
    expect_settled(phone, *totals)
    expect(phone.page.locator("#rounds").get_by_text("skipped")).to_have_count(turns.count("Skip"))


def test_an_undo_that_waited_takes_back_its_own_entry(phone, elsewhere):
    phone.start("zehntausend")
    phone.type_and_save(0, 0, 5000)
    phone.cut_off()
    enter(phone, "Undo")
    phone.expect_on_keys("Cas")
    expect(phone.page.locator(".taken-back")).to_contain_text("5,000")
    enter(phone, 500, 800)
    expect_provisional(phone, "800", "500")
    elsewhere(type="rename", seat=1, name="Bert")
    phone.reconnect()
    expect_settled(phone, "800", "0", "500")
    expect(phone.page.locator("#heading bdi")).to_have_text(["Ann", "Bert", "Cas"])
    elsewhere(type="correct", of=1, points=650)
    phone.expect_totals("1,450", "0", "500")
    phone.cut_off()
    phone.pause()
    enter(phone, "Undo")
    expect(phone.page.locator(".taken-back")).to_contain_text("650")


@pytest.mark.parametrize(
    ("points", "answer", "total"), [(400, None, "400"), (450, "450", "450"), (450, "400", "400")]
)
def test_a_turn_entered_on_two_phones_is_one_entry(phone, elsewhere, points, answer, total):
    phone.start("zehntausend")
    phone.cut_off()
    enter(phone, 400, 600, 700)
    elsewhere(type="entry", points=points)
    phone.reconnect()
    if answer:
        expect(phone.question).to_be_visible()
        assert_fits_one_screen(phone.page)
        assert_accessible(phone.page)
        phone.answer(f"{answer} · Ann")
    expect_settled(phone, total, "600", "700")


def test_a_late_refusal_leaves_the_keys_alone_and_the_other_entries_in_their_columns(phone, elsewhere):
    phone.start("zehntausend")
    phone.cut_off()
    enter(phone, 400, 600, 700)
    phone.tap("9")
    elsewhere(type="rules", rules={"minimum": 500})
    phone.reconnect()
    expect(phone.question).to_contain_text("Not saved: 400 · Ann. A turn needs at least 500.")
    expect(phone.typed).to_have_value("9")
    phone.answer("Change")
    enter(phone, 500)
    expect_settled(phone, "500", "600", "700")
    expect(phone.typed).to_have_value("9")


def test_a_waiting_entry_and_a_saved_one_can_be_corrected(phone):
    phone.start("zehntausend")
    phone.type_and_save(400)
    phone.cut_off()
    enter(phone, 650, 700)
    phone.touch(waiting_cell(phone, "650"))
    enter(phone, 600)
    phone.touch(phone.page.locator("#cell-1"))
    enter(phone, 450)
    expect_provisional(phone, "450", "600", "700")
    phone.reconnect()
    expect_settled(phone, "450", "600", "700")


def test_a_turn_that_is_saved_while_it_is_corrected_does_not_count_twice(phone, elsewhere):
    phone.start("zehntausend", ["Ann"], exact_target="true")
    elsewhere(type="entry", points=9000)
    phone.expect_totals("9,000")
    phone.cut_off()
    enter(phone, 500)
    phone.touch(waiting_cell(phone, "500"))
    phone.reconnect()
    expect_settled(phone, "9,500")
    expect(phone.page.locator("[data-rule-key=target]")).to_have_text("Exactly 1,000 to go")
    phone.cut_off()
    enter(phone, 600)
    phone.touch(waiting_cell(phone, "600"))
    enter(phone, 1000)
    expect_provisional(phone, "10,000")
    phone.reconnect()
    expect_settled(phone, "10,000")


def test_the_keys_never_offer_the_values_of_an_undone_correction(phone, elsewhere):
    phone.start("duizenden", ["Ann", "Ben"])
    elsewhere(type="entry", scores=[{"points": 100}, {"points": 200}])
    elsewhere(type="correct", of=1, scores=[{"points": 150}, {"points": 200}])
    phone.expect_totals("150", "200")
    phone.cut_off()
    phone.pause()
    cell, correcting = phone.page.locator("#cell-1-1"), phone.page.locator("#correcting")
    phone.touch(cell)
    phone.tap("Undo")
    expect(correcting).to_be_hidden()
    phone.touch(cell)
    expect(phone.notice).to_contain_text("has to wait until your changes are saved")
    phone.reconnect()
    expect_settled(phone, "100", "200")


def test_no_winner_is_named_while_a_correction_waits(phone, elsewhere):
    phone.start("zehntausend", ["Ann", "Ben"])
    for points in (10000, 400):
        elsewhere(type="entry", points=points)
    result, to_come = phone.page.locator("#result"), phone.page.get_by_text("The result follows")
    expect(result).to_contain_text("Ann wins")
    expect(to_come).to_be_hidden()
    phone.cut_off()
    phone.touch(phone.page.locator("#cell-2"))
    enter(phone, 11000)
    expect(to_come).to_be_visible()
    expect(result).to_be_hidden()
    phone.reconnect()
    expect(phone.page.get_by_role("heading", name="Ben wins")).to_be_visible()
    expect(to_come).to_be_hidden()
    phone.cut_off()
    phone.pause()
    phone.touch(phone.page.locator("#cell-1"))
    enter(phone, 11000)
    phone.reconnect()
    expect(result).to_contain_text("share the win")
    phone.cut_off()
    phone.touch(phone.page.locator("#heading th", has_text="Ann"))
    phone.tap("Make winner")
    expect(to_come).to_be_visible()


def test_undo_says_when_it_cannot_go_further_back(phone, elsewhere):
    phone.add_probe()
    phone.start("zehntausend", ["Ann"])
    for _ in range(6):
        elsewhere(type="entry", points=400)
    phone.expect_totals("2,400")
    phone.cut_off()
    enter(phone, *["Undo"] * 6)
    expect(phone.notice).to_contain_text("has to wait until your changes are saved")
    phone.reconnect()
    expect_settled(phone, "400")


def test_a_waiting_round_has_no_number_among_named_ones(phone):
    phone.start("points", ["Ann", "Ben"], rounds=3, round_names="3,4,5")
    phone.cut_off()
    phone.page.keyboard.type("1\n2\n" * 2)
    expect_provisional(phone, "2", "4")
    expect(phone.page.locator("#rounds th")).to_have_text(["3", ""])


def test_the_advice_comes_back_with_the_signal(phone):
    phone.visit("/zehntausend/helper?hand=15")
    expect(phone.page.locator(".verdict .sum")).to_have_text("150")
    phone.cut_off("**/helper?*")
    phone.tap("Odds")
    advice = phone.page.locator(".dice-helper .advice")
    expect(advice).to_contain_text("No connection")
    phone.reconnect()
    expect(advice).to_contain_text("%")


def test_a_round_stays_with_its_players_when_the_seats_move(phone, elsewhere):
    phone.start("points", ["Ann", "Ben"])
    phone.cut_off()
    phone.tap("1", "Next", "2", "Save", "3", "Next", "4", "Save")
    expect_provisional(phone, "4", "6")
    elsewhere(type="join", name="Cas", seat=0)
    phone.reconnect()
    expect(phone.question).to_contain_text("The players have changed")
    elsewhere(type="leave", seat=0)
    expect_settled(phone, "4", "6")


def test_two_phones_that_disagree_on_a_round_are_shown_where(phone, elsewhere):
    phone.start("points", ["Ann", "Ben"])
    phone.cut_off()
    phone.tap("1", "Next", "2", "Save", "3", "Next", "4", "Save")
    elsewhere(type="entry", scores=[1, 20])
    phone.reconnect()
    expect(phone.question.get_by_role("button")).to_have_text(["Saved Ben 20", "This phone Ben 2", "Both"])
    phone.answer("Both")
    expect_settled(phone, "5", "26")


def test_what_waits_in_format_1_is_delivered(phone):
    phone.start("zehntausend")

    def item(points, version):
        draft = {"slot": "0 1 0", "data": {"typed": str(points), "turn": None, "withDice": False}}
        change = {"points": str(points), "type": "entry"}
        return {
            "change": change,
            "label": str(points),
            "draft": draft,
            "key": f"k{points}",
            "version": version,
        }

    stored = {
        "outbox": {"format": 1, "queue": [item(400, 0), item(500, 1)], "held": [item(600, 2)]},
        "drafts": {"format": 1, "stack": [item(70, 0)["draft"] | {"slot": "2 1 2"}]},
    }
    game = phone.page.locator(".pad").get_attribute("data-game")
    for name, value in stored.items():
        phone.page.evaluate(
            "([key, text]) => localStorage.setItem(key, text)",
            [f"scorekeeper:{name}:{game}", json.dumps(value)],
        )
    phone.page.reload()
    phone.expect_totals("400", "500", "0")
    expect(phone.question).to_contain_text("Not saved: 600.")
    expect(phone.typed).to_have_value("70")
    phone.answer("Use for Cas")
    phone.expect_totals("400", "500", "600")
    expect(phone.page.locator("#outbox")).to_be_hidden()


def test_a_whole_turn_in_the_dice_helper_needs_no_signal(phone):
    phone.start("zehntausend", extend="true")
    phone.tap("Dice helper", "Add a 1", "Add a 1", "Add a 1")
    expect(phone.page.locator(".verdict .sum")).to_have_text("1,000")
    asked = []
    phone.page.on("request", lambda request: "/helper" in request.url and asked.append(request.url))
    phone.cut_off()
    phone.tap("Throw on", "Add a 1", "Add a 5", "Throw on", "Add a 5", "Throw on", "Add a 1", "Bank")
    phone.tap("Add a 4", "Add a 4", "Add a 4", "Bank")
    expect_provisional(phone, "2,200", "400")
    phone.reconnect()
    expect_settled(phone, "2,200", "400", "0")
    assert asked == []


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        (["Back to this throw: 4 ?", "Take back the 4, does not score", "Bank"], "500"),
        (["New turn", "Add a 6", "Add a 6", "Add a 6", "Bank"], "600"),
        (["Bust"], "0"),
    ],
)
def test_dice_that_a_new_rule_forbids_can_be_mended_cleared_or_busted(phone, elsewhere, keys, total):
    phone.start("zehntausend", extend="true")
    phone.tap("Dice helper", *(f"Add a {face}" for face in "4441"), "Throw on", "Add a 4", "Throw on")
    expect(phone.page.locator(".verdict .sum")).to_have_text("900")
    elsewhere(type="rules", rules={"extend": False})
    expect(phone.page.locator(".verdict")).to_contain_text("do not score under the present rules")
    assert_fits_one_screen(phone.page)
    phone.tap(*keys)
    phone.expect_turn("Ben")
    expect_settled(phone, total, "0", "0")


def test_waiting_dice_are_not_counted_anew_under_other_rules(phone, elsewhere):
    phone.start("zehntausend")
    phone.tap("Dice helper", *["Add a 4"] * 4)
    expect(phone.page.locator(".verdict .sum")).to_have_text("800")
    phone.cut_off()
    phone.tap("Bank")
    expect(phone.page.locator("#outbox")).to_contain_text("No connection")
    elsewhere(type="rules", rules={"scoring": "plus_thousand"})
    phone.reconnect()
    expect(phone.question).to_contain_text(
        "800 · Ann. Ann: The rules have changed, and now this is worth 1,400."
    )
    phone.answer("Change")
    expect(phone.page.locator(".verdict .sum")).to_have_text("1,400")
    phone.tap("Bank")
    expect_settled(phone, "1,400", "0", "0")


def test_a_redo_with_no_signal_moves_the_turn_on(phone):
    phone.start("zehntausend")
    phone.type_and_save(400)
    phone.tap("Undo")
    phone.wait_until_saved()
    phone.cut_off()
    enter(phone, "Redo")
    phone.expect_on_keys("Ben")
    enter(phone, 500)
    expect_provisional(phone, "400", "500")
    phone.reconnect()
    expect_settled(phone, "400", "500", "0")


def test_a_win_in_keezen_counts_once_whatever_else_was_tapped(phone, elsewhere):
    phone.start("keezen", ["Ann", "Ben"], games_to_win=2)
    phone.cut_off()
    phone.tap("Ann won")
    elsewhere(type="entry", next_deal=True)
    elsewhere(type="entry", winner=0)
    phone.reconnect()
    expect_settled(phone, "1", "0")


def test_a_waiting_count_of_pawns_is_corrected_from_what_it_holds(phone):
    phone.start("keezen", ["Ann", "Ben"])
    phone.cut_off()
    phone.touch(phone.button("Home: 3").first)
    phone.touch(waiting_cell(phone, "3–0"))
    phone.touch(phone.button("Home: 2").last)
    phone.reconnect()
    phone.wait_until_saved()
    expect(phone.page.locator("#undo-what")).to_contain_text("Home: 3–2")


def test_a_waiting_round_is_corrected_by_the_first_key_and_for_its_own_players(phone, elsewhere):
    phone.start("duizenden", ["Ann", "Ben"], going_out_bonus=50)
    phone.cut_off()
    phone.page.keyboard.type("100\n0\n200\n5\n")
    phone.touch(waiting_cell(phone, "195"))
    phone.tap("6", "0", "Save")
    phone.touch(waiting_cell(phone, "60 / 195"))
    phone.reconnect()
    expect_settled(phone, "110", "195")
    elsewhere(type="join", name="Cas", seat=0)
    phone.expect_totals("0", "110", "195")
    phone.tap("7", "0", "Save")
    expect_settled(phone, "0", "120", "195")


def test_a_round_that_is_saved_and_undone_while_it_is_corrected_asks_for_a_latecomer(phone, elsewhere):
    phone.start("points", ["Ann", "Ben"])
    phone.cut_off()
    phone.page.keyboard.type("10\n20\n")
    phone.touch(waiting_cell(phone, "20"))
    phone.reconnect()
    expect_settled(phone, "10", "20")
    elsewhere(type="undo")
    elsewhere(type="join", name="Cas")
    phone.expect_totals("0", "0", "0")
    phone.tap("Next", "5", "Save")
    expect_settled(phone, "10", "20", "5")


def test_another_phones_change_moves_neither_the_active_field_nor_a_correction(phone, elsewhere):
    phone.start("points")
    phone.tap("Next", "Next")
    elsewhere(type="rename", seat=1, name="Bert")
    expect(phone.page.locator(".fields")).to_contain_text("Bert")
    phone.tap("3", "Next", "1", "Next", "2", "Save")
    phone.expect_totals("1", "2", "3")
    phone.touch(phone.page.locator("#cell-1-1"))
    elsewhere(type="join", name="Dirk", seat=0)
    phone.expect_totals("0", "1", "2", "3")
    phone.tap("9", "Save")
    expect_settled(phone, "0", "1", "9", "3")


def test_a_players_dialog_follows_the_game_and_skips_nobody_else(phone, elsewhere):
    phone.start("zehntausend")
    phone.touch(phone.page.locator("#heading th", has_text="Ann"))
    expect(phone.button("Skip this turn")).to_be_enabled()
    elsewhere(type="entry", points=400)
    expect(phone.page.locator("[data-result]")).to_have_text("400")
    expect(phone.button("Skip this turn")).to_be_disabled()


def test_a_double_tap_on_an_answer_opens_no_correction(phone, elsewhere):
    phone.start("zehntausend", ["Ann"])
    phone.type_and_save(*[400] * 7)
    phone.cut_off()
    enter(phone, 500)
    elsewhere(type="entry", points=450)
    phone.reconnect()
    answer = phone.question.get_by_role("button", name="500 · Ann")
    expect(answer).to_be_visible()
    phone.page.evaluate("performance.now = () => 1e9")
    box = answer.bounding_box()
    place = (box["x"] + 20, box["y"] + 2)
    phone.page.mouse.click(*place)
    expect_settled(phone, "3,300")
    assert phone.page.evaluate(
        "(place) => Boolean(document.elementFromPoint(...place).closest('button.cell'))", place
    )
    phone.page.mouse.click(*place)
    expect(phone.page.locator("#correcting")).to_be_hidden()


def test_both_moves_no_entry_on_which_the_phones_agree(phone, elsewhere):
    phone.start("zehntausend")
    phone.cut_off()
    enter(phone, 400, 600, 700)
    for points in (450, 600, 700):
        elsewhere(type="entry", points=points)
    phone.reconnect()
    phone.answer("Both")
    expect_settled(phone, "850", "600", "700")


@pytest.mark.parametrize(("game", "entry"), [("points", 7), ("duizenden", {"points": 70})])
def test_a_conflict_between_four_long_names_fits_the_screen(phone, elsewhere, game, entry):
    phone.start(game, ["Willemijn van Dam", "Sebastiaan de Wit", "Annemieke Jansen", "Christiaan Bos"])
    phone.cut_off()
    phone.page.keyboard.type("-15\n" * 4)
    elsewhere(type="entry", scores=[entry] * 4)
    phone.reconnect()
    expect(phone.question).to_be_visible()
    assert_fits_one_screen(phone.page)


def test_two_tabs_that_tap_at_once_lose_no_tap(phone, server):
    phone.start("counter")
    first, phone.page = phone.page, phone.new_tab()
    phone.page.goto(first.url)
    phone.wait_for_pad()
    tapping = """() => {
      const keys = document.querySelectorAll('.counter-tile .key[value="1"]');
      for (let tap = 0; tap < 30; tap++) setTimeout(() => keys[tap % 3].click(), tap * 50);
    }"""
    for tab in (first, phone.page):
        tab.evaluate(tapping)
    expect(phone.page.locator(".counter-total")).to_have_text(["20"] * 3)
    phone.wait_until_saved()
    saved = server.call("GET", f"/api/v1/games/{first.url.split('/')[4]}")[1]
    assert [player["score"] for player in saved["players"]] == [20] * 3


def test_undoing_the_entry_on_the_keys_ends_its_correction(phone):
    phone.start("zehntausend")
    phone.type_and_save(500)
    phone.cut_off()
    phone.touch(phone.page.locator("[data-correct] button"))
    enter(phone, "Undo", 600)
    expect_provisional(phone, "600")
    phone.reconnect()
    expect_settled(phone, "600", "0", "0")
