"""What all the sites of one search share: the replay, its slice and the need that was violated."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Callable, Hashable
from math import gcd, prod
from typing import Any, TypeVar

from explain_torch.flow import rounds, sides
from explain_torch.flow.axes import sizes_given_to
from explain_torch.flow.clash import length_of
from explain_torch.flow.slices import Slice
from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.repair.needs import need_of
from explain_torch.replay.operations import family_of
from explain_torch.replay.recording import Step
from explain_torch.replay.step import Replay
from explain_torch.source import bindings, syntax
from explain_torch.source.usage import Usage

T = TypeVar("T")


class Ground:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.need = replay, need_of(replay.crash.kind, replay.crash.message)
        self.slice = Slice(replay.recording, replay.crash.kind, replay.crash.message)
        self.wants_a_scalar = "scalar outputs" in replay.crash.message
        self.is_about_a_second_pass = "second time" in replay.crash.message  # backward, through a graph that was freed
        self.sources = replay.memory.sources
        self.usage = Usage(self.sources.files)
        self.steps_asked = 0  # on the patterns' behalf
        self._remembered: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._remembered:
            self._remembered[key] = compute()
        answer: T = self._remembered[key]
        return answer

    @functools.cached_property
    def batch_size(self) -> int | None:
        """The first length of what the outermost running module was given."""
        running = [call for calls in self.slice.recording.calls.values() for call in calls if call.result is UNKNOWN]
        earlier = [calls[-1] for calls in self.slice.recording.calls.values()]
        given = [
            each for call in running[:1] or earlier[:1] for each in call.args if kinds.is_tensor(each) and each.ndim > 1
        ]
        return int(given[0].shape[0]) if given and given[0].shape[0] > 1 else None

    @functools.cached_property
    def short_batch(self) -> rounds.ShortBatch | None:
        return rounds.short_batch(self.replay, self.slice)

    @functools.cached_property
    def loop_that_has_worked(self) -> ast.AST | None:
        return rounds.loop_that_has_worked(self.replay, self.slice)

    @functools.cached_property
    def uneven_selection(self) -> Step | None:
        return sides.uneven_selection(self.slice)

    def has_run(self, module: Any) -> bool:
        """Or its first part, as in a list of layers."""
        if id(module) in self.slice.recording.calls:
            return True
        first = next(iter(self.replay.world.fields(module).get("_modules", {}).values()), None)
        return kinds.is_module(first) and self.has_run(first)

    def may_run(self, node: ast.AST, depth: int = 0) -> bool:
        """Whether it ran, or may yet: not in a branch that was passed over, or a function that nothing will call."""
        owner, executions = syntax.owner_of(node), self.slice.executions
        stops = [each.node for each in self.slice.running if each.scope.node is owner]
        if node in executions:
            return not depth  # a call that ran has gone to another function of that name
        if not isinstance(owner, ast.FunctionDef) or depth > 2:
            return True
        if stops:
            loops = syntax.loops_around(stops[0])
            is_ahead = syntax.start(node) >= syntax.start(loops[-1] if loops else stops[0])
            return is_ahead and not bindings.are_alternatives(node, stops[0])
        if any(each in executions for each in owner.body):
            return False
        callers = self.usage.attribute_loads(owner.name)
        return owner.name == "forward" or any(self.may_run(each, depth + 1) for each in callers)

    def wanted_for(self, size: int) -> list[int]:
        """What a size would have to be, if one of the lengths that clash is it, a multiple of it or a sum with it."""
        step = self.slice.recording.failing_step
        if self.slice.clash is not None:
            first, second = map(length_of, self.slice.clash)
        elif step is not None and step.operands and family_of(step.name) == "reshaping":
            first, second = prod(step.operands[0].shape), prod(abs(each) for each in sizes_given_to(step))
            if first and second and -1 in sizes_given_to(step):  # the elements must merely divide evenly
                common = gcd(first, second)
                lacking = second // common
                return [size * lacking, *[size // lacking] * (size % lacking == 0), *[common] * (size == second)]
        else:
            spoken_of = [int(each) for each in re.findall(r"\d+", self.replay.crash.message[:300])]
            others = [each for each in dict.fromkeys(spoken_of) if each != size and each > 1] * (size in spoken_of)
            return [size + 1] * (self.need == "index") + others
        ratios = [
            size * one // other
            for one, other in ((first, second), (second, first))
            if other and size * one % other == 0
        ]
        sums = [size + first - second, size - first + second] * (self.slice.clash is not None)
        direct = [second if size == first else first] if size in (first, second) else [*ratios, *sums]
        return [each for each in dict.fromkeys(direct) if each > 0]
