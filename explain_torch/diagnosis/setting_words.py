"""Says a setting as its user would: where it was decided, and what to pass or write instead."""

from __future__ import annotations

import dataclasses
import os
import re
from math import prod
from pathlib import PurePath
from typing import Any

from explain_torch.catalog.phrases import has_phrase, phrase
from explain_torch.catalog.templates import phrase_of
from explain_torch.flow import settings_in_use
from explain_torch.masking import masked_arguments
from explain_torch.repair import ranking
from explain_torch.repair.choosing import Chooser
from explain_torch.repair.settings.change import SettingChange, edits_of
from explain_torch.repair.settings.counts import needed_count
from explain_torch.replay import hollow
from explain_torch.report import Fix, Location
from explain_torch.source.settings.command_line import arguments_with
from explain_torch.source.settings.model import BETWEEN_ARGUMENTS, Setting, items_of

_MAX_MENTIONED = 2


def title_of(change: SettingChange) -> str:
    form = _form(change)
    return phrase(f"setting-title-{form}" if has_phrase(f"setting-title-{form}") else "setting-title", **_words(change))


def origin_of(setting: Setting) -> str:
    """One sentence on where it was decided."""
    change = SettingChange(setting, not setting.value if type(setting.value) is bool else setting.value)
    return phrase(f"setting-origin-{_form(change)}", **_words(change))


def suspicion(chooser: Chooser, change: SettingChange, said: str) -> list[str]:
    """What remains to be told after the sentences that were `said` about the clash."""
    setting, ground = change.setting, chooser.ground
    sentences = [] if is_placed_in(said, setting) else [origin_of(setting)]
    layers = {id(x): vars(x) for step in ground.slice.descent.steps if (x := step.operation.layer) is not None}
    strides = [[*hollow.leaves([x.get("stride") or 1])][-1] for x in layers.values() if not x.get("transposed")]
    total, pairs = prod(strides), zip(setting.items, items_of(change.value), strict=True)
    if ground.need == "index" and change.basis == "equal":
        count = needed_count(chooser.scene, ground)
        is_told = f"up to {change.value - 1}" in said or f"needs {change.value} rows" in said
        sentences += [] if is_told else [why_that_count(change, bool(count and count.may_be_higher))]
    elif change.basis == "in the data":
        sentences.append(phrase("setting-in-the-data", new=change.value))
    elif change.basis in ("with room", "more samples", "odd"):
        sentences.append(phrase(f"setting-{change.basis.replace(' ', '-')}"))
    elif change.basis == "product":
        sentences += [
            phrase("setting-product", total=change.value, **about(each))
            for each in ground.replay.reached_settings
            if type(each.value) in (list, tuple) and prod(each.items) == change.value
        ][:1]
    elif ground.need == "numbers" and setting.value == 0:
        sentences.append(phrase("setting-zero"))
    elif (
        total > 1
        and not setting.is_a_word
        and not settings_in_use.sizes_a_layer(ground.slice, setting)
        and all(old % total and not new % total for old, new in pairs if old != new)
    ):
        sentences.append(phrase("setting-rounded", total=total))
    partners = [x.change.setting for x in chooser.settings if x.change and x.score.total >= ranking.AT_FAULT]
    unnamed = [
        each for each in partners if each is not setting and not is_placed_in(" ".join([said, *sentences]), each)
    ]
    return sentences + [phrase("setting-partner", **about(each)) for each in unnamed[:1]]


def why_that_count(change: SettingChange, may_be_higher: bool) -> str:
    why = phrase("setting-labels", highest=change.value - 1, new=change.value)
    return f"{why} {phrase('setting-labels-of-one-batch')}" if may_be_higher else why


def also_involved(others: list[Setting]) -> str:
    unnamed = [phrase("setting-mention", **about(each)) for each in others]
    return phrase("setting-involved", settings=", and from ".join(unnamed[:_MAX_MENTIONED])) if unnamed else ""


def behind_a_line(settings: list[Setting]) -> str:
    mentions = [phrase("setting-in-brief", **about(each)) for each in settings]
    return phrase("setting-behind-a-line", settings=phrase_of(mentions)) if mentions else ""


def names_of(settings: list[Setting]) -> str:
    return phrase_of([f"`{each.name}`" for each in dict.fromkeys(settings)])


def fix_for(change: SettingChange) -> Fix:
    setting = change.setting
    fix = Fix(phrase(f"setting-fix-{_form(change)}", **_words(change)))
    # Who corrects one flag would sooner type another than edit its default.
    added = [each for each in change.partners if (setting.kind, each.kind, each.name[0]) == ("flag", "default", "-")]
    for each in change.partners:
        form = "setting-fix-partner-flag" if each in added else "setting-fix-partner"
        fix = Fix(f"{fix.text} {phrase(form, **about(each) | _words(SettingChange(each, change.value)))}")
    edits = edits_of(change._replace(partners=tuple(each for each in change.partners if each not in added)))
    at = Location(setting.file, setting.line) if setting.file else None
    fix = dataclasses.replace(fix, at=Location(edits[0].file, edits[0].line) if edits and at else at, edits=edits)
    typed = [(each, value) for each, value in change.values.items() if each.kind in ("flag", "switch")]
    if not typed:
        return fix
    arguments = (*arguments_with(typed), *(word for each in added for word in (each.name, str(change.value))))
    return dataclasses.replace(fix, args=arguments, args_hold_a_secret=list(arguments) != masked_arguments(arguments))


def advice_for(setting: Setting) -> Fix:
    at = Location(setting.file, setting.line) if setting.file else None
    return Fix(phrase("setting-advice", **about(setting)), at=at)


def needed(change: SettingChange) -> str:
    key = f"checkpoint-needs-{_form(change)}"
    return phrase(key if has_phrase(key) else "checkpoint-needs", **_words(change))


def is_placed_in(text: str, setting: Setting) -> bool:
    words = about(setting)
    mention = rf"`{re.escape(setting.name)}`, (which is )?({re.escape(words['old'])}, )?{re.escape(words['where'])}"
    return bool(re.search(mention, text)) or origin_of(setting) in text


def about(setting: Setting) -> dict[str, Any]:
    """The words for a setting that is only mentioned."""
    words = _words(SettingChange(setting, setting.value))
    return words | {"where": phrase(f"setting-where-{setting.kind}", **words)}


def place_of(setting: Setting) -> str:
    path = PurePath(setting.file)
    shown = path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else PurePath(*path.parts[-2:])
    return f"{shown}:{setting.line}"


def _form(change: SettingChange) -> str:
    setting = change.setting
    if setting.kind == "switch":
        return "switch-absent" if setting.whole[0] == setting.whole[1] else "switch"
    return setting.kind


def _words(change: SettingChange) -> dict[str, Any]:
    setting = change.setting
    words = {"name": setting.name, "old": _shown(setting.value), "new": _shown(change.value)}
    if setting.file:
        return words | {
            "place": place_of(setting),
            "to_type": " ".join(map(str, [setting.name, *items_of(change.value)])),
        }
    typed = (setting.rewritten(each, setting.whole).split(BETWEEN_ARGUMENTS) for each in (setting.value, change.value))
    return words | dict(zip(("typed", "to_type"), map(" ".join, typed), strict=True))


def _shown(value: Any) -> str:
    return str(value).lower() if type(value) is bool else str(list(value) if type(value) is tuple else value)
