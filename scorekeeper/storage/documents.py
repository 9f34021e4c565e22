"""The Store over a mapping of JSON texts. The on-device edition keeps that mapping in IndexedDB.

The mapping is the whole state, so its owner can persist changed documents together, or roll them back.

    format                  the version of this layout
    count                   how many games were ever stored
    head/ID                 the GameMetadata of the game with that storage id
    entry/ID                its index entry, [sort key, number, kind of game, ID], which sorts oldest first
    setup/ID, summary/ID
    change/ID/VERSION       one change, so that a save writes only it, the metadata and the summary
    link/LINK               the storage id of the game that a link opens
    previous/ID             the storage id of the game whose rematch this is
    series/ID               the index entries of a game and its rematches
    list/BROWSER            the index entries of a browser's games
    preferences/BROWSER     its preferences, by name
    pairing/SELECTOR        a code for another phone
"""

import threading
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from scorekeeper.games.game import Json
from scorekeeper.record.codec import Damaged, decode, encode
from scorekeeper.record.names import normalise_name
from scorekeeper.record.summary import Summary
from scorekeeper.storage.document_pairings import DocumentPairings
from scorekeeper.storage.errors import StoreError
from scorekeeper.storage.rebuilding import read_or_rebuild
from scorekeeper.storage.serialization import as_text, from_text, setup_id, summary_to_text, to_text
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
    SeriesLink,
    listed_names,
    sort_key,
)

FORMAT = "2"
_READABLE_FORMATS = ("1", FORMAT)

_IndexEntry = list[Any]
_SORT_KEY, _GAME, _STORAGE_ID = 0, 2, 3


