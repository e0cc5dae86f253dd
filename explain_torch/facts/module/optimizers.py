"""What an optimizer or scheduler was given, and why a model has no parameters to give."""

from __future__ import annotations

import ast
from functools import partial
from typing import Any, NamedTuple

from explain_torch.facts.autograd.frozen import Frozen, frozen
from explain_torch.facts.autograd.leaves import Derived, derived
from explain_torch.facts.module.classes import optimized_model
from explain_torch.facts.registry import Inquiry, contained, fact
from explain_torch.inspection import definitions, places
from explain_torch.inspection.autograd import graph
from explain_torch.inspection.provenance import ingredients, origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import kinds, members, modules, tensors
from explain_torch.objects.unknown import first_of, need, only_if, require, sole
from explain_torch.repair.spelling import changes, lists
from explain_torch.repair.spelling.changes import Change
from explain_torch.source.settings.model import NUMBER


class Unregistered(NamedTuple):
    kind: str  # "list", "dict", "comma", "tensor", "moved", "local" or "forward"
    name: str
    at: Expr
    container: str
    edit: list[Change] | None


class Tied(NamedTuple):
    first: str
    second: str


@fact
def optimizer_params(q: Inquiry) -> Expr | None:
    """The first argument of the optimizer that the failing line builds."""
    site = q.site
    only_if(site.is_call)
    is_its_parent = site.name == "__init__" and kinds.is_a(site.scope.variables.get("self"), "torch.Optimizer")
    is_an_optimizer = is_its_parent or kinds.is_class_of(site.callee.value, "torch.Optimizer")
    return site.argument(0, "params") if is_an_optimizer else None


@fact
def optimized_model_size(q: Inquiry) -> int:
    return len(modules.parameters(need(optimized_model(q)).module))


@fact
def unregistered_weights(q: Inquiry) -> Unregistered | None:
    """Layers or weights that the model holds where `parameters()` does not look."""
    found: list[Unregistered] = []
    for _, layer in modules.walk(need(optimized_model(q)).module):
        cls = contained(partial(definitions.class_statement, q.scene, type(layer)))
        written = definitions.methods(cls) if cls else {}
        for method in written:
            for target, value in definitions.assignments(definitions.inside(written[method], layer)):
                found += filter(None, [contained(partial(_unregistered, layer, target, value, method))])
    found.sort(key=lambda each: each.kind in ("local", "forward"))
    first = first_of(found)
    alike = [each for each in found if (each.kind in ("local", "forward")) == (first.kind in ("local", "forward"))]
    return first._replace(edit=[change for each in alike for change in each.edit or ()] or None)


def _unregistered(layer: Any, target: Expr, value: Expr, method: str) -> Unregistered | None:
    called = [each.callee.value for each in value.parts() if each.is_call]
    builds = any(kinds.is_class(each) and kinds.package_of(each) == "torch" for each in called)
    if method == "forward":
        return Unregistered("forward", target.code, value, "", None) if builds else None
    if not target.code.startswith("self."):
        return Unregistered("local", target.code, target.statement, "", None) if builds else None
    held = members.fields(layer).get(target.name)
    if kinds.is_tensor(held) and graph.grad_fn(held) is not None and "Parameter(" in value.code:
        return Unregistered("moved", target.code, value, "", need(derived(target.scope.parse(target.code))).edit)
    if kinds.is_tensor(held) and (tensors.requires_grad(held) or "rand" in value.code):
        data = need(value.argument(0)) if value.name == "Variable" else value
        return Unregistered("tensor", target.code, value, "", [changes.replace(value, f"nn.Parameter({data.code})")])
    mapping = members.entries(held)
    items = members.elements(held) or list((mapping or {}).values())
    if not items or not (all(map(kinds.is_module, items)) or all(map(tensors.requires_grad, items))):
        return None
    if isinstance(value.node, ast.Tuple) and len(items) == 1:
        return Unregistered("comma", target.code, value, "", [changes.replace(value, value.code.rstrip(", "))])
    container = f"nn.{'Module' if kinds.is_module(items[0]) else 'Parameter'}{'List' if mapping is None else 'Dict'}"
    change = lists.registered(value, container)
    usable = all(type(key) is str for key in mapping or ())
    return Unregistered(
        "list" if mapping is None else "dict", target.code, value, container, [change] if usable else None
    )


