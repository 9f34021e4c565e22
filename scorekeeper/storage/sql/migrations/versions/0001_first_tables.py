"""The first release's tables."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Text

revision = "0001"
down_revision = None

LABEL = Text().with_variant(Text(collation="C"), "postgresql")
NUMBER = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "games",
        Column("number", NUMBER, primary_key=True, autoincrement=False),
        Column("key", LABEL, nullable=False),
        Column("score_link", LABEL, nullable=False),
        Column("watch_link", LABEL, nullable=False),
        Column("owner", LABEL),
        Column("erase_hash", LABEL),
        Column("series", LABEL, nullable=False),
        Column("rematch", LABEL),
        Column("version", Integer, nullable=False),
        Column("game", LABEL, nullable=False),
        Column("started", LABEL, nullable=False),
        Column("filed", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("setup", Text, nullable=False),
        Index("games_by_key", "key", unique=True),
        Index("games_by_score_link", "score_link", unique=True),
        Index("games_by_watch_link", "watch_link", unique=True),
        Index("games_by_series", "series"),
        Index("games_by_rematch", "rematch"),
        Index("games_by_start", "started", "number"),
    )
    op.create_table(
        "changes",
        Column("key", LABEL, ForeignKey("games.key", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("change", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "listings",
        Column("number", NUMBER, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
        Column("browser", LABEL, primary_key=True),
        Column("game", LABEL, nullable=False),
        Column("started", LABEL, nullable=False),
        Column("finished", Boolean, nullable=False),
        Index("listings_by_start", "browser", "started", "number"),
        Index("listings_by_game", "browser", "game", "started", "number"),
        Index("listings_by_finished", "browser", "finished", "started", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "seats",
        Column("number", NUMBER, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
        Column("browser", LABEL, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("player", LABEL, nullable=False),
        Column("name", LABEL, nullable=False),
        Column("game", LABEL, nullable=False),
        Column("started", LABEL, nullable=False),
        Column("finished", Boolean, nullable=False),
        Column("lowest_wins", Boolean, nullable=False),
        Column("score", BigInteger),
        Index("seats_by_player", "browser", "player", "started", "number"),
        Index("seats_by_game", "browser", "player", "game", "started", "number"),
        Index("seats_by_score", "browser", "player", "game", "lowest_wins", "score"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "regulars",
        Column("browser", LABEL, primary_key=True),
        Column("player", LABEL, primary_key=True),
        Column("name", LABEL, nullable=False),
        Column("started", LABEL, nullable=False),
        Column("number", NUMBER, nullable=False),
        Column("seat", Integer, nullable=False),
        Index("regulars_by_start", "browser", "started", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tallies",
        Column("browser", LABEL, primary_key=True),
        Column("game", LABEL, primary_key=True),
        Column("tally", Text, nullable=False),
    )
    op.create_table(
        "preferences",
        Column("browser", LABEL, primary_key=True),
        Column("name", LABEL, primary_key=True),
        Column("value", Text, nullable=False),
    )