class DocumentStore:
    def __init__(self, documents: MutableMapping[str, str] | None = None) -> None:
        self._documents = {} if documents is None else documents
        self._lock = threading.RLock()
        self.pairings = DocumentPairings(self._documents, self._lock)
        self.check()

    def check(self) -> None:
        if self._documents.get("format", FORMAT) not in _READABLE_FORMATS:
            raise StoreError("These games were stored by a newer release of Scorekeeper. Update it first.")

    def write(self, new: Sequence[NewGame] = (), updates: Sequence[GameUpdate] = ()) -> bool:
        with self._lock:
            pending = self._documents_of_new(new)
            metas = {game.meta.storage_id: game.meta for game in new}
            for update in updates:
                meta = metas.get(update.storage_id) or self._metadata(update.storage_id)
                if meta is None or meta.version != update.version:
                    return False
                meta = replace(meta, version=meta.version + len(update.changes))
                if update.unlinks_rematch:
                    meta = replace(meta, rematch=None, rematch_withdrawn=False)
                metas[meta.storage_id] = meta
                pending |= _documents_of_changes(meta, update.changes, update.summary)
            self._put(pending)
            for update in updates:
                self._move_entry(update.storage_id, sort_key(update.summary))
            return True

    def importing(self) -> AbstractContextManager[Import]:
        return nullcontext(_DocumentImport(self))

    def write_rematch(self, previous: str, new: NewGame) -> GameMetadata | None:
        with self._lock:
            meta = self._metadata(previous)
            if meta is None:
                return None
            if meta.rematch and (existing := self._readable_metadata(meta.rematch)):
                return existing
            self.write([new])
            self._link_rematch(meta, new.meta.storage_id)
            return new.meta

    def find(self, link: str) -> GameMetadata | None:
        with self._lock:
            text = self._documents.get(f"link/{link}")
            meta = None if text is None else self._metadata(from_text(text, str))
            return meta if meta and link in (meta.links.score, meta.links.watch) else None

    def metadata_by_id(self, storage_ids: Collection[str]) -> dict[str, GameMetadata]:
        with self._lock:
            return {
                storage_id: meta
                for storage_id in storage_ids
                if (meta := self._readable_metadata(storage_id))
            }

    def setup(self, storage_id: str) -> Json | None:
        with self._lock:
            if f"head/{storage_id}" not in self._documents:
                return None
            setup: Json = from_text(self._documents.get(f"setup/{storage_id}"), dict)
            return setup

    def changes(self, storage_id: str, since: int = 0) -> list[Json]:
        with self._lock:
            meta = self._metadata(storage_id)
            versions = range(max(since, 0) + 1, meta.version + 1) if meta else ()
            return [
                from_text(self._documents.get(f"change/{storage_id}/{version}"), dict) for version in versions
            ]

    def texts(self, storage_id: str) -> GameTexts | None:
        with self._lock:
            meta = self._readable_metadata(storage_id)
            if meta is None:
                return None
            setup, summary = (
                self._documents.get(f"{part}/{storage_id}", "") for part in ("setup", "summary")
            )
            names = (f"change/{storage_id}/{version}" for version in range(1, meta.version + 1))
            changes = takewhile(bool, (self._documents.get(name, "") for name in names))
            return GameTexts(meta.version, setup, list(changes), summary)

    def replace_links(self, storage_id: str, links: Links) -> None:
        with self._lock:
            if meta := self._metadata(storage_id):
                pending = self._documents_of_links(storage_id, links, {})
                self._drop([f"link/{meta.links.score}", f"link/{meta.links.watch}"])
                self._put(pending)
                self._put_metadata(replace(meta, links=links))
                self._unlink_rematch(storage_id, withdrawn=True)
                for name in [name for name in self._documents if name.startswith("list/")]:
                    if meta.owner is None or name != f"list/{meta.owner}":
                        self._remove_entries(name, {storage_id})

    def erase(self, storage_ids: Collection[str]) -> None:
        gone = set(storage_ids)
        named = {to_text(storage_id) for storage_id in gone}
        with self._lock:
            for storage_id in gone:
                self._unlink_rematch(storage_id)
            # Scanning every name also finds the documents of a game whose metadata is damaged.
            for name in list(self._documents):
                kind, _, rest = name.partition("/")
                if kind in ("list", "series"):
                    self._remove_entries(name, gone)
                elif kind in ("link", "previous"):
                    self._drop([name] if self._documents[name] in named else [])
                elif kind not in ("preferences", "pairing") and rest.partition("/")[0] in gone:
                    self._drop([name])

    def erase_all(self, browser: str) -> None:
        with self._lock:
            self.erase([meta.storage_id for meta in self._listed(browser) if meta.owner == browser])
            self._drop([f"list/{browser}", f"preferences/{browser}"])
            self._drop(
                [f"pairing/{each.selector}" for each in self.pairings.all() if each.browser == browser]
            )

    def sweep(self) -> None:
        """Nothing is ever hidden here."""

    def hand_over(self, source: str, target: str, preferences: Mapping[str, Any]) -> None:
        with self._lock:
            entries = {
                each[_STORAGE_ID]: each for one in (source, target) for each in self._index(f"list/{one}")
            }
            self._put({f"list/{target}": to_text(sorted(entries.values()))})
            for meta in self._listed(source):
                if meta.owner == source:
                    self._put_metadata(replace(meta, owner=target))
            self._put({f"preferences/{source}": to_text(dict(preferences))})
            self._drop([f"list/{source}"])

    def add_to_list(self, browser: str, storage_id: str) -> None:
        with self._lock:
            entries = self._index(f"list/{browser}")
            if (entry := self._entry(storage_id)) and entry not in entries:
                self._put({f"list/{browser}": to_text(sorted([*entries, entry]))})

    def remove_from_list(self, browser: str, storage_ids: Collection[str]) -> None:
        with self._lock:
            self._remove_entries(f"list/{browser}", set(storage_ids))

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
        with self._lock:
            entries = self._newest_first(browser, game)
            start = min(max(offset, 0), len(entries))
            stop = None if limit is None else start + min(max(limit, 0), len(entries))
            if players is None and finished is None:
                return list(self._load(entries[start:stop]))
            matching = (each for each in self._load(entries) if _matches(each.summary, players, finished))
            return list(islice(matching, start, stop))

    def list_size(self, browser: str) -> ListSize:
        with self._lock:
            listed = self._listed(browser)
            games = filter(None, (self.texts(meta.storage_id) for meta in listed))
            characters = sum(len(each.setup) + sum(map(len, each.changes)) for each in games)
        return ListSize(len(listed), sum(meta.owner == browser for meta in listed), characters)

    def identified_games(self, browser: str | None) -> list[IdentifiedGame]:
        with self._lock:
            metas = self._metadata_of(self._all_entries()) if browser is None else self._listed(browser)
            return [
                IdentifiedGame(each, setup_id(self._documents.get(f"setup/{each.storage_id}")))
                for each in metas
            ]

    def all_games(self) -> Iterator[GameListItem]:
        with self._lock:
            return iter(list(self._load(self._all_entries())))

    def series(self, series: str) -> list[GameListItem]:
        with self._lock:
            return list(self._load(self._index(f"series/{series}")))

    def recent_names(self, browser: str, limit: int) -> list[str]:
        names: dict[str, str] = {}
        for summary in self.games_of_recent_names(browser, limit):
            for player, name in listed_names(summary).items():
                names.setdefault(player, name)
        return list(names.values())[: max(limit, 0)]

    def games_of_recent_names(self, browser: str, limit: int) -> list[Summary]:
        seen, found = set[str](), []
        with self._lock:
            for summary in self._summaries(self._newest_first(browser)):
                if len(seen) >= limit:
                    break
                if new := listed_names(summary).keys() - seen:
                    seen |= new
                    found.append(summary)
        return found

    def summary_texts(self, browser: str, game: str) -> dict[str, str]:
        with self._lock:
            storage_ids = [entry[_STORAGE_ID] for entry in self._newest_first(browser, game)]
            return {
                storage_id: self._documents.get(f"summary/{storage_id}", "") for storage_id in storage_ids
            }

    def preference(self, browser: str, name: str) -> Any:
        with self._lock:
            return self._read(f"preferences/{browser}", dict).get(name)

    def set_preference(self, browser: str, name: str, value: Any) -> None:
        with self._lock:
            kept = self._read(f"preferences/{browser}", dict)
            self._put({f"preferences/{browser}": to_text({**kept, name: value})})

    def _documents_of_new(self, new: Sequence[NewGame]) -> dict[str, str]:
        pending: dict[str, str] = {}
        indexes: dict[str, list[_IndexEntry]] = {}
        for number, game in enumerate(new, self._read("count", int) + 1):
            meta, storage_id = game.meta, game.meta.storage_id
            if f"head/{storage_id}" in pending or f"head/{storage_id}" in self._documents:
                raise ValueError("A key or link is in use already.")
            entry = [sort_key(game.summary), number, game.summary.game, storage_id]
            pending |= self._documents_of_links(storage_id, meta.links, pending)
            pending |= _documents_of_changes(meta, game.changes, game.summary)
            pending |= {f"setup/{storage_id}": as_text(game.setup), f"entry/{storage_id}": to_text(entry)}
            pending["count"] = to_text(number)
            indexes.setdefault(f"series/{meta.series}", []).append(entry)
            if meta.owner is not None:
                indexes.setdefault(f"list/{meta.owner}", []).append(entry)
        return pending | {name: to_text(sorted(self._index(name) + more)) for name, more in indexes.items()}

    def _documents_of_links(self, storage_id: str, links: Links, pending: dict[str, str]) -> dict[str, str]:
        names = (f"link/{links.score}", f"link/{links.watch}")
        if any(name in pending or name in self._documents for name in names):
            raise ValueError("A key or link is in use already.")
        return dict.fromkeys(names, to_text(storage_id))

    def _move_entry(self, storage_id: str, key: str) -> None:
        """After a game's date has changed."""
        old = self._entry(storage_id)
        if old is None or old[_SORT_KEY] == key:
            return
        new = [key, *old[1:]]
        self._put({f"entry/{storage_id}": to_text(new)})
        for name in [name for name in self._documents if name.startswith(("list/", "series/"))]:
            if storage_id in self._documents[name]:
                entries = [new if each[_STORAGE_ID] == storage_id else each for each in self._index(name)]
                self._put({name: to_text(sorted(entries))})

    def _link(self, link: SeriesLink) -> None:
        meta = self._readable_metadata(link.storage_id)
        if meta and meta.series != link.series and (entry := self._entry(meta.storage_id)):
            name = f"series/{link.series}"
            self._remove_entries(f"series/{meta.series}", {meta.storage_id})
            self._put({name: to_text(sorted([*self._index(name), entry]))})
            self._put_metadata(meta := replace(meta, series=link.series))
        if meta and link.rematch and not (meta.rematch or meta.rematch_withdrawn):
            self._link_rematch(meta, link.rematch)

    def _link_rematch(self, meta: GameMetadata, rematch: str) -> None:
        self._put_metadata(replace(meta, rematch=rematch, rematch_withdrawn=False))
        self._put({f"previous/{rematch}": to_text(meta.storage_id)})

    def _unlink_rematch(self, storage_id: str, *, withdrawn: bool = False) -> None:
        previous = self._readable_metadata(self._read(f"previous/{storage_id}", str))
        if previous and previous.rematch == storage_id:
            self._put_metadata(replace(previous, rematch=None, rematch_withdrawn=withdrawn))
        self._drop([f"previous/{storage_id}"])

    def _metadata(self, storage_id: str) -> GameMetadata | None:
        text = self._documents.get(f"head/{storage_id}")
        return None if text is None else _metadata_from_text(text)

    def _readable_metadata(self, storage_id: str) -> GameMetadata | None:
        try:
            return self._metadata(storage_id)
        except Damaged:
            return None

    def _entry(self, storage_id: str) -> _IndexEntry | None:
        entry = self._read(f"entry/{storage_id}", list)
        return entry if _is_entry(entry) else None

    def _index(self, name: str) -> list[_IndexEntry]:
        return [entry for entry in self._read(name, list) if _is_entry(entry)]

    def _listed(self, browser: str) -> list[GameMetadata]:
        return self._metadata_of(self._index(f"list/{browser}"))

    def _metadata_of(self, entries: Iterable[_IndexEntry]) -> list[GameMetadata]:
        return list(self.metadata_by_id([entry[_STORAGE_ID] for entry in entries]).values())

    def _all_entries(self) -> list[_IndexEntry]:
        storage_ids = [name.removeprefix("head/") for name in self._documents if name.startswith("head/")]
        return sorted(self._entry(storage_id) or ["", 0, "", storage_id] for storage_id in storage_ids)

    def _newest_first(self, browser: str, game: str | None = None) -> list[_IndexEntry]:
        return [entry for entry in reversed(self._index(f"list/{browser}")) if game in (None, entry[_GAME])]

    def _remove_entries(self, name: str, storage_ids: set[str]) -> None:
        entries = self._index(name)
        kept = [entry for entry in entries if entry[_STORAGE_ID] not in storage_ids]
        if not kept:
            self._drop([name])
        elif kept != entries:
            self._put({name: to_text(kept)})

    def _load(self, entries: Iterable[_IndexEntry]) -> Iterator[GameListItem]:
        for entry in entries:
            if meta := self._readable_metadata(entry[_STORAGE_ID]):
                yield GameListItem(meta, self._summary(meta.storage_id))

    def _summaries(self, entries: Iterable[_IndexEntry]) -> Iterator[Summary]:
        return filter(None, (self._summary(entry[_STORAGE_ID]) for entry in entries))

    def _summary(self, storage_id: str) -> Summary | None:
        return read_or_rebuild(self, storage_id, self._documents.get(f"summary/{storage_id}"))

    def _read(self, name: str, kind: type) -> Any:
        """Returns an empty `kind` if the document is missing or damaged."""
        try:
            return from_text(self._documents.get(name), kind)
        except Damaged:
            return kind()

    def _put_metadata(self, meta: GameMetadata) -> None:
        self._put({f"head/{meta.storage_id}": _metadata_to_text(meta)})

    def _put(self, documents: dict[str, str]) -> None:
        self.check()  # A newer release may have taken the mapping over, in another tab.
        if documents and self._documents.get("format") != FORMAT:
            self._documents["format"] = FORMAT
        for name, text in documents.items():
            self._documents[name] = text

    def _drop(self, names: Iterable[str]) -> None:
        self.check()
        for name in names:
            if name in self._documents:
                del self._documents[name]


