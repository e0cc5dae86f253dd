"""The one account of what ran: an entry for each expression and statement, and a step for each operation."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.replay import hollow, protocols
from explain_torch.replay.activations import Activation, Method
from explain_torch.replay.interpreter import Interpreter, Memory
from explain_torch.replay.kernel import Operands, Operation
from explain_torch.replay.patches import Patch
from explain_torch.replay.signals import Raised
from explain_torch.replay.statements import NOTHING, Exit
from explain_torch.replay.world import Size

_MAX_COPIED = 100


class Entry:
    """One evaluation of one node. In a loop, each round has entries of its own."""

    __slots__ = ("index", "node", "parent", "parts", "scope", "steps", "value", "variables")

    def __init__(self, node: ast.AST, scope: Activation, parent: Entry | None, index: int) -> None:
        self.node, self.scope, self.parent, self.index = node, scope, parent, index
        self.value: Any = UNKNOWN
        self.parts: list[Entry] = []  # for a call, also the statements of the function
        self.steps: list[Step] = []  # the operations that it ran itself
        self.variables: dict[str, Any] | None = None  # as a statement found them

    def part(self, node: ast.AST) -> Entry | None:
        return next((each for each in self.parts if each.node is node), None)

    @property
    def statement(self) -> Entry:
        entry = self
        while entry.variables is None and entry.parent is not None:
            entry = entry.parent
        return entry

    @property
    def stack(self) -> list[Entry]:
        """Itself and all that it ran within, innermost first."""
        return [self, *self.parent.stack] if self.parent else [self]


@dataclass(eq=False)
class Step:
    """One operation on tensors or arrays, or the building of one of torch's layers."""

    operation: Operation
    operands: list[Any]
    entry: Entry
    index: int
    result: Any = UNKNOWN  # until it has returned

    @property
    def name(self) -> str:
        return self.operation.name

    @property
    def results(self) -> list[Any]:
        return [each for each in hollow.leaves([self.result]) if kinds.is_tensor(each) or kinds.is_array(each)]


@dataclass
class ModuleCall:
    args: list[Any]
    kwargs: dict[str, Any]
    result: Any = UNKNOWN  # until it has returned


@dataclass
class Recording:
    entries: list[Entry] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    failure: Entry | None = None  # the innermost entry that the error came out of
    settings: list[Size] = field(default_factory=list)  # the sizes that settings gave
    calls: dict[int, list[ModuleCall]] = field(default_factory=dict)  # by the id of the module
    makers: dict[int, Step] = field(default_factory=dict)  # by the id of a tensor or a layer
    writers: dict[int, list[Step]] = field(default_factory=dict)  # that gave it back again, as in-place ones do
    displaced: dict[int, Any] = field(default_factory=dict)  # by the id of the live tensor that took its place

    @cached_property
    def owners(self) -> dict[int, Any]:
        """By the id of a weight that the code has read off one of torch's layers: that layer."""
        reads = (x for x in self.entries if isinstance(x.node, ast.Attribute) and x.parts and kinds.is_tensor(x.value))
        return {id(x.value): x.parts[0].value for x in reads if kinds.is_builtin_layer(x.parts[0].value)}

    @property
    def failing_step(self) -> Step | None:
        """None if the error is Python's own, or the program's."""
        last = self.failure.steps[-1] if self.failure and self.failure.steps else None
        return last if last is not None and last.result is UNKNOWN else None


