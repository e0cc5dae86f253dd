"""A collate function that is missing from a loader, and ones written for it."""

from __future__ import annotations

import ast
import re
from functools import partial
from typing import Any

from explain_torch.facts.data.fields import Field, asked_loader, resized_field, stacked_batch
from explain_torch.facts.findings import Finding, edits
from explain_torch.facts.registry import Inquiry, contained, fact
from explain_torch.inspection.data import samples
from explain_torch.inspection.data.loaders import loader_calls
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import contrasts, kinds, members, tensors
from explain_torch.objects.contrasts import Column
from explain_torch.objects.unknown import UNKNOWN, need, require
from explain_torch.repair.spelling import changes
from explain_torch.repair.spelling.changes import Change

_STACK = "torch.utils.data.default_collate"


def _sibling_calls(q: Inquiry) -> list[Expr]:
    """The call that built the running loader, and the others that read the same kind of dataset as it does."""
    built, kind = need(asked_loader(q)).built, type(samples.innermost(need(stacked_batch(q)).dataset))
    found = [built]
    for call in loader_calls(q.scene):
        dataset = call.argument(0, "dataset")
        if call.node is not built.node and dataset and not call.argument(keyword="collate_fn"):
            found += [call] if _is_of_kind(dataset, kind) else []
    return found


def _is_of_kind(dataset: Expr, kind: type) -> bool:
    """By its value or, where that is gone or not yet made, by the call that makes it or what it is split from."""
    for step in origins.history(dataset):
        if step.is_whole and step.expr.value is not UNKNOWN:
            return type(samples.innermost(step.expr.value)) is kind
        if step.expr.is_call and step.expr.callee.value is kind:
            return True
    return False


def _passed_to_loaders(q: Inquiry, code: str) -> list[Change]:
    return [changes.set_argument(call, "collate_fn", code) for call in _sibling_calls(q)]


def _with_collate(q: Inquiry, name: str, body: list[str]) -> list[Change]:
    """Defines a collate function at the top level, where a spawned worker can find it, and passes it."""
    calls = _sibling_calls(q)
    require(name not in calls[0].scope.module_variables)
    require(len({call.scope.source.file for call in calls}) == 1)
    first = min(calls, key=lambda call: call.line)
    top = first.top_statement
    definition = "\n    ".join([f"def {name}(samples):", *body]) + "\n"
    return [changes.insert_before(top, definition), *_passed_to_loaders(q, name)]


@fact
def collate_of_another_loader(q: Inquiry) -> Finding | None:
    if need(stacked_batch(q)).has_own_collate:
        return None
    for call in loader_calls(q.scene):
        given = call.argument(keyword="collate_fn")
        if given and given.value is not None and call.node is not need(asked_loader(q)).built.node:
            built = need(asked_loader(q)).built
            is_visible = built.beside(given.code).value is given.value
            is_visible = is_visible and (given.value is not UNKNOWN or built.scope.node is given.scope.node)
            passed = contained(partial(_passed_to_loaders, q, given.code)) if is_visible else None
            return Finding(passed or [], call, given.short_code)
    return None


@fact
def unused_collate(q: Inquiry) -> Finding | None:
    """A function that is named like a collate function, takes a batch, and is mentioned nowhere."""
    if need(stacked_batch(q)).has_own_collate:
        return None
    mentioned = {each.name for each in q.scene.everywhere(ast.Name, ast.Attribute)}
    for definition in q.scene.everywhere(ast.FunctionDef):
        name, signature = definition.defined_name, definition.as_a(ast.FunctionDef).args
        required = [each.arg for each in signature.args[: len(signature.args) - len(signature.defaults)]]
        required = [each for each in required if each not in ("self", "cls")]
        if name in mentioned or len(required) != 1:
            continue
        loops = [each.iter for each in ast.walk(definition.node) if isinstance(each, ast.comprehension)]
        gathers = any(ast.unparse(each) == required[0] for each in loops)
        if not re.search("collat|^pad.*batch" + "|batch|merge|stack" * gathers, name, re.I):
            continue
        if isinstance(definition.outer.node, ast.ClassDef):
            dataset = need(need(asked_loader(q)).built.argument(0, "dataset"))
            need(members.attribute(dataset.known_value, name))
            name = f"{dataset.code}.{name}"
            return Finding(edits(partial(_passed_to_loaders, q, name)) or [], definition, name)
        return Finding(edits(partial(_passed_and_imported, q, definition)) or [], definition, name)
    return None


