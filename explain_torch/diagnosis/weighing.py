"""Weighs a pattern's explanation against what the replay finds, and says how sure the result is."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

from explain_torch.catalog.phrases import phrase
from explain_torch.diagnosis.story import Story, checked
from explain_torch.objects import kinds
from explain_torch.repair import ranking
from explain_torch.repair.choosing import Chooser, Proposal
from explain_torch.repair.ranking import Score, Standing
from explain_torch.replay.world import Size
from explain_torch.report import Fix, Report

BY_REPLAY = "values-do-not-fit"  # the pattern of an error that no wording matches
_SEARCHED = ("shape", "index", "kind", "write")  # needs for which the search knows the usual mistakes
_TOLD_BY_PATTERNS = ("larger", "advised", "round", "dividing")  # bases of a setting's new value
_CLOSE = 0.4  # a rival that is further behind a pattern's fix lowers the certainty, but is not worth showing
_MAX_FIXES = 3
_MAX_SPARE = 4
_HEAD_START = 0.5  # of a pattern, whose words say more


class Weighed(NamedTuple):
    fix: Fix
    proposal: Proposal


def with_a_pattern(chooser: Chooser, report: Report, standing: Standing) -> Report:
    """`report` is the pattern's own, with its fixes as yet untried."""
    if _is_about_one_sample(chooser) and standing != "message":
        return report
    if standing == "confirmed" and not chooser.is_short and chooser.ground.need in ("shape", "kind"):
        standing = "likely"
    story = Story(chooser)
    own = [_weighed(chooser, fix, "alternative" if at else standing) for at, fix in enumerate(report.fixes)]
    kept = [each for each in own if not chooser.is_refuted(each.proposal)]
    is_refuted = bool(own) and own[0] not in kept
    if kept and chooser.yields_to_a_setting(kept[0].proposal):
        kept[0].proposal.score = Score(ranking.CONVINCING)
    # A cause whose own fix fails is in doubt as a whole, and so is the advice that goes with it.
    leader = kept[0].proposal if kept and not is_refuted else None
    to_beat = (leader.score if leader else chooser.of_advice("message" if own else standing)).total
    found = chooser.searched(to_beat)
    report = dataclasses.replace(report, steps=story.steps, spare_fixes=tuple(map(story.fix, found[:_MAX_SPARE])))
    lines = leader.lines if leader else set()
    is_proved = bool(leader and lines and leader.verdict.status == "passes")
    is_same = bool(found and kept and found[0].edits) and found[0].edits == kept[0].proposal.edits
    if is_same:
        to_beat = max(to_beat, found[0].score.total)
    elif (
        found and found[0].stands and found[0].score.total > to_beat + _HEAD_START * (is_proved and not found[0].change)
    ):
        return _of_the_search(story, report, found, [each for each in kept if each.proposal.verdict.status == "passes"])
    # Which end of a long slice is wrong is a guess, unless a trial has borne it out.
    is_untried = not lines and chooser.ground.need == "shape" and chooser.ground.loop_that_has_worked is None
    is_a_guess = not chooser.is_short and (standing == "message" or is_untried)
    may_be_right = chooser.is_short and chooser.ground.uneven_selection is None  # in its words, though not its edit
    may_need_more = standing == "confirmed" and "second time" in chooser.scene.crash.message  # as two kept states do
    if is_refuted and ((may_be_right and not kept) or may_need_more):
        kept = [own[0]._replace(fix=_as_advice(own[0].fix)), *kept]
    elif (is_refuted or is_a_guess) and story.has_a_clash and not any(x.fix.checked for x in kept):
        return _without_an_edit(story, report)
    rivals = [x for x in found if x.score.total > to_beat - ranking.CLEAR_LEAD and not x.lines & lines]
    rivals = [each for each in rivals if not (is_proved and each.only_drops_the_last_batch)]
    is_sure = report.certainty == "confirmed" and not is_refuted and not rivals
    is_sure = is_sure and _leaves_no_room(chooser, kept[0].proposal if kept else None)
    offered = [story.fix(each) for each in rivals[:1] if each.score.total > max(to_beat - _CLOSE, ranking.CONVINCING)]
    fixes = [*(each.fix for each in (kept[:1] if offered else kept)), *offered]
    if is_refuted and not fixes:
        fixes = [story.advice_on_a_number or _in_place_of(own[0].fix, chooser)]
    return _with_fixes(dataclasses.replace(report, certainty="confirmed" if is_sure else "likely"), fixes)


def _in_place_of(refuted: Fix, chooser: Chooser) -> Fix:
    """Advice to convert or shift a value is refuted with its edit, unless one input among others is at fault."""
    still_holds = chooser.ground.slice.last_good_step or chooser.ground.need not in ("dtype", "device", "index")
    return _as_advice(refuted) if still_holds else Fix(phrase("refuted-fix"))


def _as_advice(fix: Fix) -> Fix:
    return dataclasses.replace(fix, edits=())


def _is_about_one_sample(chooser: Chooser) -> bool:
    """A replay reads only a dataset's first samples, so it cannot judge what a pattern knows of the others."""
    return any(frame.function in ("fetch", "__getitem__") for frame in chooser.scene.crash.frames)


