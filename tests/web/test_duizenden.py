import json
import re
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest

from scorekeeper.games.limits import MAX_NAME_LENGTH
from tests.web.visitor import text_of

HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"


def cards(table, hand):
    return {"table": table, "hand": hand}


def helper(visitor, **query):
    return visitor.get(f"/duizenden/helper?{urlencode(query)}")


def attribute(response, name):
    return json.loads(unescape(re.search(rf"{name}='([^']*)'", response.text)[1]))


class Buttons(HTMLParser):
    """Each button of a page's forms, with the query that a browser without scripts would send for it."""

    def __init__(self, response):
        super().__init__()
        self.found, self.hidden = [], []
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        own = [(given["name"], given.get("value", ""))] if "name" in given else []
        if tag == "form":
            self.hidden = []
        elif tag == "input" and given.get("type") == "hidden":
            self.hidden += own
        elif tag == "button":
            self.found.append({**given, "query": urlencode(self.hidden + own)})

    def having(self, name, value):
        return [button for button in self.found if name in button and button[name] == value]


def press(visitor, page, name, value=None, nth=0):
    return visitor.get(f"/duizenden/helper?{Buttons(page).having(name, value)[nth]['query']}")


def test_set_up_offers_the_40_point_opening_before_the_other_rules(visitor):
    assert re.search(
        r'aria-label="40-point opening".*class="fold rule-group"', visitor.get("/duizenden").text, re.S
    )


def test_the_sheet_shows_rounds_totals_the_dealer_and_the_distance(visitor):
    pad = visitor.start("duizenden", ["Ann", "Ben"])
    visitor.enter(pad, {"scores": [cards("160+25", 0), {"points": "−85"}]}, {"scores": [cards(160, 15)] * 2})
    page = visitor.get(pad)
    assert "Ann 330 670 to go Ben 60 940 to go" in text_of(page)
    assert "1 185 out Round 1 −85 Round 1 2 145 330 145 60" in text_of(page)
    assert "Round 3 Ben deals" in text_of(page)
    assert page.text.count('class="duizenden-out"') == 1


def test_a_round_score_may_be_a_sum(visitor):
    pad = visitor.start("duizenden", ["Ann", "Ben"])
    visitor.enter(pad, {"scores": [{"points": "+100+45+"}, {"points": "−85+20"}]})
    assert [player["score"] for player in visitor.state(pad)["players"]] == [145, -65]


def test_a_sum_of_round_scores_keeps_to_the_limit(api):
    api.create("duizenden")
    response = api.send("entries", scores=[{"points": "-1000000+-5"}, {"points": 0}])
    assert response.json["error"]["code"] == "number_too_large"


def test_the_prompt_names_the_member_of_the_team_who_deals(visitor):
    pad = visitor.start("duizenden", ["Old", "Young"], teams="true", members=["Ann, Ben", "Cas, Dirk"])
    dealers = []
    for _ in range(4):
        dealers += re.findall(r"Round \d ([A-Z]\w+) deals", text_of(visitor.get(pad)))
        visitor.enter(pad, {"scores": [{"points": 5}] * 2})
    assert dealers == ["Cas", "Ann", "Dirk", "Ben"]


def teams_after(visitor, action, **fields):
    """The form's fields are given with `_` for `-`."""
    pad = visitor.start("duizenden", ["Ann and Ben", "Young"], teams="true", members=["", "Cas, Dirk"])
    typed = {"name-0": "Ann and Ben", "members-0": "Ann, Ben", "name-1": "Young", "members-1": "Cas, Dirk"}
    form = typed | {f"old-{field}": text for field, text in typed.items()}
    form |= {field.replace("_", "-"): text for field, text in fields.items()}
    assert visitor.submit(pad, "players", action=action, **form).status_code == 303
    return {team["name"]: team["members"] for team in visitor.state(pad)["players"]}


@pytest.mark.parametrize(
    ("action", "typed", "name"),
    [
        ("add", {"name": "Eva and Fin"}, "Eva and Fin"),
        ("add", {"members": "Eva, Fin"}, "Eva & Fin"),
        ("rename", {"members": "Eva, Fin"}, "Eva & Fin"),  # Enter presses Rename.
    ],
)
def test_a_team_joins_as_it_would_at_the_start(visitor, action, typed, name):
    assert teams_after(visitor, action, **typed)[name] == ["Eva", "Fin"]


