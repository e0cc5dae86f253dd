"""How a scheduler's plan was worked out, and how to resume one."""

from __future__ import annotations

import ast
from pathlib import PurePath
from typing import Any, NamedTuple

from explain_torch.facts.findings import Finding, edits
from explain_torch.facts.module.optimizers import stepped_scheduler_built
from explain_torch.facts.registry import Inquiry, fact
from explain_torch.inspection.data import loaders
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import kinds, members
from explain_torch.objects.unknown import UNKNOWN, need, require
from explain_torch.repair.spelling import changes
from explain_torch.repair.spelling.changes import Change
from explain_torch.source import bindings


class Plan(NamedTuple):
    setting: str
    made: Expr


class RoundedDown(NamedTuple):
    division: Expr
    planned: int
    batches: int
    loader: str
    edit: list[Change]


@fact
def schedule_plan(q: Inquiry) -> Plan | None:
    built = need(stepped_scheduler_built(q))
    for position, setting in ((2, "total_steps"), (4, "steps_per_epoch")):
        if (given := built.argument(position, setting)) is not None:
            return Plan(setting, origins.maker(given).expr)
    return None


@fact
def batches_in_an_epoch(q: Inquiry) -> int:
    loader = loaders.loader_of(q.site)
    whole, rest = divmod(loader.samples, loader.batch_size)
    return whole + bool(rest and not loader.setting("drop_last"))


@fact
def schedule_rounds_down(q: Inquiry) -> RoundedDown | None:
    """`samples // batch_size` in the plan, where the running loader also gives a short last batch."""
    loader, made = loaders.running_loader(q.scene), need(schedule_plan(q)).made
    whole, rest = divmod(loader.samples, loader.batch_size)
    require(rest and whole and q.number("total") % whole == 0 and not loader.setting("drop_last"))
    for part in [*made.parts(), *(origins.maker(x).expr for x in made.parts() if isinstance(x.node, ast.Name))]:
        if part.applies(ast.FloorDiv):
            total, size = part.sides
            if not all(kinds.is_number(each.value) for each in (total, size)):
                continue
            if (total.value, size.value) == (loader.samples, loader.batch_size):
                names = [x for x in part.scope.find(ast.Name, ast.Attribute) if x.precedes(part)]
                held = next((x.code for x in names if _is_like(part.beside(x.code).value, loader)), None)
                code = f"len({held})" if held else f"math.ceil({total.code} / {size.code})"
                return RoundedDown(part, whole, whole + 1, code, [changes.replace(part, code)])
    return None


def _is_like(value: Any, loader: loaders.Loader) -> bool:
    own = members.fields(value) if kinds.is_a(value, "torch.DataLoader") else {}
    if not own or loader.value is not UNKNOWN:
        return bool(own) and value is loader.value
    return own.get("batch_size") == loader.batch_size and members.length(own.get("dataset")) == loader.samples


@fact(from_text=True)
def is_in_an_optimizer(q: Inquiry) -> bool:
    return any("optim" in PurePath(each.file).parts for each in q.scene.frames())


@fact
def learning_rate_is_complex(q: Inquiry) -> bool:
    groups = [q.scene.variables(each).get("group") for each in q.scene.frames("step")]
    return any(type(each) is dict and type(each.get("lr")) is complex for each in groups)


@fact
def fractional_power(q: Inquiry) -> Finding | None:
    """The program's only difference that is raised to a power which may be no whole number."""
    powers = [(each, *each.sides) for each in q.scene.everywhere(ast.BinOp) if each.applies(ast.Pow)]
    powers += [
        (each, each.args[0], each.args[1])
        for each in q.scene.calls("pow")
        if len(each.args) == 2 and not each.is_method_call
    ]
    found = [(x, base) for x, base, power in powers if base.applies(ast.Sub) and type(power.value) is not int]
    if len(found) != 1:
        return None
    ((power, base),) = found
    return Finding(edits(lambda: changes.wrap(base, "max(0, {})")), power)


@fact
def resumes_at_computed_epoch(q: Inquiry) -> bool:
    """`last_epoch` is no plain number, and no saved state of the scheduler's follows."""
    site = q.site
    loads = [x for x in site.scope.calls("load_state_dict") if site.statement.code.startswith(f"{x.receiver.code} =")]
    return not loads and not isinstance(need(site.argument(keyword="last_epoch")).node, ast.Constant)


@fact
def counted_from_zero(q: Inquiry) -> Expr | None:
    """The variable that is passed for `last_epoch`, if it says that nothing has been done yet."""
    calls = (scope.expr(scope.here) for scope in q.scene.scopes if isinstance(scope.here, ast.Call))
    given = next(filter(None, (each.argument(keyword="last_epoch") for each in calls)), None)
    return (
        given if given and bindings.written_name(given.node) and type(given.value) is int and not given.value else None
    )


@fact
def schedule_stepped_forward(q: Inquiry) -> list[Change]:
    site = q.site
    last = need(site.argument(keyword="last_epoch"))
    target = site.outer.target
    count = last.code.removesuffix(" - 1") if last.code.endswith(" - 1") else f"{last.code} + 1"
    require(not isinstance(last.node, (ast.IfExp, ast.BoolOp)))
    steps = changes.insert_after(site, f"for _ in range({count}):\n    {target.code}.step()")
    return [changes.remove_argument(site, "last_epoch"), steps]
