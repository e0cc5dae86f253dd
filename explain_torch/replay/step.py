"""The failing step, replayed once as it was and then as often as there are edits to try."""

from __future__ import annotations

import ast
import re
from functools import cached_property
from typing import Literal, NamedTuple

from explain_torch.crash.model import Crash
from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN, Unknowable, need
from explain_torch.replay.guide import Guide, Lessons
from explain_torch.replay.interpreter import Interpreter, Memory
from explain_torch.replay.patches import Patch
from explain_torch.replay.recording import Entry, Recorder, Recording
from explain_torch.replay.signals import Exhausted, Raised
from explain_torch.replay.stops import Stop, plans
from explain_torch.replay.world import Size
from explain_torch.source import syntax

_FIRST_REPLAY_STEPS = 220_000
_ALL_PLANS_STEPS = 300_000
_TRIAL_STEPS = 70_000
_SCREENING_STEPS = 6_000  # more than the first replay took, so that it is well past the crash
_SETTING_UP = 60  # what a replay costs before its first step
_NUMBERS = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?|\bnan\b")
_ABOUT_NUMBERS = re.compile(r"out of (bounds|range)|inplace|between 0 and 1|smaller than|to satisfy", re.I)
_ABOUT_FRACTIONS = re.compile(r"between 0 and 1|\bnan\b|positive-definite|singular", re.I)
_ABOUT_GRAPHS = re.compile(r"second time|in-?place")
_TWO_DEVICES = re.compile(r"device|should be the same|cuda|mps", re.I)


Depth = Literal["shapes", "step", "program"]


class Verdict(NamedTuple):
    status: Literal["passes", "same error", "other error", "untried"]
    is_whole: bool = False  # all the rest of the step was followed, and nothing after it failed
    fails_later: bool = False  # after the step
    error: Raised | None = None
    recording: Recording | None = None
    meets_the_crash_site: bool = True  # the statement that crashed ran, and was not merely bypassed


