"""Reads the members of a team from one text field."""

from scorekeeper.games.limits import MAX_NAME_LENGTH
from scorekeeper.services.team_names import identity, split_members


def read_team(name: str, typed_members: str) -> tuple[str, list[str]]:
    """Its name and members. A team with no name is named after its members, and "A and B" has two."""
    members = split_members(typed_members)
    if not members and len(split_members(name)) > 1:
        members = split_members(name)
    return name.strip() or " & ".join(members), members


def name_for_form(name: str, typed_members: str) -> str:
    """Blank for a team that is named after its members, so that its name follows when they are changed."""
    derived, _ = read_team("", typed_members)
    return "" if len(derived) <= MAX_NAME_LENGTH and identity(name) == identity(derived) else name
