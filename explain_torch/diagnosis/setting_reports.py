"""Holds a report against the run's settings: no fix edits what a setting overrides, and one at fault is named."""

from __future__ import annotations

import ast
import dataclasses

from explain_torch.catalog.phrases import phrase
from explain_torch.diagnosis import setting_words, weighing
from explain_torch.diagnosis.checkpoint_reports import of_a_checkpoint, of_a_saved_option
from explain_torch.diagnosis.excerpt import location_of
from explain_torch.diagnosis.misread_settings import of_one_that_is_misread
from explain_torch.diagnosis.story import Story, checked
from explain_torch.facts.registry import contained
from explain_torch.flow import settings_in_use
from explain_torch.flow.clash import length_of
from explain_torch.inspection.replaying import saved_weights, settings_of
from explain_torch.inspection.scene import Scene
from explain_torch.objects.unknown import UNKNOWN, need, require
from explain_torch.repair import conditioning, needs, ranking
from explain_torch.repair.choosing import Chooser, Proposal, chooser_for
from explain_torch.repair.settings import at_fault, in_fixes
from explain_torch.repair.settings.change import SettingChange
from explain_torch.repair.settings.parts import bears_on_the_error
from explain_torch.repair.settings.roles import is_batch_size, may_be_a_size
from explain_torch.repair.settings.values import advised
from explain_torch.replay.patches import Patch
from explain_torch.report import Fix, Report
from explain_torch.source import syntax
from explain_torch.source.settings.model import Setting

_MAX_FIXES = 3
_MAX_TRIED = 3
_MAX_NAMED = 3
_RESUMING = ("optimizer-state-mismatch", "optimizer-state-shape")


def without_futile_edits(scene: Scene, report: Report) -> tuple[Report, SettingChange | None]:
    """Also gives the change to a setting that the best fix amounts to, if it was one of those."""
    meant = [contained(in_fixes.meant_by, scene, fix.edits) for fix in report.fixes]
    if report.fixes and not report.fixes[0].edits:
        meant[0] = contained(in_fixes.advised_in, scene, report.fixes[0].text)
    advised(scene).update({each.setting: each.value for each in meant[:1] if each and each.value is not UNKNOWN})
    kept = tuple(_carried_out(scene, fix) for fix, change in zip(report.fixes, meant, strict=True) if change is None)
    return dataclasses.replace(report, fixes=kept), next(iter(meant), None)


def _carried_out(scene: Scene, fix: Fix) -> Fix:
    """An alternative that only advises a value, with the change to the setting that decides it."""
    change = None if fix.edits else contained(lambda: in_fixes.advised_in(scene, fix.text))
    return dataclasses.replace(setting_words.fix_for(change), text=fix.text) if change else fix


def with_settings(scene: Scene, report: Report, meant: SettingChange | None = None) -> Report:
    report = _with_the_one_at_fault(scene, report, meant) if settings_of(scene).keys else report
    if not any(each.edits or each.args is not None for each in report.fixes[:1]):
        report = contained(lambda: _with_a_fix_after_all(scene, report)) or report
    if not settings_of(scene).keys:
        return report
    chooser = contained(lambda: chooser_for(scene)) if report.steps and saved_weights(scene) is None else None
    if chooser is None or chooser.ground.need != "shape":
        return contained(lambda: _with_those_behind_the_advice(scene, report)) or report
    found = chooser.ground.slice
    for ignored in settings_in_use.ignored(found):
        if proposal := next((x for x in chooser.settings if x.change and x.change.setting is ignored.setting), None):
            return _of_an_ignored_one(chooser, report, ignored, proposal)
    report = contained(lambda: _under_its_switch(chooser, report)) or report
    if found.clash is None and report.cause_id != "search-setting" and any(each.edits for each in report.fixes[:1]):
        return report
    others = [x for x in settings_in_use.involved(found, settings_of(scene)) if not is_batch_size(x)]
    others = [x for x in others if not setting_words.is_placed_in(report.cause, x)][:_MAX_TRIED]
    lengths = [length_of(each) for each in found.clash or ()]
    others = [x for x in others if (x.items[1:] and len(x.items) in lengths) or bears_on_the_error(chooser.ground, x)]
    choices = [x.change.setting for x in chooser.settings if x.change and x.change.basis in ("opposite", "choice")]
    choices = [x for x in choices if any(settings_in_use.may_choose(found, x, side) for side in found.clash or ())]
    others = [x for x in choices if not setting_words.is_placed_in(report.cause, x)] + others
    report = dataclasses.replace(report, cause=f"{report.cause}\n{setting_words.also_involved(others)}".strip())
    if report.cause_id == "search-no-edit":
        return _with_where_to_look(chooser, report, others)
    return contained(lambda: _with_those_behind_the_advice(scene, report)) or report


