"""Code that fails only now and then: says what is special about this step, unless the report has said so."""

from __future__ import annotations

import ast
import dataclasses
import re
from collections.abc import Callable
from functools import partial

from explain_torch.catalog.phrases import phrase
from explain_torch.diagnosis.quoting import quoted
from explain_torch.facts.registry import contained
from explain_torch.inspection import calls, places
from explain_torch.inspection.data import loaders
from explain_torch.inspection.scene import Scene
from explain_torch.inspection.scope import Expr
from explain_torch.inspection.values import autocast
from explain_torch.objects import kinds, members, modules, tensors
from explain_torch.objects.unknown import first_of, give_up, need, require, sole
from explain_torch.repair import needs
from explain_torch.repair.choosing import chooser_for
from explain_torch.report import Report
from explain_torch.source import syntax

_ABOUT_SHAPES = re.compile(r"size|shape|dimension|channels", re.I)


def with_the_circumstance(scene: Scene, report: Report) -> Report:
    said = f"{report.title} {report.cause}"
    for mention, find in _CIRCUMSTANCES.items():
        if not re.search(mention, said, re.I) and (sentence := contained(partial(find, scene, report))):
            return dataclasses.replace(report, cause=f"{report.cause}\n{sentence}".strip())
    return report


def _autocast(scene: Scene, report: Report) -> str:
    require(re.search(r"half|float16", scene.crash.message, re.I))
    block = autocast.block_around(calls.users_call(scene).site) or _autocast_by_another_name(scene)
    switch = block.argument(keyword="enabled")
    require(switch is None or switch.value is True)
    return phrase("under-autocast", place=block.place)


def _autocast_by_another_name(scene: Scene) -> Expr:
    """The program's only one, which a running `with` gets from a function or a variable."""
    (block,) = found if len(found := scene.calls("autocast")) == 1 else give_up()
    targets = getattr(block.statement.node, "targets", ())
    names = {getattr(block.scope.node, "name", ""), *map(syntax.last_name, targets)}
    running = [x for scope in scene.scopes if scope.here for x in syntax.enclosing(scope.here, ast.With)]
    items = [item for each in running if isinstance(each, ast.With) for item in each.items]
    require(any(syntax.last_name(each.context_expr) in names for each in items))
    return block


def _default_dtype(scene: Scene, report: Report) -> str:
    require(needs.need_of(scene.crash.kind, scene.crash.message) == "dtype")
    dtype = tensors.plain_dtype(str(kinds.loaded_torch().get_default_dtype()))
    require(dtype != "float32")
    call = need(sole(scene.calls("set_default_dtype", "set_default_tensor_type")))
    return phrase("default-dtype", dtype=dtype, code=call.phrase, place=call.place)


def _tied_weight(scene: Scene, report: Report) -> str:
    """A Linear layer has been given another layer's weight, which is not of the width that it was built for."""
    require("cannot be multiplied" in scene.crash.message)
    layer = scene.variable("forward", "self")
    weight = need(modules.parameters(layer).get("weight") if kinds.is_a(layer, "torch.Linear") else None)
    require(need(tensors.shape_of(weight))[1] != members.fields(layer).get("in_features"))
    others = [each for each in places.instances(scene, "torch.Module") if each is not layer]
    owner = first_of(x for x in others if members.fields(x)["_parameters"].get("weight") is weight)
    return phrase("tied-weight", other=need(places.name_of(scene, owner)), shape=tensors.shape_of(weight))


def _replaced_part(scene: Scene, report: Report) -> str:
    """Of a library's model, whose own code fails and still expects the part that it was written for."""
    require(_ABOUT_SHAPES.search(scene.crash.message))
    inner = [each for each in scene.crash.frames if each.library not in (None, "torch") and each.function == "forward"]
    models = [scene.variables(each).get("self") for each in inner]
    parts = {(name, type(child).__name__) for model in models for name, child in members.children(model).items()}
    assigned = [(each, each.as_a(ast.Assign)) for each in scene.everywhere(ast.Assign)] if parts else []
    statement = first_of(
        each
        for each, node in assigned
        if isinstance(target := node.targets[0], ast.Attribute)
        and (target.attr, syntax.last_name(node.value)) in parts
        and syntax.last_name(target.value) != "self"
    )
    return phrase("replaced-part", code=quoted(statement), place=statement.place)


def _last_batch(scene: Scene, report: Report) -> str:
    require(_ABOUT_SHAPES.search(scene.crash.message))
    name, rows, full = contained(_last_batch_of_the_replay, scene, report) or _live_last_batch(scene)
    return phrase("last-batch-of-one" if rows == 1 else "last-batch", loader=name, rows=rows, full=full)


def _last_batch_of_the_replay(scene: Scene, report: Report) -> tuple[str, int, int]:
    chooser = need(chooser_for(scene) if report.steps else None)
    loader, rows, full = need(chooser.ground.short_batch)
    named = chooser.expr(loader.node)
    return "the DataLoader" if named.is_call else named.phrase, rows, full


def _live_last_batch(scene: Scene) -> tuple[str, int, int]:
    loader = loaders.loader_of(calls.users_call(scene).site)
    rows, full = loader.last_batch_size, loader.batch_size
    samples = members.length(loader.setting("dataset"))
    require(samples is None or (samples > full and samples % full == rows))
    require(rows == 1 or {str(rows), str(full)} & set(re.findall(r"\d+", scene.crash.message)))
    return loader.phrase, rows, full


def _evaluation_mode(scene: Scene, report: Report) -> str:
    """A module on the way has asked whether it is training, and it is not."""
    chooser = need(chooser_for(scene) if report.steps else None)
    found = chooser.ground.slice
    for entry in found.recording.entries:
        is_asked = isinstance(entry.node, ast.Attribute) and entry.node.attr == "training" and entry.value is False
        is_a_branch = is_asked and any(isinstance(each.node, (ast.If, ast.IfExp)) for each in entry.stack[1:4])
        beside = entry.statement.parent.parts if is_a_branch and entry.statement.parent else []
        if any(each.node in found.distances for each in beside) and chooser.ground.sources.file_of(entry.node):
            return phrase("evaluation-mode", place=chooser.expr(entry.node).place)
    return ""


def _worked_before(scene: Scene, report: Report) -> str:
    """The very layer that fails has taken an input of another shape, at the same place."""
    require(_ABOUT_SHAPES.search(scene.crash.message))
    found = need(chooser_for(scene) if report.steps else None).ground.slice
    earlier, now = (tuple(need(x).operands[0].shape) for x in (found.last_good_step, found.recording.failing_step))
    require(earlier[1:] != now[1:])
    return phrase("worked-before", earlier=earlier, now=now)


def _later_round(scene: Scene, report: Report) -> str:
    require(_ABOUT_SHAPES.search(scene.crash.message) or "out of" in scene.crash.message)
    require(report.certainty != "confirmed")
    chooser = need(chooser_for(scene) if report.steps else None)
    return phrase("later-round", place=chooser.expr(need(chooser.ground.loop_that_has_worked)).place)


# Each with the words by which a report may have told of it already.
_CIRCUMSTANCES: dict[str, Callable[[Scene, Report], str]] = {
    "autocast": _autocast,
    r"\btied\b": _tied_weight,
    "replace": _replaced_part,
    "set_default_": _default_dtype,
    r"last batch|smaller batch": _last_batch,
    r"\beval": _evaluation_mode,
    r"earlier|previous|worked|last batch": _worked_before,
    r"\bround|iteration|earlier|previous|second|twice|last batch": _later_round,
}