@pytest.mark.parametrize(
    ("typed", "name", "members"),
    [
        ({"name_0": "Anna and Ben"}, "Anna and Ben", ["Anna", "Ben"]),
        ({"members_0": "Anna, Ben"}, "Anna & Ben", ["Anna", "Ben"]),
        ({"name_0": "Old"}, "Old", ["Ann", "Ben"]),
        ({"name_1": "Salt and Pepper"}, "Salt and Pepper", ["Cas", "Dirk"]),
        ({"members_0": f"Ann, {'B' * MAX_NAME_LENGTH}"}, "Ann and Ben", ["Ann", "B" * MAX_NAME_LENGTH]),
        ({"members_0": "Ann, Ben, Cas", "members_1": "Dirk"}, "Ann & Ben & Cas", ["Ann", "Ben", "Cas"]),
        ({"members_0": "Ann, Cas", "members_1": "Ben, Dirk"}, "Ann & Cas", ["Ann", "Cas"]),
    ],
)
def test_a_team_named_after_its_members_stays_so(visitor, typed, name, members):
    assert teams_after(visitor, "rename", **typed)[name] == members


def test_a_former_team_can_be_renamed_once_teams_are_off(visitor):
    pad = visitor.start("duizenden", ["Ann and Ben", "Cas and Dirk"], teams="true")
    visitor.submit(pad, "rules", teams="false")
    visitor.submit(pad, "players", action="rename", **{"name-0": "Anna and Ben", "old-name-0": "Ann and Ben"})
    state = visitor.state(pad)
    assert (state["rules"]["teams"], state["players"][0]["name"]) == (False, "Anna and Ben")


def test_the_pad_is_told_who_could_have_gone_out(visitor):
    pad = visitor.start("duizenden", going_out_bonus="25")
    response = visitor.change(pad, {"type": "entry", "scores": [cards(50, 0), cards(50, 5), cards(30, 0)]})
    assert 'data-code="who_went_out"' in response.text
    assert attribute(response, "data-about")["seats"] == [0, 2]


def test_the_pad_has_a_key_for_each_kind_of_card_under_any_rules(visitor):
    keys = re.findall(r'data-kind="([^"]+)"', visitor.get(visitor.start("duizenden", jokers="0")).text)
    for rules in ({}, {"twos_wild": "true"}):
        editing = attribute(visitor.get(visitor.start("duizenden", **rules)), "data-state")["editing"]
        assert {kind["label"] for kind in editing["kinds"]} < set(keys)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"hand": "AH X 5C 5D 5S QS"}, "160 on the table −160 in the hand 3 × 5 + 20 + 25 + 100"),
        ({"hand": "harten 7, Herz 8, joker"}, "These cards are a valid run."),
        ({"hand": "10H 10H 10D"}, "These cards are a valid set."),
        ({"hand": "KC AC 2C"}, "Not one meld as a whole: The ace is low or high."),
        ({"hand": "2C 9H"}, "Nothing to lay yet."),
        ({"hand": "7H 8H X"}, "These cards are a valid run."),
        ({"hand": "7H 8H X 2C", "opening": 40}, "Best to lay: 35 Too little to open, which takes 40."),
        ({"hand": "KH QH X 2C", "opening": 40}, "Best to lay: 45 Enough to open"),
        ({"hand": "7H 8H 2C", "top": "9H", "opening": 40}, "You may take the pile"),
        ({"hand": "7H 8H 2C", "top": "9H", "opening": 40, "opened": "false"}, "do not reach the 40"),
        ({"hand": "7H 8H 2C", "top": "9S"}, "♠9 makes no meld"),
        ({"hand": f"{HEARTS} {HEARTS.replace('H', 'C')} " * 2}, "for up to 40 cards"),
    ],
)
def test_the_helper_answers_a_link(visitor, query, said):
    assert said in text_of(helper(visitor, **query))


@pytest.mark.parametrize(("hand", "named"), [("7H harten 11", "“harten 11”"), ("QS QS QS", "♠Q only twice")])
def test_the_helper_names_a_wrong_card_and_keeps_what_was_typed(visitor, hand, named):
    response = helper(visitor, hand=hand)
    assert response.status_code == 422
    assert named in text_of(response)
    assert f'name="hand" value="{hand}"' in response.text


def test_the_helper_can_be_tapped_without_scripts_and_keeps_its_rules(visitor):
    page = helper(visitor, opening=40)
    for code in ("7H", "QS", "8H", "2C"):
        page = press(visitor, page, "data-add", code)
    page = press(visitor, page, "data-remove", "hand", nth=1)
    page = press(visitor, press(visitor, page, "name", "pick_top"), "data-add", "9H")
    assert "You may take the pile" in text_of(page)
    page = press(visitor, page, "name", "opened")
    assert "do not reach the 40" in text_of(page)
    assert attribute(page, "data-state") == {
        "hand": "7H 8H 2C",
        "top": "9H",
        "opened": "false",
        "pick_top": "",
    }
    assert press(visitor, page, "data-clear").request.args.to_dict() == {"opening": "40"}


