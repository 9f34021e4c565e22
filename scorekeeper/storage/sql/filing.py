"""Keeps the browsers' lists, regulars and tallies in step with the games, inside an `alone` transaction."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, delete, insert, select

from scorekeeper.record.codec import Damaged
from scorekeeper.record.summary import Summary
from scorekeeper.storage.counting import Result, Tally, results, standings_by_player
from scorekeeper.storage.sql.tables import Label, Number, games, listings, regulars, seats, tallies
from scorekeeper.storage.texts import readable_summary, to_text

_browser, _game, _player = (bindparam(name, type_=Label) for name in ("browser", "game", "player"))
_number = bindparam("number", type_=Number)

_BROWSERS = select(listings.c.browser).where(listings.c.number == _number)
_IS_LISTING = (listings.c.number == _number, listings.c.browser == _browser)
_LISTED_AS = select(listings.c.game).where(*_IS_LISTING)
_DROP_LISTING = delete(listings).where(*_IS_LISTING)
_OF_LISTING = (seats.c.number == _number, seats.c.browser == _browser)
_PLAYERS = select(seats.c.player).where(*_OF_LISTING)
_DROP_SEATS = delete(seats).where(*_OF_LISTING)
_DROP_REGULAR = delete(regulars).where(regulars.c.browser == _browser, regulars.c.player == _player)
_ADD_REGULAR = insert(regulars).from_select(
    regulars.c.keys(),
    select(*(seats.c[column.name] for column in regulars.c))
    .where(seats.c.browser == _browser, seats.c.player == _player)
    .order_by(seats.c.started.desc(), seats.c.number.desc())
    .limit(1),
)
_OF_TALLY = (tallies.c.browser == _browser, tallies.c.game == _game)
_TALLY = select(tallies.c.tally).where(*_OF_TALLY)
_DROP_TALLY = delete(tallies).where(*_OF_TALLY)
_FINISHED = (
    select(games.c.summary)
    .join_from(listings, games)
    .where(listings.c.browser == _browser, listings.c.game == _game, listings.c.finished)
)


def digest(summary: Summary) -> str:
    """Changes whenever the game must be filed anew, which an ordinary entry does not cause."""
    names = [standing.name for standing in standings_by_player(summary).values()]
    counted = [[each.place, each.won, each.lowest_wins, each.score] for each in results(summary)]
    text = to_text([summary.game, summary.started, summary.finished, names, counted])
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


@dataclass(frozen=True)
class Filed:
    """A game as the lists know it. `summary` is None if it is damaged."""

    number: int
    game: str
    started: str
    summary: Summary | None


@dataclass
class _TallyChange:
    added: list[list[Result]] = field(default_factory=list)
    taken_back: list[list[Result]] = field(default_factory=list)
    needs_recount: bool = False


class Filing:
    """Collects changes, so that `finish` writes each regular and tally once however many games there are."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._listings: list[dict[str, Any]] = []
        self._seats: list[dict[str, Any]] = []
        self._players: dict[str, set[str]] = defaultdict(set)
        self._tallies: dict[tuple[str, str], _TallyChange] = defaultdict(_TallyChange)

    def browsers(self, filed: Filed) -> Sequence[str]:
        self._flush()
        return self._connection.scalars(_BROWSERS, {"number": filed.number}).all()

    def add(self, filed: Filed, browsers: Iterable[str]) -> None:
        summary = filed.summary
        counted = results(summary) if summary else []
        rows = _seats(summary, counted) if summary else []
        for browser in browsers:
            listing = {
                "number": filed.number,
                "browser": browser,
                "game": filed.game,
                "started": filed.started,
                "finished": bool(summary and summary.finished),
            }
            self._listings.append(listing)
            self._seats.extend(listing | row for row in rows)
            self._players[browser].update(row["player"] for row in rows)
            if counted:
                self._tallies[browser, filed.game].added.append(counted)

    def remove(self, filed: Filed, browsers: Iterable[str]) -> None:
        self._flush()
        counted = results(filed.summary) if filed.summary else []
        for browser in browsers:
            listing = {"number": filed.number, "browser": browser}
            game = self._connection.scalar(_LISTED_AS, listing)
            if game is None:
                continue
            self._connection.execute(_DROP_LISTING, listing)
            self._players[browser].update(self._connection.scalars(_PLAYERS, listing).all())
            self._connection.execute(_DROP_SEATS, listing)
            if filed.summary is None:
                self._tallies[browser, game].needs_recount = True
            elif counted:
                self._tallies[browser, game].taken_back.append(counted)

    def finish(self) -> None:
        """Call this after the games' own rows are written, which a recount reads."""
        self._flush()
        players = [{"browser": one, "player": each} for one, named in self._players.items() for each in named]
        execute_each(self._connection, _DROP_REGULAR, players)
        execute_each(self._connection, _ADD_REGULAR, players)
        for (browser, game), change in self._tallies.items():
            tally = self._changed_tally(browser, game, change)
            where = {"browser": browser, "game": game}
            self._connection.execute(_DROP_TALLY, where)
            if tally:
                self._connection.execute(insert(tallies), where | {"tally": tally.to_text()})

    def _changed_tally(self, browser: str, game: str, change: _TallyChange) -> Tally:
        if change.needs_recount:
            return recounted_tally(self._connection, browser, game)
        try:
            tally = stored_tally(self._connection, browser, game)
            for counted in change.added:
                tally.add(counted)
            for counted in change.taken_back:
                tally.take_back(counted)
        except Damaged:
            return recounted_tally(self._connection, browser, game)
        return tally

    def _flush(self) -> None:
        execute_each(self._connection, insert(listings), self._listings)
        execute_each(self._connection, insert(seats), self._seats)
        self._listings, self._seats = [], []


def stored_tally(connection: Connection, browser: str, game: str) -> Tally:
    text = connection.scalar(_TALLY, {"browser": browser, "game": game})
    return Tally() if text is None else Tally.from_text(text)


def recounted_tally(connection: Connection, browser: str, game: str) -> Tally:
    texts = connection.scalars(_FINISHED, {"browser": browser, "game": game})
    return Tally.of(filter(None, map(readable_summary, texts)))


def execute_each(connection: Connection, statement: Executable, rows: list[dict[str, Any]]) -> None:
    if rows:  # With none, SQLAlchemy would run the statement once.
        connection.execute(statement, rows)


def _seats(summary: Summary, counted: list[Result]) -> list[dict[str, Any]]:
    scores = {result.player: result.score for result in counted}
    return [
        {
            "seat": seat,
            "player": player,
            "name": standing.name,
            "lowest_wins": summary.lowest_wins,
            "score": scores.get(player),
        }
        for seat, (player, standing) in enumerate(standings_by_player(summary).items())
    ]
