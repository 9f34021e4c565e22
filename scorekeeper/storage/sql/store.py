"""The Store protocol in SQL."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Executable

from scorekeeper.games.game import Json
from scorekeeper.record.codec import Damaged
from scorekeeper.record.long_replays import paced
from scorekeeper.record.names import normalise_name
from scorekeeper.record.summary import Summary
from scorekeeper.storage.rebuilding import read_or_rebuild, rebuild_summary
from scorekeeper.storage.serialization import from_text, setup_id
from scorekeeper.storage.sql import batches, queries
from scorekeeper.storage.sql.database import Database
from scorekeeper.storage.sql.list_index import IDS_PER_QUERY, ListIndex, digest, execute_each, slices
from scorekeeper.storage.sql.pairings import SqlPairings
from scorekeeper.storage.sql.rows import (
    Extension,
    advanced,
    change_rows,
    delete_games,
    indexed_game,
    insert_games,
    list_game,
    metadata_of,
    put_preference,
)
from scorekeeper.storage.store import (
    GameListItem,
    GameMetadata,
    GameTexts,
    GameUpdate,
    IdentifiedGame,
    Import,
    Links,
    ListSize,
    NewGame,
)

_LARGEST = 2**31 - 1


class SqlStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.pairings = SqlPairings(database)

    def close(self) -> None:
        self._database.engine.dispose()

    def check(self) -> None:
        self._rows(queries.CHECK)
        self._database.check_integrity()

    def write(self, new: Sequence[NewGame] = (), updates: Sequence[GameUpdate] = ()) -> bool:
        if not new and len(updates) == 1 and self._write_ordinary_save(updates[0]):
            return True
        extension = Extension(updates)
        with self._database.writing() as connection:
            insert_games(connection, new)
            if not extension.write(connection):
                connection.rollback()
                return False
        return True

    def _write_ordinary_save(self, update: GameUpdate) -> bool:
        """The fast path: two statements, if the game is at its version and the list index is unchanged."""
        values = advanced(update) | {"digest": digest(update.summary)}
        rows = change_rows(update.storage_id, update.version, update.changes)
        with self._database.writing(exclusive=False) as connection:
            if not connection.execute(queries.ADVANCE_IF_LISTS_UNCHANGED, values).rowcount:
                return False
            execute_each(connection, queries.ADD_CHANGE, rows)
        return True

    @contextmanager
    def importing(self) -> Iterator[Import]:
        batch = batches.SqlImport(self._database)
        try:
            yield batch
        finally:
            batch.discard()

    def write_rematch(self, previous: str, new: NewGame) -> GameMetadata | None:
        with self._database.writing() as connection:
            meta = connection.execute(queries.METADATA, {"of": previous}).first()
            if meta is None:
                return None
            if meta.rematch and (
                existing := connection.execute(queries.METADATA, {"of": meta.rematch}).first()
            ):
                return metadata_of(existing)
            insert_games(connection, [new])
            connection.execute(queries.UPDATE_GAME, {"of": previous, "rematch": new.meta.storage_id})
        return new.meta

    def find(self, link: str) -> GameMetadata | None:
        rows = self._rows(queries.FIND, link=link)
        return metadata_of(rows[0]) if rows else None

    def metadata_by_id(self, storage_ids: Collection[str]) -> dict[str, GameMetadata]:
        return {
            row.key: metadata_of(row) for row in self._rows_by_ids(queries.METADATA_BY_ID, list(storage_ids))
        }

    def setup(self, storage_id: str) -> Json | None:
        rows = self._rows(queries.SETUP, of=storage_id)
        return from_text(rows[0].setup, dict) if rows else None

    def changes(self, storage_id: str, since: int = 0) -> list[Json]:
        since = _bounded(since)
        rows = self._rows(queries.CHANGES, of=storage_id, since=since)
        with paced(rows, players=1) as each_row:
            log = [from_text(change, dict) for _, change in each_row if change is not None]
        if rows and (type(rows[0].version) is not int or len(log) != max(rows[0].version - since, 0)):
            raise Damaged("the log does not end at the game's version")
        return log

    def texts(self, storage_id: str) -> GameTexts | None:
        with self._database.reading() as connection:
            game = connection.execute(queries.TEXTS, {"of": storage_id}).first()
            if game is None:
                return None
            version, setup, summary = game
            changes = connection.scalars(queries.CHANGE_TEXTS, {"of": storage_id, "limit": version}).all()
        if len(changes) < version and not self._rows(queries.METADATA, of=storage_id):
            return None  # It was erased between the two statements.
        return GameTexts(version, setup, changes, summary)

    def replace_links(self, storage_id: str, links: Links) -> None:
        with self._database.writing() as connection:
            values = {"of": storage_id, "score_link": links.score, "watch_link": links.watch}
            connection.execute(queries.UPDATE_GAME, values)
            connection.execute(queries.WITHDRAW_REMATCH, {"of": storage_id})
            if indexed := indexed_game(connection, storage_id):
                owner, index = (
                    connection.execute(queries.METADATA, {"of": storage_id}).one().owner,
                    ListIndex(connection),
                )
                index.remove(indexed.number, set(index.browsers(indexed.number)) - {owner})

    def erase(self, storage_ids: Collection[str]) -> None:
        with self._database.writing() as connection:
            delete_games(connection, list(storage_ids))
        self._database.purge_deleted()

    def erase_all(self, browser: str) -> None:
        batches.erase_all(self._database, browser)

    def sweep(self) -> None:
        batches.sweep(self._database)

    def hand_over(self, source: str, target: str, preferences: Mapping[str, Any]) -> None:
        batches.hand_over(self._database, source, target, preferences)

    def add_to_list(self, browser: str, storage_id: str) -> None:
        if not self._rows(queries.IS_MISSING_FROM_LIST, browser=browser, of=storage_id):
            return
        with self._database.writing() as connection:
            indexed = list_game(connection, browser, storage_id)
        if indexed and indexed.summary is None:
            rebuild_summary(self, storage_id)

    def remove_from_list(self, browser: str, storage_ids: Collection[str]) -> None:
        with self._database.writing() as connection:
            for storage_id in storage_ids:
                if indexed := indexed_game(connection, storage_id):
                    ListIndex(connection).remove(indexed.number, [browser])

    def list_games(
        self,
        browser: str,
        *,
        game: str | None = None,
        players: Collection[str] | None = None,
        finished: bool | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> list[GameListItem]:
        names = None if players is None else list(map(normalise_name, players))
        given = {"game": game, "player": names, "finished": finished}
        filters = {name: value for name, value in given.items() if value is not None}
        rows = self._rows(
            queries.page_of_list(tuple(filters)),
            browser=browser,
            offset=_bounded(offset),
            limit=_LARGEST if limit is None else _bounded(limit),
            **filters,
        )
        return [self._list_item(row) for row in rows]

    def list_size(self, browser: str) -> ListSize:
        return ListSize(*map(int, self._rows(queries.LIST_SIZE, browser=browser)[0]))

    def identified_games(self, browser: str | None) -> list[IdentifiedGame]:
        query = queries.ALL_IDS if browser is None else queries.LISTED
        storage_ids = [row.key for row in self._rows(query, browser=browser)]
        rows = self._rows_by_ids(queries.SOME_SETUPS, storage_ids)
        return [IdentifiedGame(metadata_of(row), setup_id(row.setup)) for row in rows]

    def all_games(self) -> Iterator[GameListItem]:
        storage_ids = [row.key for row in self._rows(queries.ALL_IDS)]
        return map(self._list_item, self._rows_by_ids(queries.SOME_GAMES, storage_ids))

    def series(self, series: str) -> list[GameListItem]:
        return [self._list_item(row) for row in self._rows(queries.SERIES, series=series)]

    def recent_names(self, browser: str, limit: int) -> list[str]:
        return [row.name for row in self._rows(queries.RECENT_NAMES, browser=browser, limit=_bounded(limit))]

    def games_of_recent_names(self, browser: str, limit: int) -> list[Summary]:
        rows = self._rows(queries.GAMES_OF_RECENT_NAMES, browser=browser, limit=_bounded(limit))
        return list(filter(None, (read_or_rebuild(self, row.key, row.summary) for row in rows)))

    def summary_texts(self, browser: str, game: str) -> dict[str, str]:
        return dict(self._rows(queries.SUMMARIES, browser=browser, game=game))

    def preference(self, browser: str, name: str) -> Any:
        rows = self._rows(queries.PREFERENCE, browser=browser, name=name)
        try:
            return from_text(rows[0].value) if rows else None
        except Damaged:
            return None

    def set_preference(self, browser: str, name: str, value: Any) -> None:
        with self._database.writing() as connection:
            put_preference(connection, browser, name, value)

    def _list_item(self, row: Any) -> GameListItem:
        return GameListItem(metadata_of(row), read_or_rebuild(self, row.key, row.summary))

    def _rows(self, statement: Executable, **values: object) -> Sequence[Any]:
        with self._database.reading() as connection:
            return connection.execute(statement, values).all()

    def _rows_by_ids(self, statement: Executable, storage_ids: list[str]) -> Iterator[Any]:
        for some in slices(storage_ids, IDS_PER_QUERY):
            yield from self._rows(statement, storage_ids=some)


def _bounded(count: int) -> int:
    return min(max(count, 0), _LARGEST)
