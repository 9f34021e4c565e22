"""Damage, full disks, locks and outages."""

import logging
import sqlite3
import subprocess
import traceback
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import psycopg
import pytest
from sqlalchemy import event

from scorekeeper.record.codec import Damaged
from scorekeeper.services.counting import PlayerStatistics, Statistics
from scorekeeper.services.merged_names import regulars
from scorekeeper.services.statistics import statistics_for
from scorekeeper.storage.sql import open_store
from scorekeeper.storage.sql.database import POOL_SIZE
from scorekeeper.storage.store import StoreUnavailable
from tests.storage.samples import ME, YOU, game_update, new_game, result, storage_ids, summary

WON = result({"Ann": 2, "Ben": 1})


@contextmanager
def directly(url):
    path = url.removeprefix("sqlite:///")
    with closing(psycopg.connect(url) if path == url else sqlite3.connect(path)) as connection:
        yield connection
        connection.commit()


def spoil(url, statement):
    with directly(url) as connection:
        assert connection.execute(statement).rowcount > 0


def statements_of(store):
    seen = []
    event.listen(
        store._database.engine, "before_cursor_execute", lambda *call: seen.append(call[2].split()[0])
    )
    return seen


def wins(store, browser=ME):
    return {each.name: each.wins for each in statistics_for(store, browser, "points").players}


def test_an_ordinary_save_is_one_update_and_one_insert(sql_store):
    sql_store.write([new_game("a")])
    seen = statements_of(sql_store)
    sql_store.write(updates=[game_update("a", 0, summary({"Ann": 650, "Ben": 0}, entries=2))])
    assert seen == ["BEGIN", "UPDATE", "INSERT"]


def test_opening_a_game_that_is_listed_only_reads(sql_store):
    sql_store.write([new_game("a")])
    seen = statements_of(sql_store)
    sql_store.add_to_list(ME, "a")
    assert seen == ["SELECT"]


def test_the_regulars_take_two_queries_however_many_they_are(sql_store):
    sql_store.write([new_game(f"g{day}", summary({f"N{day}": 0, "Ann": 0}, day=day)) for day in range(9)])
    seen = statements_of(sql_store)
    assert regulars(sql_store, ME, 4) == ["N8", "Ann", "N7", "N6"]
    assert seen == ["SELECT", "SELECT"]


def test_no_connection_is_held_between_the_games_of_all_games(sql_store):
    sql_store.write([new_game("a"), new_game("b")])
    games = sql_store.all_games()
    next(games)
    assert sql_store._database.engine.pool.checkedout() == 0


def test_a_damaged_summary_is_listed_as_such_and_its_game_can_be_erased(sql_store, url):
    sql_store.write([new_game("good", WON), new_game("bad", result({"Cas": 2, "Ann": 1}), series="good")])
    spoil(url, "UPDATE games SET summary = '{' WHERE key = 'bad'")
    for listed in (sql_store.list_games(ME)[::-1], sql_store.all_games(), sql_store.series("good")):
        assert [each.summary for each in listed] == [WON, None]
    sql_store.erase(["bad"])
    assert (wins(sql_store), sql_store.recent_names(ME, 9)) == ({"Ann": 1, "Ben": 0}, ["Ann", "Ben"])


def test_the_next_save_mends_a_damaged_summary_in_every_list(sql_store, url):
    sql_store.write([new_game("a", WON)])
    spoil(url, "UPDATE games SET summary = '[]'")
    sql_store.add_to_list(YOU, "a")
    sql_store.write(updates=[game_update("a", 0, WON)])
    assert wins(sql_store, ME) == wins(sql_store, YOU) == {"Ann": 1, "Ben": 0}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE changes SET change = '{'",
        "UPDATE changes SET change = '7'",
        "DELETE FROM changes WHERE version = 1",
    ],
)
def test_a_damaged_log_says_so(sql_store, url, statement):
    sql_store.write([new_game("a", changes=[{"n": 1}, {"n": 2}])])
    spoil(url, statement)
    with pytest.raises(Damaged):
        sql_store.changes("a")


def test_a_damaged_set_up_says_so_and_a_damaged_preference_is_none(sql_store, url):
    sql_store.write([new_game("a")])
    sql_store.set_preference(ME, "last", 1)
    spoil(url, "UPDATE games SET setup = ''")
    spoil(url, "UPDATE preferences SET value = '{'")
    assert sql_store.preference(ME, "last") is None
    with pytest.raises(Damaged):
        sql_store.setup("a")


