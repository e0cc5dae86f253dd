"""The slice: the statements that had a part in what the failing operation was given."""

from __future__ import annotations

import ast
import heapq
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Any

from explain_torch.flow import axes
from explain_torch.flow.axes import Axis, Length
from explain_torch.flow.clash import clash_of, is_about_rank, recorded
from explain_torch.flow.setters import Setters
from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN, need
from explain_torch.replay import hollow
from explain_torch.replay.activations import Method
from explain_torch.replay.operations import family_of
from explain_torch.replay.recording import Entry, Recording, Step
from explain_torch.replay.stops import names_set_by
from explain_torch.replay.world import Size

_MAX_VALUES = 4000
_FAR = 60
_ASIDE = 4  # for a value that stands in a statement of the slice, but is not known to matter


class Slice:
    def __init__(self, recording: Recording, kind: str, message: str) -> None:
        self._message, self._is_about_types = message.partition("\n")[0], kind in ("TypeError", "AttributeError")
        self.recording, self.failure = recording, need(recording.failure)
        self.running = [
            each for each in self.failure.stack if each.variables is not None
        ]  # statements, innermost first
        self.is_about_rank = not self._is_about_types and is_about_rank(message)
        self.clash = None if self.is_about_rank or self._is_about_types else clash_of(recording, message)
        self.executions: dict[ast.AST, list[Entry]] = defaultdict(list)
        self._holders: dict[int, list[Entry]] = defaultdict(list)
        for entry in recording.entries:
            self.executions[entry.node].append(entry)
            for each in followed_in(entry.value):
                self._holders[id(each)].append(entry)
        self.operands = list(self._failing_operands())
        self.distances: dict[ast.AST, float] = {}  # of each statement, in operations
        self.entry_distances: dict[Entry, float] = {}  # of each run of one
        self.value_distances: dict[int, float] = {}
        self._spread()
        for entry in recording.entries:  # a value of the wrong sort came by way of these
            if any(entry.value is each for each in self.misfits if type(each) not in (bool, type(None), type(UNKNOWN))):
                self._mark(entry, 1)
        for setter, hops in Setters(recording).behind(list(self._sourceless())):
            self._mark(setter, 1 + hops / 2)
        self._mark_idle_loops()
        # The part that set or moved the very lengths that clash.
        self.descent = axes.descent(recording, self._suspect_lengths())
        self.core = {id(each) for each in self.descent.sizes} | {id(each.tensor) for each in self.descent.axes}

    @cached_property
    def misfits(self) -> list[Any]:
        """Those of the failing expression's operands whose type the error names; or else all that may be at fault."""
        parts = [each for each in self.failure.parts if each.scope is self.failure.scope]
        is_call = isinstance(self.failure.node, ast.Call)
        given = [x.value.owner if type(x.value) is Method and x is parts[0] else x.value for x in parts]
        given = given[is_call and type(parts[0].value) is not Method :] if parts else []
        given += [each for value in given if isinstance(value, (list, tuple)) for each in value[:8]]
        named = [
            each
            for each in given
            if re.search(rf"\b{_type_name(each)}\b", self._message.partition("but")[2] or self._message)
        ]
        return named or [each for each in given if not kinds.is_tensor(each) or self._is_about_types]

    @cached_property
    def last_good_step(self) -> Step | None:
        """Where the very layer that fails has taken an input before, at the same place in the code."""
        failing = self.recording.failing_step
        if failing is None or not failing.operands or (layer := failing.operation.layer) is None:
            return None
        earlier = (each for each in reversed(self.recording.steps[: failing.index]) if each.operation.layer is layer)
        return next((each for each in earlier if each.operands and each.entry.node is failing.entry.node), None)

    def distance_of(self, entry: Entry) -> float:
        """How many operations lie between it and the crash. One that keeps all axes counts for less."""
        statement = self.entry_distances.get(entry.statement, _FAR)
        own = [self.value_distances[id(x)] for x in followed_in(entry.value) if id(x) in self.value_distances]
        if own:
            return max(min(own), statement)
        if any(entry.value is each for each in self.misfits if each is not None and each is not UNKNOWN):
            return min(statement, 1)
        if entry.value is UNKNOWN or entry.value is None:  # it failed, or is a statement
            inner = [
                self.distance_of(each)
                for each in entry.parts
                if each.scope is entry.scope and each.value is not UNKNOWN
            ]
            return statement if entry.statement is self.failure.statement else min(inner, default=statement)
        if entry.statement is self.failure.statement or (entry.parent and entry.parent.steps):
            return statement
        return statement + _ASIDE

    def holders_of(self, value: Any) -> list[Entry]:
        """The entries that gave this very value, alone or in a tuple."""
        return self._holders.get(id(value), [])

    def _sourceless(self) -> Iterator[Entry]:
        """The reads in the failing expression of misfits that are no tensors, and of tensors that no step made."""
        pending = [each for each in self.failure.parts if each.scope is self.failure.scope]
        for entry in pending:
            value = entry.value.owner if type(entry.value) is Method else entry.value
            if kinds.is_tensor(value):
                yield from [entry] * (id(value) not in self.recording.makers)
            elif not _is_followed(value) and any(value is each for each in self.misfits):
                yield entry
            pending += entry.parts[:1] * (type(entry.value) is Method)

    def _failing_operands(self) -> Iterator[Any]:
        if step := self.recording.failing_step:
            yield from _inputs_of(step)
        check = (
            self.failure.parent if isinstance(self.failure.node, ast.Raise) and self.failure.parent else self.failure
        )
        pending = [] if step else check.parts[:1] if isinstance(check.node, (ast.If, ast.Assert)) else list(check.parts)
        for entry in pending:
            yield from followed_in(entry.value.owner if type(entry.value) is Method else entry.value)
            pending += [part for part in entry.parts if part.scope is entry.scope]

    def _suspect_lengths(self) -> list[Length]:
        if self.clash:
            return [each for side in self.clash for each in recorded(side)]
        tensors = [each for each in self.operands if kinds.is_tensor(each) or kinds.is_array(each)]
        sizes: list[Length] = [each for each in self.operands if type(each) is Size]
        return sizes + [Axis(each, at) for each in tensors for at in range(each.ndim)]

    def _spread(self) -> None:
        order = count()
        pending = [(0.0, next(order), each) for each in self.operands]
        for depth, entry in enumerate(self.running):
            self.entry_distances[entry] = self.distances[entry.node] = depth / 2
        # A module's options act through branches, which no value shows.
        owners = [each.scope.variables.get("self") for each in self.running]
        pending += [(1 + depth, next(order), each) for depth, each in enumerate(owners) if kinds.is_module(each)]
        while pending and len(self.value_distances) < _MAX_VALUES:
            distance, _, value = heapq.heappop(pending)
            if id(value) in self.value_distances:
                continue
            self.value_distances[id(value)] = distance
            holders = self.holders_of(value)
            # A statement that only reads it may lead elsewhere. One that passes it on whole may lead here.
            for entry in holders[:1] if kinds.is_module(value) else filter(_passes_it_on, holders):
                self._mark(entry, distance)
            earlier = list(value.operands) if type(value) is Size else []
            makers = [self.recording.makers.get(id(value)), *self.recording.writers.get(id(value), ())]
            earlier += [self.recording.owners[id(value)]] if id(value) in self.recording.owners else []
            earlier += [self.recording.displaced[id(value)]] if id(value) in self.recording.displaced else []
            for step in filter(None, makers):
                self._mark(step.entry, distance)
                earlier += _inputs_of(step)
            keeps_axes = all(each is None or family_of(each.name) in ("entrywise", "converting") for each in makers)
            hop = 0 if type(value) is Size else 0.4 if keeps_axes else 1
            for each in earlier:
                heapq.heappush(pending, (distance + hop, next(order), each))

    def _mark_idle_loops(self) -> None:
        """One that ignores its variable has no part in any value, and may have been meant to."""
        nearest: dict[Any, float] = {}
        for entry, distance in self.entry_distances.items():
            nearest[entry.scope] = min(distance, nearest.get(entry.scope, _FAR))
        for loop, entries in list(self.executions.items()):
            if isinstance(loop, ast.For) and (scope := entries[-1].scope) in nearest:
                read = {each.id for x in loop.body for each in ast.walk(x) if isinstance(each, ast.Name)}
                for entry in entries[-1].parts if read.isdisjoint(names_set_by(loop, is_entered=True)) else ():
                    self._mark(entry if entry.node is loop.body[0] else None, nearest[scope] + 1)

    def _mark(self, entry: Entry | None, distance: float) -> None:
        """Values are met nearest first, so a statement that is marked has its least distance."""
        while entry is not None and entry not in self.entry_distances:
            if entry.variables is not None or entry.parent is None:
                self.entry_distances[entry] = distance
                self.distances.setdefault(entry.node, distance)
            entry = entry.parent


def _type_name(value: Any) -> str:
    return "int" if type(value) is Size else type(value).__name__


def _passes_it_on(entry: Entry) -> bool:
    outer = entry.parent
    return outer is None or (not outer.steps and not isinstance(outer.node, ast.Attribute))


def followed_in(value: Any) -> list[Any]:
    """The tensors, arrays, sizes and modules that a value is or holds."""
    if isinstance(value, (list, tuple)):
        return [each for each in hollow.leaves(value[:32]) if _is_followed(each)]
    return [value] if _is_followed(value) else []


def _is_followed(value: Any) -> bool:
    return type(value) is Size or kinds.is_tensor(value) or kinds.is_module(value) or kinds.is_array(value)


def _inputs_of(step: Step) -> list[Any]:
    layer = step.operation.layer
    return [
        *step.operands,
        *axes.sizes_given_to(step),
        *([layer] if layer is not None and step.name != "build" else []),
    ]
