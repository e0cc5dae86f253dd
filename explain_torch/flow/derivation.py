"""How did a length come about? The names in its formula, the layers that changed it, and the branches on its way."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from explain_torch.flow import axes
from explain_torch.flow.axes import Axis, Length
from explain_torch.flow.slices import Slice, followed_in
from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.replay.operations import family_of
from explain_torch.replay.recording import Entry, Recording, Step
from explain_torch.replay.stops import names_set_by
from explain_torch.replay.world import Size
from explain_torch.source import bindings, syntax

_MAX_PARTS = 40
_INDEXING = ("getitem", "setitem_")
_READING = ("load", "open", "read", "imread", "read_csv", "loadtxt", "load_file", "read_image", "read_parquet")


class Term(NamedTuple):
    """A number that an expression reads by name."""

    use: Entry
    size: Size


class Branch(NamedTuple):
    test: Entry
    options: list[Entry]  # the switches and words that the test reads


def own_parts(entry: Entry) -> Iterator[Entry]:
    """All that was evaluated for its text, the outermost first, without the insides of the functions that it calls."""
    pending = [entry]
    for each in islice(pending, _MAX_PARTS):
        yield each
        pending += [x for x in each.parts if x.variables is None and x.statement is entry.statement]


def terms_in(entry: Entry) -> list[Term]:
    """Each name once. A measured length is no choice of the user's, and is left out."""
    found: dict[str, Term] = {}
    for part in own_parts(entry):
        name = bindings.written_name(part.node)
        if name and type(part.value) is Size and not is_measured(part.value):
            found.setdefault(name, Term(part, part.value))
    return list(found.values())


def is_measured(size: Size) -> bool:
    return any(type(each) is not Size for each in size.operands)


def counted_by(recording: Recording, size: Size) -> Entry | None:
    """For `len(items)`: where those items were made."""
    entry = size.entry
    if not isinstance(entry.node, ast.Call) or entry.parts[0].value is not len or is_measured(size):
        return None
    return maker_of(recording, entry.parts[1].value)


def maker_of(recording: Recording, items: Any) -> Entry | None:
    """The list, tuple or dict as it is written, or its comprehension."""
    written = (ast.List, ast.Tuple, ast.Dict, *syntax.COMPREHENSIONS)
    return next((x for x in recording.entries if x.value is items and isinstance(x.node, written)), None)


def items_behind(step: Step, length: int) -> Entry | None:
    """The Python list that was stacked or converted, if it has that many items."""
    lists = (x for x in step.entry.parts[1:2] if type(x.value) in (list, tuple) and len(x.value) == length)
    return next(lists, None) if family_of(step.name) in ("joining", "converting") else None


def filter_of(maker: Entry) -> ast.expr | None:
    return next((test for clause in getattr(maker.node, "generators", ()) for test in clause.ifs), None)


def resizings(recording: Recording, axis: Axis) -> list[tuple[Step, int, int]]:
    """The convolutions, pools and resamplings that led to this length, in order, each with what it got and gave."""
    found = []
    while (step := (made := axes.decision(recording, axis)).step) and made.axis and not made.size:
        before = next((x for x in axes.sources_of(recording, made.axis) if isinstance(x, Axis)), None)
        if before is None or family_of(step.name) not in ("sliding", "growing"):
            break
        found.append((step, before.length, axis.length))
        axis = before
    return found[::-1]


def slice_past_the_end(recording: Recording, axis: Axis) -> tuple[Step, Size, int] | None:
    """A slice on its way that asked for more than there was, the end that it asked for, and the length there was."""
    behind = axes.descent(recording, [axis])
    for step in (each for each in (recording.failing_step, *behind.steps) if each and each.name in _INDEXING):
        whole, index = step.operation.args[:2]
        parts = [each for each in (index if type(index) is tuple else (index,)) if each is not None]
        skipped = next((at for at, each in enumerate(parts) if each is ...), len(parts))
        for at, part in enumerate(parts):
            position = at if at < skipped else at - len(parts) + whole.ndim
            is_on_the_way = any(x.tensor is whole and x.position == position for x in behind.axes)
            if type(part) is slice and type(part.stop) is Size and is_on_the_way and part.stop > whole.shape[position]:
                return step, part.stop, int(whole.shape[position])
    return None


