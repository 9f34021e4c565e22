"""The store's statements, built once.

The casts are for SQLite, which hands back whatever type a damaged row holds.
"""

from functools import cache

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Table,
    Text,
    bindparam,
    case,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)

from scorekeeper.storage.sql.tables import (
    WITHDRAWN,
    Label,
    changes,
    games,
    hidden_batches,
    listings,
    preferences,
    seats,
)

# An UPDATE reserves its columns' own names for the new values.
_storage_id = bindparam("of", type_=Label)
_link = bindparam("link", type_=Label)
_browser = bindparam("browser", type_=Label)
_game = bindparam("game", type_=Label)
_limit = bindparam("limit", type_=BigInteger)

IS_VISIBLE = ~select(hidden_batches).where(hidden_batches.c.batch == games.c.batch).exists()


def _is_visible_in(table: Table) -> ColumnElement[bool]:
    """For `listings` and `seats`."""
    game = games.alias()
    in_hidden_batch = game.c.batch.in_(select(hidden_batches.c.batch))
    return ~select(game.c.number).where(game.c.number == table.c.number, in_hidden_batch).exists()


_METADATA_COLUMNS = games.c[
    "key", "score_link", "watch_link", "owner", "erase_hash", "series", "rematch", "version"
]
_METADATA = select(*_METADATA_COLUMNS).where(IS_VISIBLE)
LIST_ITEMS = _METADATA.add_columns(games.c.summary)
_AMONG_IDS = games.c.key.in_(bindparam("storage_ids", expanding=True))
_OLDEST_FIRST = (games.c.started, games.c.number)

CHECK = select(games.c.number).limit(1)
LAST_NUMBER = select(func.coalesce(func.max(games.c.number), 0))
METADATA = _METADATA.where(games.c.key == _storage_id)
METADATA_BY_ID = _METADATA.where(_AMONG_IDS)
FIND = _METADATA.where((games.c.score_link == _link) | (games.c.watch_link == _link))
SETUP = select(games.c.setup).where(games.c.key == _storage_id, IS_VISIBLE)
INDEXED_GAME = select(*games.c["number", "game", "started", "summary"]).where(games.c.key == _storage_id)
DIGESTS = select(*games.c["key", "number", "filed"]).where(_AMONG_IDS)
# The game's version comes in the same statement, to show whether a change is missing.
CHANGES = (
    select(games.c.version, changes.c.change)
    .outerjoin_from(
        games,
        changes,
        (changes.c.key == games.c.key) & (changes.c.version > bindparam("since", type_=BigInteger)),
    )
    .where(games.c.key == _storage_id, IS_VISIBLE)
    .order_by(changes.c.version)
)
TEXTS = select(
    cast(games.c.version, BigInteger), cast(games.c.setup, Text), cast(games.c.summary, Text)
).where(games.c.key == _storage_id, IS_VISIBLE)
CHANGE_TEXTS = (
    select(cast(changes.c.change, Text))
    .where(changes.c.key == _storage_id, changes.c.version <= _limit)
    .order_by(changes.c.version)
)
SERIES = LIST_ITEMS.where(games.c.series == bindparam("series")).order_by(*_OLDEST_FIRST)
ALL_IDS = select(games.c.key).order_by(*_OLDEST_FIRST)
SOME_GAMES = LIST_ITEMS.where(_AMONG_IDS).order_by(*_OLDEST_FIRST)
SOME_SETUPS = _METADATA.add_columns(games.c.setup).where(_AMONG_IDS).order_by(*_OLDEST_FIRST)

ADD_GAME = insert(games)
ADD_CHANGE = insert(changes)
UPDATE_GAME = update(games).where(games.c.key == _storage_id)
ADVANCE = UPDATE_GAME.where(games.c.version == bindparam("seen"))
ADVANCE_IF_LISTS_UNCHANGED = ADVANCE.where(games.c.filed == bindparam("digest"))
UNLINK_REMATCH = update(games).where(games.c.rematch == _storage_id).values(rematch=None)
WITHDRAW_REMATCH = update(games).where(games.c.rematch == _storage_id).values(rematch=WITHDRAWN)
LINK = UPDATE_GAME.values(rematch=func.coalesce(games.c.rematch, bindparam("next", type_=Label)))
DROP_GAME = delete(games).where(games.c.key == _storage_id)

IS_MISSING_FROM_LIST = select(games.c.number).where(
    games.c.key == _storage_id,
    ~select(listings).where(listings.c.number == games.c.number, listings.c.browser == _browser).exists(),
)
_ON_LIST = (listings.c.browser == _browser, IS_VISIBLE)
LISTED = (
    select(*games.c["number", "key", "owner"])
    .join_from(listings, games)
    .where(*_ON_LIST)
    .order_by(*_OLDEST_FIRST)
)
_log_length = (
    select(func.sum(func.length(changes.c.change))).where(changes.c.key == games.c.key).scalar_subquery()
)
LIST_SIZE = (
    select(
        func.count(),
        func.count(case((games.c.owner == _browser, 1))),
        func.coalesce(func.sum(func.length(games.c.setup) + func.coalesce(_log_length, 0)), 0),
    )
    .join_from(listings, games)
    .where(*_ON_LIST)
)
_players = select(seats.c.player).where(seats.c.browser == _browser).distinct().subquery()
_latest_game = (
    select(seats.c.number)
    .where(seats.c.browser == _browser, seats.c.player == _players.c.player, _is_visible_in(seats))
    .order_by(seats.c.started.desc(), seats.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
_latest = select(_players.c.player, _latest_game.label("number")).subquery()
RECENT_NAMES = (
    select(cast(seats.c.name, Text))
    .join_from(_latest, seats, (seats.c.number == _latest.c.number) & (seats.c.player == _latest.c.player))
    .where(seats.c.browser == _browser)
    .order_by(seats.c.started.desc(), seats.c.number.desc(), seats.c.seat)
    .limit(_limit)
)
GAMES_OF_RECENT_NAMES = (
    select(games.c.key, games.c.summary)
    .where(games.c.number.in_(RECENT_NAMES.with_only_columns(seats.c.number)))
    .order_by(games.c.started.desc(), games.c.number.desc())
)
SUMMARIES = (
    select(games.c.key, cast(games.c.summary, Text))
    .join_from(listings, games)
    .where(*_ON_LIST, listings.c.game == _game)
    .order_by(listings.c.started.desc(), listings.c.number.desc())
)

_OF_PREFERENCE = (preferences.c.browser == _browser, preferences.c.name == bindparam("name"))
PREFERENCE = select(preferences.c.value).where(*_OF_PREFERENCE)
DROP_PREFERENCE = delete(preferences).where(*_OF_PREFERENCE)
ADD_PREFERENCE = insert(preferences)


@cache
def page_of_list(filters: tuple[str, ...]) -> Executable:
    """Each of `filters` names both a column and its parameter. That of "player" is a list."""
    table = seats if "player" in filters else listings
    conditions = [
        table.c[name].in_(bindparam(name, expanding=True))
        if name == "player"
        else table.c[name] == bindparam(name)
        for name in filters
    ]
    page = (
        select(table.c.started, table.c.number)
        .where(table.c.browser == _browser, _is_visible_in(table), *conditions)
        .distinct()
        .order_by(table.c.started.desc(), table.c.number.desc())
        .limit(_limit)
        .offset(bindparam("offset", type_=BigInteger))
        .subquery()
    )
    return LIST_ITEMS.join_from(page, games, games.c.number == page.c.number).order_by(
        page.c.started.desc(), page.c.number.desc()
    )