def _with_those_behind_the_advice(scene: Scene, report: Report) -> Report:
    """Advice that points to a line which only computes from settings is carried out where those are set."""
    first = need(next((x for x in report.fixes[:1] if not x.edits and x.args is None), None))
    at = need(first.at)
    statements = [x for x in need(scene.source(at.file, {})).nodes if isinstance(x, ast.stmt) and x.lineno == at.line]
    statement = need(next((x for x in statements if not hasattr(x, "body")), None))
    read = settings_in_use.read_for(statement, settings_of(scene))
    sizes = [x for x in read if may_be_a_size(x) and not is_batch_size(x) and type(x.items[0]) in (int, float)]
    found = sizes[:_MAX_NAMED]
    require(found)
    running = [scope for scope in scene.scopes if scope.here and syntax.statement_of(scope.here) is statement]
    for setting, use in ((each, scope.expr(read[each])) for scope in running for each in found):
        if type(use.value) is type(setting.value) is int and use.value != setting.value:
            words = setting_words.about(setting) | {"code": use.code, "live": use.value}
            cause = f"{report.cause}\n{phrase('setting-not-passed', **words)}".strip()
            return dataclasses.replace(
                report, cause=cause, fixes=(Fix(phrase("setting-pass-on", **words)), *report.fixes[:1])
            )
    unnamed = [each for each in found if not setting_words.is_placed_in(report.cause, each)]
    cause = f"{report.cause}\n{setting_words.behind_a_line(unnamed)}".strip()
    check = phrase("setting-check", names=setting_words.names_of(found))
    first = dataclasses.replace(first, text=f"{first.text} {check}")
    return dataclasses.replace(report, cause=cause, fixes=(first, *report.fixes[1:]))


def _with_where_to_look(chooser: Chooser, report: Report, others: list[Setting]) -> Report:
    """For a clash that no edit ends. A setting may also have had its effect in code that was not followed."""
    found, settings = chooser.ground.slice, settings_of(chooser.scene)
    named = [x for x in settings_in_use.involved(found, settings) if setting_words.is_placed_in(report.cause, x)]
    named = [each for each in (*named, *others) if not is_batch_size(each)]
    gap = at_fault.as_large_as_the_gap(chooser.scene, need(found.clash)) if not named else None
    cause = f"{report.cause}\n{phrase('setting-is-the-gap', **setting_words.about(gap))}" if gap else report.cause
    names = setting_words.names_of([gap] if gap else list(dict.fromkeys(named))[:2])
    first = report.fixes[0]
    first = dataclasses.replace(first, text=f"{first.text} {phrase('setting-look', names=names)}") if names else first
    return dataclasses.replace(report, cause=cause, fixes=(first, *report.fixes[1:]))


def _with_a_fix_after_all(scene: Scene, report: Report) -> Report:
    if saved_weights(scene) is not None:
        return of_a_saved_option(need(chooser_for(scene)), report)
    require(report.steps and any(each.settings for each in settings_of(scene).sections))
    change = need(at_fault.size_in_a_lost_config(scene, need(chooser_for(scene)).ground))
    return _led_by(report, change, setting_words.fix_for(change))


