import pytest

from scorekeeper.games.duizenden.game import Duizenden
from scorekeeper.record.stored import change_to_json, load_record, setup_to_json
from tests.playing import Pad, refused

GAME = Duizenden()
TEAMS = [{"name": "Red", "members": ["Ann", "Cas"]}, {"name": "Blue", "members": ["Ben", "Dirk", "Eva"]}]


def two(**rules):
    return Pad("duizenden", ("Ann", "Ben"), **rules)


def cards(table, hand):
    return {"table": table, "hand": hand}


def plain(*points):
    return [None if each is None else {"points": each} for each in points]


@pytest.mark.parametrize(
    ("line", "points"),
    [
        (cards(160, 15), 145),
        (cards("160+25", "10 + 5"), 170),
        (cards("160+", "0"), 160),
        (cards({"ace": 1, "joker": 1, "low": 3, "queen_of_spades": 1}, {"high": "1", "low": 1}), 145),
        (cards({}, {"queen_of_spades": 1}), -100),
        (cards({"joker": 0, "queen_of_spades": 0}, {}), 0),
        ({"points": "−85"}, -85),
        ({"points": "1.100", "table": "", "hand": None}, 1100),
    ],
)
def test_a_round_scores_table_minus_hand(line, points):
    assert two().enter(scores=[line, {"points": 0}]).scores == [points, 0]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (None, "score_missing"),
        ({}, "score_missing"),
        ({"table": 50}, "hand_missing"),
        (cards(" ", 5), "table_missing"),
        (145, "cards_or_points"),
        ({"points": 5, "hand": 5}, "cards_or_points"),
        ({"pints": 5}, "unknown_field"),
        ({"points": 12}, "not_a_multiple"),
        (cards("50+3", 0), "not_a_multiple"),
        (cards(50, -15), "negative_cards"),
        (cards({"low": -1}, 0), "negative_cards"),
        (cards({"wild_two": 1}, 0), "unknown_field"),
        (cards({"low": 121}, 0), "too_many_cards"),
        (cards("1000000+5", 0), "number_too_large"),
        (cards("9" * 20, 0), "number_too_large"),
        (cards("+", 0), "not_a_whole_number"),
        (cards([50], 0), "not_a_whole_number"),
        (cards(True, 0), "not_a_whole_number"),
        (cards(35, 0), "below_opening"),
    ],
)
def test_a_line_that_cannot_be_is_refused(line, code):
    with refused(code):
        two(opening=40).enter(scores=[{"points": 0}, line])


def test_the_opening_allows_an_empty_table_and_exactly_enough():
    assert two(opening=40).enter(scores=[cards(0, 85), cards(40, 5)]).scores == [-85, 35]


def test_the_counting_keys_score_as_the_pad_is_told():
    pad = two(twos_wild=True)
    kinds = GAME.editing(pad.table, None)["kinds"]
    pad.enter(scores=[cards({kind["key"]: 1 for kind in kinds}, 0), {"points": 0}])
    assert pad.scores[0] == sum(kind["points"] for kind in kinds) == 185


@pytest.mark.parametrize(
    ("scores", "said", "totals"),
    [
        ([cards(50, 0), cards(50, 5)], {}, [75, 45]),
        ([cards(50, 0), {"points": 5}], {"went_out": None}, [75, 5]),
        ([cards(50, 5), cards(50, 5)], {}, [45, 45]),
        ([cards(50, 0), cards(50, 0)], {"went_out": 1}, [50, 75]),
        (plain(50, 5), {"went_out": "0"}, [75, 5]),
        (plain(50, 5), {"went_out": None}, [50, 5]),
    ],
)
def test_the_bonus_goes_to_whoever_went_out(scores, said, totals):
    assert two(going_out_bonus=25).enter(scores=scores, **said).scores == totals


@pytest.mark.parametrize(
    ("scores", "seats"), [([cards(50, 0), cards(50, 0)], (0, 1)), ([cards(50, 5), {"points": 50}], (1,))]
)
def test_who_went_out_is_asked_only_when_it_matters(scores, seats):
    assert two().enter(scores=scores).scores[1] == 50
    with refused("who_went_out") as refusal:
        two(going_out_bonus=25).enter(scores=scores)
    assert refusal.value.values["seats"] == seats


def test_a_player_with_cards_did_not_go_out():
    with refused("went_out_with_cards"):
        two().enter(scores=[cards(50, 5), cards(50, 0)], went_out=0)


