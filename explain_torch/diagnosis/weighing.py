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
from explain_torch.report import Certainty, Fix, Report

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
    return _Contest(chooser, report, standing).outcome()


class _Contest:
    """Between a pattern's fixes and the search's."""

    def __init__(self, chooser: Chooser, report: Report, standing: Standing) -> None:
        self.chooser, self.standing, self.story = chooser, standing, Story(chooser)
        self.own = [_weighed(chooser, fix, "alternative" if at else standing) for at, fix in enumerate(report.fixes)]
        self.kept = [each for each in self.own if not chooser.is_refuted(each.proposal)]
        self.is_refuted = bool(self.own) and self.own[0] not in self.kept
        if self.kept and chooser.yields_to_a_setting(self.kept[0].proposal):
            self.kept[0].proposal.score = Score(ranking.CONVINCING)
        # A cause whose own fix fails is in doubt as a whole, and so is the advice that goes with it.
        leader = self.kept[0].proposal if self.kept and not self.is_refuted else None
        self.to_beat = (leader.score if leader else chooser.of_advice("message" if self.own else standing)).total
        self.lines = leader.lines if leader else set()
        self.is_proved = bool(leader and self.lines and leader.verdict.status == "passes")
        self.found = chooser.searched(self.to_beat)
        spare = tuple(map(self.story.fix, self.found[:_MAX_SPARE]))
        self.report = dataclasses.replace(report, steps=self.story.steps, spare_fixes=spare)

    def outcome(self) -> Report:
        if self._search_wins:
            passing = [each for each in self.kept if each.proposal.verdict.status == "passes"]
            return _of_the_search(self.story, self.report, self.found, passing)
        if self._words_outlast_the_edit:
            return self._of_the_pattern([self.own[0]._replace(fix=_as_advice(self.own[0].fix)), *self.kept])
        is_in_doubt = (self.is_refuted or self._is_a_guess) and not any(each.fix.checked for each in self.kept)
        if is_in_doubt and self.story.has_a_clash:
            return _without_an_edit(self.story, self.report)
        return self._of_the_pattern(self.kept)

    @property
    def _both_agree(self) -> bool:
        best = self.found[0].edits if self.found else ()
        return bool(best and self.kept) and best == self.kept[0].proposal.edits

    @property
    def _search_wins(self) -> bool:
        if not self.found or not self.found[0].stands or self._both_agree:
            return False
        head_start = _HEAD_START if self.is_proved and not self.found[0].change else 0
        return self.found[0].score.total > self.to_beat + head_start

    @property
    def _words_outlast_the_edit(self) -> bool:
        """The pattern has seen all of a short slice, or its edit is one of several that are needed."""
        chooser = self.chooser
        has_seen_all = chooser.is_short and chooser.ground.uneven_selection is None and not self.kept
        may_need_more = self.standing == "confirmed" and chooser.ground.is_about_a_second_pass
        return self.is_refuted and (has_seen_all or may_need_more)

    @property
    def _is_a_guess(self) -> bool:
        """Which end of a long slice is wrong, unless a trial has borne it out."""
        ground = self.chooser.ground
        is_untried = not self.lines and ground.need == "shape" and ground.loop_that_has_worked is None
        return not self.chooser.is_short and (self.standing == "message" or is_untried)

    def _of_the_pattern(self, kept: list[Weighed]) -> Report:
        score = max(self.to_beat, self.found[0].score.total) if self._both_agree else self.to_beat
        rivals = [x for x in self.found if x.score.total > score - ranking.CLEAR_LEAD and not x.lines & self.lines]
        rivals = [each for each in rivals if not (self.is_proved and each.only_drops_the_last_batch)]
        is_unchallenged = self.report.certainty == "confirmed" and not self.is_refuted and not rivals
        is_sure = is_unchallenged and _leaves_no_room(self.chooser, kept[0].proposal if kept else None)
        offered = [self.story.fix(x) for x in rivals[:1] if x.score.total > max(score - _CLOSE, ranking.CONVINCING)]
        fixes = [*(each.fix for each in (kept[:1] if offered else kept)), *offered]
        if self.is_refuted and not fixes:
            fixes = [self.story.advice_on_a_number or _in_place_of(self.own[0].fix, self.chooser)]
        certainty: Certainty = "confirmed" if is_sure else "likely"
        return dataclasses.replace(self.report, certainty=certainty, fixes=tuple(fixes[:_MAX_FIXES]))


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


def retold(report: Report, cause_id: str, title: str, cause: str, fixes: list[Fix], is_sure: bool) -> Report:
    pattern = report.pattern or BY_REPLAY
    told = Report(pattern, cause_id, "confirmed" if is_sure else "likely", title, cause)
    return dataclasses.replace(told, fixes=tuple(fixes), steps=report.steps)
