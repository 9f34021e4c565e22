"""What a printed game says beside its numbers, and what the table needs to go on by pencil."""

import re

import pytest

from tests.printing.samples import LONG_NAME
from tests.web.visitor import text_of

THREE = ["Ann", "Ben", "Cas"]
CROSS = 'd="M2 2l20 20M22 2L2 22"'
WAVES = 'd="M1 7q2.75-4'
LEAVES, RETURNS = {"type": "leave", "seat": 2}, {"type": "join", "name": "Cas"}


@pytest.fixture
def sheet(client, played):
    def read(game, players, entries, pencil=False, **rules):
        return text_of(
            client.get(f"/{played(game, players, entries, rules=rules)}/block?empty_rows={pencil}")
        )

    return read


def turns(*points):
    return [{"points": each} for each in points]


def test_a_returning_player_and_a_newcomer_go_on_from_their_totals_on_the_pad(sheet):
    entries = [
        {"scores": [20, 6, 3]},
        LEAVES,
        {"scores": [25, 1, None]},
        RETURNS,
        {"type": "join", "name": "Dee"},
    ]
    assert "2 25 45 1 7 3 from 45 from 45 45 7 45 45 3 4 5" in sheet(
        "points", THREE, entries, pencil=True, winner="lowest"
    )
    ended = sheet("points", THREE, [*entries[:-1], {"type": "end"}], winner="lowest")
    assert "2 25 45 1 7 3 from 45 45 7 45" in ended
    later = sheet("points", THREE, [*entries, {"scores": [0, 0, 2, 3]}], winner="lowest")
    assert "from 45 2 47 from 45 3 48" in later


def test_a_higher_total_beside_the_winner_is_explained(sheet):
    entries = [{"scores": [5, 6, 90]}, LEAVES]
    assert "5 6 90 has left" in sheet("points", THREE, [*entries, {"type": "end"}])
    assert "Ann Winner · Winner named" in sheet("points", THREE, [*entries, {"type": "end", "winners": [0]}])


def test_a_winner_who_swims_differs_from_a_player_who_is_out(sheet):
    assert "0 swims 0 is out" in sheet(
        "eenendertigen", THREE[:2], [{"losers": [each]} for each in (0, 1, 1)], lives=1
    )


def test_an_adjustment_shows_what_it_did(sheet):
    text = sheet("eenendertigen", THREE, [{"type": "adjust", "seat": 0, "points": -5}])
    assert "−3 = 0" in text
    assert "Round 1: Ann −3" in text


def test_an_adjustment_that_sinks_a_swimmer_says_so(sheet):
    entries = [{"losers": [0]}, {"type": "adjust", "seat": 0, "points": -1}]
    text = sheet("eenendertigen", THREE, entries, lives=1)
    assert "Round 2: Ann is out" in text
    assert "+0" not in text


@pytest.mark.parametrize(
    ("game", "entries", "rules", "needed"),
    [
        ("zehntausend", turns(400), {}, "It is Ben’s turn. What scores"),
        ("zehntausend", turns(0, 10000), {}, "Last round. Still to play: Cas."),
        ("zehntausend", turns(0, 10000), {"ending": "one_more_turn"}, "Still to play: Cas and Ann."),
        ("zehntausend", turns(0, 500), {"opening": 500}, "No first score yet: Ann, Cas."),
        ("zehntausend", turns(0, 500), {"bust_penalty": 500}, "Busts in a row so far: Ann 1."),
        ("duizenden", [{"scores": turns(5, 5, 5)}], {}, "Ann deals."),
        ("eenendertigen", [{"losers": [0]}], {}, "Ann deals. Cross off lives in the grey row."),
        ("keezen", [{"next_deal": True}], {}, "Cas deals. This is deal 2 of the pack, with 4 cards each."),
        ("points", [{"scores": [1, 2, 3]}], {"rounds": 2}, "Ann deals. Last round."),
        ("points", turns(60), {"entry": "turns", "target": 50}, "Still to play: Ben and Cas."),
    ],
)
def test_the_margin_says_how_to_go_on(sheet, game, entries, rules, needed):
    assert needed in sheet(game, THREE, entries, pencil=True, **rules)


def test_a_round_that_has_begun_goes_on_below_the_standings(sheet):
    assert "1 400 400 400 0 0 1 2 3" in sheet("zehntausend", THREE, turns(400), pencil=True)


def test_lost_lives_are_crossed_off_once_more_for_the_pencil_and_in_no_empty_row(client, played):
    pad = played("eenendertigen", THREE, [{"losers": [1]}])
    assert client.get(f"/{pad}/block?empty_rows=true").text.count(CROSS) == 2


def test_the_pencil_has_a_row_for_every_round_to_come(sheet):
    assert " 59 60 " in sheet("points", THREE, [{"scores": [1, 2, 3]}], pencil=True, rounds=60)


def test_a_match_that_was_cut_to_fewer_games_than_begun_has_its_heavy_line(client, played):
    def heavy_lines(match_games):
        entries = [{"winner": 0}, {"type": "rules", "rules": {"match_games": match_games}}]
        pad = played("keezen", THREE, entries, rules={"scoring": "championship"})
        return re.findall(
            r'<path d="([^"]+)"[^>]* stroke-width="0.7"', client.get(f"/{pad}/block?empty_rows=true").text
        )

    assert heavy_lines(1) == heavy_lines(2) != heavy_lines(3)


def test_new_rules_have_the_round_from_which_they_hold(sheet):
    entries = [*turns(400, 400, 400), {"type": "rules", "rules": {"minimum": 500}}, *turns(500)]
    text = sheet("zehntausend", THREE, entries)
    assert "2* 500 900" in text
    assert "From round 2: Minimum: 500 (was 350)." in text


def test_new_rules_within_a_round_name_the_turn(sheet):
    entries = [*turns(400, 400, 400, 400), {"type": "rules", "rules": {"minimum": 500}}]
    for later in ([], turns(500, 500, 500)):
        assert "From Ben’s turn in round 2: Minimum: 500" in sheet("zehntausend", THREE, entries + later)


def test_new_rules_that_end_the_game_name_no_round_that_was_never_played(sheet):
    entries = [{"scores": [1, 2, 3]}] * 2 + [{"type": "rules", "rules": {"rounds": 2}}]
    text = sheet("points", THREE, entries, rounds=5)
    assert "After the last entry: " in text
    assert "round 3" not in text
    assert "*" not in text


@pytest.mark.parametrize(
    ("name", "shown"), [(LONG_NAME, LONG_NAME), ("Christiaan", "Christiaan"), ("W" * 40, "W" * 9 + "…")]
)
def test_a_dealers_name_is_never_broken_within_a_word(sheet, name, shown):
    assert f"1 {shown} 5 5" in sheet("duizenden", ["Ann", name], [{"scores": turns(5, 5)}])


def test_a_swimmer_keeps_a_mark_to_cross_off_when_swimming_is_switched_off(client, played):
    entries = [{"losers": [0]}, {"type": "rules", "rules": {"swimming": False}}]
    page = client.get(f"/{played('eenendertigen', THREE, entries, rules={'lives': 1})}/block?empty_rows=true")
    # Everyone's in round 1, Ann's in the grey row, and the margin's.
    assert page.text.count(WAVES) == 3 + 1 + 1
