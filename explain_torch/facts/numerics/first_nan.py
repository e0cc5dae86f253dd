"""Where a NaN came from, without tracing: from a replay of the step, or from the live weights and variables."""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from explain_torch.facts.registry import Inquiry, fact
from explain_torch.flow import not_finite
from explain_torch.inspection import places
from explain_torch.inspection.operands import Operand
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import kinds, modules, tensors
from explain_torch.objects.unknown import first_of, need, require
from explain_torch.repair.choosing import Chooser, chooser_for
from explain_torch.replay.recording import Entry, Step
from explain_torch.source import bindings

_MAX_WEIGHTS = 8  # a NaN in the loss reaches them all


class Making(NamedTuple):
    way: str  # "zero", "negative", "single", "mask", "data" or "other"
    operation: str
    made: Expr
    operand: Expr | None
    is_a_tensor: bool = True


class Spoilt(NamedTuple):
    layer: str
    variable: str | None  # that holds NaN too, and has no graph
    made: Expr | None
    deviation: Expr | None  # in that, of a single value


@fact
def operand_with_nan(q: Inquiry) -> Operand | None:
    return next((each for each in q.call.operands if each.is_tensor and tensors.has_nan(each.value)), None)


@fact
def nan_making(q: Inquiry) -> Making | None:
    chooser = need(chooser_for(q.scene))
    kind, step, tensor = need(not_finite.source_of(chooser.ground.slice))
    operation, made = step.name.strip("_").removeprefix("i").removeprefix("true"), _users(chooser, step.entry)
    if kind == "data":
        require(step.operation.layer is not None and not tensors.requires_grad(tensor))  # or a model may have made it
        holders = [x for x in chooser.ground.slice.holders_of(tensor) if bindings.written_name(x.node)]
        return Making("data", operation, made, _users(chooser, first_of(holders)))
    if kind == "mask":
        is_a_whole_row = bool(tensor.isneginf().all(-1).any())
        return Making("mask", operation, made, None) if is_a_whole_row else None
    require(step.operands and all(map(not_finite.is_finite, _weights_of(step))))
    value = step.operation.args[1 if "div" in operation else 0]
    numbers = kinds.loaded_torch().as_tensor(value)
    if operation in ("std", "var") and numbers.numel() == tensor.numel():
        return Making("single", operation, made, None)
    is_bounded = any(each in operation for each in ("log", "sqrt", "pow"))
    if is_bounded and bool((numbers < 0).any()):
        way = "negative"
    else:
        way = "zero" if (is_bounded or "div" in operation) and bool((numbers == 0).any()) else "other"
    return Making(way, operation, made, _written(chooser, step, value), kinds.is_tensor(value))


def _weights_of(step: Step) -> list[Any]:
    return [] if step.operation.layer is None else list(modules.parameters(step.operation.layer).values())


def _users(chooser: Chooser, entry: Entry) -> Expr:
    return chooser.expr(first_of(x for x in entry.stack if chooser.ground.sources.file_of(x.node)).node)


def _written(chooser: Chooser, step: Step, value: Any) -> Expr | None:
    """An operand, as the user's own call or operator has it."""
    parts = [*step.entry.parts, *(each for part in step.entry.parts[:1] for each in part.parts[:1])]
    found = [each for each in parts if each.value is value and chooser.ground.sources.file_of(each.node)]
    return chooser.expr(found[0].node) if found else None


@fact
def nan_weights(q: Inquiry) -> Spoilt | None:
    held = [x for x in places.everything(q.scene).values() if kinds.is_a(x.value, "torch.Parameter") and x.holder]
    weight = next((each for each in held[:_MAX_WEIGHTS] if tensors.has_nan(each.value)), None)
    if weight is None:
        return None
    layer = need(weight.holder).code
    outside = [
        x for x in q.scene.scopes if not kinds.is_module(x.variables.get("self"))
    ]  # a model's are all NaN by now
    for scope in reversed(outside):
        for name, value in scope.variables.items():
            if kinds.is_tensor(value) and not tensors.requires_grad(value) and tensors.has_nan(value):
                made = origins.maker(scope.parse(name)).expr
                deviations = [x for x in made.parts() if isinstance(x.node, ast.Call) and x.name in ("std", "var")]
                is_single = tensors.shape_of(value) in ((1,), (1, 1))
                return Spoilt(layer, name, made, next(iter(deviations), None) if is_single else None)
    return Spoilt(layer, None, None, None)
