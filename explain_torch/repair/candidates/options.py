"""A keyword that a call lacks, or should not have."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from explain_torch.objects import kinds
from explain_torch.repair import words
from explain_torch.repair.candidates import numbers
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Named, Site
from explain_torch.replay.activations import Method
from explain_torch.replay.operations import AXIS_KEYWORDS, options_of
from explain_torch.replay.world import Size
from explain_torch.source import bindings, syntax
from explain_torch.source.usage import arguments_of

_CHANGE_NO_SHAPE = frozenset(
    "bias affine inplace track_running_stats elementwise_affine eps momentum dropout p alpha non_blocking copy "
    "pin_memory layout memory_format generator requires_grad implicit sparse_grad stable sorted".split()
)
_HIDE_A_MISTAKE = frozenset({"retain_graph", "create_graph"})  # with these, `backward` takes any old graph
_OF_DROPPING = {True: "the last batch is short", False: "drops data"}
_DTYPES = ("float32", "long", "bool")


def added_options(site: Site) -> Iterator[Candidate]:
    node = site.node
    if not isinstance(node, ast.Call) or any(isinstance(each, ast.Starred) for each in node.args):
        return
    elsewhere = site.ground.usage.arguments_elsewhere(node)
    for option, default in _missing(site, node).items():
        values: dict[str, float] = {}
        settings = {
            x.code for x in site.sizes if getattr(x.value, "setting", None) and words.likeness(x.code, option) == 1
        }
        for named in site.names:
            likeness = words.likeness(named.code, option)
            if likeness == 1 or (
                named.is_unused and (likeness > 0.2 or type(named.value) is type(default) is not bool)
            ):
                values[named.code] = 3 * likeness + 3 * named.is_unused - 0.3 * named.code.count(".")
            elif type(default) in (int, type(None)) and words.is_width(option) and _is_a_local_width(named):
                values[named.code] = 2 * likeness - 1.5
        nested = [code for code, _ in numbers.settings_inside(site) if code.endswith(f'["{option}"]')]
        settings, values = settings | set(nested), values | dict.fromkeys(nested, 3.0)
        for code in _usual_values(site, option, default):
            values.setdefault(code, 0)
        for slot, code in elsewhere:
            if slot == option:
                values[code] = values.get(code, 0) + 1.5
        for code, hint in sorted(values.items(), key=lambda pair: -pair[1])[:6]:
            given = f"{option}{_equals(site)}{code}"
            yield Candidate(
                "option-added",
                site,
                site.with_argument(given),
                words={"new": f"{option}={code}", "call": site.text(node.func)},
                hint=hint + 2 * (code in settings),
                support=(_OF_DROPPING[bool(site.ground.short_batch)],) * (option == "drop_last")
                + ("passes a setting on",) * (code in settings),
            )


def _is_a_local_width(named: Named) -> bool:
    return type(named.value) is Size and named.code.isidentifier() and words.is_width(named.code)


def _equals(site: Site) -> str:
    """With the spaces that the file's author puts around it."""
    first = next(
        (each for each in site.ground.usage.all(ast.keyword) if site.ground.sources.file_of(each) is site.source), None
    )
    return " = " if first is not None and " = " in site.text(first).partition("(")[0] else "="


