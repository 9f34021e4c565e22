"""How every store counts finished games."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from scorekeeper.services.counting import HeadToHead, PlayerStatistics, Selection, Statistics, recount
from scorekeeper.services.merged_names import Merge, MergedNames
from scorekeeper.services.statistics import statistics_for
from scorekeeper.storage.documents import DocumentStore
from tests.storage.samples import ME, YOU, game_update, new_game, result, summary


def statistics_of(store, *summaries):
    store.write([new_game(f"g{index}", replace(each, id=str(index))) for index, each in enumerate(summaries)])
    return statistics_for(store, ME, "points")


def test_players_come_by_wins_with_their_head_to_head(store):
    statistics = statistics_of(
        store,
        result({"ann": 10, "Ben": "20.5"}),
        result({"Ann": -5, "Ben": 30}),
        result({"ANN": 15, "Ben": 15}),
        result({"Ann": 99, "Ben": 0}, game="keezen"),
    )
    assert statistics == Statistics(
        [
            PlayerStatistics("Ben", 3, 3, Decimal("21.83"), 30),
            PlayerStatistics("ANN", 3, 1, Decimal("6.67"), 15),
        ],
        [HeadToHead("Ben", "ANN", 2, 1, 0)],
    )


def test_unfinished_empty_and_solitary_games_do_not_count(store):
    games = (summary({"Ann": 2, "Ben": 1}), result({"Ann": 0, "Ben": 0}, entries=0), result({"Ann": 5}))
    assert statistics_of(store, *games) == Statistics([], [])


def test_a_game_ended_early_counts_but_its_scores_do_not(store):
    assert statistics_of(store, result({"Ann": 2, "Ben": 1}, ended_early=True)) == Statistics(
        [PlayerStatistics("Ann", 1, 1, None, None), PlayerStatistics("Ben", 1, 0, None, None)],
        [HeadToHead("Ann", "Ben", 1, 0, 0)],
    )


def test_whoever_left_has_played_and_lost(store):
    statistics = statistics_of(store, result({"Ann": 90, "Ben": 1}, left=["Ann"]))
    assert statistics.players == [
        PlayerStatistics("Ben", 1, 1, 1, 1),
        PlayerStatistics("Ann", 1, 0, None, None),
    ]
    assert statistics.head_to_head[0] == HeadToHead("Ben", "Ann", 1, 0, 0)


def test_whoever_left_and_came_back_is_one_player(store):
    statistics = statistics_of(store, result({"ann": 90, "Ben": 1, "Ann": 5}, left=["ann"]))
    assert statistics.players == [PlayerStatistics("Ann", 1, 1, 5, 5), PlayerStatistics("Ben", 1, 0, 1, 1)]


@pytest.mark.parametrize(
    ("low", "high", "best"), [([7, 3], [], 3), ([7, 3], [50], 3), ([7, 3], [50, 60], 60)]
)
def test_best_is_of_the_kind_played_more_often(store, low, high, best):
    games = [result({"Ann": score, "Ben": 10}, lowest_wins=score in low) for score in low + high]
    assert statistics_of(store, *games).players[0].best == best


def test_a_correction_takes_back_a_win_and_a_best(store):
    statistics_of(store, result({"Ann": 20, "Ben": 10}), result({"Ann": 900, "Ben": 30}))
    store.write(updates=[game_update("g1", 0, result({"Ann": 9, "Ben": 30}))])
    assert statistics_for(store, ME, "points").players[0] == PlayerStatistics(
        "Ann", 2, 1, Decimal("14.5"), 20
    )


def test_a_reopened_game_counts_no_more(store):
    statistics_of(store, result({"Ann": 20, "Ben": 10}))
    store.write(updates=[game_update("g0", 0, summary({"Ann": 20, "Ben": 10}))])
    assert statistics_for(store, ME, "points") == Statistics([], [])


def test_head_to_head_is_counted_only_for_the_names_shown():
    games = [result({f"P{table}-{seat}": seat for seat in range(50)}) for table in range(3)]
    first, last = recount(games), recount(games, Selection(player="p2-30", offset=100))
    assert (len(first.players), first.has_more, len(last.players), last.has_more) == (50, True, 50, False)
    assert {pair.opponent for pair in first.head_to_head} <= {each.name for each in first.players[:6]}
    assert [pair.opponent for pair in last.head_to_head] == [
        each.name for each in last.players if each.name.startswith("P2-") and each.name != "P2-30"
    ]
    assert sum(pair.ahead for pair in last.head_to_head) == 30


def test_only_named_players_count():
    statistics = recount([result({"Player 1": 3, "SPIELER 2": 2, "Ann": 1, "Player One": 0})])
    assert [(each.name, each.wins) for each in statistics.players] == [("Ann", 0), ("Player One", 0)]


def test_merged_names_are_one_player_except_in_a_game_that_both_were_in():
    merged = MergedNames([Merge("Jo", "Hannes"), Merge("Hannes", "Johannes")])
    games = [result({"jo": 9, "Ann": 1}), result({"Hannes": 5, "Ann": 6}), result({"Jo": 0, "Johannes": 7})]
    statistics = recount(games, Selection(merged, player="Hannes"))
    assert statistics.players == [
        PlayerStatistics("Johannes", 3, 2, 7, 9),
        PlayerStatistics("Ann", 2, 1, Decimal("3.5"), 6),
        PlayerStatistics("Jo", 1, 0, 0, 0),
    ]
    assert statistics.head_to_head[0] == HeadToHead("Johannes", "Ann", 1, 0, 1)


def any_summary(chance, day, game):
    names = chance.sample(["Ann", "ANN", "Ben", "ben", "Cas", "Dirk", "Éva"], chance.randint(1, 4))
    return summary(
        {name: chance.choice([-85, 0, "0.25", 10, 10, 650]) for name in names},
        day=day,
        game=game,
        left=[name for name in names if chance.random() < 0.15],
        lowest_wins=chance.random() < 0.4,
        finished=chance.random() < 0.75,
        ended_early=chance.random() < 0.2,
        entries=chance.choice([0, 1, 1, 1, 1]),
    )


def do_anything(chance, step, stores):
    existing = list(stores[0].all_games())
    some = chance.sample(existing, min(len(existing), chance.randint(1, 2)))
    some_ids, browser = [each.meta.storage_id for each in some], chance.choice([ME, YOU])
    fresh = replace(
        any_summary(chance, chance.randint(1, 4), chance.choice(["points", "keezen"])), id=str(step)
    )
    changed = [
        game_update(
            each.meta.storage_id,
            each.meta.version,
            replace(fresh, id=each.summary.id, started=each.summary.started, game=each.summary.game),
        )
        for each in some
    ]
    actions = {
        lambda store: store.write([new_game(f"g{step}", fresh, owner=browser)], changed[1:]): 5,
        lambda store: store.write(updates=changed): 5,
        lambda store: [store.add_to_list(browser, storage_id) for storage_id in some_ids]: 4,
        lambda store: store.remove_from_list(browser, some_ids): 1,
        lambda store: store.erase(some_ids): 1,
        lambda store: store.erase_all(browser): 0.2,
        lambda store: store.hand_over(YOU, ME, {}): 0.3,
    }
    [action] = chance.choices(list(actions), list(actions.values()))
    for store in stores:
        action(store)


@pytest.mark.parametrize("seed", range(3))
def test_both_stores_count_and_list_alike_whatever_happens(sql_store, seed):
    chance, documents, counted = random.Random(seed), DocumentStore(), 0
    for step in range(50):
        do_anything(chance, step, [documents, sql_store])
        for browser in (ME, YOU):
            for game in ("points", "keezen"):
                expected = recount([each.summary for each in documents.list_games(browser, game=game)])
                assert statistics_for(sql_store, browser, game) == expected
                counted += len(expected.head_to_head)
            assert sql_store.recent_names(browser, 4) == documents.recent_names(browser, 4)
            assert sql_store.games_of_recent_names(browser, 4) == documents.games_of_recent_names(browser, 4)
            assert sql_store.list_size(browser) == documents.list_size(browser)
            assert sql_store.identified_games(browser) == documents.identified_games(browser)
            filters = {
                "players": chance.choice([None, ["ann"], ["ann", "Cas"]]),
                "finished": chance.choice([None, True, False]),
            }
            assert sql_store.list_games(browser, **filters) == documents.list_games(browser, **filters)
    assert counted > 25