@pytest.mark.parametrize("junk", ["x'ff00fe'", "CAST(x'ff41' AS TEXT)", "1.5"])
def test_junk_in_any_sqlite_column_spoils_no_other_game(sqlite_url, junk):
    with closing(open_store(sqlite_url)) as store:
        store.write([new_game("good", WON), new_game("bad", result({"Cas": 2, "Dirk": 1}), series="good")])
        for table, columns in {
            "games": ["summary", "setup", "version", "started", "game", "filed", "owner"],
            "seats": ["name", "started"],
        }.items():
            for column in columns:
                spoil(sqlite_url, f"UPDATE {table} SET {column} = {junk} WHERE number = 2")
        for listed in (store.list_games(ME), store.all_games(), store.series("good")):
            assert sorted(storage_ids(listed)) == ["bad", "good"]
        players = statistics_for(store, ME, "points").players
        assert PlayerStatistics("Ann", 1, 1, 2, 2) in players
        assert {type(name) for name in store.recent_names(ME, 9) + [each.name for each in players]} == {str}
        store.erase(["bad"])
        assert wins(store) == {"Ann": 1, "Ben": 0}


def test_a_full_disk_refuses_the_whole_write_until_there_is_room(sqlite_url):
    long_save = [game_update("a", 0, WON, {"text": "x" * 100_000})]
    with closing(open_store(sqlite_url)) as store:
        store.write([new_game("a")])
        with store._database.reading() as connection:  # One thread always gets this same connection.
            connection.exec_driver_sql("PRAGMA max_page_count = 1").close()
        with pytest.raises(StoreUnavailable, match="disk is full"):
            store.write(updates=long_save)
        assert (store.find("score-a").version, statistics_for(store, ME, "points")) == (0, Statistics([], []))
        with store._database.reading() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 100000").close()
        assert store.write(updates=long_save)


def test_a_lock_held_too_long_stops_writing_but_not_reading(sql_store, url):
    sql_store.write([new_game("a")])
    with closing(open_store(url, timeout=0.1)) as store:
        with directly(url) as other:
            other.execute("UPDATE games SET owner = owner")
            with pytest.raises(StoreUnavailable, match="lock"):
                store.write(updates=[game_update("a", 0)])
            assert store.find("score-a").version == 0
        assert store.write(updates=[game_update("a", 0)])


def test_a_call_that_gets_no_connection_gives_up(url):
    with closing(open_store(url, timeout=0.1)) as store, ExitStack() as held:
        for _ in range(POOL_SIZE):
            held.enter_context(store._database.reading())
        with pytest.raises(StoreUnavailable, match="busy"):
            store.check()


def test_play_goes_on_when_postgresql_is_back(postgresql, postgresql_url):
    with closing(open_store(postgresql_url)) as store, closing(open_store(postgresql_url)) as idle:
        store.write([new_game("a")])
        postgresql.stop()
        try:
            for call in (store.check, lambda: store.write(updates=[game_update("a", 0)])):
                with pytest.raises(StoreUnavailable):
                    call()
        finally:
            postgresql.start()
        assert store.write(updates=[game_update("a", 0)])
        assert idle.find("score-a").version == 1


def test_no_link_reaches_a_log_or_a_traceback(url, caplog):
    caplog.set_level(logging.INFO, "sqlalchemy")
    first, second = new_game("a"), new_game("b")
    with closing(open_store(url)) as store:
        store.write([first])
        store.find(first.meta.links.score)
        with pytest.raises(ValueError, match="in use") as raised:
            store.write([replace(second, meta=replace(second.meta, links=first.meta.links))])
    assert "INSERT" in caplog.text
    assert "score-a" not in caplog.text + "".join(traceback.format_exception(raised.value))


def test_an_erased_game_is_in_no_sqlite_file(sqlite_url, tmp_path):
    def on_disk():
        # In another process, since closing a file here would drop SQLite's locks on it.
        return subprocess.run(["grep", "-rqi", "Wilhelmina", tmp_path]).returncode == 0

    with closing(open_store(sqlite_url)) as store:
        secret = new_game("a", result({"Wilhelmina": 2, "Ben": 1}), changes=[{"by": "Wilhelmina" * 900}])
        store.write([secret, new_game("b", WON)])
        assert on_disk()
        store.erase(["a"])
        assert not on_disk()
