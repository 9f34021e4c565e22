"""The contract that every store implements. A write is durable once it returns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from scorekeeper.games.game import Json
from scorekeeper.record.names import normalise_name
from scorekeeper.record.summary import Summary, standings_by_player
from scorekeeper.storage.pairings import Pairings

LONG_LIST_CHARACTERS = 100_000  # About 20 games.


class StoreUnavailable(Exception):
    """The disk is full or the database is unreachable. The same call may work later."""


@dataclass(frozen=True)
class Links:
    score: str
    watch: str


@dataclass(frozen=True)
class GameMetadata:
    """What is stored about a game besides its set-up and log. No link or id in it is exported."""

    storage_id: str  # Random, never reused, and stored as "key". `Setup.id` is the exported id.
    links: Links
    owner: str | None  # The browser that started it.
    erase_hash: str | None  # The hash of the API's erase key.
    series: str  # The storage id of the first game in its chain of rematches.
    rematch: str | None = None  # The storage id of its rematch.
    version: int = 0
    rematch_withdrawn: bool = False  # It had a rematch, whose links were replaced.

    @property
    def key(self) -> str:
        """Only for a game's templates, which may read `view.opened.head.key`."""
        return self.storage_id


@dataclass(frozen=True)
class NewGame:
    """`meta.version` is the number of `changes`. The game is added to its owner's list.

    Here and in GameUpdate, a string is JSON that is serialized already.
    """

    meta: GameMetadata
    setup: Json | str
    changes: Sequence[Json | str]
    summary: Summary


@dataclass(frozen=True)
class GameUpdate:
    """Changes to append after `version` of a stored game. With none, only the summary is replaced."""

    storage_id: str
    version: int
    changes: Sequence[Json | str]
    summary: Summary
    unlinks_rematch: bool = False  # The game can then have a new rematch. The old one stays in its series.


@dataclass(frozen=True)
class SeriesLink:
    """Puts a game in a series, and gives it a rematch unless it has one or that was withdrawn."""

    storage_id: str
    series: str
    rematch: str | None


@dataclass(frozen=True)
class ListSize:
    games: int
    own: int  # The games that the browser owns.
    characters: int  # Of their set-ups and changes, as stored.

    @property
    def is_long(self) -> bool:
        return self.characters > LONG_LIST_CHARACTERS


@dataclass(frozen=True)
class IdentifiedGame:
    meta: GameMetadata
    id: str  # `Setup.id`, or "" if the set-up is damaged.


@dataclass(frozen=True)
class GameTexts:
    """A game as stored, for a worker process to parse. Any part may be damaged or missing."""

    version: int
    setup: str
    changes: Sequence[str]
    summary: str


@dataclass(frozen=True)
class GameListItem:
    """`summary` is None if the stored one cannot be read, and cannot be rebuilt from the log either."""

    meta: GameMetadata
    summary: Summary | None


def sort_key(summary: Summary) -> str:
    """Lists sort by date and then by start. A future date must not keep a game above newer ones."""
    day, started = min(summary.date, summary.updated)[:10], summary.started
    if started.startswith(day):
        return started
    # A time follows its day after a "T", so this sorts before that day's other games.
    return f"{day} {started}"


def listed_names(summary: Summary) -> dict[str, str]:
    """The players and the members of teams, by normalised name. A game is found under each of them."""
    names: dict[str, str] = {}
    for standing in standings_by_player(summary).values():
        for name in (standing.name, *standing.members):
            names.setdefault(normalise_name(name), name)
    return names


class Import(Protocol):
    """A write of any size. Nothing of it is seen before `commit`, after a crash either."""

    def add(self, game: NewGame) -> None: ...

    def update(self, update: GameUpdate) -> None: ...

    def commit(self, links: Sequence[SeriesLink], browser: str | None, values: Mapping[str, Any]) -> bool:
        """Also sets the browser's preferences in `values`. False as for `Store.write`."""


class Store(Protocol):
    """Any method may raise StoreUnavailable. Stored JSON that cannot be parsed raises Damaged."""

    @property
    def pairings(self) -> Pairings: ...

    def check(self) -> None:
        """Raises if the store cannot be read."""

    def write(self, new: Sequence[NewGame] = (), updates: Sequence[GameUpdate] = ()) -> bool:
        """Stores everything or nothing. False if an update's game is gone or at another version."""

    def importing(self) -> AbstractContextManager[Import]:
        """What is not committed at the end of the block is discarded."""

    def write_rematch(self, previous: str, new: NewGame) -> GameMetadata | None:
        """Stores `new` as the rematch unless there is one already, and returns the stored one.

        None if `previous` is gone.
        """

    def find(self, link: str) -> GameMetadata | None:
        """By the scoring link or the watching link."""

    def metadata_by_id(self, storage_ids: Collection[str]) -> dict[str, GameMetadata]:
        """Leaves out games that do not exist."""

    def setup(self, storage_id: str) -> Json | None: ...

    def changes(self, storage_id: str, since: int = 0) -> list[Json]:
        """The log after version `since`, in order."""

    def texts(self, storage_id: str) -> GameTexts | None: ...

    def replace_links(self, storage_id: str, links: Links) -> None:
        """Also removes the game from every list but its owner's, and withdraws it from the previous game.

        Otherwise a list or the rematch link would reveal the new links to holders of the old.
        """

    def erase(self, storage_ids: Collection[str]) -> None:
        """Deletes the games, from every list too. The previous game can then have a new rematch."""

    def erase_all(self, browser: str) -> None:
        """Deletes the games that a browser owns, its list and its preferences. They vanish together."""

    def sweep(self) -> None:
        """Deletes the hidden games that a crash during an import or `erase_all` has left."""

    def hand_over(self, source: str, target: str, preferences: Mapping[str, Any]) -> None:
        """Moves one browser's list to another, with the ownership of its games.

        The first is left with only `preferences`. Until it has those it still lists every game, so an
        interrupted call can be repeated.
        """

    def add_to_list(self, browser: str, storage_id: str) -> None:
        """Does nothing, and writes nothing, if it is there already."""

    def remove_from_list(self, browser: str, storage_ids: Collection[str]) -> None: ...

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
        """A browser's games, the latest date first. Any one of `players` matches any of `listed_names`."""

    def list_size(self, browser: str) -> ListSize: ...

    def identified_games(self, browser: str | None) -> list[IdentifiedGame]:
        """A browser's games, or else every game, oldest first. It reads no summary."""

    def all_games(self) -> Iterator[GameListItem]:
        """Every game, oldest first. For the host's command line only."""

    def series(self, series: str) -> list[GameListItem]:
        """A game and its rematches, oldest first."""

    def recent_names(self, browser: str, limit: int) -> list[str]:
        """The `listed_names` of a browser's games, once each as last spelled, the most recent first."""

    def games_of_recent_names(self, browser: str, limit: int) -> list[Summary]:
        """The latest game of each of the `recent_names`, once each, the most recent first."""

    def summary_texts(self, browser: str, game: str) -> dict[str, str]:
        """The stored summaries of a browser's games of one kind, by storage id, newest first.

        They are not parsed, so that a worker process can do that. Any of them may be damaged.
        """

    def preference(self, browser: str, name: str) -> Any:
        """JSON that a browser has kept under a name, such as its last set-up, or None."""

    def set_preference(self, browser: str, name: str, value: Any) -> None: ...