class Recorder(Interpreter):
    def __init__(self, memory: Memory, patch: Patch, limit: int) -> None:
        super().__init__(memory, patch, limit)
        self.reuses_objects = False  # each size must come from its own source
        self.recording = Recording()
        self.kernel.watcher = self._watch
        self._current: Entry | None = None
        self._raised: Raised | None = None

    def value(self, node: ast.AST, scope: Activation) -> Any:
        entry = self._enter(node, scope)
        try:
            entry.value = self._sized(super().value(node, scope), entry)
            return entry.value
        except Raised as raised:
            self._fail(raised, entry)
            raise
        finally:
            self._current = entry.parent

    def execute(self, statement: ast.stmt, scope: Activation) -> Exit | None:
        if statement is NOTHING:
            return super().execute(statement, scope)
        entry = self._enter(statement, scope)
        entry.variables = {name: _as_it_is_now(each) for name, each in scope.variables.items()}
        try:
            return super().execute(statement, scope)
        except Raised as raised:
            self._fail(raised, entry)
            raise
        finally:
            self._current = entry.parent

    def first_items(self, node: ast.AST, scope: Activation, count: int) -> list[Any]:
        """What a loader does to make its batches is put down to the expression that names it."""
        at, outer = len(self.recording.entries), self._current
        iterable = self.value(node, scope)
        self._current = outer or self.recording.entries[at]
        try:
            return list(islice(protocols.each_of(self, iterable), count))
        finally:
            self._current = outer

    def called(self, module: Any, args: list[Any], kwargs: dict[str, Any]) -> Callable[[Any], None]:
        call = ModuleCall(args, kwargs)
        self.recording.calls.setdefault(id(module), []).append(call)
        return functools.partial(setattr, call, "result")

    def displaces(self, live: Any, made: Any) -> None:
        if kinds.is_tensor(live) and kinds.is_tensor(made) and live is not made and live.ndim == made.ndim:
            self.recording.displaced[id(live)] = made

    def from_a_setting(self, number: int, setting: Any, item: int) -> int:
        size = _size(int(number), self._current or Entry(ast.Pass(), Activation(ast.Pass(), {}, {}), None, 0), ())
        size.setting, size.item, size.is_unread = setting, item, True
        self.recording.settings.append(size)
        return size

    def _enter(self, node: ast.AST, scope: Activation) -> Entry:
        entries = self.recording.entries
        entry = Entry(node, scope, self._current, len(entries))
        entries.append(entry)
        if self._current is not None:
            self._current.parts.append(entry)
        self._current = entry
        return entry

    def _fail(self, raised: Raised, entry: Entry) -> None:
        if raised is not self._raised:
            self._raised, self.recording.failure = raised, entry

    def _sized(self, value: Any, entry: Entry) -> Any:
        """A whole number that has no source yet gets this entry for one."""
        if type(value) is Size and value.is_unread:
            value.entry, value.is_unread = entry, False
        if type(value) is int:
            tensor = _measured(entry)
            return _size(value, entry, tuple(_sizes_in(entry)) if tensor is None else (tensor,))
        if type(value) is self.kernel.torch.Size and (tensor := _measured(entry)) is not None:
            return type(value)([_size(size, entry, (tensor,), axis) for axis, size in enumerate(value)])
        return value

    def _watch(self, operation: Operation, operands: Operands, result: Any) -> None:
        recording, entry = self.recording, self._current
        if entry is None:
            return
        if not (entry.steps and entry.steps[-1].operation is operation):
            entry.steps.append(Step(operation, [*operands.tensors, *operands.arrays], entry, len(recording.steps)))
            recording.steps.append(entry.steps[-1])
        step = entry.steps[-1]
        step.result = result
        if result is UNKNOWN:
            return
        written = step.operands[:1] if step.name == "setitem_" else [result] if step.name == "build" else step.results
        for each in written:
            if any(each is operand for operand in step.operands):
                recording.writers.setdefault(id(each), []).append(step)
            else:
                recording.makers.setdefault(id(each), step)


def _as_it_is_now(value: Any) -> Any:
    """A list of results grows and shrinks while the step runs."""
    return value.copy() if type(value) is list and len(value) <= _MAX_COPIED else value


def _size(number: int, entry: Entry, operands: tuple[Any, ...], axis: int | None = None) -> Size:
    size = Size(number)
    size.entry, size.operands, size.axis = entry, operands, axis
    if axis is None and len(operands) == 1 and kinds.is_tensor(operands[0]) and isinstance(entry.node, ast.Call):
        callee, given = entry.parts[0].value, [each.value for each in entry.parts[1:]]
        if callee is len or (type(callee) is Method and callee.name == "size" and given):
            size.axis = 0 if callee is len else given[0] % operands[0].dim()
    return size


def _measured(entry: Entry) -> Any:
    """The tensor in `x.shape`, `x.size(1)`, `x.ndim` or `len(x)`."""
    values = [each.value for each in entry.parts[:2] if each.scope is entry.scope]
    values = [each.owner if type(each) is Method else each for each in values]
    return next((each for each in values if kinds.is_tensor(each) or kinds.is_array(each)), None)


def _sizes_in(entry: Entry) -> list[Size]:
    found: list[Size] = []
    for part in entry.parts:
        given = [each for each in hollow.leaves([part.value]) if type(each) is Size]
        found += given or (_sizes_in(part) if part.scope is entry.scope else [])
    return found[:16]