def _leaves_no_room(chooser: Chooser, proposal: Proposal | None) -> bool:
    """For a rival that the search could not have found. In a long slice there is always room."""
    if proposal is not None and proposal.verdict.fails_later:
        return False
    is_proved = proposal is not None and proposal.verdict.is_whole and proposal.score.total >= ranking.SURE
    return chooser.is_short or (is_proved and chooser.has_tried_all and chooser.ground.need in _SEARCHED)


def without_a_pattern(chooser: Chooser, report: Report | None) -> Report | None:
    """`report` only labels the failing line. It is None for an error that torch did not raise."""
    story, found = Story(chooser), chooser.ground.slice
    is_about_shapes = any(type(each) is Size and any(map(kinds.is_tensor, each.operands)) for each in found.operands)
    if report is None and not is_about_shapes and not chooser.replay.is_in_a_model:
        return None
    least = ranking.CONVINCING if report is not None or is_about_shapes else ranking.PLAUSIBLE - _CLOSE
    proposals = chooser.searched(least)
    told = Report(BY_REPLAY, None, "likely", "", steps=story.steps)
    if proposals and proposals[0].stands and proposals[0].score.total > least:
        return _of_the_search(story, told, proposals, [])
    if story.has_a_clash and (report is not None or is_about_shapes):
        return _without_an_edit(story, told)
    return report and dataclasses.replace(report, evidence=tuple(story.origins), steps=story.steps)


def _weighed(chooser: Chooser, fix: Fix, standing: Standing) -> Weighed:
    if not fix.edits:
        return Weighed(fix, Proposal(chooser.of_advice(standing), ()))
    proposal = chooser.of_a_pattern(fix.edits, standing)
    return Weighed(checked(fix, proposal), proposal)


def _of_the_search(story: Story, report: Report, found: list[Proposal], patterns: list[Weighed]) -> Report:
    best = found[0]
    rivals = [each for each in found[1:] if not each.comes_to_the_same_as(best)]
    others = [Weighed(story.fix(each), each) for each in rivals if each.score.total > ranking.CONVINCING] + patterns
    others.sort(key=lambda each: (bool(each.proposal.lines & best.lines), -each.proposal.score.total))
    is_sure = _leads_clearly(best, [*rivals, *(each.proposal for each in patterns)])
    near = [each.fix for each in others if each.proposal.score.total > best.score.total - ranking.CLEAR_LEAD]
    # Without two lengths to tell of, a pattern that blames no code says best what is wrong with a setting.
    blames_code = any(each.edits for each in report.fixes)
    is_explained = best.change and not story.has_a_clash and (best.change.basis in _TOLD_BY_PATTERNS or not blames_code)
    is_spoilt = best.candidate is not None and best.candidate.after is not None  # that sentence says it all
    is_explained = is_explained or not (story.has_a_clash or is_sure or blames_code or is_spoilt)
    clash = f"{report.title}. {report.cause}" if is_explained and report.cause else " ".join(story.clash)
    clash = clash or (report.title and f"{report.title}.")  # where nothing that fails has a name
    told = dataclasses.replace(
        report,
        cause_id=f"search-{best.candidate.kind if best.candidate else 'setting'}",
        certainty="confirmed" if is_sure else "likely",
        title=story.headline(best),
        cause="\n".join(filter(None, [clash, " ".join(story.suspicion(best, clash))])),
        evidence=(),
        notes=(),
    )
    shown = [] if is_sure else near[:1]
    spare = [each.fix for each in others if each.fix not in shown][:_MAX_SPARE]
    return dataclasses.replace(told, fixes=(story.fix(best), *shown), spare_fixes=tuple(spare))


def _leads_clearly(best: Proposal, rivals: list[Proposal]) -> bool:
    elsewhere = [each.score.total for each in rivals if not each.lines & best.lines]
    lead = best.score.total - max(ranking.CONVINCING, best.unsettled_rival, *elsewhere)
    has_a_partner = best.change and any(x.change and x.score.total >= ranking.AT_FAULT for x in rivals)
    may_suit_one_input = any(each.name == "describes the data" for each in best.score.reasons)
    only_runs = best.change and best.change.basis in ("earlier", "choice", "round", "in proportion")
    return (
        not (has_a_partner or may_suit_one_input or only_runs)
        and best.score.total >= ranking.SURE
        and lead >= ranking.CLEAR_LEAD
        and best.verdict.is_whole
    )


def _without_an_edit(story: Story, report: Report) -> Report:
    cause = f"{' '.join(story.clash)}\n{phrase('no-edit')}"
    told = dataclasses.replace(report, cause_id="search-no-edit", certainty="likely", title=story.title, cause=cause)
    return dataclasses.replace(told, evidence=(), fixes=(story.advice,), notes=())


def _with_fixes(report: Report, fixes: list[Fix]) -> Report:
    return dataclasses.replace(report, fixes=tuple(fixes[:_MAX_FIXES]))


def retold(report: Report, cause_id: str, title: str, cause: str, fixes: list[Fix], is_sure: bool) -> Report:
    pattern = report.pattern or BY_REPLAY
    told = Report(pattern, cause_id, "confirmed" if is_sure else "likely", title, cause)
    return dataclasses.replace(told, fixes=tuple(fixes), steps=report.steps)
