"""A module's constant, such as a table of widths, is read from its text. Its numbers then have a place of their own."""

from __future__ import annotations

import ast
import contextlib
import sys
from importlib.util import resolve_name
from typing import TYPE_CHECKING, Any

from explain_torch.crash.paths import library_of
from explain_torch.objects import kinds
from explain_torch.objects.unknown import Unknowable, need, require, sole
from explain_torch.replay.activations import Activation, Sources, Written
from explain_torch.source import bindings, syntax

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter

_MAX_NODES = 400


def read(run: Interpreter, module_variables: dict[str, Any], name: str) -> Any:
    """The private version of one of a module's variables."""
    live, known = module_variables[name], run.memory.constants
    if type(live) in (int, list, tuple, dict) and name not in run.memory.settings.get(id(module_variables), ()):
        if (key := (id(module_variables), name)) not in known:
            known[key] = None
            with contextlib.suppress(Unknowable):
                written = _definition(run.memory.sources, module_variables, name)
                known[key] = written if _is_as_written(written.node, live, run.memory.settings) else None
        if (found := known[key]) is not None:
            return run.value(found.node, found.scope)
    return run.world.adopt_from(module_variables, name, live)


def _definition(sources: Sources, variables: dict[str, Any], name: str, is_imported: bool = False) -> Written:
    file = variables.get("__file__")
    require(type(file) is str and library_of(file, here=True) is None)
    tree = sources.open(need(file), variables).tree
    binding = need(sole(bindings.bindings_in(tree).get(name, [])))
    statement = syntax.statement_of(binding.target)
    if isinstance(statement, ast.ImportFrom) and not is_imported:
        package = variables.get("__package__")
        require(package or not statement.level)
        home = sys.modules.get(resolve_name("." * statement.level + (statement.module or ""), package))
        return _definition(sources, kinds.variables_of(home), name, is_imported=True)
    if statement not in tree.body or binding.path or not isinstance(statement, (ast.Assign, ast.AnnAssign)):
        raise Unknowable
    require(sum(1 for _ in ast.walk(statement)) <= _MAX_NODES)
    return Written(need(statement.value), Activation(tree, variables, {}))


def _is_as_written(node: ast.AST | None, live: Any, settings: dict[int, Any]) -> bool:
    """Nothing has changed it since, and it holds no settings, which have their own sources."""
    if isinstance(node, ast.Constant):
        return type(live) is type(node.value) and bool(live == node.value)
    if isinstance(node, ast.Dict) and type(live) is dict and id(live) not in settings:
        parts, held = [*node.keys, *node.values], [*live, *live.values()]
    elif isinstance(node, (ast.List, ast.Tuple)) and type(live) in (list, tuple):
        parts, held = [*node.elts], list(live)
    else:
        return False
    return len(parts) == len(held) and all(_is_as_written(x, y, settings) for x, y in zip(parts, held, strict=True))