def test_a_player_who_sat_out_did_not_go_out():
    with refused("not_playing"):
        Pad("duizenden").change("skip", seat=2).enter(scores=plain(5, 5, None), went_out=2)


def test_a_team_can_go_out_while_a_partner_holds_cards():
    pad = Pad("duizenden", TEAMS, teams=True, going_out_bonus=25)
    assert pad.enter(scores=[cards(50, 5), cards(50, 5)], went_out=0).scores == [70, 45]


def test_a_new_bonus_does_not_reach_back():
    pad = two(going_out_bonus=25).enter(scores=[cards(50, 0), cards(0, 5)])
    pad.change("rules", rules={"going_out_bonus": 100}).correct(0, scores=[cards(60, 0), cards(0, 5)])
    assert pad.scores == [85, -5]


@pytest.mark.parametrize(
    ("other", "warned"), [(cards(400, 80), False), (cards(400, 85), True), ({"points": -485}, True)]
)
def test_more_than_the_packs_hold_is_saved_with_a_warning(other, warned):
    pad = two().enter(scores=[cards(600, 0), other])
    assert [warning.code for warning in pad.table.warnings] == ["over_the_packs"] * warned
    assert pad.scores[0] == 600


@pytest.mark.parametrize(
    ("last", "winners"),
    [((95, 0), []), ((100, 0), ["Ann"]), ((100, 205), ["Ben"]), ((100, 200), ["Ann", "Ben"])],
)
def test_the_highest_total_wins_once_someone_is_at_the_target(last, winners):
    assert two().enter(scores=plain(900, 800)).enter(scores=plain(*last)).winners == winners


def test_a_correction_that_takes_away_the_end_reopens_the_game():
    pad = two().enter(scores=plain(1000, 0)).correct(0, scores=plain(100, -5))
    assert (pad.winners, GAME.extra_state(pad.table)["to_go"]) == ([], [900, 1005])


def test_a_correction_that_would_have_ended_the_game_is_refused():
    with refused("later_entry_impossible"):
        two().enter(scores=plain(100, 0)).enter(scores=plain(5, 5)).correct(0, scores=plain(1000, 0))


def test_a_late_player_starts_at_0_and_gets_the_deal_in_turn():
    pad = two().enter(scores=plain(100, 50)).change("join", name="Cas", seat=1).enter(scores=plain(5, 10, 15))
    assert (pad.scores, pad.dealer) == ([105, 10, 65], "Cas")


def test_the_deal_goes_to_each_first_member_and_then_each_second():
    pad, dealers = Pad("duizenden", TEAMS, teams=True), []
    for _ in range(7):
        dealers.append(GAME.dealing_member(pad.table))
        pad.enter(scores=plain(5, 5))
    assert dealers == ["Ben", "Ann", "Dirk", "Cas", "Eva", "Ann", "Ben"]


def test_naming_the_dealing_team_again_picks_its_next_member():
    pad = Pad("duizenden", TEAMS, teams=True).change("dealer", seat=0)
    assert GAME.dealing_member(pad.table) == "Ann"
    assert GAME.dealing_member(pad.change("dealer", seat=0).table) == "Cas"


def test_teams_are_fixed_by_the_first_entry():
    with refused("rule_fixed"):
        two().enter(scores=plain(5, 5)).change("rules", rules={"teams": True})


@pytest.mark.parametrize("example", GAME.entry_examples)
def test_an_entry_survives_being_stored_and_being_edited(example):
    pad = two(going_out_bonus=25).enter(**example)
    record, (step,) = pad.record, pad.record.entries
    assert load_record(setup_to_json(record.setup), map(change_to_json, record.log)).table == pad.table
    editing = GAME.editing(step.before, step.entry)
    pad.correct(0, scores=list(editing["written"].values()), went_out=editing["went_out"])
    assert pad.record.entries[0].entry == step.entry


def test_the_facts_name_the_best_and_worst_round_and_who_went_out():
    pad = two().enter(scores=[cards(200, 0), cards(0, 85)]).enter(scores=plain(5, 200))
    assert {fact.code: fact.values for fact in GAME.facts(pad.record.moves)} == {
        "best_round": {"points": 200, "names": ("Ann", "Ben")},
        "worst_round": {"points": -85, "names": ("Ben",)},
        "went_out_most": {"count": 1, "names": ("Ann",)},
    }
