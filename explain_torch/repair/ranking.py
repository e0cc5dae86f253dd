"""One order for all edits. Nearly every crash has some edit that runs, so each weight stands for a reason to believe.

A score is the weight of the edit's kind plus those of its reasons. Roughly, one point doubles the odds.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from explain_torch.repair import consequences, evidence
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Site
from explain_torch.repair.evidence import Reason
from explain_torch.replay.probes import ITSELF

HOPELESS = -1.1  # not even worth a trial
CONVINCING = 0.0  # an edit must score more, or it is not offered
PROMISING = 1.3  # from here on, its step is followed at once; a weaker edit waits for the end of the search
PLAUSIBLE = 2.0  # from here on, the search only looks for rivals
SURE = 2.5  # and so much to be confirmed,
CLEAR_LEAD = 2.0  # with this lead over every rival at another place
STANDS_UNTRIED = 3.6  # so well founded that it is offered even if the replay cannot follow where it leads

# A pattern's edit starts from what its cause rests on.
Standing = Literal["confirmed", "likely", "alternative", "message"]
PATTERNS: dict[Standing, float] = {"confirmed": 5.0, "likely": 3.6, "alternative": 1.0, "message": 0.0}
LEAST_IN_A_SHORT_SLICE = 1.3  # for one that works
ADVICE: dict[Standing, float] = {"confirmed": 4.0, "likely": 2.4, "alternative": 0.0, "message": 0.0}  # with no edit

# How readily an author makes the mistake that each kind of edit undoes. A kind with many forms shares its weight out.
KINDS = {
    "in-place-undone": 3.0, "unpacked": 2.5, "result-kept": 4.0, "other-axis": 2.0, "swap": 1.7, "other-name": 0.8,
    "option-added": 1.5, "option-changed": 1.0, "cast": 2.0, "moved": 2.0, "converted": 1.5, "size-formula": 1.0,
    "named-size": 1.0, "unused-applied": 1.6, "step-borrowed": 1.0, "reordered": 1.0, "axis-added": 1.0,
    "axis-removed": 1.0, "pattern-order": 1.0, "other-item": 1.0, "step-dropped": 1.0, "other-function": 0.0,
    "flattened": 0.5, "split": 0.5, "expanded": 0.5, "other-index": 0.0, "reshaped": -1.0, "other-number": -0.5,
    "other-count": 2.0, "reduced": 0.9, "part-taken": -1.0, "trimmed": 0.4, "parent-called": 3.5,
    "not-unpacked": 2.5, "unflattened": 0.5, "repeated": 0.5, "combined": 0.3, "setting-not-followed": 3.5,
    "part-of-the-round": 1.8, "detached": 1.5, "measured-size": 0.7, "recomputed": 2.6, "whole-division": 3.0,
    "spread": 4.0,
    "asked-for": 1.0,  # made only when a pattern asks
}  # fmt: skip
# A setting is changed far more often than code, and most readily where its user has just typed it.
SETTINGS = {"flag": 3.0, "environment": 3.0, "file": 2.5, "switch": 2.5, "default": 2.0, "constant": 1.5}
AT_FAULT = 1.5  # a setting that scores less is only the circumstance in which the code fails
REASONS = {
    # What is computed was meant to be used.
    "puts to use": 3.0,
    "leaves unused": -3.0,
    "the latest value": 0.6,
    "in the order of building": 0.4,
    # Names say what their values are for.
    "named like its parameter": 2.0,
    "suits its parameter": 1.5,
    "name of the same sort": 1.0,
    "same name twice": -0.8,
    "works on itself": -3.0,
    "computes it twice": -3.0,
    "of another sort": -0.7,
    "follows a setting": 1.2,
    "passes a setting on": 1.2,
    "its layer has worked": 1.0,
    "as large as the batch": 2.0,
    "the last batch is short": -0.6,  # to drop it may only hide a mistake in the code
    "number for a name": -3.0,
    "left at its default": 1.5,
    "trains another model": 2.5,
    # Authors repeat themselves.
    "as in other calls": 0.7,
    "written so elsewhere": 1.0,
    "same step nearby": 1.0,
    "undone nowhere else": 1.5,
    # Nobody writes a step that has no effect, or two in a row where one would do.
    "does nothing now": 2.0,
    "beside another layout step": -1.0,
    "takes the last step back": -3.0,
    "its comment disagrees": 1.5,
    "its comment agrees": -0.5,
    # The smaller slip is the more common one.
    "neighbouring axis": 0.7,
    "only moves axes": 1.2,
    "on a variable": 0.3,
    "first result": 0.7,
    "unpacking": 0.3,
    # An edit that ends the error by throwing data away, or by doing nothing, is not what its author meant.
    "leaves nothing": -5.0,
    "drops data": -1.5,
    "stops the learning": -2.0,
    "changes the data": -3.5,
    "keeps the batch axis": 1.5,
    "spares the wanted axis": 0.25,
    "batch axis first": 0.5,
    "makes it do nothing": -3.0,
    "pairs all with all": -1.5,
    "lets an axis broadcast": -2.0,  # a length of 1 fits nearly anything
    "silences a check": -2.0,
    "a coincidence": -1.2,  # among enough numbers, some difference or quotient always fits
    "fitted to the crash": -2.8,  # a number can always be made to fit
    "a small part of a long slice": -2.0,  # a pattern looks at the last few steps only
    "changes what has worked": -2.5,  # in an earlier round, on other data
    "fails later": -3.0,
    "leads into a gap": -1.5,
    # Of a setting.
    "just what it must match": 1.5,
    "as its author left it": -1.5,  # a number in the code can always be made to fit
    "what it overrides": 0.8,
    "fits the checkpoint": 3.0,
    "meets a fixed number": -1.9,  # the code ignores the setting, and may be meant to follow it
    "changes the width": -0.3,  # where the number of heads or groups would do
    "as a pattern advises": 0.8,
    "sizes a layer": 0.1,  # of a model and its data, the model is to follow
    "sizes the layer that fails": 0.2,
    "as long as the data": 1.5,
    "makes a window odd": 1.5,
    "too small for the network": 2.5,
    "tells the model of the data": 0.3,
    "leaves a batch of one": 2.5,
    "as the labels have it": -3.0,
    "agrees with its partner": 2.5,
    "follows a new choice": 2.0,  # the two agreed until the other was changed, which was done on purpose
    "skips a step on the way": 0.5,
    "has worked before": -1.2,
    "describes the data": -0.5,
    "belongs to saved weights": -4.0,  # which would no longer load
    "on both sides": -3.2,
    "only the batch size": -2.4,  # code should work for any
    "leaves class 0 unused": -2.5,
    "beside the clash": -1.0,
    "only avoids the clash": -1.5,  # as the program ran before the setting was changed
    "chooses between layers": -0.9,  # the code is more often at fault then
    "not on the way": -2.1,
}
UNTRIED = Reason("leads into a gap")  # an edit that has this reason is offered without a proof
_ADD_A_STEP = ("reordered", "axis-added", "axis-removed", "flattened", "step-borrowed", "reshaped")


class Score(NamedTuple):
    base: float
    reasons: tuple[Reason, ...] = ()

    @property
    def total(self) -> float:
        return self.base + sum(REASONS[each.name] * each.strength for each in self.reasons)

    def plus(self, reasons: Iterable[Reason]) -> Score:
        return Score(self.base, (*self.reasons, *(each for each in reasons if each.strength)))


def of_candidate(candidate: Candidate) -> Score:
    site = candidate.site
    reasons = [*map(Reason, candidate.support), *evidence.reasons_for(site, candidate.text, candidate.verb == "insert")]
    if candidate.kind in _ADD_A_STEP and evidence.meets_another_layout_step(site):
        reasons.append(Reason("beside another layout step"))
    if candidate.kind == "unused-applied" and (
        isinstance(site.node, ast.Name) or site.entry.parent is site.entry.statement
    ):
        reasons.append(Reason("on a variable"))
    if candidate.kind == "unused-applied":
        reasons.append(evidence.of_the_order(candidate))
    return Score(KINDS[candidate.kind]).plus([*reasons, *consequences.of_the_effect(candidate)])


def at_best(candidate: Candidate) -> float:
    """What its score can hardly exceed, told without working it out."""
    return KINDS[candidate.kind] + max(candidate.hint, 0) + 2


def promise(candidate: Candidate) -> float:
    """Which to try first: what is likely to be right, and to get past the crash."""
    # What is written can be wrong in a few ways. What is missing could be anything, at any of many places.
    adds = ITSELF in candidate.code or candidate.verb == "insert" or candidate.kind == "option-added"
    is_beside_the_point = candidate.site.ground.slice.is_about_rank and _keeps_the_rank(candidate)
    is_quick_to_refute = not adds and candidate.site.entry.statement is candidate.site.ground.slice.failure.statement
    own = KINDS[candidate.kind] + candidate.hint - 1.7 * adds - 3 * is_beside_the_point + 1.5 * is_quick_to_refute
    return own + _promise_of_the_place(candidate.site)


def _keeps_the_rank(candidate: Candidate) -> bool:
    site = candidate.site
    is_a_size = isinstance(site.value, int) and type(site.value) is not bool
    return is_a_size or site.is_in_a_constructor or candidate.kind in ("reordered", "pattern-order", "trimmed")


def best_promise_at(site: Site) -> float:
    """What that of a candidate there seldom exceeds."""
    return _promise_of_the_place(site) + 5


def _promise_of_the_place(site: Site) -> float:
    found, statement = site.ground.slice, site.entry.statement
    has_the_length = site.is_core * (2 if found.clash else 1)
    # The crash is often just the first use of what a caller passed, or of what a constructor built.
    is_a_caller = statement in found.running and statement is not found.failure.statement
    role = 1.3 if is_a_caller else 0.7 if statement is found.failure.statement else site.is_in_a_constructor
    # A statement that has run many times without harm is less suspect.
    runs = len(found.executions[site.node])
    role += 2 * evidence.belies_its_comment(site)
    return has_the_length + role - 1.2 * math.log2(1 + min(site.distance, 12)) - 0.3 * math.log2(runs)
