"""Another name in the place of this one, and two things in each other's place."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.repair import words
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Named, Site
from explain_torch.replay.operations import family_of
from explain_torch.source import bindings, syntax

_MAX_NAMES = 14
_MAX_SWAPPED = 9
# Functions and layers that people take for each other.
_CONFUSED = [
    group.split()
    for group in (
        "view reshape", "cat stack", "mm matmul bmm", "expand repeat", "squeeze unsqueeze", "max argmax",
        "transpose permute", "chunk split", "BatchNorm1d BatchNorm2d BatchNorm3d", "Conv1d Conv2d Conv3d",
        "MaxPool1d MaxPool2d", "AdaptiveAvgPool1d AdaptiveAvgPool2d", "Conv2d ConvTranspose2d", "append extend",
    )
]  # fmt: skip


def other_names(site: Site) -> Iterator[Candidate]:
    if not _may_be_the_wrong_name(site):
        return
    role, sort = site.role, "size" if _is_taken_for_a_size(site) else _sort_of(site.value)
    is_blamed = _is_blamed(site)
    hints, alike = {}, {each.code for each in site.names if _sort_of(each.value) == sort}
    for each in site.names:
        is_alike = each.code in alike and (sort != "other" or bool(role))
        is_called_for = (each.is_unused and sort != "layer") or (bool(role) and words.likeness(each.code, role) == 1)
        is_same = each.code in (site.code, "self") or (sort == "size" and is_alike and each.value == site.value)
        if (is_alike or is_blamed or is_called_for) and not is_same and not _numbers_the_sample(site, each.code):
            hints[each.code] = _hint(site, each, role, is_blamed) + 1.5 * is_blamed
    in_tensors = any(kinds.is_tensor(each) for each in site.ground.slice.operands) and site.ground.need == "kind"
    lesser = {each.code for each in site.names if _sort_of(each.value) in ("other", "layer")} if in_tensors else set()
    for code in sorted(hints, key=lambda each: -hints[each])[
        : _MAX_NAMES * (3 if is_blamed or site.distance < 1 else 1)
    ]:
        support = ("of another sort",) * (code not in alike and (not is_blamed or code in lesser))
        # In a table of ids, every smaller one is in range too.
        support += ("a coincidence",) * (site.ground.need == "index" and isinstance(site.node, ast.Subscript))
        said = {"old": site.code, "new": code}
        yield Candidate("other-name", site, code, words=said, hint=hints[code], support=support)


def _numbers_the_sample(site: Site, name: str) -> bool:
    """A replay reads only the first few samples, for which their number would pass as any small size."""
    owner, above = syntax.owner_of(site.node), syntax.parent(site.node)
    is_a_reader = isinstance(owner, ast.FunctionDef) and owner.name == "__getitem__"
    parameters = [each.arg for each in owner.args.args] if isinstance(owner, ast.FunctionDef) else []
    return is_a_reader and name in parameters and not isinstance(above, ast.Subscript)


def other_sides(site: Site) -> Iterator[Candidate]:
    """Another size for one that a call is given twice in a row, as a height and a width."""
    parts = getattr(site.node, "args", None) or getattr(site.node, "elts", [])
    for first, second in pairwise(parts) if isinstance(parts, list) else ():
        old, value = bindings.written_name(first), site.value_of(first)
        if old and old == bindings.written_name(second) and _sort_of(value) == "size":
            for each in [x for x in site.sizes if x.value != value][:_MAX_NAMES]:
                code = site.with_parts(dict.fromkeys((first, second), each.code))
                hint = 3 * words.likeness(each.code, old)
                yield Candidate("other-name", site, code, words={"old": old, "new": each.code}, hint=hint)


def _may_be_the_wrong_name(site: Site) -> bool:
    node, outer, value = site.node, site.entry.parent, site.value
    is_item = (
        isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant) and bindings.written_name(node.value)
    )
    if not (bindings.written_name(node) or is_item) or site.code == "self" or outer is None:
        return False
    if value is UNKNOWN:  # an attribute that does not exist
        return syntax.contains(node, site.ground.slice.failure.node) and not isinstance(outer.node, ast.Attribute)
    if isinstance(getattr(node, "ctx", None), ast.Store) or kinds.is_python_module(value) or kinds.is_class(value):
        return False
    if getattr(outer.node, "func", None) is node:
        return kinds.is_module(value)
    return not isinstance(outer.node, ast.Attribute) or kinds.is_tensor(value) or outer.value is UNKNOWN


def _is_blamed(site: Site) -> bool:
    """Whether the failing call was given this very value, and it is of no sort that it takes."""
    found = site.ground.slice
    if site.value is UNKNOWN:
        return True
    if site.ground.need != "kind" and _sort_of(site.value) == "data":
        return False
    return any(site.value is each for each in found.misfits)


def _is_taken_for_a_size(site: Site) -> bool:
    """A flag that torch or NumPy may have read as 0 or 1."""
    outer = site.entry.parent
    return (
        type(site.value) is bool
        and outer is not None
        and bool(outer.steps)
        and site.node in getattr(outer.node, "args", ())
    )


def _sort_of(value: Any) -> str:
    if kinds.is_tensor(value) or kinds.is_array(value):
        return "data"
    if isinstance(value, int) and type(value) is not bool:
        return "size"
    return "layer" if kinds.is_module(value) else "many" if isinstance(value, (list, tuple)) else "other"


def _hint(site: Site, other: Named, role: str, is_blamed: bool) -> float:
    hint = (1.0 if other.is_a_kept_setting else 3.0) * other.is_unused - 0.5 * other.code.count(".") * (
        not other.is_unused
    )
    if role:
        hint += 3 * (words.likeness(other.code, role) - words.likeness(site.code, role))
        hint += 2 * (words.suits(other.code, role) - words.suits(site.code, role))
    if (
        _sort_of(other.value) == "size"
        and isinstance(site.value, int)
        and (wanted := site.ground.wanted_for(site.value))
    ):
        hint += 2.5 if other.value in wanted else -1.5
    if kinds.is_tensor(other.value) and kinds.is_tensor(site.value) and site.is_core:
        needed = {each for length in site.value.shape for each in site.ground.wanted_for(length)}
        hint += 1.5 * bool(needed.intersection(other.value.shape).difference(site.value.shape))
    is_of_another_sort = (_sort_of(other.value) != _sort_of(site.value)) != is_blamed
    is_rare = _sort_of(other.value) in ("other", "layer")
    return hint - (1.5 * is_rare if is_blamed or is_of_another_sort else 0) - 0.3 * is_of_another_sort


def swaps(site: Site) -> Iterator[Candidate]:
    node, names = site.node, []
    if isinstance(node, ast.Call):
        parts: list[Any] = list(node.args)
        names = site.parameters.positional if site.parameters else []
    elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
        parts = node.targets[0].elts
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
        parts = [node.left, node.right]
    else:
        parts = getattr(node, "elts", [])
    texts = [site.text(each) for each in parts]
    for first, second in combinations(range(len(parts)), 2):
        is_near = second == first + 1 or len(parts) <= 4
        gain = 0.0
        if second < len(names):
            pairs = [(texts[first], names[second]), (texts[second], names[first])]
            own = [(texts[first], names[first]), (texts[second], names[second])]
            gain = sum(words.likeness(*each) for each in pairs) - sum(words.likeness(*each) for each in own)
        is_starred = isinstance(parts[first], ast.Starred) or isinstance(parts[second], ast.Starred)
        if texts[first] != texts[second] and (is_near or gain > 0) and gain > -1 and (not is_starred or is_near):
            code = site.with_parts({parts[first]: texts[second], parts[second]: texts[first]})
            hint = 3 * gain - (second > first + 1) - (len(parts) > _MAX_SWAPPED and gain <= 0)
            yield Candidate("swap", site, code, words={"old": texts[first], "new": texts[second]}, hint=hint)


def other_functions(site: Site) -> Iterator[Candidate]:
    node = site.node
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Mult, ast.MatMult)) and site.distance == 0:
        old, new = ("*", "@") if isinstance(node.op, ast.Mult) else ("@", "*")
        if all(kinds.is_tensor(site.value_of(each)) for each in (node.left, node.right)):
            code = f"{site.operand(node.left)} {new} {site.operand(node.right)}"
            yield Candidate("other-function", site, code, words={"old": old, "new": new})
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and _are_whole(site, node):
        code = f"{site.operand(node.left)} // {site.operand(node.right)}"
        yield Candidate("whole-division", site, code, words={"old": site.code}, hint=3)
    if isinstance(node, ast.Call):
        name = syntax.last_name(node)
        for other in {each for group in _CONFUSED if name in group for each in group} - {name}:
            callee = site.text(node.func).removesuffix(name) + other
            yield Candidate(
                "other-function", site, site.with_parts({node.func: callee}), words={"old": name, "new": other}
            )


def _are_whole(site: Site, division: ast.BinOp) -> bool:
    """Its operands, where the error is about a dtype or a type."""
    operands = [site.value_of(each) for each in (division.left, division.right)]
    is_whole = [isinstance(x, int) or (kinds.is_tensor(x) and not x.is_floating_point()) for x in operands]
    return site.ground.need in ("dtype", "kind") and all(is_whole)


def spread_arguments(site: Site) -> Iterator[Candidate]:
    """`f(*parts)` for `f(parts)`, where the function collects its arguments with a star of its own."""
    if isinstance(site.node, ast.Call) and site.ground.need == "kind":
        callee = next((each.scope.node for each in site.entry.parts if each.scope is not site.entry.scope), None)
        for given in site.node.args if getattr(getattr(callee, "args", None), "vararg", None) else ():
            if type(site.value_of(given)) in (tuple, list) and not isinstance(given, (ast.Tuple, ast.List)):
                code = site.with_parts({given: f"*{site.operand(given)}"})
                yield Candidate("spread", site, code, words={"old": site.text(given)}, hint=4)


def einops_orders(site: Site) -> Iterator[Candidate]:
    """Two axes of a pattern in each other's place, in einops or einsum."""
    node = site.node
    if not isinstance(node, ast.Call) or family_of(syntax.last_name(node)) == "entrywise":
        return
    if not (texts := [each for each in node.args if isinstance(each, ast.Constant) and "->" in str(each.value)]):
        return
    code = site.text(texts[0])
    is_spaced = bool(re.search(r"\w \w", code))
    for group in re.finditer(r"[\w ()]+", code):
        tokens = list(re.finditer(r"\([^)]*\)|\w+" if is_spaced else r"\w", group[0]))
        for one, other in combinations(tokens, 2) if len(tokens) <= 5 else pairwise(tokens):
            own = group[0]
            own = own[: one.start()] + other[0] + own[one.end() : other.start()] + one[0] + own[other.end() :]
            edited = site.with_parts({texts[0]: code[: group.start()] + own + code[group.end() :]})
            yield Candidate("pattern-order", site, edited, words={"old": one[0], "new": other[0]})


def single_results(site: Site) -> Iterator[Candidate]:
    """`out = model(x)` for `out, _ = model(x)`, where one tensor is all that comes back."""
    node = site.node
    if isinstance(node, ast.Assign) and kinds.is_tensor(site.value_of(node.value)):
        names = [site.text(each) for each in getattr(node.targets[0], "elts", ())]
        used = [each for each in names if site.ground.usage.reads(each, node)]
        if len(names) > 1 and len(used) == 1:
            said = {"old": site.text(node.value), "new": used[0]}
            yield Candidate("not-unpacked", site, site.with_parts({node.targets[0]: used[0]}), words=said, hint=2)