def mask_of(step: Step) -> Any:
    """By which it selects entries, so that their number depends on the data. None for any other operation."""
    masks = (each for each in step.operands[1:] if "bool" in str(each.dtype))
    return next(masks, None) if step.name in ("getitem", "masked_select") else None


def dtype_set_by(recording: Recording, tensor: Any) -> Step | None:
    """The operation that gave it a dtype which none of its own operands had."""
    while step := recording.makers.get(id(tensor)):
        alike = [each for each in step.operands if each.dtype == tensor.dtype and each is not tensor]
        if not alike:
            return step
        tensor = alike[0]
    return None


def branches_behind(found: Slice, start: Length) -> list[Branch]:
    """The tests of options that chose a number or a step for this length, or passed one over. The nearest first."""
    descent, displaced = axes.descent(found.recording, [start]), found.recording.displaced
    own = [Axis(displaced[id(x.tensor)], x.position) for x in descent.axes if id(x.tensor) in displaced]
    descent = axes.descent(found.recording, [start, *own]) if own else descent
    values = [*(each.tensor for each in descent.axes), *descent.sizes]
    makers = [x.entry for x in descent.steps if x.operands and x.results and x.results[0].shape != x.operands[0].shape]
    makers += [each.entry for each in descent.sizes]
    running = set(found.failure.stack)
    choices = [x for value in values for x in found.holders_of(value) if isinstance(x.node, ast.IfExp)]
    choices += [x for each in makers for x in each.stack if isinstance(x.node, (ast.If, ast.IfExp))]
    choices += _passed_over(found, {id(each) for each in values})
    tests = {each.node: each.parts[0] for each in choices if each not in running and each.parts}
    return [Branch(test, options) for test in tests.values() if (options := _options_in(test))]


def _passed_over(found: Slice, values: set[int]) -> Iterator[Entry]:
    for node, runs in found.executions.items():
        if isinstance(node, ast.If) and len((run := runs[-1]).parts) == 1:
            held = run.variables or {}
            stored = [held.get(name) for name in names_set_by(node)]
            stored += [vars(held["self"]).get(name) for name in attributes_set_by(node) if "self" in held]
            if any(id(each) in values for value in stored for each in followed_in(value)):
                yield run


def attributes_set_by(node: ast.AST) -> list[str]:
    return [x.attr for x in ast.walk(node) if isinstance(x, ast.Attribute) and isinstance(x.ctx, ast.Store)]


def _options_in(test: Entry) -> list[Entry]:
    named = (each for each in own_parts(test) if bindings.written_name(each.node))
    return [each for each in named if type(each.value) in (bool, str) and syntax.last_name(each.node) != "training"]


def reading_behind(found: Slice, tensor: Any) -> Entry | None:
    """For data that the replay took from the live frames: the call that read it, within the statement that set it."""
    use = next((each for each in found.holders_of(tensor) if isinstance(each.node, ast.Name)), None)
    if use is None or not kinds.is_tensor(tensor):
        return None
    name, scope = syntax.last_name(use.node), use.statement.scope
    earlier = [x for x in found.recording.entries[: use.index] if x.scope is scope]
    sources = [x.value for x in bindings.reaching(use.node, name)[:1]]
    pending = [each for each in earlier if each.node in sources][-1:]
    for entry in pending:
        if entry.value is UNKNOWN and isinstance(entry.node, ast.Call) and syntax.last_name(entry.node) in _READING:
            return entry
        pending += entry.parts
    return None
