"""Saved rules at set-up. Their buttons send the whole form, so that what was typed stays."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import request

from scorekeeper.games.game import AnyGame
from scorekeeper.games.refusal import Refusal
from scorekeeper.services.saved_rules import RuleSet, RuleSets
from scorekeeper.storage.store import StoreUnavailable
from scorekeeper.web.common.browser import browser_id
from scorekeeper.web.common.edition import edition, game_service
from scorekeeper.web.common.errors import as_refusal, status_of
from scorekeeper.web.common.formatting import sentence
from scorekeeper.web.common.json_input import parse_object
from scorekeeper.web.common.links import absolute
from scorekeeper.web.common.rule_fields import RuleFields, fields_for
from scorekeeper.web.common.templating import setup_url
from scorekeeper.web.game_pages.forms import SetupForm

_BUTTONS = {"use_rules", "save_rules", "remove_rules", "restore_rules"}


@dataclass(frozen=True)
class RuleSetLink:
    rule_set: RuleSet
    url: str


@dataclass(frozen=True)
class ButtonResult:
    """What a button did. `removed` is the set that it removed or replaced, which Undo sends back."""

    fields: RuleFields
    saved: bool = False
    removed: str = ""
    error: str = ""
    status: int = 200


def rule_set_links(game: AnyGame) -> list[RuleSetLink]:
    with suppress(StoreUnavailable):
        rule_sets = _browser_rule_sets(game).all()
        root = _root_for_others() if rule_sets else None
        return [RuleSetLink(each, absolute(_path(game, each), root)) for each in rule_sets]
    return []


def handle_buttons(game: AnyGame, form: SetupForm, fields: RuleFields) -> ButtonResult | None:
    """None if no button here was pressed. A typed name is still saved, because Enter presses Start."""
    pressed = _BUTTONS & request.form.keys()
    try:
        if pressed:
            return _press(_browser_rule_sets(game), game, form, fields)
        if request.form.get("rules_name", "").strip() and not (fields.refused or form.more.data):
            _save(_browser_rule_sets(game), game, form, fields, may_replace=False)
    except (Refusal, StoreUnavailable) as error:
        refusal = as_refusal(error)
        return ButtonResult(fields, error=sentence(refusal, game), status=status_of(refusal))
    return None


def _press(rule_sets: RuleSets, game: AnyGame, form: SetupForm, fields: RuleFields) -> ButtonResult:
    sent = request.form
    if "save_rules" in sent:
        if fields.refused:
            return ButtonResult(fields, status=422)
        replaced = _save(rule_sets, game, form, fields, may_replace=True)
        return ButtonResult(
            fields, saved=True, removed=json.dumps(rule_sets.to_json(replaced)) if replaced else ""
        )
    if "restore_rules" in sent:
        rule_sets.save(rule_sets.read(parse_object(sent["restore_rules"])))
        return ButtonResult(fields, saved=True)
    chosen = rule_sets.named(sent.get("use_rules") or sent.get("remove_rules", ""))
    if not chosen:  # It was removed in another tab, and the new page shows that.
        return ButtonResult(fields)
    if "remove_rules" in sent:
        rule_sets.remove(chosen)
        return ButtonResult(fields, removed=json.dumps(rule_sets.to_json(chosen)))
    form.title.data, form.house_rules.data = chosen.title, chosen.house_rules
    return ButtonResult(fields_for(game, chosen.rules))


def _save(
    rule_sets: RuleSets, game: AnyGame, form: SetupForm, fields: RuleFields, *, may_replace: bool
) -> RuleSet | None:
    """Returns the other rules that had this name, if any."""
    typed = {
        "name": request.form.get("rules_name", ""),
        "rules": game.rulebook.to_json(fields.rules),
        "title": form.title.data or "",
        "house_rules": form.house_rules.data or "",
    }
    new = rule_sets.read(typed)
    old = rule_sets.named(new.name)
    replaced = old if old and replace(old, name=new.name) != new else None
    if replaced and not may_replace:
        raise Refusal("rule_set_exists", name=replaced.name)
    with edition().throttle("create"):
        rule_sets.save(new)
    return replaced


def _browser_rule_sets(game: AnyGame) -> RuleSets:
    return RuleSets(game_service().store, browser_id(), game)


def _path(game: AnyGame, rule_set: RuleSet) -> str:
    fields = {"title": rule_set.title, "house_rules": rule_set.house_rules, "rules_name": rule_set.name}
    return setup_url(game, rule_set.rules, {name: text for name, text in fields.items() if text})


def _root_for_others() -> str | None:
    sharing = edition().sharing
    return edition().public_url or (sharing.address(request.url_root) if sharing else None)
