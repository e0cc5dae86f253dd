"""A write in place that should be none, a result that should have been kept, and one that is out of date."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from explain_torch.inspection.autograd import graph
from explain_torch.objects import kinds
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Site
from explain_torch.replay import optimizers
from explain_torch.replay.operations import writes_in_place
from explain_torch.replay.probes import ITSELF
from explain_torch.replay.recording import Step
from explain_torch.replay.world import Stepper
from explain_torch.source import bindings, syntax


def kept_results(site: Site) -> Iterator[Candidate]:
    """`x = x.float()` for a bare `x.float()`, whose result is thrown away."""
    node: Any = site.node
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and kinds.is_tensor(site.value_of(node.value)):
        names = [each for each in ast.walk(node.value) if isinstance(each, ast.Name)]
        tensors_named = {each.code for each in site.names if kinds.is_tensor(each.value)}
        first = next((each.id for each in sorted(names, key=syntax.start) if each.id in tensors_named), None)
        if first and not writes_in_place(syntax.last_name(node.value)):
            yield Candidate(
                "result-kept", site, f"{first} = {site.code}", words={"old": site.code, "new": first}, hint=4
            )


def stale_results(site: Site) -> Iterator[Candidate]:
    """A result whose graph has since been used up, or whose weights have since changed."""
    found, statement = site.ground.slice, site.entry.statement
    is_about_graphs = site.ground.need in ("write", "graph") and kinds.is_tensor(site.value)
    maker = found.recording.makers.get(id(site.value)) if is_about_graphs else None
    if maker is None or not isinstance(site.node, ast.Name) or not site.value.requires_grad:
        return
    weights = _weights_behind(site.value)
    between = [x for x in found.recording.steps[maker.index :] if x.entry.index < statement.index]
    spoilers = [each for each in between if _spoils(each, weights, site.ground.need)]
    made = [syntax.statement_of(each.target) for each in bindings.reaching(site.node, site.code)]
    if not spoilers or len(made) != 1 or not isinstance(made[0], ast.Assign) or site.code in _names_read_by(made[0]):
        return
    said = {"old": site.code, "new": site.text(made[0])}
    spoiler = next((x.statement for x in spoilers[0].entry.stack if x.scope is statement.scope), spoilers[0].entry)
    yield Candidate("recomputed", site, said["new"], "insert", said, hint=4, after=spoiler)
    stepped = {id(weight) for each in spoilers if each.name == optimizers.STEP for weight in each.operands}
    if stepped and (following := _next_optimizer(site)) and stepped.isdisjoint(map(id, following.weights)):
        said, support = {"old": site.code, "new": ".detach()"}, ("trains another model",)
        yield Candidate("detached", site, f"{ITSELF}.detach()", words=said, hint=4, support=support, after=spoiler)


def _spoils(step: Step, weights: set[int], need: str) -> bool:
    if need == "graph":
        keeps_it = step.operation.kwargs.get("retain_graph") or step.operation.kwargs.get("create_graph")
        return step.name == "backward" and not keeps_it and not weights.isdisjoint(_weights_behind(*step.operands))
    return writes_in_place(step.name) and any(id(each) in weights for each in step.operands)


def _weights_behind(*results: Any) -> set[int]:
    return {id(each) for each in map(graph.leaf_of, graph.nodes(*results)) if each is not None}


def _names_read_by(statement: ast.Assign) -> set[str]:
    return {each.id for each in ast.walk(statement.value) if isinstance(each, ast.Name)}


def _next_optimizer(site: Site) -> Stepper | None:
    """The one that steps after the backward pass that fails."""
    failing = Site(site.ground, site.ground.slice.running[0])
    held = {each.code: each.value for each in failing.names if type(each.value) is Stepper}
    calls = (each for each in syntax.own_nodes(syntax.owner_of(failing.node)) if isinstance(each, ast.Call))
    later = [bindings.written_name(x.func) for x in calls if syntax.start(x) > syntax.end(failing.node)]
    return next((held[name] for each in later if (name := each.removesuffix(".step")) in held and name != each), None)


def overwriting_hint(site: Site, tensor: Any) -> float:
    """A hint: torch's message gives the shape of the tensor that was changed."""
    return 4 * (kinds.is_tensor(tensor) and f"{list(tensor.shape)}" in site.ground.replay.crash.message)


def undone_writes(site: Site) -> Iterator[Candidate]:
    node = site.node
    if isinstance(node, ast.AugAssign) and kinds.is_tensor(site.value_of(node.target)):
        target = site.text(node.target)
        symbol = re.search(r"([-+*/@|&%]+)=", site.code[len(target) :])
        is_tight = isinstance(node.op, ast.Add) and not isinstance(node.value, (ast.IfExp, ast.Compare, ast.BoolOp))
        other = site.text(node.value) if is_tight else site.operand(node.value)
        code = f"{target} = {target} {symbol[1] if symbol else '+'} {other}"
        hint = overwriting_hint(site, site.value_of(node.target))
        yield Candidate("in-place-undone", site, code, words={"old": site.code, "new": code}, hint=hint)
    call = node.value if isinstance(node, ast.Expr) else node
    is_written = site.entry.steps or any(each.steps for each in site.entry.parts)
    if (
        isinstance(call, ast.Call)
        and isinstance(call.func, ast.Attribute)
        and writes_in_place(call.func.attr)
        and is_written
    ):
        code = site.with_parts({call.func: site.text(call.func).removesuffix("_")})
        if isinstance(node, ast.Expr) and bindings.written_name(call.func.value):
            code = f"{site.text(call.func.value)} = {code}"
        elif isinstance(node, ast.Expr) or isinstance(syntax.parent(node), ast.Expr):
            return
        hint = overwriting_hint(site, site.value_of(call) if call is not node else site.value)
        yield Candidate("in-place-undone", site, code, words={"old": site.code, "new": code}, hint=hint)
