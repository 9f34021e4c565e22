"""Spellings that a browser counts as one person. The games keep their names, so a merge can be undone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.games.game import refuse_other_fields
from scorekeeper.games.refusal import N_, Refusal
from scorekeeper.record.names import normalise_name, read_name
from scorekeeper.record.summary import Standing, Summary, standings_by_player
from scorekeeper.services.team_names import identity, with_members_renamed
from scorekeeper.storage.store import Store

PREFERENCE = "merged_names"
MAX_MERGES = 200
_NAMES_SEARCHED = 1000

SENTENCES = {
    "merged_already": N_("“%(name)s” already counts as “%(into)s”."),
    "merged_with_itself": N_("Choose two different names."),
    "too_many_merges": N_("You can merge up to %(limit)s names."),
}

# What set-up calls the players when no name is typed, in each language.
_NUMBERED = ("player", "spieler", "speler")


def is_unnamed(name: str) -> bool:
    word, _, number = normalise_name(name).partition(" ")
    return word in _NUMBERED and number.isdigit()


@dataclass(frozen=True)
class Merge:
    name: str
    into: str


def read_merge(data: object) -> Merge:
    if not isinstance(data, dict):
        raise Refusal("not_an_object")
    refuse_other_fields(data, ("name", "into"))
    return Merge(read_name(data.get("name", "")), read_name(data.get("into", "")))


class MergedNames:
    """A name is merged into at most one other, which may be merged in turn. There is never a cycle."""

    def __init__(self, merges: Iterable[Merge] = ()) -> None:
        """Leaves out a merge that contradicts an earlier one."""
        self._merges: dict[str, Merge] = {}
        for merge in merges:
            with suppress(Refusal):
                self.add(merge)

    @classmethod
    def load(cls, store: Store, browser: str) -> "MergedNames":
        stored, merges = store.preference(browser, PREFERENCE), []
        for each in stored if isinstance(stored, list) else ():
            with suppress(Refusal):
                merges.append(read_merge(each))
        return cls(merges)

    def save(self, store: Store, browser: str) -> None:
        store.set_preference(browser, PREFERENCE, list(map(vars, self.all())))

    def all(self) -> list[Merge]:
        return list(self._merges.values())

    def add(self, merge: Merge) -> None:
        name = normalise_name(merge.name)
        if name == normalise_name(merge.into):
            raise Refusal("merged_with_itself")
        if name in self._merges:
            raise Refusal("merged_already", name=merge.name, into=self.main_name(merge.name))
        if name == normalise_name(self.main_name(merge.into)):
            raise Refusal("merged_already", name=merge.into, into=merge.name)
        if len(self._merges) >= MAX_MERGES:
            raise Refusal("too_many_merges", limit=MAX_MERGES)
        self._merges[name] = merge

    def remove(self, name: str) -> None:
        self._merges.pop(normalise_name(name), None)

    def main_name(self, name: str) -> str:
        while merge := self._merges.get(normalise_name(name)):
            name = merge.into
        return name

    def counted_name(self, name: str) -> str:
        """As `main_name`, and the members that a team's name lists get their main names too."""
        main = self.main_name(name)
        if not self._merges or len(identity(main)) == 1:
            return main
        return with_members_renamed(main, self.main_name)

    def spellings(self, name: str) -> list[str]:
        """All the names of this person."""
        main = self.main_name(name)
        merged = (merge.name for merge in self._merges.values())
        return [
            main,
            *(each for each in merged if normalise_name(self.main_name(each)) == normalise_name(main)),
        ]


def names_in_games(store: Store, browser: str, merged: MergedNames, name: str) -> list[str]:
    """The names under which a person or a team is found in a browser's games."""
    wanted = identity(merged.counted_name(name))
    if len(wanted) == 1:
        return merged.spellings(name)
    recent = store.recent_names(browser, _NAMES_SEARCHED)
    return [name, *(each for each in recent if identity(merged.counted_name(each)) == wanted)]


def regulars(store: Store, browser: str, limit: int) -> list[str]:
    """The people in a browser's games, once each, the most recent first."""
    merged, found = MergedNames.load(store, browser), dict[str, str]()
    for person in _people_in(store.games_of_recent_names(browser, 2 * limit + len(merged.all()))):
        if not is_unnamed(main := merged.main_name(person)):
            found.setdefault(normalise_name(main), main)
    return list(found.values())[:limit]


def _people_in(newest_first: Iterable[Summary]) -> Iterator[str]:
    """A name that a team had last is not a person, but its members are."""
    latest: dict[str, Standing] = {}
    for summary in newest_first:
        for player, standing in standings_by_player(summary).items():
            if latest.setdefault(player, standing) is standing and not standing.members:
                yield standing.name
            yield from standing.members
