"""Reads the players form. It names players by id, because another phone may move the seats meanwhile."""

from collections.abc import Container, Iterator, Mapping
from itertools import count

from scorekeeper.games.game import Json
from scorekeeper.games.limits import MAX_NAME_LENGTH
from scorekeeper.games.numbers import parse_whole
from scorekeeper.games.refusal import Refusal
from scorekeeper.games.table import Player
from scorekeeper.record.names import normalise_name, read_name
from scorekeeper.record.proposing import propose
from scorekeeper.record.rebasing import knew_player, turn_of
from scorekeeper.record.record import Record
from scorekeeper.record.starting import plays_in_teams
from scorekeeper.services.team_names import identity, split_members
from scorekeeper.web.common.team_members import read_team


def apply_roster_form(record: Record, form: Mapping[str, str], *, key: str, now: str) -> Record:
    """Applies every rename, then the pressed button's action. If one is refused, none is applied."""
    seen = parse_whole(form.get("version"))
    renames = list(_renames(record, form, seen))
    while renames:
        record, renames = _with_a_rename(record, renames, key=_numbered(record, key), now=now)
    change = _pressed(record, form, seen)
    return propose(record, change, key=_numbered(record, key), now=now) if change else record


def turn_text(record: Record) -> str:
    turn = turn_of(record.table, len(record.entries))
    return f"{turn.at} {turn.player}"


def _numbered(record: Record, key: str) -> str:
    return f"{key}-{record.version}" if record.has_key(key) else key


def _with_a_rename(record: Record, renames: list[Json], *, key: str, now: str) -> tuple[Record, list[Json]]:
    """Also gives those that are left. Whoever gives up a name or a member goes before whoever takes it."""
    refusals = []
    for rename in renames:
        try:
            return propose(record, rename, key=key, now=now), [each for each in renames if each != rename]
        except Refusal as refusal:
            refusals.append(refusal)
    # Teams that swap members wait for each other, so one of them is first left without any.
    for seat in (each["seat"] for each in renames):
        if (team := record.table.players[seat]).members:
            emptied = {"type": "rename", "seat": seat, "name": team.name, "members": []}
            return propose(record, emptied, key=key, now=now), renames
    # Likewise where names are swapped: one player first takes a spare name.
    wanted = {normalise_name(read_name(each["name"])): each["seat"] for each in renames}
    for seat in (each["seat"] for each in renames):
        if wanted.get(normalise_name(name := record.table.players[seat].name), seat) != seat:
            taken = {*wanted, *(normalise_name(each.name) for each in record.table.players)}
            spare = {"type": "rename", "seat": seat, "name": _spare_name(name, taken)}
            return propose(record, spare, key=key, now=now), renames
    raise min(refusals, key=lambda refusal: refusal.code == "duplicate_name")


def _spare_name(name: str, taken: Container[str]) -> str:
    names = (read_name(f"{name[: MAX_NAME_LENGTH - 5]} ({number})") for number in count(2))
    return next(each for each in names if normalise_name(each) not in taken)


def _renames(record: Record, form: Mapping[str, str], seen: int) -> Iterator[Json]:
    teams = plays_in_teams(record.game, record.table.rules)
    for field in form:
        player = field.removeprefix("name-")
        if player == field:
            continue
        edited = [
            part
            for part in ("name", "members")
            if form.get(f"{part}-{player}") != form.get(f"old-{part}-{player}")
        ]
        if not edited:
            continue
        seat, current = _find(record, player, seen)
        typed = {part: form.get(f"{part}-{player}", "") for part in edited}
        yield {"type": "rename", "seat": seat} | _renamed(current, typed, teams=teams)


def _renamed(player: Player, typed: Mapping[str, str], *, teams: bool) -> Json:
    """`typed` has the edited fields. A team that is named after its members stays so, where that fits."""
    name = typed.get("name", player.name)
    members = split_members(typed["members"]) if "members" in typed else list(player.members)
    named_after_members = player.members and identity(player.name) == identity(", ".join(player.members))
    if teams and named_after_members and len(typed) == 1:
        new_name, new_members = read_team(typed.get("name", ""), typed.get("members", ""))
        if new_members and len(new_name) <= MAX_NAME_LENGTH:
            name, members = new_name, new_members
    return {"name": name, "members": members}


def _pressed(record: Record, form: Mapping[str, str], seen: int) -> Json | None:
    kind, _, player = form.get("action", "").partition(" ")
    name, members = form.get("name", "").strip(), split_members(form.get("members", ""))
    if plays_in_teams(record.game, record.table.rules):
        name, members = read_team(name, form.get("members", ""))
    if kind == "rename" and not name:
        return None
    if kind in ("add", "rename"):
        after = form.get("after", "")
        seat = _find(record, after, seen)[0] + 1 if after else 0
        return {"type": "join", "seat": seat, "name": name, "members": members}
    if kind == "up":
        order, (seat, _player) = list(range(len(record.table.players))), _find(record, player, seen)
        order.insert(max(0, seat - 1), order.pop(seat))
        return {"type": "seats", "order": order}
    if kind not in ("join", "skip", "dealer", "leave") or (
        kind == "skip" and form.get("turn") != turn_text(record)
    ):
        raise Refusal("stale_version", version=record.version)
    seat, current = _find(record, player, seen)
    return {"type": kind, "name": current.name} if kind == "join" else {"type": kind, "seat": seat}


def _find(record: Record, typed: str, seen: int) -> tuple[int, Player]:
    player = parse_whole(typed)
    if not knew_player(record, seen, player):
        raise Refusal("stale_version", version=record.version)
    seat = record.table.seat_of(player)
    return seat, record.table.players[seat]
