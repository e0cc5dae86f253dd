"""Puts the search's edits and the patterns' edits in one order, and proves the best with the very text of its diff."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from explain_torch.flow import clash
from explain_torch.inspection.replaying import replay_of
from explain_torch.inspection.scene import Scene
from explain_torch.inspection.scope import Expr
from explain_torch.objects import kinds
from explain_torch.objects.unknown import Unknowable, need
from explain_torch.repair import evidence, needs, ranking
from explain_torch.repair.candidates.ground import Ground
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.numbers import axis_arguments, integer
from explain_torch.repair.candidates.site import Site
from explain_torch.repair.evidence import Reason
from explain_torch.repair.ranking import Score
from explain_torch.repair.search import Search
from explain_torch.repair.settings.change import SettingChange, edits_of
from explain_torch.repair.settings.search import SettingSearch
from explain_torch.repair.spelling import changes
from explain_torch.repair.spelling.edits import edited_lines, edits_for
from explain_torch.replay import patches
from explain_torch.replay.patches import Patch
from explain_torch.replay.probes import outline
from explain_torch.replay.step import Verdict
from explain_torch.report import Edit
from explain_torch.source import syntax
from explain_torch.source.notebook import cells
from explain_torch.source.settings.model import Setting

_SHORT_SLICE = 40  # statements
_WORTH_A_FIRST_LOOK = 8_000  # steps of a replay, from which a quick trial may spare a full one
_WORTH_A_SECOND_LOOK = 25_000  # up to which one more recorded trial is affordable
_OF_BROADCASTING = ("lets an axis broadcast", "pairs all with all")
_PLAIN_TO_SEE = ("shape", "index", "dtype", "device")  # needs that no copy or shortcut of a trial can hide
_UNTRIED = Verdict("untried")
_PARSING_THE_EDIT = 3_000  # in steps
_PROVING_STEPS = 70_000


@dataclass(eq=False)
class Proposal:
    score: Score
    edits: tuple[Edit, ...]
    candidate: Candidate | None = None  # None for a pattern's
    verdict: Verdict = _UNTRIED
    change: SettingChange | None = None  # to a setting
    rescales: frozenset[Setting] = frozenset()  # it only puts a number on a size that follows from these
    unsettled_rival: float = ranking.HOPELESS  # the score of one at another place, which no steps were left to try

    @property
    def stands(self) -> bool:
        """Whether it may be offered as the fix."""
        return self.verdict.status == "passes" or ranking.UNTRIED in self.score.reasons

    @property
    def lines(self) -> set[tuple[str, int]]:
        if self.change and not self.edits:
            return {(self.change.setting.name, 0)}
        return {
            (each.file, line) for each in self.edits for line in range(each.line, max(each.line, each.end_line) + 1)
        }

    @property
    def only_drops_the_last_batch(self) -> bool:
        return any(each.name == "the last batch is short" for each in self.score.reasons)

    def comes_to_the_same_as(self, other: Proposal) -> bool:
        """Both turn the same value into the same thing, a line sooner or later."""
        ours, theirs = self.candidate, other.candidate
        if ours is None or theirs is None or not kinds.is_tensor(ours.gives) or not kinds.is_tensor(theirs.gives):
            return False
        return (
            ours.was is theirs.was and outline(ours.gives) == outline(theirs.gives) and ours.gives.equal(theirs.gives)
        )


class Chooser:
    def __init__(self, scene: Scene, ground: Ground) -> None:
        self.scene, self.ground, self.replay = scene, ground, ground.replay
        self.has_tried_all = False
        self._verdicts: dict[tuple[Edit, ...], Verdict] = {}

    @cached_property
    def is_short(self) -> bool:
        """Whether little enough led to the crash for a pattern to have taken all of it in."""
        sources, steps = self.ground.sources, self.replay.recording.steps
        sizes = [each for each in self.ground.slice.descent.sizes if each.setting is None]
        entries = [*(each.entry for each in steps), *(each.entry for each in sizes)]
        files = {sources.file_of(each.node) for each in entries} - {None} or sources.files
        # A replay that starts far down the stack, or ends in a constructor, makes any slice look short.
        is_partial = self.replay.is_from_below or bool(self.scene.frames("__init__", library=None))
        misses_files = is_partial and cells.count_files(each.file for each in self.scene.frames(library=None)) > 1
        is_one_file = cells.count_files(each.file for each in files if each) == 1
        return len(self.ground.slice.distances) <= _SHORT_SLICE and is_one_file and not misses_files

    @property
    def _outgrows_a_pattern(self) -> bool:
        """A pattern for a tensor's layout sees the last few steps. One for a graph or a NaN follows all of it."""
        return not self.is_short and self.ground.need not in ("graph", "numbers")

    def expr(self, node: ast.AST) -> Expr:
        sources = self.ground.sources
        return self.scene.expr_of(node, need(sources.file_of(node)), sources.variables_of(node))

    def of_advice(self, standing: ranking.Standing) -> Score:
        """For a pattern's fix that no trial can speak for."""
        if standing == "confirmed" and not self.is_short and self.ground.is_about_a_second_pass:
            standing = "likely"  # the search may know which forward pass to run again
        is_narrow = self._outgrows_a_pattern and standing in ("confirmed", "likely")
        return Score(ranking.ADVICE[standing]).plus([Reason("a small part of a long slice", strength=is_narrow)])

    def of_a_pattern(self, edits: tuple[Edit, ...], standing: ranking.Standing) -> Proposal:
        """Tries it, and weighs it by the same evidence as any other."""
        try:
            patch = self.patch_for(edits)
        except Unknowable:
            return Proposal(self.of_advice(standing), edits)
        executions = self.ground.slice.executions
        sites = [
            (Site(self.ground, executions[old][-1]), new) for old, new in patch.expressions.items() if old in executions
        ]
        only_resizes = not patch.statements and bool(sites) and all(_fits_a_number(site, new) for site, new in sites)
        only_resizes |= all(integer(x) is not None and isinstance(syntax.parent(x), ast.stmt) for x in patch.nodes)
        # The names that one part loses, another may gain.
        alone = [(site, syntax.code_of(new)) for site, new in sites if len(sites) == 1]
        reasons = [each for site, code in alone for each in evidence.reasons_for(site, code)]
        narrowness = Reason("a small part of a long slice", strength=self._outgrows_a_pattern and not only_resizes)
        reasons.append(narrowness)
        score = Score(ranking.PATTERNS[standing]).plus([*reasons, Reason("fitted to the crash", strength=only_resizes)])
        if score.total < ranking.HOPELESS and not self.is_short:
            return Proposal(score, edits)
        rescales = frozenset(x for site, code in alone for x in evidence.settings_rescaled(site, code))
        proposal = self._proved(Proposal(score, edits, rescales=rescales), patch)
        # What a gap cuts off from the crash cannot change it in a replay, whatever it would do in the program.
        is_on_the_slice = all(syntax.statement_of(each) in self.ground.slice.distances for each in patch.nodes)
        if proposal.verdict.status == "same error" and not is_on_the_slice and self.replay.took_live_values:
            proposal.verdict = _UNTRIED
        elif proposal.verdict.status == "untried" and proposal.verdict.error and is_on_the_slice and not self.is_short:
            proposal.verdict = proposal.verdict._replace(status="same error")  # it comes too late to matter
        if (
            proposal.verdict.status == "passes"
            and self.is_short
            and proposal.score.total < ranking.LEAST_IN_A_SHORT_SLICE
        ):
            proposal.score = Score(ranking.LEAST_IN_A_SHORT_SLICE)
        if proposal.verdict.status == "untried":
            proposal.score = Score(self.of_advice(standing).total + self.is_short).plus(
                x for x in score.reasons if x != narrowness
            )
        return proposal

    @cached_property
    def settings(self) -> list[Proposal]:
        """The best first, and all proved."""
        found = [
            Proposal(score.plus([Reason("fails later", strength=verdict.fails_later)]), edits_of(x), None, verdict, x)
            for x, score, verdict in SettingSearch(self.scene, self.ground).run()
        ]
        return sorted((x for x in found if x.score.total > ranking.CONVINCING), key=lambda each: -each.score.total)

    def searched(self, to_beat: float) -> list[Proposal]:
        """The best first. Only the first has been proved, and only if it beats `to_beat`."""
        settings = [each for each in self.settings if each.score.total >= ranking.AT_FAULT]
        in_code = self._searched_in_code(max([to_beat, *(each.score.total for each in settings)]))
        in_code = [x for x in in_code if not any(x.lines & other.lines for other in settings)]
        in_code = [each for each in in_code if not self.yields_to_a_setting(each)]
        found = sorted([*settings, *in_code], key=lambda each: -each.score.total)
        return found if not settings or found[0].stands else settings

    def yields_to_a_setting(self, proposal: Proposal) -> bool:
        """With `width * 2` in the code, the setting `width` would no longer mean what it says."""
        at_fault = (each.change for each in self.settings if each.score.total >= ranking.AT_FAULT)
        return bool(proposal.rescales) and any(each and each.setting in proposal.rescales for each in at_fault)

    def _searched_in_code(self, to_beat: float) -> list[Proposal]:
        search, memory = Search(self.ground, to_beat), self.replay.memory
        proposals: dict[Candidate, Proposal] = {}
        spent = 0
        while True:
            search.run()
            self.has_tried_all = search.is_complete
            for candidate in [each for each in search.survivors if each not in proposals]:
                proposals[candidate] = Proposal(search.survivors[candidate], self._edits_for(candidate), candidate)
                if candidate.kind == "size-formula":
                    proposals[candidate].rescales = evidence.settings_rescaled(candidate.site, candidate.text)
            distinct: dict[tuple[Edit, ...], Proposal] = {}
            for each in sorted((proposals[x] for x in search.survivors), key=lambda each: -each.score.total):
                distinct.setdefault(each.edits, each)
            found = [each for each in distinct.values() if each.edits]
            if not found or found[0].stands or found[0].score.total <= max(to_beat, ranking.CONVINCING):
                return found
            if spent > _PROVING_STEPS:
                return [each for each in found if each.stands]
            best, before, promised = found[0], memory.steps, found[0].score.total
            with contextlib.suppress(Unknowable):
                self._proved(best, self.patch_for(best.edits))
            spent += memory.steps - before + _PARSING_THE_EDIT
            search.survivors[need(best.candidate)] = best.score
            best.unsettled_rival = search.best_unsettled_beside(need(best.candidate))
            if best.verdict.status != "passes":
                del search.survivors[need(best.candidate)]
            elif not best.verdict.fails_later and best.score.total >= promised:
                return found

    def _edits_for(self, candidate: Candidate) -> tuple[Edit, ...]:
        try:
            return edits_for([self.change_for(candidate)])
        except Unknowable:
            return ()

    def is_refuted(self, proposal: Proposal) -> bool:
        """Or not to be believed. An error of another sort, in code that never ran, is a second mistake."""
        status, error = proposal.verdict.status, proposal.verdict.error
        is_implausible = proposal.score.total < ranking.CONVINCING and not self.is_short
        if proposal.edits and (is_implausible or self.ground.uneven_selection):
            return True
        if status != "other error" or error is None:
            return status == "same error"
        found, later_need = self.ground.slice, needs.need_of(error.kind.__name__, error.message)
        place = next(iter(error.statements), None)
        # No change of shape spoils a dtype, so that error may also lie in the rest of an unfinished statement.
        is_unrelated = (self.ground.need, later_need) == ("shape", "dtype") and any(
            x.node is place for x in found.running
        )
        is_new_code = place is not None and (place not in found.executions or is_unrelated)
        return not (is_new_code and self.is_short and later_need != self.ground.need)

    def _proved(self, proposal: Proposal, patch: Patch) -> Proposal:
        if proposal.edits not in self._verdicts:
            self._verdicts[proposal.edits] = self._verdict_on(patch, is_screened=proposal.candidate is not None)
        proposal.verdict = self._verdicts[proposal.edits]
        proposal.score = proposal.score.plus([Reason("fails later", strength=proposal.verdict.fails_later)])
        if proposal.candidate is not None and proposal.verdict.status == "passes":
            flips_a_switch = proposal.candidate.words.get("new", "").endswith(("=True", "=False"))
            is_bypassed = flips_a_switch and not proposal.verdict.meets_the_crash_site
            reasons = [Reason("only avoids the clash", strength=2 * is_bypassed)]
            if all(each.name not in _OF_BROADCASTING for each in proposal.score.reasons):
                reasons.append(Reason("lets an axis broadcast", strength=1.5 * self._only_broadcasts(patch)))
            proposal.score = proposal.score.plus(reasons)
        return proposal

    def _only_broadcasts(self, patch: Patch) -> bool:
        """Two operands were alike but for one length, and with the edit they are not alike, but one is stretched."""
        failing = self.replay.recording.failing_step
        if failing is None or not clash.differ_in_one_length(failing) or self.replay.first_steps > _WORTH_A_SECOND_LOOK:
            return False
        recording = self.replay.trial(patch, "shapes", records=True).recording
        again = [x for x in (recording.steps if recording else ()) if x.entry.node is failing.entry.node]
        return any(len({tuple(each.shape) for each in step.operands}) > 1 for step in again[-1:])

    def _verdict_on(self, patch: Patch, is_screened: bool) -> Verdict:
        is_worth_a_look = not is_screened and self.replay.first_steps > _WORTH_A_FIRST_LOOK
        if is_worth_a_look and needs.shows_in_shapes(self.ground.need):
            quick = self.replay.trial(patch, "shapes")._replace(is_whole=False)
            if quick.status not in ("untried", "passes"):
                return quick
        verdict = self.replay.trial(patch, "program")
        needs_a_control = verdict.status == "passes" and self.ground.need not in _PLAIN_TO_SEE
        return _UNTRIED if needs_a_control and not self.replay.fails_unchanged else verdict

    def change_for(self, candidate: Candidate) -> changes.Change:
        place = self.expr(candidate.site.node)
        if candidate.verb == "insert":
            return changes.insert_before(place, candidate.text)
        if candidate.verb == "delete":
            return changes.delete(place)
        if isinstance(place.node, ast.expr):
            return changes.replace(place, candidate.text)
        return changes.rewrite(place, candidate.text)

    def patch_for(self, edits: Sequence[Edit]) -> Patch:
        patch = Patch()
        for file in dict.fromkeys(each.file for each in edits):
            source = need(next((each for each in self.ground.sources.files if each.file == file), None))
            edited = edited_lines(source, [each for each in edits if each.file == file])
            patch |= patches.between(source.tree, source.lines, edited)
        return patch


def _fits_a_number(site: Site, new: ast.AST) -> bool:
    """To measure a length, or to name another axis, fits none."""
    is_a_length = isinstance(site.value, int) and site.is_core and site.ground.slice.clash is not None
    names_an_axis = site.entry.parent and site.node in axis_arguments(Site(site.ground, site.entry.parent))
    measures = any(syntax.last_name(each) in ("size", "shape") for each in ast.walk(new))
    return is_a_length and not (names_an_axis or measures)


def chooser_for(scene: Scene) -> Chooser | None:
    """None if the crash cannot be replayed."""
    replay = replay_of(scene) if scene.is_live else None
    with contextlib.suppress(Unknowable):
        return scene.remember("chooser", lambda: Chooser(scene, Ground(need(replay))))
    return None