class _DocumentImport:
    """The Import protocol. It writes everything at the end."""

    def __init__(self, store: DocumentStore) -> None:
        self._store = store
        self._new: list[NewGame] = []
        self._updates: list[GameUpdate] = []

    def add(self, game: NewGame) -> None:
        self._new.append(game)

    def update(self, update: GameUpdate) -> None:
        self._updates.append(update)

    def commit(self, links: Sequence[SeriesLink], browser: str | None, values: Mapping[str, Any]) -> bool:
        store, series = self._store, {link.storage_id: link.series for link in links}
        new = [
            replace(game, meta=replace(game.meta, series=series.get(game.meta.storage_id, game.meta.series)))
            for game in self._new
        ]
        with store._lock:
            if not store.write(new, self._updates):
                return False
            for link in links:
                store._link(link)
            if browser is not None:
                for name, value in values.items():
                    store.set_preference(browser, name, value)
        return True


def _documents_of_changes(
    meta: GameMetadata, changes: Sequence[Json | str], summary: Summary
) -> dict[str, str]:
    """`changes` are the end of the log, up to `meta.version`."""
    numbered = enumerate(changes, meta.version - len(changes) + 1)
    return {
        **{f"change/{meta.storage_id}/{version}": as_text(change) for version, change in numbered},
        f"summary/{meta.storage_id}": summary_to_text(summary),
        f"head/{meta.storage_id}": _metadata_to_text(meta),
    }


def _metadata_to_text(meta: GameMetadata) -> str:
    """The storage id is stored in the field "key", and "rematch_withdrawn" only if it is true."""
    fields = encode(meta)
    if not meta.rematch_withdrawn:
        del fields["rematch_withdrawn"]
    return to_text({"key": fields.pop("storage_id"), **fields})


def _metadata_from_text(text: str) -> GameMetadata:
    fields = from_text(text, dict)
    fields["storage_id"] = fields.pop("key", None)
    meta: GameMetadata = decode(GameMetadata, fields)
    return meta


def _is_entry(entry: object) -> bool:
    return isinstance(entry, list) and list(map(type, entry)) == [str, int, str, str]


def _matches(summary: Summary | None, players: Collection[str] | None, finished: bool | None) -> bool:
    if summary is None:
        return players is None and not finished
    return finished in (None, summary.finished) and (
        players is None or not listed_names(summary).keys().isdisjoint(map(normalise_name, players))
    )
