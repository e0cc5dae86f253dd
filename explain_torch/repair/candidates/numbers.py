"""Another axis, and another size."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import islice
from math import prod
from typing import Any

from explain_torch.flow import axes, settings_in_use, sides
from explain_torch.flow.clash import recorded
from explain_torch.objects import kinds, tensors
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.repair import words
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Site
from explain_torch.replay import hollow
from explain_torch.replay.activations import Method
from explain_torch.replay.operations import AXIS_KEYWORDS, row_of
from explain_torch.replay.world import Size
from explain_torch.source import bindings, syntax

_MAX_FORMULAS = 10
_MAX_NESTED = 20


def integer(node: ast.AST) -> int | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        inner = integer(node.operand)
        return None if inner is None else -inner
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def axis_arguments(site: Site) -> list[ast.expr]:
    """The parts of a call or a subscript that name an axis, or a position in a shape or a list."""
    node = site.node
    if isinstance(node, ast.Subscript):
        return [node.slice] if isinstance(site.value_of(node.value), (list, tuple)) else []
    if not isinstance(node, ast.Call):
        return []
    is_method = type(site.value_of(node.func)) is Method
    names = site.parameters.positional if site.parameters else []
    positions = row_of(syntax.last_name(node)).axes if not names else ()
    found = [
        each
        for at, each in enumerate(node.args)
        if at + is_method in positions or (at < len(names) and names[at] in AXIS_KEYWORDS - _widths(site))
    ]
    found += [each.value for each in node.keywords if each.arg in AXIS_KEYWORDS - _widths(site)]
    return [inner for each in found for inner in getattr(each, "elts", [each])]


def _widths(site: Site) -> set[str]:
    """A model's `dim` is its width."""
    assert isinstance(site.node, ast.Call)
    return (
        {"dim", "dims"} if kinds.is_users(callee := site.value_of(site.node.func)) and kinds.is_class(callee) else set()
    )


def rank_at(site: Site) -> int:
    """Of the tensor that it works on."""
    values = [each.value.owner if type(each.value) is Method else each.value for each in site.entry.parts[:3]]
    if isinstance(site.node, ast.Subscript):
        return len(values[0])
    return next((int(each.ndim) for each in hollow.leaves(values) if kinds.is_tensor(each) or kinds.is_array(each)), 4)


def other_axes(site: Site) -> Iterator[Candidate]:
    for argument in axis_arguments(site):
        if (old := integer(argument)) is None or abs(old) > 12:
            continue
        rank = rank_at(site) + (syntax.last_name(site.node) in ("unsqueeze", "stack", "expand_dims"))
        is_item = isinstance(site.node, ast.Subscript) and not kinds.is_a(site.value_of(site.node.value), "torch.Size")
        for position in range(min(rank, 12)):
            new = position - rank if old < 0 and (position or old == -rank - 1) else position
            new = 0 if old == -1 and not position else new
            step = min(abs(position - old), abs(position - rank - old))
            if step and (step == 1 or rank <= 6):
                said = {"old": str(old), "new": str(new), "call": site.code}
                code = site.with_parts({argument: str(new)})
                support = ("neighbouring axis",) * (step == 1)
                yield Candidate(
                    "other-item" if is_item else "other-axis", site, code, words=said, hint=step == 1, support=support
                )
    if isinstance(site.node, ast.Subscript) and kinds.is_tensor(site.value_of(site.node.value)):
        yield from _other_index_axis(site, site.node)


def _other_index_axis(site: Site, node: ast.Subscript) -> Iterator[Candidate]:
    """`x[-1]` for `x[:, -1]`, and the reverse."""
    parts: list[Any] = getattr(node.slice, "elts", [node.slice])
    texts = [site.text(each) for each in parts]
    options = [[":", *texts], ["...", *texts]] if "..." not in texts else []
    options += [texts[1:]] if len(texts) > 1 and texts[0] in (":", "...") else []
    for each in options:
        code = f"{site.operand(node.value)}[{', '.join(each)}]"
        yield Candidate("other-index", site, code, words={"old": site.code, "new": code})


def other_counts(site: Site) -> Iterator[Candidate]:
    """A tensor cut into a part more or less."""
    node = site.node
    if isinstance(node, ast.Call) and syntax.last_name(node) in ("chunk", "tensor_split"):
        for argument in node.args[: 1 + (type(site.value_of(node.func)) is not Method)]:
            if (old := integer(argument)) is not None:
                for new in [old + 1, old - 1][: 1 + (old > 2)]:
                    said = {"old": str(old), "new": str(new)}
                    yield Candidate("other-count", site, site.with_parts({argument: str(new)}), words=said, hint=0.5)