@fact
def used_up_generator(q: Inquiry) -> Expr | None:
    """The `parameters()` call whose one-time result the optimizer was given through a variable."""
    given = need(optimizer_params(q))
    made = origins.maker(given).expr
    is_lazy = type(given.value).__name__ in ("generator", "filter", "chain", "map")
    return made if is_lazy and made != given and optimized_model_size(q) and not frozen_model(q) else None


@fact
def frozen_model(q: Inquiry) -> Frozen | None:
    model = need(optimized_model(q))
    weights = modules.parameters(model.module).values()
    return frozen(q, model) if weights and not any(map(tensors.requires_grad, weights)) else None


@fact
def optimized_parameter_names(q: Inquiry) -> list[str]:
    return list(modules.parameters(need(optimized_model(q)).module))


@fact
def non_leaf_parameter(q: Inquiry) -> Derived | None:
    param = q.scene.variable("add_param_group", "param")
    links = ingredients.of(need(optimizer_params(q)))
    written = next((x.expr for x in links if x.is_reference and x.expr.held is param), None)
    return derived(written or q.scene.scope.parse(need(places.name_of(q.scene, param))))


@fact
def optimizer_params_mended(q: Inquiry) -> list[Change] | None:
    """Turns models, uncalled methods, lone tensors and nested generators into one flat list of parameters."""
    given = need(optimizer_params(q))

    def as_parameters(each: Expr) -> str | None:
        if kinds.is_module(each.value):
            return f"{each.code}.parameters()"
        if each.name in ("state_dict", "children", "modules", "named_parameters"):
            return f"{each.receiver.code}.parameters()"
        if each.name == "parameters":
            return each.code if each.is_call else f"{each.code}()"
        return each.code if type(each.value) is list else None

    if given.is_tensor:
        return [changes.wrap(given, "[{}]")]
    given = given if as_parameters(given) and type(given.value) is not list else origins.maker(given).expr
    if not isinstance(given.node, (ast.List, ast.Tuple)):
        return [changes.replace(given, need(as_parameters(given)))]
    items = [given.child(each) for each in given.node.elts]
    spread = [f"*{code}" if (code := as_parameters(each)) else each.code for each in items]
    return [changes.replace(given, f"[{', '.join(spread)}]")]


@fact
def second_model_as_setting(q: Inquiry) -> list[Change] | None:
    """`Adam(a.parameters(), b.parameters())`, as one list."""
    site, first = q.site, need(optimizer_params(q))
    if len(site.args) < 2 or site.args[1].name != "parameters":
        return None
    return [changes.replace(first, f"[*{first.code}, *{site.args[1].code}]"), changes.remove_argument(site, None, 1)]


@fact
def setting_given_as_text(q: Inquiry) -> Expr | None:
    site = q.site
    need(optimizer_params(q))
    given = site.all_args
    return next((each for each in given if type(each.value) is str and NUMBER.fullmatch(each.value.strip())), None)


def given_twice(q: Inquiry) -> list[Any]:
    """The weights of the new group that an earlier one has too."""
    taken = {id(each) for each in q.scene.variable("add_param_group", "param_set")}
    return [each for each in q.scene.variable("add_param_group", "param_group")["params"] if id(each) in taken]


@fact
def parameters_in_two_groups(q: Inquiry) -> list[str]:
    return places.paths_to(q.scene, given_twice(q))


@fact
def watched_metric(q: Inquiry) -> str | None:
    """The variable that a plateau scheduler is most likely meant to watch."""
    site = q.site
    mode = members.fields(site.receiver.value).get("mode")
    word = "acc" if type(mode) is str and mode == "max" else "loss"
    named = {name: value for name, value in site.scope.variables.items() if word in name.lower()}
    scalars = [name for name, value in named.items() if type(value) is float or tensors.shape_of(value) == ()]
    return max(reversed(scalars), key=lambda name: ("val" in name, "epoch" in name or "avg" in name), default=None)


