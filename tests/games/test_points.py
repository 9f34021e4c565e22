from decimal import Decimal

from tests.playing import Pad, refused


def test_decimals_add_up_exactly():
    pad = Pad("points", ["Ann", "Ben"]).enter(scores=[0.1, "12"]).enter(scores=["0,2", -3.5])
    assert pad.scores == [Decimal("0.3"), Decimal("8.5")]


def test_the_seat_before_the_first_player_deals_and_the_deal_passes_on():
    pad = Pad("points", first_player=1)
    assert pad.dealer == "Ann"
    assert pad.enter(scores=[1, 2, 3]).dealer == "Ben"


def test_a_blank_score_is_asked_for():
    with refused("score_missing"):
        Pad("points").enter(scores=[1, None, 3])


def test_a_round_needs_one_score_a_seat():
    with refused("one_value_a_seat"):
        Pad("points").enter(scores=[1, 2])


def test_reaching_the_target_ends_the_game_for_the_lowest_too():
    pad = Pad("points", winner="lowest", target=100).enter(scores=[99, 20, 30])
    assert pad.winners == []
    assert pad.enter(scores=[1, 10, 0]).winners == ["Ben", "Cas"]


def test_the_game_ends_after_its_rounds():
    pad = Pad("points", rounds=2).enter(scores=[1, 2, 3])
    assert pad.winners == []
    assert pad.enter(scores=[5, 0, 0]).winners == ["Ann"]


def test_with_no_limit_the_players_end_it():
    assert Pad("points").enter(scores=[1, 900_000, 3]).change("end").winners == ["Ben"]


def test_where_the_lowest_wins_a_latecomer_starts_at_the_highest_total():
    assert Pad("points", winner="lowest").enter(scores=[5, 40, 7]).change("join", name="Dirk").scores[3] == 40
    assert Pad("points").enter(scores=[5, 40, 7]).change("join", name="Dirk").scores[3] == 0


def test_a_skipped_player_sits_out_one_round():
    pad = Pad("points").change("skip", seat=1)
    with refused("not_playing"):
        pad.enter(scores=[1, 2, 3])
    assert pad.enter(scores=[1, None, 3]).enter(scores=[1, 2, 3]).scores == [2, 2, 6]


def test_the_deal_can_be_set_and_moves_on_when_the_dealer_leaves():
    pad = Pad("points").change("dealer", seat=1)
    assert pad.dealer == "Ben"
    assert pad.change("leave", seat=1).dealer == "Cas"


def test_a_round_is_corrected_with_the_seats_as_they_are_now():
    pad = Pad("points").enter(scores=[1, 2, 3]).change("join", name="Dirk", seat=0)
    assert pad.correct(0, scores=[None, 10, 20, 30]).scores == [0, 10, 20, 30]
    with refused("not_playing"):
        pad.correct(0, scores=[5, 10, 20, 30])


def test_staying_away_is_no_way_to_the_lowest_total():
    pad = Pad("points", winner="lowest").enter(scores=[5, 9, 1]).change("leave", seat=2)
    assert pad.change("join", name="Cas").scores == [5, 9, 1]
    pad.change("leave", seat=2).enter(scores=[40, 50, None])
    assert pad.change("join", name="Cas").scores == [45, 59, 59]


def test_setting_the_rounds_to_those_already_played_ends_the_game():
    assert Pad("points").enter(scores=[1, 2, 3]).change("rules", rules={"rounds": 1}).winners == ["Cas"]
