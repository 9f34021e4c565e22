"""The set-up form. `record.starting` validates its content, as it does the API's."""

from collections.abc import Sequence
from itertools import zip_longest

from flask_wtf import FlaskForm
from werkzeug.datastructures import MultiDict
from wtforms import Field, HiddenField, StringField, TextAreaField

from scorekeeper.games.limits import MAX_PLAYERS
from scorekeeper.games.table import Player
from scorekeeper.services.team_names import split_members
from scorekeeper.web.common.team_members import name_for_form, read_team


class _Repeated(Field):  # type: ignore[misc]
    """Inputs that share a name, in their order on the page."""

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = list(valuelist)


class SetupForm(FlaskForm):  # type: ignore[misc]
    key = HiddenField(default="")
    player = _Repeated(default=list)
    members = _Repeated(default=list)
    first = StringField(default="0")
    title = StringField(default="")
    house_rules = TextAreaField(default="")
    preset = StringField(default="")
    more = StringField(default="")
    apply = StringField(default="")

    def seat(self, players: Sequence[Player], *, teams: bool, most: int | None) -> None:
        """Fills in the players of an earlier game. Without teams, their members get a row each."""
        if teams:
            rows = [(player.name, ", ".join(player.members)) for player in players]
        else:
            by_place = zip_longest(*(player.members or (player.name,) for player in players))
            rows = [(name, "") for names in by_place for name in names if name]
        self.player.data = [name for name, _ in rows[:most]]
        self.members.data = [members for _, members in rows[:most]]

    def dissolve_teams(self) -> None:
        """Gives each typed member a row, because the form hides members under rules without teams."""
        teams = [
            Player(row, name, tuple(split_members(typed))) for row, (name, typed) in enumerate(self.rows())
        ]
        if any(team.members for team in teams):
            self.seat(teams, teams=False, most=None)

    def clear_derived_names(self) -> None:
        self.player.data = [name_for_form(*row) for row in self.rows()]

    def rows(self) -> list[tuple[str, str]]:
        return list(zip_longest(self.player.data, self.members.data, fillvalue=""))

    def rows_to_show(self, most: int = MAX_PLAYERS) -> list[tuple[str, str]]:
        """The typed rows, then at least one blank row, and at least four rows in all."""
        rows = self.rows()
        while rows and not "".join(rows[-1]).strip() and not self.more.data:
            rows.pop()
        wanted = min(most, max(4, len(rows) + (4 if self.more.data else 1)))
        return rows + [("", "")] * (wanted - len(rows))

    def players_by_row(self, *, teams: bool) -> dict[int, object]:
        """Blank rows are skipped."""
        players: dict[int, object] = {}
        for row, (name, typed) in enumerate(self.rows()):
            team, members = read_team(name, typed) if teams else (name, [])
            if members:
                players[row] = {"name": team, "members": members}
            elif name.strip():
                players[row] = name
        return players

    def for_the_block(self, *, teams: bool) -> MultiDict[str, str]:
        rows = [
            (name, members) for name, members in self.rows() if name.strip() or (teams and members.strip())
        ]
        return MultiDict(
            {
                "player": [read_team(*row)[0] if teams else row[0].strip() for row in rows],
                "members": [members.strip() for _, members in rows if teams],
                "title": [self.title.data or ""],
                "house_rules": [self.house_rules.data or ""],
            }
        )
