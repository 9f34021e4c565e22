"""One way to type a number, and a refusal that is in view."""

import pytest
from playwright.sync_api import expect

SIGN = "Plus or minus"


def save(phone, *keys):
    phone.tap(*keys, "Save")
    phone.wait_until_saved()


def correct_first_cell(phone, *keys):
    phone.touch(phone.page.locator("#rounds button").first)
    save(phone, *keys)


@pytest.mark.parametrize(
    ("game", "second"), [("points", ["Next", "5"]), ("duizenden", ["Next", "5", SIGN, SIGN])]
)
def test_a_correction_types_as_a_new_entry_does(phone, game, second):
    phone.start(game, ["Ann", "Ben"])
    save(phone, *"15", SIGN, SIGN, *second)
    for keys, total in (([SIGN, "5"], "−5"), (["8", "5", SIGN], "−85"), (["9", "5"], "95")):
        correct_first_cell(phone, *keys)
        phone.expect_totals(total, "5")


def test_counting_cards_never_wipes_a_table_and_goes_on_in_a_correction(phone):
    phone.start("duizenden", ["Ann", "Ben"])
    phone.tap("Count cards", "One more: Queen of spades", *["One more: Ace"] * 3, "No cards")
    save(phone, "One more: Ace", "Next", "One more: 2 to 9")
    phone.expect_totals("160", "15")
    correct_first_cell(phone, "Next", *["One more: 2 to 9"] * 3)
    phone.expect_totals("145", "15")
    correct_first_cell(phone, "One more: Queen of spades")
    phone.expect_totals("245", "15")


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("50\n0\n40\n0\n", "only one hand can be empty. Check: Ann, Ben."),
        ("0\n0\n40\n5\n", "Ann went out with nothing"),
    ],
)
def test_a_round_of_duizenden_that_cannot_have_happened_gets_a_warning(phone, typed, warning):
    phone.start("duizenden", ["Ann", "Ben"])
    phone.page.keyboard.type(typed)
    expect(phone.notice).to_contain_text(warning)


def test_a_refused_hand_in_duizenden_is_named_and_replaced(phone):
    phone.start("duizenden", ["Ann", "Ben"])
    save(phone, *"400", "Next", *"12", "Next", "5", SIGN)
    expect(phone.notice).to_contain_text("Ann: 12 is not a multiple of 5.")
    save(phone, *"15")
    phone.expect_totals("385", "−5")


def test_a_refused_value_in_eenendertigen_is_named_and_replaced(phone):
    phone.start("eenendertigen")
    save(phone, "Hand values", *"22", "Next", *"2019")
    expect(phone.notice).to_contain_text("Ann: No hand from 32 cards is worth 22.")
    save(phone, *"21")
    expect(phone.page.locator("#rounds .total")).to_have_text("Ann 21 · Ben 20 · Cas 19")


def test_a_number_that_only_the_server_refuses_is_named_and_replaced_too(phone):
    phone.start("points")
    save(phone, "1", "Next", "2", "Decimal mark", *"345", "Next", "3")
    expect(phone.notice).to_contain_text("Ben: “2.345” can be read two ways.")
    save(phone, "7")
    phone.expect_totals("1", "7", "3")


def test_a_correction_in_eenendertigen_adds_a_second_loser(phone):
    phone.start("eenendertigen")
    phone.touch(phone.page.locator("#seat-0"))
    save(phone)
    phone.touch(phone.page.locator("#rounds button"))
    phone.touch(phone.page.locator("#seat-1"))
    save(phone)
    expect(phone.page.locator(".ee-loss bdi")).to_have_text(["Ann", "Ben"])


def test_in_keezen_only_the_same_key_is_guarded(phone):
    phone.start("keezen", ["Ann", "Ben"])
    phone.page.evaluate("performance.now = () => 0")
    phone.button("Home: 2").first.dblclick()
    phone.button("Next deal").dblclick()
    phone.wait_until_saved()
    expect(phone.page.locator("#prompt strong")).to_have_text("Deal 2")
    expect(phone.page.locator("[data-home][aria-pressed=true]")).to_have_count(2)


@pytest.mark.parametrize(
    ("game", "rule", "typed"), [("zehntausend", "target", "9999"), ("eenendertigen", "lives", "10")]
)
@pytest.mark.parametrize("page", ["set-up", "menu"])
def test_a_refused_rule_is_in_view_with_its_message(phone, game, rule, typed, page):
    if page == "menu":
        phone.start(game)
        phone.choose("Change the rules")
    else:
        phone.visit(f"/{game}")
    if game == "zehntausend":
        phone.touch(phone.page.locator(".rule-group > summary", has_text="Ending"))
    phone.page.locator(f"[name={rule}]").fill(typed)
    phone.touch(phone.page.locator(".main-action .primary"))
    expect(phone.page.locator(f"#{rule}-error")).to_be_visible()
    phone.pause()
    expect(phone.page.locator(f"#{rule}-error")).to_be_in_viewport(ratio=0.98)
    expect(phone.page.locator(f"[name={rule}]")).to_be_in_viewport(ratio=0.98)


def test_a_preset_says_what_else_it_changes(phone):
    phone.start("zehntausend", target=5000, prove_triple="true")
    phone.choose("Change the rules")
    expect(phone.page.get_by_text("Plus thousand", exact=True)).to_have_count(1)
    phone.tap("Five dice")
    note = phone.page.locator(".note")
    expect(note).to_contain_text("Prove a triple: off")
    expect(note).to_contain_text("Target: 10,000")
    expect(note).to_be_in_viewport(ratio=0.98)


@pytest.mark.parametrize(
    ("game", "plus", "first", "rest"),
    [
        ("points", "+", "", "\n5\n"),
        ("duizenden", "Plus", "", "\n0\n+5\n"),
        ("duizenden", "Plus", "+", "\n+5\n"),
    ],
)
def test_a_long_sum_loses_no_term(phone, game, plus, first, rest):
    phone.start(game, ["Ann", "Ben"])
    phone.page.keyboard.type(first + "10+" * 29 + "10")
    phone.tap(*[plus, "2", "0"] * 12)
    phone.cut_off()
    phone.page.keyboard.type(rest)
    expect(phone.page.locator("#undo-what")).to_have_text("540 / 5")
    phone.reconnect()
    phone.expect_totals("540", "5")
