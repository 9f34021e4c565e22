from scorekeeper.record.sheet import rows
from tests.playing import Pad, refused


def played(*turns, **setup):
    pad = Pad("zehntausend", **setup)
    for points in turns:
        pad.enter(points=points)
    return pad


def need(pad):
    return pad.record.game.need(pad.table)


def test_a_bust_is_a_turn_of_its_round():
    (row,) = rows(played(0, 1100, 650).record)
    assert [cell.gain for cell in row.cells.values()] == [0, 1100, 650]


def test_rounds_are_counted_from_the_first_player():
    pad = played(400, 400, first_player=1)
    assert (pad.turn, pad.table.round) == ("Ann", 1)
    assert pad.enter(points=0).table.round == 2


def test_the_opening_holds_until_a_player_has_banked():
    pad = played(0, 500, 0, opening=500)
    with refused("below_opening"):
        pad.enter(points=450)
    assert pad.enter(points=0).enter(points=350).scores == [0, 850, 0]


def test_the_third_bust_in_a_row_costs_and_the_count_restarts():
    totals = []
    pad = played(players=["Ann"], bust_penalty=500)
    for points in (0, 0, 0, 0, 0, 400, 0, 0, 0):
        totals.append(pad.enter(points=points).scores[0])
    assert totals == [0, 0, -500, -500, -500, -100, -100, -100, -600]


def test_only_later_seats_finish_the_round():
    pad = played(400, 10_000)
    assert (pad.turn, need(pad)) == ("Cas", 10_050)
    assert pad.enter(points=10_050).winners == ["Cas"]


def test_the_last_seat_reaching_the_target_ends_it():
    assert played(400, 400, 10_000).winners == ["Cas"]


def test_with_one_more_turn_everyone_else_plays_once():
    pad = played(400, 10_000, 10_500, ending="one_more_turn")
    assert (pad.turn, need(pad)) == ("Ann", 10_150)
    assert pad.enter(points=0).winners == ["Cas"]


def test_at_once_nobody_plays_again():
    assert played(10_000, ending="at_once").winners == ["Ann"]


def test_equal_totals_share_the_win():
    assert played(10_000, 0, 10_000).winners == ["Ann", "Cas"]


def test_the_need_is_never_less_than_may_be_banked():
    assert need(played(0, 9_950, 0, 10_000)) == 350


def test_alone_the_game_ends_at_the_target():
    for ending in ("finish_round", "one_more_turn", "at_once"):
        assert played(5_000, 5_000, players=["Ann"], ending=ending).winners == ["Ann"]


def test_fifty_may_play_but_not_more():
    names = [f"P{seat}" for seat in range(51)]
    pad = played(*[400] * 50, players=names[:50])
    assert pad.table.round == 2
    with refused("too_many_players"):
        pad.change("join", name="One more")
    with refused("too_many_players"):
        played(players=names)


def test_skipping_the_last_turn_ends_the_game():
    assert played(10_000, 0).change("skip").winners == ["Ann"]


def test_the_game_goes_on_when_the_only_player_at_the_target_leaves():
    pad = played(10_000).change("leave", seat=0).enter(points=400).enter(points=400)
    assert (pad.winners, pad.turn) == ([], "Ben")


def test_raising_the_target_calls_off_the_last_round():
    pad = played(10_000).change("rules", rules={"target": 20_000}).enter(points=0).enter(points=0)
    assert (pad.winners, pad.turn) == ([], "Ann")


def test_an_unset_straight_follows_a_change_of_variant():
    pad = played().change("rules", rules={"scoring": "plus_thousand"}).enter(kept="123456")
    assert (pad.table.rules.straight, pad.scores[0]) == (None, 1500)


def test_the_facts_name_the_best_turn_and_the_busts():
    pad = played(0, 1100, 650, 0, 400, 1100)
    facts = {fact.code: fact.values for fact in pad.record.game.facts(pad.record.moves)}
    assert facts == {
        "best_turn": {"points": 1100, "names": ("Ben", "Cas")},
        "most_busts": {"count": 2, "names": ("Ann",)},
        "mean_turn": {"points": 542},
    }


def test_lowering_the_target_below_a_total_starts_the_last_round_or_ends_the_game():
    lowered = {"rules": {"target": 2000}}
    assert need(played(3000, 400, ending="one_more_turn").change("rules", **lowered)) == 3050
    assert played(3000, ending="at_once").change("rules", **lowered).winners == ["Ann"]


def test_null_is_as_good_as_leaving_a_field_out():
    pad = played(first_player=None).enter(points=400, kept=None, bust=None).change("skip", seat=None)
    assert (pad.scores, pad.turn) == ([400, 0, 0], "Cas")