@fact
def optimizer_at_hand(q: Inquiry) -> str | None:
    return sole([name for name, each in q.scene.scope.variables.items() if kinds.is_a(each, "torch.Optimizer")])


@fact
def stepped_scheduler_built(q: Inquiry) -> Expr | None:
    return q.scene.construction(q.scene.variable("get_lr", "self"))


@fact
def sparse_embeddings(q: Inquiry) -> list[Expr]:
    """The `sparse=True` arguments of the program's embeddings."""
    given = [each.argument(keyword="sparse") for each in q.scene.everywhere(ast.Call) if "Embedding" in each.name]
    return [each for each in given if each is not None]


@fact
def schedule_lengthened(q: Inquiry) -> list[Change] | None:
    """Gives OneCycleLR the lengths of the two loops in which it is stepped."""
    built, loops = need(stepped_scheduler_built(q)), q.site.loops
    counts = []
    for loop in loops:
        over = loop.child(need(getattr(loop.node, "iter", None)))
        while over.is_call and over.name in ("enumerate", "tqdm"):
            over = need(over.argument(0))
        is_count = over.is_call and over.name == "range" and len(over.args) == 1
        counts.append(over.args[0].code if is_count else f"len({over.code})")
    if len(counts) != 2 or loops[0].scope is not built.scope:
        return None
    names = [x.name for code in counts for x in built.beside(code).parts() if isinstance(x.node, ast.Name)]
    known = {"len", "range", *built.scope.module_variables}
    require(all(name in known or built.scope.bindings_at(built.node, name) for name in names))
    if built.argument(keyword="total_steps"):
        return [changes.set_argument(built, "total_steps", f"{counts[1]} * {counts[0]}")]
    settings = zip(("steps_per_epoch", "epochs"), counts, strict=True)
    return [changes.set_argument(built, name, code) for name, code in settings]


@fact
def setting_held_as_text(q: Inquiry) -> str | None:
    """The optimizer's setting that arrived as a string, however it was passed."""
    for frame in q.scene.frames("__init__"):
        held = q.scene.variables(frame)
        if kinds.is_a(held.get("self"), "torch.Optimizer"):
            names = ("lr", "betas", "eps", "momentum", "weight_decay", "alpha")
            return next((name for name in names if type(held.get(name)) is str), None)
    return None


@fact
def parameters_taken_at_each_level(q: Inquiry) -> Expr | None:
    """`layer.parameters()` in a loop over all modules, which meets each weight again for each container above it."""
    found = []
    for call in q.scene.everywhere(ast.Call):
        if call.name in ("parameters", "named_parameters") and call.code.endswith("()"):
            for loop in [each.node for each in call.loops if isinstance(each.node, ast.For)]:
                is_own = call.receiver.code in [x.code for x in call.child(loop.target).parts()]
                found += [call] if is_own and call.child(loop.iter).name in ("modules", "named_modules") else []
    return found[-1] if found else None


@fact
def weight_under_two_names(q: Inquiry) -> Tied | None:
    again = given_twice(q)
    models = [each for scope in q.scene.scopes for each in scope.variables.values() if kinds.is_module(each)]
    for weights in map(modules.parameters, models):
        names = [[name for name, weight in weights.items() if weight is each] for each in again]
        if names and all(each[1:] for each in names):
            return Tied(*names[0][:2])
    return None


@fact
def groups_without_repeats(q: Inquiry) -> Change:
    """For two groups that are written out, the first with a list that has a name."""
    groups = origins.maker(need(q.site.argument(0, "params"))).expr
    require(len(groups.elements) == 2)
    first, second = map(_weights_of, groups.elements)
    require(isinstance(first.node, ast.Name) and type(first.value) is list)
    return changes.wrap(second, f"[p for p in {{}} if all(p is not other for other in {first.code})]")


def _weights_of(group: Expr) -> Expr:
    if isinstance(group.node, ast.Dict):
        pairs = zip(group.node.keys, group.node.values, strict=True)
        return group.child(first_of(x for key, x in pairs if getattr(key, "value", "") == "params"))
    return need(group.argument(None, "params"))
