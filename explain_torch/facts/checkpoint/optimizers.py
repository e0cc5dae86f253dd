"""An optimizer's saved state against the optimizer that it is loaded into."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from explain_torch.facts.checkpoint import saving
from explain_torch.facts.checkpoint.models import checkpoint_save, state_loading
from explain_torch.facts.registry import Inquiry, contained, fact
from explain_torch.inspection import places
from explain_torch.inspection.autograd import gradients
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import kinds, members, modules, tensors
from explain_torch.objects.unknown import UNKNOWN, need, require
from explain_torch.repair.spelling import changes
from explain_torch.repair.spelling.changes import Change


class Groups(NamedTuple):
    saved: int  # parameter tensors
    built: int
    saved_groups: int
    built_groups: int
    saved_sizes: str  # such as "2 + 5"
    built_sizes: str


class Twin(NamedTuple):
    then: Expr
    now: Expr
    edit: Change | None


def _counts(holder: Any) -> list[int]:
    groups = need(members.elements(holder))
    return [need(members.length(members.item(group, "params"))) for group in groups]


@fact
def optimizer_groups(q: Inquiry) -> Groups:
    saved, built = (_counts(q.scene.variable("load_state_dict", name)) for name in ("saved_groups", "groups"))
    sizes = (" + ".join(map(str, each)) for each in (saved, built))
    return Groups(sum(saved), sum(built), len(saved), len(built), next(sizes), next(sizes))


@fact
def frozen_left_out(q: Inquiry) -> int | None:
    """How many frozen parameters the optimizer lacks, if they could make up the difference."""
    counts, groups = optimizer_groups.needed(q), need(members.elements(q.scene.variable("load_state_dict", "groups")))
    covered = {id(each) for group in groups for each in need(members.elements(members.item(group, "params")))}
    held = [each.value for each in places.everything(q.scene).values() if kinds.is_a(each.value, "torch.Parameter")]
    frozen = sum(id(each) not in covered and not tensors.requires_grad(each) for each in held)
    return frozen if 0 < counts.saved - counts.built <= frozen else None


def _saved_optimizer(save: Expr) -> Expr:
    owners = [saving.owner_of_state(entry) for entry in saving.saved_entries(save).values()]
    found = [owner for owner in owners if owner and saving.is_instance(owner, "Optimizer")]
    return need(saving.building_call(found[0]) if len(found) == 1 else None)


@fact
def optimizer_as_saved(q: Inquiry) -> Twin | None:
    """The parameters that the saved optimizer was built over, and those of this one."""
    built = need(saving.building_call(need(state_loading(q)).receiver)), _saved_optimizer(need(checkpoint_save(q)))
    now, then = (origins.maker(need(call.argument(0, "params"))).expr for call in built)

    def edit() -> Change:
        code = re.sub(rf"\b{_model_names(then)[0]}\.", f"{_model_names(now)[0]}.", then.code)
        require(code != now.code)
        return changes.replace(now, code)

    return Twin(then, now, contained(edit)) if then.node is not now.node else None


def _model_names(parameters: Expr) -> list[str]:
    calls = [part for part in parameters.parts() if part.is_call and part.name in ("parameters", "named_parameters")]
    return need([call.receiver.code.partition(".")[0] for call in calls] or None)


@fact
def part_that_optimizer_covered(q: Inquiry) -> Twin | None:
    """The one part of the model whose parameters have the shapes of the saved state."""
    given = need(need(saving.building_call(need(state_loading(q)).receiver)).argument(0, "params"))
    state = need(members.entries(members.item(q.scene.variable("load_state_dict", "state_dict"), "state")))
    shapes = [
        max((tensors.shape_of(each) or () for each in need(members.entries(held)).values()), key=len, default=())
        for held in state.values()
    ]
    model = given.beside(_model_names(given)[0]).value
    require(kinds.is_module(model))
    fitting = [
        x for _, x in modules.walk(model) if list(map(tensors.shape_of, modules.parameters(x).values())) == shapes
    ]
    place = need(places.place_of(q.scene, fitting[0]) if len(fitting) == 1 and shapes else None)
    then = given.beside(f"{place.code}.parameters()")
    return Twin(then, given, changes.replace(given, then.code))


@fact
def optimizer_entry(q: Inquiry) -> Change | None:
    """Takes the entry that has `param_groups` from the checkpoint."""
    state = need(state_loading(q)).state
    for holder in (state, *filter(None, [contained(lambda: state.receiver)])):
        entries = members.entries(holder.value) or {}
        keys = [key for key, value in entries.items() if members.item(value, "param_groups") is not UNKNOWN]
        if len(keys) == 1:
            return changes.replace(state, f'{holder.code}["{keys[0]}"]')
    return None


@fact
def state_of_other_optimizer(q: Inquiry) -> Expr | None:
    """The load through which the stepping optimizer lost a setting of its own class."""
    optimizer = q.scene.variable("step", "self")
    require(q.text("key") in members.fields(optimizer).get("defaults", ()))
    return _load_into(q, optimizer)


class StateShape(NamedTuple):
    weight: str
    built: tuple[int, ...]
    saved: tuple[int, ...]
    load: Expr


@fact
def optimizer_state_of_other_shape(q: Inquiry) -> StateShape | None:
    optimizer = q.scene.variable("step", "self")
    load = need(_load_into(q, optimizer))
    for weight, held in gradients.state_of(optimizer):
        built = need(tensors.shape_of(weight))
        for saved in map(tensors.shape_of, need(members.entries(held)).values()):
            if saved and saved != built:
                return StateShape(need(places.place_of(q.scene, weight)).code, built, saved, load)
    return None


def _load_into(q: Inquiry, optimizer: Any) -> Expr | None:
    loads = q.scene.calls("load_state_dict")
    return next((call for call in loads if call.receiver.value is optimizer or "optim" in call.receiver.code), None)