def settings_inside(site: Site) -> Iterator[tuple[str, int]]:
    """Those in a config's dicts, and at the ends of a list such as that of the layers' widths."""
    pending = [(each.code, each.value) for each in site.names]
    for code, held in islice(pending, len(pending) + _MAX_NESTED):
        if type(held) is dict:
            items = [(f'{code}["{key}"]', each) for key, each in held.items() if type(key) is str]
            pending += [pair for pair in items if type(pair[1]) is dict]
        else:
            items = [(f"{code}[{at}]", held[at]) for at in (-1, 0)] if type(held) in (list, tuple) and held else []
        yield from (pair for pair in items if type(pair[1]) is Size and pair[1].setting)


def measuring(site: Site, length: int) -> str | None:
    """Code that reads this length off a tensor which is at hand, and on its way to the crash."""
    found = site.ground.slice
    in_the_clash = {(id(each.tensor), each.position) for each in found.descent.axes}
    readings = [
        (((id(each.value), axis) not in in_the_clash, "." in each.code, axis), f"{each.code}.size({axis})")
        for each in site.names
        if kinds.is_tensor(each.value) and id(each.value) in found.value_distances
        for axis, size in enumerate(each.value.shape)
        if size == length
    ]
    return min(readings, key=lambda reading: reading[0])[1] if readings else None


def unfollowed_settings(site: Site) -> Iterator[Candidate]:
    """A number that is written for a name which a setting has too."""
    is_written = type(site.value) is Size and site.value.entry.node is site.node
    if is_written and (setting := settings_in_use.namesake(site.ground.slice, site.value)):
        reads = [*((each.code, each.value) for each in site.names), *settings_inside(site)]
        reading = (code for code, each in reads if type(each) is Size and each.setting is setting)
        code = next(reading, str(setting.value))
        said = {"old": site.code, "new": code, "name": syntax.name_given_to(site.node), "setting": setting.name}
        yield Candidate("setting-not-followed", site, code, words=said, hint=5)


def batch_sizes(site: Site) -> Iterator[Candidate]:
    """A name for the batch size, in a function that has been given a batch of another size."""
    rows = site.ground.batch_size
    is_stored = type(site.value) is Size and bool(bindings.written_name(site.node)) and not site.is_in_a_constructor
    short = site.ground.short_batch
    is_the_loaders = short is not None and is_stored and site.value == short.full
    rows = short.rows if short and is_the_loaders else rows
    if not is_stored or rows in (None, site.value) or not (is_the_loaders or "batch" in words.words_of(site.code)):
        return
    is_measured = bool(axes.descent(site.ground.slice.recording, [site.value]).axes)
    given = [x.code for x in site.names if x.code.isidentifier() and (tensors.shape_of(x.value) or ())[:1] == (rows,)]
    is_in_a_view = syntax.last_name(syntax.parent(site.node) or site.node) in ("view", "reshape")
    readings = [f"{name}.size(0)" for name in given] or (["-1"] if is_in_a_view else [])
    for code in [] if is_measured else readings[:1]:
        said = {"old": f"`{site.code}`", "new": code}
        yield Candidate("measured-size", site, said["new"], words=said, hint=3, support=("as large as the batch",))


