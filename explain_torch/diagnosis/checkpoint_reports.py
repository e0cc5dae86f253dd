"""A checkpoint that does not fit: which setting or argument had another value when it was saved?"""

from __future__ import annotations

import dataclasses

from explain_torch.catalog.phrases import phrase
from explain_torch.diagnosis import setting_words, weighing
from explain_torch.diagnosis.excerpt import location_of
from explain_torch.diagnosis.story import Story, checked
from explain_torch.inspection.replaying import saved_weights
from explain_torch.inspection.scene import Scene
from explain_torch.objects.unknown import need, require
from explain_torch.repair import saved_options
from explain_torch.repair.choosing import Chooser, Proposal, chooser_for
from explain_torch.repair.settings import at_fault
from explain_torch.replay import loading
from explain_torch.report import Fix, Report

FINE_TUNING = ("head-for-other-classes", "first-layer-for-other-input", "layer-replaced-too-early")


def of_a_saved_option(chooser: Chooser, report: Report) -> Report:
    option, proposal = need(saved_options.fitting_option(chooser))
    require(
        report.cause_id not in (*FINE_TUNING, "other-vocabulary") or type(option.new) is bool
    )  # no size mends those
    words = {"name": option.name, "old": option.old, "new": option.new, "place": option.call.place}
    at = dataclasses.replace(location_of(option.call), line=proposal.edits[0].line)
    fix = checked(Fix(phrase("checkpoint-option-fix", **words), at=at, edits=proposal.edits), proposal)
    details = [*_differences(need(saved_weights(chooser.scene))), phrase("checkpoint-option", **words)]
    title = phrase("checkpoint-title", needed=phrase("checkpoint-needs-option", **words))
    others = () if type(option.new) is bool else report.fixes[1:2]  # those take a size for what differs
    return weighing.retold(report, "other-option", title, " ".join(details), [fix, *others], is_sure=False)


def of_a_checkpoint(scene: Scene, report: Report) -> Report | None:
    saved, chooser = need(saved_weights(scene)), chooser_for(scene)
    found: list[Proposal] = chooser.settings if chooser else []
    if found and chooser:
        change, fixes = need(found[0].change), [Story(chooser).fix(each) for each in found[:2]]
    else:
        change = need(at_fault.size_in_the_checkpoint(scene))
        if chooser and change.setting in chooser.replay.reached_settings and not chooser.replay.took_live_values:
            return None  # it was tried
        if not saved.is_strict and report.fixes and report.fixes[0].edits:  # it is loaded for fine-tuning
            return None
        fixes = [setting_words.fix_for(change)]
    if report.cause_id in FINE_TUNING:  # the setting is meant to differ
        return dataclasses.replace(report, fixes=(*report.fixes[:1], fixes[0]))
    fits = phrase("checkpoint-fits" if found else "checkpoint-may-fit")
    details = [*_differences(saved), setting_words.origin_of(change.setting), fits]
    title = phrase("checkpoint-title", name=change.setting.name, needed=setting_words.needed(change))
    return weighing.retold(
        report, "other-setting", title, " ".join(details), fixes, len(found) == 1 and fixes[0].checked
    )


def _differences(saved: loading.SavedWeights) -> list[str]:
    details = [
        phrase("checkpoint-resized", key=key, saved=saved.shapes[key], built=saved.built[key])
        for key in loading.resized(saved)[:1]
    ]
    for form, ours, theirs in (("extra", saved.shapes, saved.built), ("missing", saved.built, saved.shapes)):
        if saved.is_strict:
            details += [phrase(f"checkpoint-{form}", key=key) for key in ours if key not in theirs][:1]
    return details