class Replay:
    """Exists only if the unchanged code gives the crash's own error again."""

    def __init__(self, crash: Crash, stops: list[Stop], memory: Memory) -> None:
        self.crash, self.memory, self.stops = crash, memory, stops
        memory.crashed_in = {frame.library for frame in crash.frames}
        memory.follows_optimizers = "modified by an inplace operation" in crash.message
        memory.raised_in = next(((x.file, x.function) for x in crash.frames[-1:] if x.library), None)
        self.is_in_a_model = any(each.is_in_a_model or kinds.is_module(each.variables.get("self")) for each in stops)
        for self.plan in plans(stops):
            if memory.steps > _ALL_PLANS_STEPS:
                break
            self._lessons, run = Lessons(), Recorder(memory, Patch(), _FIRST_REPLAY_STEPS)
            self.raised = self._follow(run, Guide(run, self.plan, self._lessons, is_first=True, goes_on=False))
            self.has_made_up = run.kernel.has_made_up
            if isinstance(self.raised, Raised) and self._is_the_crash(self.raised):
                self.recording, self.gaps, self.world = run.recording, run.gaps, run.world
                self.first_steps, self._lost = run.steps, run.lost
                finished = [each for each in run.recording.entries if each.value is not UNKNOWN]
                self._followed = {each.node for each in (*finished, run.recording.failure) if each}
                self._followed |= {each.statement for each in stops}
                self.reached_settings, self._met = list(run.reached_settings), run.crashed_at & {*run.footprint}
                return
        raise Unknowable

    def trial(self, patch: Patch, depth: Depth, records: bool = False, resumed: Entry | None = None) -> Verdict:
        """For `shapes` of the step it is quick, and only a failure is to be trusted.

        `resumed` is the first entry that the patch changes: what came before it need not be followed again.
        """
        memory = self.memory
        depth = "step" if depth == "shapes" and self._is_in_backward else depth
        limit = self.first_steps + _SCREENING_STEPS if depth == "shapes" else self.first_steps + _TRIAL_STEPS
        run = Recorder(memory, patch, limit) if records else Interpreter(memory, patch, limit, depth == "shapes")
        run.reuses_objects &= not _ABOUT_GRAPHS.search(self.crash.message)  # a copy of an object has lost its graphs
        guide = Guide(run, self.plan, self._lessons, is_first=False, goes_on=depth == "program")
        guided = [each for each in (resumed.stack if resumed else ()) if self._is_guided(each.node)]
        if guided and not self.plan.has_earlier_round:
            guide.resume_at(guided[0])
        ending = self._follow(run, guide)
        if guided and not run.reached:  # it lies in a constructor that is followed from a note
            return self.trial(patch, depth, records)
        run.reached |= run.reached_settings.keys() & patch.settings.keys()
        is_reached = run.reached.issuperset(patch.nodes)
        if isinstance(ending, Raised) and (guide.gaps_in_step is None or self._is_the_crash(ending)):
            if self._is_the_crash(ending, self.stops[-1].statement in patch.statements):
                meets_a_new_gap = self.took_live_values and not set(self.gaps).issuperset(run.gaps)
                if run.has_edited_a_gap or meets_a_new_gap:  # a live value stands for whatever the edit would give
                    return Verdict("untried")
                return Verdict("same error" if is_reached else "untried", error=ending)
            if depth == "shapes" and _ABOUT_FRACTIONS.search(ending.message):
                return Verdict("passes")  # its floating numbers are not those that the edited code would give
            is_after_a_gap = ending.kind is AttributeError and not set(self.gaps).issuperset(run.gaps)
            return Verdict("untried") if is_after_a_gap else Verdict("other error", error=ending)
        new_gaps = set(run.gaps[: guide.gaps_in_step]) - set(self.gaps)
        is_cut = guide.gaps_in_step is None
        if (
            (is_cut and not isinstance(ending, Exhausted))
            or not run.reached
            or self._hides_something(run.lost - self._lost, patch)
        ):
            return Verdict("untried")
        is_bypassed = self.stops[-1].statement in self._met.difference(run.footprint, patch.statements)
        if is_bypassed and any(each.node in new_gaps for each in need(self.recording.failure).stack):
            return Verdict("untried")  # the call that led to the crash has become a gap
        fails_later = isinstance(ending, Raised)
        recording = run.recording if isinstance(run, Recorder) else None
        # A replay of one method alone does not see what its caller does next.
        is_alone = self.plan.stops[0].is_in_a_model and self.plan.stops[0].is_called_directly
        is_whole = is_reached and not (new_gaps or fails_later or is_cut or is_alone)
        return Verdict("passes", is_whole, fails_later, None, recording, self._met.issubset(run.footprint))

    @cached_property
    def fails_unchanged(self) -> bool:
        """Whether a trial of no edit at all meets the error. If not, a trial that passes has shown nothing."""
        return self.trial(Patch(), "step").status == "same error"

    @property
    def live_rounds(self) -> dict[ast.AST, int]:
        """For each loop around the crash, which of its items is most like the one that crashed."""
        return self._lessons.live_rounds

    @property
    def is_from_below(self) -> bool:
        """Whether it had to start inside a model, with the values that its frame was given."""
        return self.plan.stops[0].is_in_a_model and self.plan.stops[0] is not self.stops[0]

    @property
    def took_live_values(self) -> bool:
        """Whether something on the way to the crash was read from the live frames, and not worked out."""
        lessons = self._lessons
        return self.plan.start != "top" or bool(self.gaps) or any(lessons.corrections.values())

    @cached_property
    def _is_in_backward(self) -> bool:
        """Such as a custom function's, which a trial for shapes leaves out."""
        callers = need(self.recording.failure).stack[1:]
        return any(step.name == "backward" for entry in callers for step in entry.steps)

    def _is_guided(self, node: ast.AST) -> bool:
        above = syntax.parent(node)
        return isinstance(node, ast.stmt) and any(node in x.body or above in x.around for x in self.plan.stops)

    def _hides_something(self, lost: set[ast.AST], patch: Patch) -> bool:
        """An edit that turns itself, or code that was followed before, into a gap has shown nothing."""
        trees = [*patch.expressions.values(), *(each for block in patch.statements.values() for each in block)]
        return not lost.isdisjoint(self._followed) or any(x in lost for tree in trees for x in ast.walk(tree))

    def _follow(self, run: Interpreter, guide: Guide) -> Exception | None:
        run.crashed_at = {each.statement for each in self.stops}
        try:
            guide.follow()
        except (Raised, Exhausted, Unknowable) as ending:
            return ending.with_traceback(None)
        finally:
            run.kernel.undo_writes()
            self.memory.steps += run.steps + _SETTING_UP
        return None

    def _is_the_crash(self, raised: Raised, is_edited: bool = False) -> bool:
        crash = self.crash
        if self.stops[-1].statement not in raised.statements and not is_edited:
            return False
        message = raised.message.replace(repr(Size), repr(int))
        ours, theirs = (" ".join(text.strip().partition("\n")[0].split()) for text in (message, crash.message))
        if not ours:  # the program's own `raise` or `assert`
            return raised.kind.__name__ in (crash.kind, "Exception")
        if _TWO_DEVICES.search(ours) and _TWO_DEVICES.search(theirs):
            return True
        if raised.kind.__name__ != crash.kind:
            return False
        if crash.kind in ("TypeError", "AttributeError"):  # a replay words Python's own errors in its own way
            return True
        if self.has_made_up or _ABOUT_NUMBERS.search(ours):
            ours, theirs = (_NUMBERS.sub("", text) for text in (ours, theirs))
        return theirs.startswith(ours.removesuffix(")")[:200])
