"""A game's rules as form fields and as short descriptions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.games.game import AnyGame
from scorekeeper.games.refusal import N_, Refusal
from scorekeeper.games.rulebook import GROUPS, Choice, Number, Preset, Rule, Text, Toggle, as_text
from scorekeeper.web.common.formatting import number, sentence, translate
from scorekeeper.web.common.value_fields import ValueFields, read_values, value_fields


@dataclass(frozen=True)
class RuleField:
    """`typed` is the field's text, exactly as it was sent if it was refused."""

    key: str
    rule: Rule
    typed: str
    default: str
    error: str = ""


@dataclass(frozen=True)
class RuleFields:
    """`rules` has the values of the fields that could be read. `reset` lists what a preset changed."""

    rules: Any
    fields: list[RuleField]
    values: ValueFields
    reset: list[str] | None = None

    @property
    def refused(self) -> bool:
        return any(field.error for field in self.fields) or self.values.refused


@dataclass(frozen=True)
class RuleGroup:
    """The rules under one heading. `differences` describes those that are not at their default."""

    key: str
    label: str
    fields: list[RuleField]
    differences: list[str]


def fields_for(game: AnyGame, rules: Any) -> RuleFields:
    book = game.rulebook
    fields = [
        RuleField(key, rule, as_text(getattr(rules, key)), as_text(getattr(book.defaults, key)))
        for key, rule in book.declared.items()
    ]
    return RuleFields(rules, fields, value_fields(game, rules))


def rule_groups(game: AnyGame, form: RuleFields) -> list[RuleGroup]:
    """All but the rules of the first screen."""
    changed = game.rulebook.differences(form.rules)
    groups = []
    for key, label in GROUPS.items():
        fields = [each for each in form.fields if each.rule.group == key and not _shows_at_setup(each.rule)]
        shown = (each for each in fields if each.key in changed and each.rule.applies(form.rules))
        if fields:
            groups.append(
                RuleGroup(
                    key, label, fields, [_describe_rule(each.rule, form.rules, each.key) for each in shown]
                )
            )
    return groups


def preset_fields(game: AnyGame, preset: Preset[Any], before: Any) -> RuleFields:
    return replace(fields_for(game, preset.rules), reset=chosen_rules(game, preset.rules, before))


def offered_presets(game: AnyGame) -> dict[str, Preset[Any]]:
    """Leaves out presets that change only one main rule, because that rule has its own control."""
    book = game.rulebook
    differences = {key: book.differences(preset.rules) for key, preset in book.presets.items()}
    return {
        key: book.presets[key]
        for key, changed in differences.items()
        if len(changed) != 1 or not book.declared[next(iter(changed))].main
    }


def read_fields(game: AnyGame, form: Mapping[str, str], base: Any, *, final: bool = True) -> RuleFields:
    """Every field is read, so that all mistakes show at once. One that was not sent keeps its `base`.

    Unless `final`, the form is still being filled in.
    """
    book, errors = game.rulebook, {}
    typed = {field.key: _typed(field, form) for field in fields_for(game, base).fields}
    read = {}
    for key, text in typed.items():
        try:
            read[key] = book.parse_one(key, text)
        except Refusal as refusal:
            errors[key] = sentence(refusal, game)
    rules = replace(base, **read)
    try:
        book.parse(read, base)
    except Refusal as refusal:  # Two rules that exclude each other.
        errors[refusal.field or next(iter(typed))] = sentence(refusal, game)
    rules, values = read_values(game, form, rules, final=final)
    fields = [
        replace(field, typed=typed[field.key], error=errors[field.key]) if field.key in errors else field
        for field in fields_for(game, rules).fields
    ]
    return RuleFields(rules, fields, values)


def chosen_rules(game: AnyGame, rules: Any, base: Any = None) -> list[str]:
    """Describes each rule that differs from `base`. Without it: the non-default and main rules that apply."""
    differences = game.rulebook.differences(rules, base)
    return [
        _describe_rule(rule, rules, key)
        for key, rule in game.rulebook.declared.items()
        if key in differences or (base is None and _shows_at_setup(rule) and getattr(rules, key))
        if base is not None or rule.applies(rules)
    ]


def rule_value(rule: Rule, rules: Any, key: str) -> str:
    value = getattr(rules, key)
    if isinstance(rule, Choice):
        return translate(rule.options[value])
    if isinstance(rule, Toggle):
        return translate(N_("on") if value else N_("off"))
    if isinstance(rule, Text):
        return _readable(value) if value else "–"
    if isinstance(rule, Number) and rule.follows and value is None:
        value = rule.follows(rules)
    return number(value) if value else translate(N_("off"))


def _readable(text: str) -> str:
    formula = re.fullmatch(r"(x|plus|)([0-9]+)", text)
    if formula:
        return {"x": "×", "plus": "+", "": ""}[formula[1]] + number(int(formula[2]))
    return re.sub(r", ?", ", ", text)


def _shows_at_setup(rule: Rule) -> bool:
    return rule.main or (isinstance(rule, Number) and rule.switch is not None)


def _describe_rule(rule: Rule, rules: Any, key: str) -> str:
    value = getattr(rules, key)
    if isinstance(rule, Toggle) and value:
        return translate(rule.label)
    if isinstance(rule, Number) and rule.switch and value:
        return translate(rule.switch.label, points=value)
    if isinstance(rule, Choice) and rule.main:
        return rule_value(rule, rules, key)
    return f"{translate(rule.label)}: {rule_value(rule, rules, key)}"


def _typed(field: RuleField, form: Mapping[str, str]) -> str:
    # A box that is not ticked is not sent, so a hidden "false" follows each, and the first value counts.
    typed = form.get(field.key, field.typed)
    if not isinstance(field.rule, Number):
        return typed
    if not typed.strip() and not field.rule.follows and not field.rule.least:
        typed = "0"
    was_on, is_on = form.get(f"{field.key}.was"), f"{field.key}.on" in form
    if not field.rule.switch or was_on is None:
        return typed
    # While the switch is off, the field shows what it would switch on. Another number there switches it on.
    if is_on:
        return str(field.rule.switch.value) if typed.strip() == "0" and was_on == "false" else typed
    return "0" if was_on == "true" or typed.strip() == str(field.rule.switch.value) else typed