def _under_its_switch(chooser: Chooser, report: Report) -> Report:
    first = need(next((each for each in report.fixes[:1] if each.checked and each.edits), None))
    switch, proposal = need(conditioning.conditional(chooser, first.edits))
    text = f"{first.text} {phrase('setting-fix-conditional', name=switch.name)}"
    fix = checked(dataclasses.replace(first, text=text, edits=proposal.edits), proposal)
    return dataclasses.replace(report, fixes=(fix, *report.fixes[1:]))


def _of_an_ignored_one(
    chooser: Chooser, report: Report, ignored: settings_in_use.Ignored, proposal: Proposal
) -> Report:
    """Another value would run only because it is the one that the code was written for."""
    story, place = Story(chooser), chooser.expr(ignored.constructor)
    words = setting_words.about(ignored.setting) | {"owner": ignored.owner, "constructor": place.place}
    words["fitting"] = need(proposal.change).value
    fixes = [Fix(phrase("setting-ignored-fix", **words), at=location_of(place)), story.fix(proposal)]
    first, (top, _), (bottom, _) = _first_fix(report), syntax.start(place.node), syntax.end(place.node)
    is_mended_there = any(x.file == place.scope.source.file and top <= x.line <= bottom for x in first.edits)
    is_a_length = need(proposal.change).basis == "equal" or proposal is not chooser.settings[0]
    if is_mended_there or (report.cause_id == "search-setting" and is_a_length):
        return dataclasses.replace(report, cause=f"{report.cause}\n{phrase('setting-ignored', **words)}".strip())
    cause = f"{' '.join(story.clash)}\n{phrase('setting-ignored', **words)}".strip()
    return weighing.retold(
        report, "setting-ignored", phrase("setting-ignored-title", **words), cause, fixes, is_sure=False
    )


def _with_the_one_at_fault(scene: Scene, report: Report, meant: SettingChange | None) -> Report:
    if told := of_one_that_is_misread(scene, report):
        return told
    is_mended = report.certainty == "confirmed" and bool(_first_fix(report).edits) and not meant
    if saved_weights(scene) is not None and not is_mended and (told := contained(of_a_checkpoint, scene, report)):
        return told
    edited = in_fixes.edited_by(scene, _first_fix(report).edits)
    if edited and not setting_words.is_placed_in(report.cause, edited):
        report = dataclasses.replace(report, cause=f"{report.cause}\n{setting_words.origin_of(edited)}")
    is_about_numbers = needs.need_of(scene.crash.kind, scene.crash.message) == "numbers"
    chooser = chooser_for(scene) if report.steps or is_about_numbers else None
    if chooser and chooser.settings:
        return _with_the_best_tried(chooser, report)
    # A shift that one batch suggests may make a label of another negative.
    is_a_doubtful_shift = report.certainty != "confirmed" and "labels-do-not-start" in (report.cause_id or "")
    if _first_fix(report).checked and not is_a_doubtful_shift:
        return report
    is_counted = meant is not None and meant.value is not UNKNOWN  # by the pattern, which may have seen more labels
    if not is_mended and not is_counted and (change := contained(at_fault.count_too_low, scene)):
        return _of_a_low_count(report, change)
    return _with_the_one_meant(chooser, report, meant) if meant else _with_an_untried_one(scene, chooser, report)


def _first_fix(report: Report) -> Fix:
    return report.fixes[0] if report.fixes else Fix("")


def _with_the_best_tried(chooser: Chooser, report: Report) -> Report:
    """A setting that the pattern's edit would cut off from the code is changed instead."""
    is_a_patterns = not (report.cause_id or "").startswith("search-")
    cut_off = in_fixes.cut_off_by(chooser.scene, _first_fix(report).edits) if is_a_patterns else []
    for proposal in chooser.settings:
        change = need(proposal.change)
        if change.setting in cut_off and proposal.verdict.is_whole and not is_batch_size(change.setting):
            return _led_by(report, change, Story(chooser).fix(proposal))
    return _with_one_that_runs(report, chooser.settings[0], Story(chooser).fix(chooser.settings[0]))


