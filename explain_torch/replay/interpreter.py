"""Follows Python source on private copies. No function of the user's is called: its syntax tree is walked instead.

What cannot be followed is a gap, and gives UNKNOWN. What the program itself would raise is `Raised`.
"""

from __future__ import annotations

import ast
import builtins
import functools
import sys
import time
import types
from collections.abc import Callable
from itertools import islice
from typing import Any

from explain_torch import settings
from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN, Unknowable
from explain_torch.replay import calls, configs, constants, derived, expressions, protocols, statements, traits
from explain_torch.replay.activations import Activation, Sources, Written
from explain_torch.replay.kernel import Kernel
from explain_torch.replay.patches import TOP_LEVEL, Patch
from explain_torch.replay.reuse import Known
from explain_torch.replay.signals import Exhausted, Late, Raised, Signal
from explain_torch.replay.statements import Exit
from explain_torch.replay.world import World

_BUILTINS = vars(builtins)
_NO_DATA = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, type)


class Memory:
    """What the replays of one crash share, so that none repeats what an edit leaves alone."""

    def __init__(self, sources: Sources, deadline: float) -> None:
        self.sources, self.deadline = sources, deadline
        traits.forget()
        self.crashed_in: set[str | None] = set()  # the libraries on the crash's stack
        self.raised_in: tuple[str, str] | None = None  # the file and function of a library that raised the error
        self.follows_optimizers = False
        self.was_hurried = False  # the clock, and not a count, has ended a search
        self.steps = 0  # of all replays so far
        self.settings: dict[int, dict[str, Any]] = {}  # by the id of a live holder, and its key
        self.constants: dict[tuple[int, str], Written | None] = {}  # by the id of a module's variables, and a name
        self.derivations: dict[int, list[Any]] = {}  # of a live holder's other fields from those
        self.borne_out: set[Any] = set()  # the derivations that give the live value
        self.saved: Any = None  # the weights whose loading crashed
        self.built: dict[Any, Known] = {}
        self.called: dict[Any, Known] = {}
        self.results: dict[Any, Any] = {}
        self.tensors: dict[int, Any] = {}
        self.handlers: dict[int, tuple[Any, Any]] = {}  # for each callee that has been met, what answers for it


