"""Reads the print options from a query string or the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from werkzeug.datastructures import MultiDict

from scorekeeper.games.game import AnyGame
from scorekeeper.games.numbers import parse_flag
from scorekeeper.games.refusal import Refusal
from scorekeeper.games.rulebook import Choice, Number, Rule
from scorekeeper.games.table import Player
from scorekeeper.printing.layout import MAX_PAGES
from scorekeeper.printing.paper import PAPERS, PER_PAGE, Paper
from scorekeeper.record.names import read_house_rules, read_player, read_title, refuse_equal_names
from scorekeeper.record.record import Record
from scorekeeper.record.starting import check_player_count, plays_in_teams
from scorekeeper.web.common.edition import edition
from scorekeeper.web.common.links import absolute
from scorekeeper.web.common.team_members import read_team
from scorekeeper.web.common.templating import setup_url

_PRINT_PARAMETERS = ("paper", "per_page", "copies", "extra")
BLANK_PARAMETERS = ("player", "members", "players", "title", "house_rules", *_PRINT_PARAMETERS)
PLAYED_PARAMETERS = ("empty_rows", *_PRINT_PARAMETERS)

_USUAL_PLAYERS = 4
_PAPER = Choice(label="", help="", options={key: paper.name for key, paper in PAPERS.items()})
_PER_PAGE = Choice(label="", help="", options={count: str(count) for count in PER_PAGE})
_COPIES = Number(label="", help="", least=1, most=MAX_PAGES)


@dataclass(frozen=True)
class PrintOptions:
    """A player with no name gets a line to write one on. With a `record`, the block is filled in."""

    game: AnyGame
    rules: Any
    players: tuple[Player, ...]
    title: str = ""
    house_rules: str = ""
    record: Record | None = None
    empty_rows: bool = True
    paper: Paper = PAPERS["a4"]
    per_page: int = 1
    copies: int = 1
    extras: tuple[str, ...] = ()
    setup_link: str | None = None  # For the QR code.


def typed_rows(typed: MultiDict[str, str], *, teams: bool) -> list[tuple[str, str]]:
    """Each column's name and members, up to the last that has either. A gap keeps its place."""
    rows = list(zip_longest(typed.getlist("player"), typed.getlist("members") if teams else (), fillvalue=""))
    while rows and not "".join(rows[-1]).strip():
        rows.pop()
    return rows


def blank_options(game: AnyGame, rules: Any, typed: MultiDict[str, str]) -> PrintOptions:
    rows = typed_rows(typed, teams=plays_in_teams(game, rules))
    most = game.max_players(rules)
    usual = max(len(rows), game.min_players) if rows else min(_USUAL_PLAYERS, most)
    wanted = _read(typed, "players", Number(label="", help="", least=game.min_players, most=most), usual)
    count = max(wanted, len(rows))
    with _about("players"):
        check_player_count(game, rules, count)
    rows += [("", "")] * (count - len(rows))
    with _about("player"):
        players = tuple(
            _player(seat, *row, teams=plays_in_teams(game, rules)) for seat, row in enumerate(rows)
        )
        refuse_equal_names(player for player in players if player.name)
    with _about("title"):
        title = read_title(typed.get("title", ""))
    with _about("house_rules"):
        house_rules = read_house_rules(typed.get("house_rules", ""))
    return _with_paper_options(PrintOptions(game, rules, players, title, house_rules), typed)


def played_options(record: Record, typed: MultiDict[str, str]) -> PrintOptions:
    with _about("empty_rows"):
        empty_rows = parse_flag(typed.get("empty_rows", False))
    table, notes = record.shown_table, record.notes
    options = PrintOptions(
        record.game, table.rules, table.players, notes.title, notes.house_rules, record, empty_rows
    )
    return _with_paper_options(options, typed)


def _player(seat: int, name: str, typed_members: str, *, teams: bool) -> Player:
    name, members = read_team(name, typed_members) if teams else (name.strip(), [])
    return read_player(seat, {"name": name, "members": members}) if name else Player(seat, "")


def _setup_link(options: PrintOptions) -> str | None:
    """It leads to set-up and never to a game, because anyone may pick up the paper."""
    return absolute(setup_url(options.game, options.rules)) if edition().public_url else None


def _with_paper_options(options: PrintOptions, typed: MultiDict[str, str]) -> PrintOptions:
    return replace(
        options,
        paper=PAPERS[_read(typed, "paper", _PAPER, options.paper.key)],
        per_page=_read(typed, "per_page", _PER_PAGE, options.per_page),
        copies=_read(typed, "copies", _COPIES, options.copies),
        extras=tuple(typed.getlist("extra")),
        setup_link=_setup_link(options),
    )


def _read(typed: MultiDict[str, str], key: str, kind: Rule, default: object) -> Any:
    with _about(key):
        return kind.parse(typed[key]) if typed.get(key, "").strip() else default


@contextmanager
def _about(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.about(key) from None