def _missing(site: Site, node: ast.Call) -> dict[str, Any]:
    callee, given = site.value_of(node.func), {each.arg for each in node.keywords}
    given |= _HIDE_A_MISTAKE if syntax.last_name(node) == "backward" else set()
    is_torchs = type(callee) is Method or kinds.package_of(callee) in ("torch", "numpy")
    if site.parameters is not None and (site.parameters.defaults or not is_torchs):
        given |= set(site.parameters.positional[: len(node.args)])
        found = dict(site.parameters.defaults)
        if site.parameters.takes_more:
            found |= _passed_on(site)
            found |= {slot: None for slot, _ in site.ground.usage.arguments_elsewhere(node) if isinstance(slot, str)}
            found |= {
                each.code.rpartition(".")[2]: None
                for each in site.names
                if each.is_unused and isinstance(each.value, int)
            }
    elif is_torchs:
        name = syntax.last_name(node)
        count = len(node.args) + (type(callee) is Method)
        found = {option: default for option, (position, default) in options_of(name).items() if position >= count}
        found |= {"dtype": None, "device": None} if name in ("tensor", "as_tensor") or name.endswith("Tensor") else {}
        if numbers.axis_arguments(site):
            given |= AXIS_KEYWORDS
        if kinds.is_array(getattr(callee, "owner", None)) or kinds.package_of(callee) == "numpy":
            found = {{"dim": "axis", "keepdim": "keepdims"}.get(key, key): each for key, each in found.items()}
    else:
        return {}
    needs = {"dtype": "dtype", "device": "device", "inplace": "write"}
    return {
        option: default
        for option, default in found.items()
        if option not in given
        and option != "**"
        and (needs[option] == site.ground.need if option in needs else not (is_torchs and option in _CHANGE_NO_SHAPE))
    }


def _passed_on(site: Site) -> dict[str, Any]:
    """The options of what its `**kwargs` go on to."""
    spreads = [x for x in site.ground.usage.all(ast.keyword) if isinstance(x, ast.keyword) and x.arg is None]
    runs = [each for x in spreads for each in site.ground.slice.executions.get(syntax.parent(x) or x, [])[:1]]
    inner = [Site(site.ground, each).parameters for each in runs if site.entry in each.stack[1:]]
    return {name: default for each in inner if each for name, default in each.defaults.items()}


def _usual_values(site: Site, option: str, default: Any) -> list[str]:
    assert isinstance(site.node, ast.Call)
    torch = site.spelling("torch")
    if type(default) is bool:
        return [str(not default)]
    if option in AXIS_KEYWORDS and not kinds.is_users(site.value_of(site.node.func)):
        rank = numbers.rank_at(site)
        return [str(each) for each in (-2 if option == "start_dim" else -1, *range(rank - 1))]
    if option == "dtype":
        return [f"{torch}.{each}" for each in _DTYPES]
    if option == "device":
        return [f"{each.code}.device" for each in site.names if kinds.is_tensor(each.value)][:3]
    if option == "padding":
        names = site.parameters.positional if site.parameters else []
        slots = dict(arguments_of(site.node))
        kernel = slots.get("kernel_size") or slots.get(names.index("kernel_size") if "kernel_size" in names else "")
        return [str(int(kernel) // 2) if kernel.isdigit() else f"{kernel} // 2", "1"] if kernel else ["1"]
    if option == "reduction":
        return ['"none"', '"mean"']
    if default is None and f"'{option}'" in site.ground.replay.crash.message:
        return ["0", "1"]
    return [str(default + 1), str(default - 1)][: 1 + (default > 1)] if type(default) is int and default < 4 else []


def changed_options(site: Site) -> Iterator[Candidate]:
    node = site.node
    if not isinstance(node, ast.Call):
        return
    for keyword in node.keywords:
        value, name = keyword.value, keyword.arg
        is_needed = {"inplace": "write", "dtype": "dtype", "device": "device"}.get(
            name or "", site.ground.need
        ) == site.ground.need
        if name is None or not is_needed or (name in _CHANGE_NO_SHAPE and name != "inplace"):
            continue
        old = f"{name}={site.text(value)}"
        if isinstance(value, ast.Constant) and type(value.value) is bool:
            others = [str(not value.value)]
        elif name == "dtype" and bindings.written_name(value):
            others = [f"{site.spelling('torch')}.{each}" for each in _DTYPES]
        else:
            others = []
        for other in others:
            said = {"old": old, "new": f"{name}={other}", "call": site.text(node.func)}
            yield Candidate("option-changed", site, site.with_parts({value: other}), words=said)