def _passed_and_imported(q: Inquiry, function: Expr) -> list[Change]:
    name, home, calls = function.defined_name, function.scope.module_variables, _sibling_calls(q)
    lacking = [x for x in calls if x.scope.module_variables is not home and name not in x.scope.module_variables]
    require(not lacking or (home["__name__"] != "__main__" and len({x.scope.source.file for x in lacking}) == 1))
    first = sorted(lacking, key=lambda call: call.line)[:1]
    imports = [changes.insert_before(each.top_statement, f"from {home['__name__']} import {name}") for each in first]
    return [*imports, *_passed_to_loaders(q, name)]


def _padded(column: Column, item: str, is_label: bool) -> str:
    values = column.values
    require(len(column.axes) == 1 and all(map(_holds_numbers, values)))
    item = item if kinds.is_tensor(values[0]) else f"torch.as_tensor({item})"
    axis = column.axes[0]
    dtype = tensors.dtype_of(values[0]) or type(members.item(values[0], 0)).__name__
    ignored = ", padding_value=-100" if is_label and tensors.is_integer(dtype) else ""
    rows = f"[{item}{f'.movedim({axis}, 0)' if axis else ''} for s in samples]"
    padded = f"nn.utils.rnn.pad_sequence({rows}, batch_first=True{ignored})"
    return f"{padded}.movedim(1, {axis + 1})" if axis else padded


def _holds_numbers(value: Any) -> bool:
    return tensors.shape_of(value) is not None or all(map(kinds.is_number, members.elements(value) or ()))


def _per_field(q: Inquiry, pad: bool) -> list[str]:
    """The body of a collate function that stacks what it can, and pads or lists the rest."""
    batch = need(stacked_batch(q))
    if need(resized_field(q)).is_whole_sample:
        return [f"return {_padded(batch.columns[0], 's', False)}"]
    keys = list(dict.fromkeys(column.keys[0] for column in batch.columns))
    codes = {}
    for key in keys:
        inside = [column for column in batch.columns if column.keys[0] == key]
        if not any(column.differs for column in inside):
            codes[key] = f"{_STACK}([s[{key!r}] for s in samples])"
        elif pad:
            require(inside[0].keys == (key,))
            is_label = key in ("labels", "tags") or (key == 1 and len(keys) == 2 and batch.columns[0].differs)
            codes[key] = _padded(inside[0], f"s[{key!r}]", is_label)
        else:
            codes[key] = f"[s[{key!r}] for s in samples]"
    if members.entries(batch.samples[0]) is not None:
        return ["return {", *(f"    {key!r}: {code}," for key, code in codes.items()), "}"]
    require(not kinds.is_namedtuple(batch.samples[0]))
    return ["return (", *(f"    {code}," for code in codes.values()), ")"]


@fact
def padding_collate(q: Inquiry) -> list[Change]:
    return _with_collate(q, "pad_batch", _per_field(q, pad=True))


@fact
def listing_collate(q: Inquiry) -> list[Change]:
    return _with_collate(q, "collate_targets", _per_field(q, pad=False))


@fact
def skipping_collate(q: Inquiry) -> list[Change]:
    batch = need(stacked_batch(q))
    require(not batch.has_own_collate and not all(each is None for each in batch.samples))
    return _with_collate(q, "skip_missing", [f"return {_STACK}([s for s in samples if s is not None])"])


@fact
def per_object_targets(q: Inquiry) -> Field | None:
    """One row for each object in a picture: boxes, or their labels or masks."""
    field = resized_field.needed(q)
    if field.column.axes != [0] and not any(0 in shape for shape in field.shapes):
        return None
    beside_a_picture = any(len(column.usual.size) == 3 and not column.differs for column in field.batch.columns)
    is_boxes = any(shape[1:] in ((4,), (5,)) for shape in field.shapes) and beside_a_picture
    names = f"{field.phrase} {[column.keys for column in field.batch.columns]}"
    return field if is_boxes or (re.search("box|annot", names, re.I) and field.column.keys) else None


@fact
def stack_in_own_collate(q: Inquiry) -> Column | None:
    """What the user's collate function hands to `torch.stack`, if only the lengths differ."""
    if not need(stacked_batch(q)).has_own_collate or q.call.name != "stack" or q.call.setting(1, "dim", 0) != 0:
        return None
    items = members.elements(q.call.operand(0).value) if q.call.operand(0).value is not UNKNOWN else None
    column = next(contrasts.columns(items)) if items else need(resized_field(q)).column
    return column if column.axes == [0] and len(column.usual.size) < 3 else None