def test_the_helper_offers_no_card_that_is_used_up_or_not_in_play(visitor):
    buttons = Buttons(helper(visitor, hand="QS", top="QS", jokers=0))
    assert [button["data-add"] for button in buttons.having("disabled", None)] == ["QS"]
    assert buttons.having("data-add", "X") == []


def test_the_rules_page_works_out_its_examples(visitor):
    text = text_of(visitor.get("/duizenden/rules"))
    assert "Round score: 200 − 15 = 185" in text
    assert "Round score: 160 − 15 = 145" in text
    assert "The 2 5 25 7 3 to 9 5 5" in text


@pytest.mark.parametrize(
    ("rule", "with_it", "without_it"),
    [
        ("opening=40", "must be worth 40 together", "Any valid meld will do"),
        ("twos_wild=true", "add up to 1,240", "2s are ordinary cards"),
        ("fixed_jokers=true", "cannot be swapped", "sets it free"),
        ("jokers=0", "135 − 15 = 120", "4 jokers"),
        ("target=500", "has 500 or more", "Reach 1,000"),
    ],
)
def test_the_course_of_play_follows_the_chosen_rules(visitor, rule, with_it, without_it):
    def course(query):
        text = text_of(visitor.get(f"/duizenden/rules?{query}"))
        return text.split("Your rules")[0] + text.split("Shuffling")[1].split("Rules that you can set")[0]

    assert (with_it in course(rule), without_it in course(rule)) == (True, False)
    assert (with_it in course(""), without_it in course("")) == (False, True)


@pytest.mark.parametrize(
    ("language", "queen", "letter"), [("de", "Pik-Dame", "D"), ("nl", "Schoppenvrouw", "V")]
)
def test_the_cards_go_by_the_players_own_names(visitor, language, queen, letter):
    assert f"{letter} {queen} 100 100" in text_of(visitor.get(f"/duizenden/rules?lang={language}"))


def test_the_helper_says_what_a_meld_lacks_to_open(visitor):
    text = text_of(helper(visitor, hand="7H 8H X", opening=40))
    assert "It is worth 35, which is 5 short of opening." in text
    assert "Keep back" not in text
    assert "Keep back" in text_of(helper(visitor, hand="7H 8H 9H KC KD KS"))


def test_the_helper_shows_the_meld_that_takes_the_pile(visitor):
    text = text_of(helper(visitor, hand="5C 6C KD 9S", top="7C", opening=40))
    assert "5 6 7 Run 15 This assumes that you have already opened. Without the pile" in text


def test_a_whole_hand_gets_its_layout_first(visitor):
    text = text_of(helper(visitor, hand="7H 8H 9H KC KD KS 2C 4D 6S 9C JD AH 3S"))
    assert text.index("Best to lay: 45") < text.index("on the table")
    assert "Not one meld" not in text


def test_the_rules_page_quotes_the_values_of_the_table(visitor):
    text = text_of(visitor.get("/duizenden/rules?values=X:50,QS:10,9:15"))
    assert "A joker is 50" in text
    assert "10 for you, or 10 against you" in text
    assert "Is a joker worth 100" not in text_of(visitor.get("/duizenden/rules?values=X:100"))


def test_a_warning_comes_only_with_its_round(visitor):
    pad = visitor.start("duizenden", ["Ann", "Ben"], target="10000")
    scores = [cards(3000, 0), cards(50, 5)]
    changes = [
        {"type": "entry", "scores": scores},
        {"type": "adjust", "seat": 0, "points": 5},
        {"type": "undo"},
        {"type": "rename", "seat": 0, "name": "Anna"},
        {"type": "correct", "of": 1, "scores": scores[::-1]},
    ]
    warned = ["data-warning" in visitor.change(pad, change).text for change in changes]
    assert warned == [True, False, False, False, True]


def test_a_warning_calls_players_by_their_present_names(visitor):
    pad = visitor.start("duizenden", ["Ann", "Ben"])
    visitor.change(pad, {"type": "rename", "seat": 1, "name": "Oma"})
    saved = visitor.change(pad, {"type": "entry", "scores": [cards(100, 0), cards(0, 0)]})
    assert "Ann, Oma" in re.search('data-warning="(.*?)"', saved.text)[1]
    state = visitor.get(f"/api/v1/games/{pad.rpartition('/')[2]}").json
    assert "Ann, Oma" in state["warnings"][0]["message"]


def test_nobody_deals_once_an_adjustment_has_ended_the_game(visitor):
    pad = visitor.start("duizenden")
    assert "deals" in text_of(visitor.change(pad, {"type": "adjust", "seat": 0, "points": 500}))
    assert "deals" not in text_of(visitor.change(pad, {"type": "adjust", "seat": 0, "points": 500}))
