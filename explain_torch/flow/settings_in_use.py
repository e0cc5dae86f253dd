"""What a recording shows of the settings: which had a part in the crash, and which a constructor never read."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from explain_torch.flow import axes
from explain_torch.flow.clash import Side, recorded
from explain_torch.flow.derivation import own_parts
from explain_torch.flow.settings import Settings
from explain_torch.flow.slices import Slice
from explain_torch.objects import kinds
from explain_torch.replay.operations import DRAWING, family_of
from explain_torch.replay.recording import Entry
from explain_torch.replay.world import Size
from explain_torch.source import bindings, syntax
from explain_torch.source.settings.code import name_read_by
from explain_torch.source.settings.model import Setting

_MAX_EXPRESSIONS = 12
_CONVERTING = ("tensor", "as_tensor", "Tensor", "FloatTensor")


class Ignored(NamedTuple):
    setting: Setting
    constructor: ast.FunctionDef
    owner: str  # the class


def involved(found: Slice, settings: Settings) -> list[Setting]:
    """Those that set the lengths at fault, and lists that became a tensor on the way."""
    sizes = [each.setting for each in found.descent.sizes if each.setting is not None]
    given = [part for step in found.recording.steps if step.name in _CONVERTING for part in own_parts(step.entry)]
    given = [each for each in given if each.statement.node in found.distances]
    lists = [x for part in given if type(part.value) is list for x in settings.in_force(name_read_by(part.node))]
    return list(dict.fromkeys([*lists, *sizes]))


def namesake(found: Slice, size: Size) -> Setting | None:
    """For a number that the code spells out: the setting of the same name, on the other side of the clash."""
    node = size.entry.node
    name = syntax.name_given_to(node).lower() if isinstance(node, ast.Constant) and size.setting is None else ""
    drawn = (x for step in found.descent.steps if step.name in DRAWING for x in axes.sizes_given_to(step))
    if not name or any(size is each for each in drawn):
        return None
    others = [each.setting for each in found.descent.sizes if each.setting is not None and each != size]
    return next((each for each in others if _last_part(each.name) == name), None)


def _last_part(name: str) -> str:
    return name.rpartition(".")[2].lstrip("-").replace("-", "_").lower()


def read_for(statement: ast.AST, settings: Settings) -> dict[Setting, ast.AST]:
    """Those whose names a statement reads, itself or through its function's variables. The nearest first."""
    pending, found = [statement], dict[Setting, ast.AST]()
    for expression in islice(pending, _MAX_EXPRESSIONS):
        for node in ast.walk(expression):
            if not isinstance(getattr(node, "ctx", None), ast.Load):
                continue
            given = [x.value for x in bindings.reaching(node, node.id) if x.value] if isinstance(node, ast.Name) else []
            pending += [each for each in given if each not in pending]
            alike = [] if given else settings.in_force(name_read_by(node))  # a local may share a setting's name
            if len(alike) == 1:
                found.setdefault(alike[0], node)
    return found


def may_choose(found: Slice, setting: Setting, side: Side) -> bool:
    """Whether a test or a table that had this switch's or word's value picked a size behind that length."""
    for size in axes.descent(found.recording, recorded(side)).sizes:
        around = [each for each in size.entry.stack if each.scope is size.entry.scope]
        pending = [part for x in around if isinstance(x.node, (ast.If, ast.IfExp)) for part in x.parts[:1]]
        pending += size.entry.parts
        pending += [x.parts[1] for x in found.holders_of(size) if isinstance(x.node, ast.Subscript) and x.parts[1:]]
        for entry in pending:
            is_read = name_read_by(entry.node) and not isinstance(entry.node, ast.Constant)
            if is_read and type(entry.value) is type(setting.value) and entry.value == setting.value:
                return True
            pending += [part for part in entry.parts if part.scope is entry.scope]
    return False


def is_the_datas(found: Slice, side: Side) -> bool:
    """No layer and no weight has had a say in that length."""
    behind = axes.descent(found.recording, recorded(side))
    makers = [each.entry.scope.variables.get("self") for each in behind.steps if family_of(each.name) == "making"]
    layers = [each.operation.layer for each in behind.steps]
    return isinstance(side, axes.Axis) and not any(map(kinds.is_module, (*layers, *makers)))


def behind_the_batch(found: Slice) -> list[Setting]:
    """Those that decide the first axis of the failing call's input."""
    given = [each for each in found.operands if kinds.is_tensor(each) and each.ndim]
    sizes = axes.descent(found.recording, [axes.Axis(each, 0) for each in given[:1]]).sizes
    return [each.setting for each in sizes if each.setting is not None]


def sizes_a_layer(found: Slice, setting: Setting) -> bool:
    built = [x for x in found.recording.steps if x.name == "build" and not kinds.is_a(x.result, "torch._Loss")]
    return any(size.setting is setting for step in built for size in axes.sizes_given_to(step))


def ignored(found: Slice) -> Iterator[Ignored]:
    """Given to a constructor, by name or in its `**kwargs`, and dropped there."""
    for function, entry in _constructors(found).items():
        read = {each.id for each in ast.walk(function) if isinstance(each, ast.Name)}
        for name, value in (entry.variables or {}).items():
            for each in () if name in read or "locals" in read else value.values() if type(value) is dict else [value]:
                if type(each) is Size and each.setting is not None and not _keeps_its_arguments(function):
                    yield Ignored(each.setting, function, getattr(syntax.parent(function), "name", ""))


def _constructors(found: Slice) -> dict[ast.FunctionDef, Entry]:
    """Each with the first of its statements that ran."""
    first: dict[ast.FunctionDef, Entry] = {}
    for entry in found.recording.entries:
        function = entry.scope.node
        if entry.variables is not None and isinstance(function, ast.FunctionDef) and function.name == "__init__":
            first.setdefault(function, entry)
    return first


def _keeps_its_arguments(function: ast.FunctionDef) -> bool:
    return bool(function.decorator_list) or "save_hyperparameters" in map(syntax.last_name, ast.walk(function))