class Interpreter:
    def __init__(self, memory: Memory, patch: Patch, limit: int, shapes_only: bool = False) -> None:
        """With `shapes_only`, what has been computed for operands of the same shapes is reused, and no gradient is."""
        self.memory, self.patch, self.limit, self.shapes_only = memory, patch, limit, shapes_only
        self.world = World(memory.tensors if shapes_only else None)
        self.kernel = Kernel(self.world, memory.results if shapes_only else None)
        self.world.settings, self.world.given = memory.settings, functools.partial(configs.given, self)
        self.world.follows_optimizers = memory.follows_optimizers
        self.world.derive = functools.partial(derived.renew, self)
        self.reached_settings: dict[Any, None] = {}
        self.reuses_objects = True
        self.token = object()  # marks what may be reused under this patch only
        self.nodes = 0
        self.depth = 0
        self.gaps: list[ast.AST] = []  # where something that computes with tensors was not followed
        self.lost: set[ast.AST] = set()  # all that was given up, harmless or not
        self.reached: set[ast.AST] = set()  # of the patch's nodes
        self.has_edited_a_gap = False  # a call with other arguments was followed, and gave nothing known
        self.footprint: list[Any] = []
        self.stores = 0  # writes to attributes
        self.guesses = 0  # decisions that rest on numbers, which are not the program's own
        self.backward_passes = 0
        self.has_cut_a_loop = False
        self.crashed_at: set[ast.AST] = set()
        self.takes_over: dict[ast.AST, Callable[[Activation], Exit | None]] = {}  # a function's next run

    @property
    def steps(self) -> int:
        return self.nodes + self.kernel.cost + self.world.cost

    def value(self, node: ast.AST, scope: Activation) -> Any:
        self.nodes += 1
        if is_edited := node in self.patch.expressions:
            self.reached.add(node)
            node = self.patch.expressions[node]
        try:
            result = expressions.HANDLERS[type(node)](self, node, scope)
        except Raised as raised:
            raised.node = raised.node or node
            raise
        except Exception as error:
            self._give_up(error)
            self.lost.add(node)
            return UNKNOWN
        if is_edited and result is UNKNOWN and isinstance(node, ast.Call):
            self.has_edited_a_gap = True
        return result

    def execute(self, statement: ast.stmt, scope: Activation) -> Exit | None:
        """Raises Unknowable if it cannot tell whether the function goes on."""
        self.nodes += 1
        if self.steps > self.limit:
            raise Exhausted
        if time.monotonic() > self.memory.deadline:
            raise Late
        if statement in self.crashed_at:
            self.footprint.append(statement)
        try:
            return statements.HANDLERS.get(type(statement), statements.refuse)(self, statement, scope)
        except Raised as raised:
            raised.node = raised.node or statement
            if raised.depth != self.depth:
                raised.depth = self.depth
                raised.statements.append(statement)
            raise
        except Exception as error:
            self._give_up(error)
            self.lost.add(statement)
            statements.forget(self, statement, scope)
            return None

    def block(self, block: list[ast.stmt], scope: Activation) -> Exit | None:
        for statement in self.patched(block) if self.patch.statements else block:
            if (leaving := self.execute(statement, scope)) is not None:
                return leaving
        return None

    def patched(self, block: list[ast.stmt]) -> Any:
        for statement in block:
            if statement in self.patch.statements:
                self.reached.add(statement)
            yield from self.patch.statements.get(statement, [statement])

    def first_items(self, node: ast.AST, scope: Activation, count: int) -> list[Any]:
        return list(islice(protocols.each_of(self, self.value(node, scope)), count))

    def call(self, callee: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        return calls.call(self, callee, args, kwargs)

    def called(self, module: Any, args: list[Any], kwargs: dict[str, Any]) -> Callable[[Any], None] | None:
        """A recording notes each call of a module here, and its result through the function that this gives."""
        return None

    def displaces(self, live: Any, made: Any) -> None:
        """A recording notes here that a live value has taken the place of its own, as random data may make it."""

    def from_a_setting(self, number: int, setting: Any, item: int) -> int:
        """A recording notes that source here."""
        return number

    def look_up(self, name: str, scope: Activation) -> Any:
        inner: Activation | None = scope
        while inner is not None:
            if name in inner.variables:
                if isinstance(inner.node, ast.Module) and not self._is_a_view(inner):
                    break
                return inner.variables[name]
            if inner.outside is not None and name in inner.outside:
                inner.variables[name] = self.world.adopt(inner.outside[name], inner.copies)
                return inner.variables[name]
            inner = inner.outer
        return self._global(name, scope.module_variables)

    def _is_a_view(self, top: Activation) -> bool:
        """Of a file's top level as an earlier replay found it, whose variables are not this one's globals."""
        return top.outside is not None and top.variables is not self.world.globals_of(top.module_variables)

    def _global(self, name: str, module_variables: dict[str, Any]) -> Any:
        private = self.world.globals_of(module_variables)
        if name not in private:
            if name in module_variables:
                private[name] = constants.read(self, module_variables, name)
            elif name in _BUILTINS:
                return _BUILTINS[name]
            elif any(each.partition(".")[0] == name for each in self.patch.imports):
                return sys.modules.get(name, UNKNOWN)
            elif self.patch.nodes:
                raise Raised(NameError, name)
            else:
                raise Unknowable
        if type(private[name]) not in _NO_DATA:
            self.footprint.append(TOP_LEVEL)
        return private[name]

    def _give_up(self, error: Exception) -> None:
        """A failure of our own is a gap like any other, unless we are being debugged."""
        if isinstance(error, Signal) or (settings.debugging() and not isinstance(error, (Unknowable, RecursionError))):
            raise error

    def holds_data(self, values: list[Any]) -> bool:
        return any(
            each is UNKNOWN
            or kinds.is_tensor(each)
            or (type(each) in (list, tuple) and self.holds_data(list(each[:4])))
            for each in values
        )