def _of_a_low_count(report: Report, change: SettingChange) -> Report:
    if _first_fix(report).edits or not report.cause:
        why = setting_words.why_that_count(change, change.basis == "labels of one batch")
        report = dataclasses.replace(
            report, title=setting_words.title_of(change), cause=why, cause_id="setting-too-low"
        )
    return _led_by(report, change, setting_words.fix_for(change))


def _with_the_one_meant(chooser: Chooser | None, report: Report, meant: SettingChange) -> Report:
    is_refuted = chooser is not None and meant.setting in chooser.replay.reached_settings
    if is_refuted and report.fixes:
        return report
    is_known = meant.value is not UNKNOWN and not is_refuted
    return _led_by(report, meant, setting_words.fix_for(meant) if is_known else setting_words.advice_for(meant.setting))


def _with_an_untried_one(scene: Scene, chooser: Chooser | None, report: Report) -> Report:
    is_open = report.pattern is not None and not _first_fix(report).edits and report.certainty != "confirmed"
    if chooser is None and is_open and (change := contained(at_fault.size_in_the_message, scene)):
        return _led_by(report, change, setting_words.fix_for(change))
    first = _first_fix(report)
    change = None if first.edits else in_fixes.behind_the_title(scene, report.title, first.text)
    if change and not (chooser and _is_refuted(chooser, change)):
        return _led_by(report, change, setting_words.fix_for(change))
    if report.pattern in _RESUMING and (change := contained(at_fault.switch_around, scene)):
        fix = setting_words.fix_for(change)
        return _led_by(report, change, dataclasses.replace(fix, text=f"{fix.text} {phrase('setting-fresh-optimizer')}"))
    return report


def _is_refuted(chooser: Chooser, change: SettingChange) -> bool:
    is_reached = change.setting in chooser.replay.reached_settings
    verdict = chooser.replay.trial(Patch(settings=change.values), "step") if is_reached else None
    # What a gap cuts off from the crash cannot change it in a replay.
    return verdict is not None and (
        verdict.status == "other error" or (verdict.status == "same error" and not chooser.replay.gaps)
    )


def _with_one_that_runs(report: Report, proposal: Proposal, fix: Fix) -> Report:
    """It comes before advice and untried edits if it is at fault. If it is only the circumstance, it comes last."""
    change, first = need(proposal.change), _first_fix(report)
    if first.text == fix.text:
        return report
    if first.edits and first.edits == fix.edits:
        return dataclasses.replace(_led_by(report, change, fix), certainty=report.certainty)
    if proposal.score.total >= ranking.AT_FAULT:
        is_ranked = report.certainty == "confirmed" or (report.cause_id or "").startswith("search-")
        is_settled = first.checked or (is_ranked and first.edits)
        # An edit to the size that it chooses would spoil that choice for the data which it is meant for.
        is_settled = is_settled and all(x.name != "tells the model of the data" for x in proposal.score.reasons)
        return report if is_settled else _led_by(report, change, fix)
    if report.cause_id in (None, "search-no-edit"):
        cause = report.cause.replace(phrase("no-edit"), "")
        return _led_by(dataclasses.replace(report, cause=cause, fixes=()), change, fix)
    # To turn something on supplies what is missing. To turn it off only avoids the code that fails.
    if change.value is True and fix.checked and not first.edits and report.certainty != "confirmed":
        return _led_by(report, change, fix)
    return report if first.checked else dataclasses.replace(report, fixes=(*report.fixes[: _MAX_FIXES - 1], fix))


def _led_by(report: Report, change: SettingChange, fix: Fix) -> Report:
    others = [x for x in report.fixes if x.text != fix.text and not (x.edits and x.edits == fix.edits)]
    origin = "" if setting_words.is_placed_in(report.cause, change.setting) else setting_words.origin_of(change.setting)
    return dataclasses.replace(
        report,
        pattern=report.pattern or weighing.BY_REPLAY,
        cause_id=report.cause_id or "search-setting",
        title=report.title if report.pattern else setting_words.title_of(change),
        certainty="likely",
        cause=f"{report.cause.strip()}\n{origin}".strip(),
        fixes=(fix, *others)[: _MAX_FIXES - 1],
    )