def other_sizes(site: Site) -> Iterator[Candidate]:
    """A size that would make the two lengths agree, in the program's own names."""
    value, node = site.value, site.node
    if (
        not isinstance(value, int)
        or type(value) is bool
        or id(value) not in site.ground.slice.core
        or not isinstance(node, ast.expr)
    ):
        return
    outer = site.entry.parent
    if (
        outer is None
        or isinstance(outer.node, (ast.UnaryOp, ast.Attribute))
        or isinstance(getattr(node, "ctx", 0), ast.Store)
    ):
        return
    if isinstance(outer.node, (ast.Call, ast.Subscript)) and node in axis_arguments(Site(site.ground, outer)):
        return
    wanted = site.ground.wanted_for(value)
    named = [each for each in site.names if isinstance(each.value, int) and type(each.value) is not bool]
    named = sorted(named, key=lambda each: (not each.is_unused, each.code.count(".")))
    own = site.operand(node) if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)) else site.code
    found: list[tuple[str, str, float]] = []
    if isinstance(node, ast.BinOp):
        found += [
            ("size-formula", site.text(each), 0) for each in (node.left, node.right) if site.value_of(each) in wanted
        ]
    if isinstance(node, ast.Subscript) and isinstance(lengths := site.value_of(node.value), (tuple, list)):
        factors = [f"{site.text(node.value)}[{at}]" for at in range(len(lengths))]
        is_a_shape = 1 < len(lengths) < 4 and all(isinstance(each, int) for each in lengths)
        found += [("size-formula", " * ".join(factors), 0.5)] if is_a_shape and prod(lengths) in wanted else []
    if integer(node) is not None:
        found += [("named-size", each.code, 3 * each.is_unused) for each in named if each.value in wanted]
        found += [("named-size", code, 0) for code, each in settings_inside(site) if each in wanted]
        has_a_tensor_to_match = site.ground.slice.clash is not None and not site.is_in_a_constructor
        readings = [measuring(site, each) for each in wanted if has_a_tensor_to_match]
        found += [("measured-size", code, 0.5) for code in readings if code]
        found += [("other-number", str(each), 0) for each in wanted]
    elif not isinstance(node, ast.IfExp):  # its branches are sites of their own
        terms = [(each.code, each.value, 3.0 * each.is_unused) for each in named if each.value > 1]
        for code, term, hint in [*((str(each), each, 0.0) for each in (2, 3, 4, 1)), *terms]:
            options = {
                f"{own} * {code}": value * term,
                f"{site.code} + {code}": value + term,
                f"{site.code} - {code}": value - term,
            }
            options |= {f"{own} // {code}": value // term} if value % term == 0 else {}
            is_plain = code.isdigit() and (code != "1" or bool(re.search(r"[-+] *\d+$", site.code)))
            found += [
                ("size-formula", formula, hint)
                for formula, result in options.items()
                if result in wanted
                and code != site.code
                and not (is_plain and formula[len(site.code) :][:2] in (" +", " -"))
            ]
    leftover = sides.leftover_of(site.ground.slice)
    only_divides = leftover is not None and leftover.is_open  # as any small enough number does
    has_a_name = any(each.value in wanted for each in named)
    for kind, code, hint in found[:_MAX_FORMULAS]:
        is_taken_away = bool(re.search(r" (-|//) [a-zA-Z]", code.removeprefix(own).removeprefix(site.code)))
        is_by_chance = is_taken_away or (kind == "size-formula" and has_a_name and "*" not in code)
        is_by_chance |= _would_size_a_layer_by_the_samples(site) or (only_divides and bool(re.search(r"// \d", code)))
        support = ("a coincidence",) * is_by_chance + ("its layer has worked",) * _feeds_a_layer_that_has_worked(site)
        support += ("left at its default",) * _is_a_default_against_the_data(site)
        yield Candidate(kind, site, code, words={"old": site.code, "new": code}, hint=hint + 1.5, support=support)


def _is_a_default_against_the_data(site: Site) -> bool:
    """A parameter's, which has sized a weight or a table that meets the data."""
    found = site.ground.slice
    if not isinstance(syntax.parent(site.node), ast.arguments) or found.clash is None:
        return False
    others = [
        x
        for x in found.clash
        if all(each is not site.value for each in axes.descent(found.recording, recorded(x)).sizes)
    ]
    return len(others) == 1 and settings_in_use.is_the_datas(found, others[0])


def _would_size_a_layer_by_the_samples(site: Site) -> bool:
    """The other length is the first axis of a tensor with fewer axes, which broadcasting has lined up wrongly."""
    found = site.ground.slice
    pair = sorted((x for x in found.clash or () if isinstance(x, axes.Axis)), key=lambda x: x.tensor.ndim)
    if len(pair) < 2 or pair[0].position or not pair[1].position or pair[0].length == site.value:
        return False
    built = (step for step in found.recording.steps if step.name == "build")
    return any(size is site.value for step in built for size in axes.sizes_given_to(step))


def _feeds_a_layer_that_has_worked(site: Site) -> bool:
    """That layer's size suits another input, so it is this input's that is in doubt."""
    recording = site.ground.slice.recording
    layer = recording.failing_step.operation.layer if recording.failing_step else None
    has_worked = any(each.result is not UNKNOWN for each in recording.calls.get(id(layer), ()))
    return has_worked and not site.is_in_a_constructor
