"""Steers a replay down the live stack to the crash, and on to the end of the step.

The first replay learns where it must take the live values. Each trial then takes them at the same places.
"""

from __future__ import annotations

import ast
import contextlib
import types
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from explain_torch.objects import kinds, tensors, values
from explain_torch.objects.unknown import UNKNOWN, Unknowable
from explain_torch.replay import corrections, hollow, protocols, statements
from explain_torch.replay.activations import Activation
from explain_torch.replay.corrections import Comparison, Correction, Rebuilt
from explain_torch.replay.interpreter import Interpreter
from explain_torch.replay.recording import Entry
from explain_torch.replay.signals import Exhausted, Raised, StepIsOver
from explain_torch.replay.statements import Exit, Mode
from explain_torch.replay.stops import Plan, Stop, names_set_by
from explain_torch.replay.world import IDLE
from explain_torch.source import syntax

_STATEMENT_STEPS = 70_000  # for one statement on the way to the step
_PRELUDE_STEPS = 120_000  # for all of them
_SEQUEL_STEPS = 25_000
_MAX_ROUNDS = 40
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


@dataclass
class Lessons:
    skipped: set[ast.AST] = field(default_factory=set)  # statements that give nothing, or cannot be followed
    corrections: dict[tuple[ast.AST, str], list[Correction]] = field(default_factory=dict)
    replaced: dict[tuple[ast.AST, str], str] = field(default_factory=dict)  # describes what the live value displaced
    live_rounds: dict[ast.AST, int] = field(default_factory=dict)  # which of a loop's items crashed
    rebuilt: dict[int, Rebuilt | None] = field(default_factory=dict)


class Guide:
    def __init__(self, run: Interpreter, plan: Plan, lessons: Lessons, is_first: bool, goes_on: bool) -> None:
        """One that `goes_on` also takes another step, and then follows the rest of the program for a while."""
        self.run, self.plan, self.lessons, self.is_first, self.goes_on = run, plan, lessons, is_first, goes_on
        self.gaps_in_step: int | None = None  # once the step is over
        self._is_live_round = True
        self._has_started = plan.start == "top"
        self._resumed: Entry | None = None
        self._last_loop = next((each.loops for each in reversed(plan.stops) if each.loops), [None])
        if plan.start == "top":
            run.world.rebuild = lambda module: corrections.rebuilt(run, module, lessons.rebuilt, is_first)

    def resume_at(self, statement: Entry) -> None:
        """Skips all before one of the guided statements, and takes the variables that it found in the recording."""
        self._resumed, self._has_started = statement, False

    def follow(self) -> None:
        with contextlib.suppress(StepIsOver):
            self._jump_to(0)
            self._end_step()

    def _end_step(self) -> None:
        if self.gaps_in_step is None:
            self.gaps_in_step = len(self.run.gaps)
            self.run.limit = self.run.steps + _SEQUEL_STEPS
        if not self.goes_on:
            raise StepIsOver

    def _jump_to(self, depth: int) -> None:
        """Enters a frame with its live arguments, where the call itself cannot be followed."""
        stop, run = self.plan.stops[depth], self.run
        is_top = isinstance(stop.owner, ast.Module)
        scope = Activation(
            stop.owner, stop.module_variables, run.world.globals_of(stop.module_variables) if is_top else {}
        )
        with contextlib.ExitStack() as stack, contextlib.suppress(Unknowable):
            for decorator in getattr(stop.owner, "decorator_list", ()):
                if "grad" in ast.unparse(decorator) and type(mode := run.value(decorator, scope)) is Mode:
                    stack.enter_context(mode.make())
            run.depth += 1
            try:
                self._enter(depth, scope)
            finally:
                run.depth -= 1

    def _enter(self, depth: int, scope: Activation) -> Exit | None:
        stop = self.plan.stops[depth]
        if isinstance(stop.owner, ast.FunctionDef):
            scope.outside = (scope.outside or {}) | stop.variables
            for name in self.run.world.settings.get(id(stop.variables), {}).keys() - scope.variables.keys():
                scope.variables[name] = self.run.world.adopt_from(stop.variables, name, stop.variables[name])
            parameters = [each.arg for each in ast.walk(stop.owner.args) if isinstance(each, ast.arg)]
            for name in parameters if self._has_started else ():
                if name in stop.last_binders:
                    scope.variables.setdefault(name, UNKNOWN)
            self._settle(
                stop, stop.owner, [x for x in parameters if x in scope.variables and x not in stop.last_binders], scope
            )
        return self._block(depth, stop.body, scope)

    def _block(self, depth: int, block: list[ast.stmt], scope: Activation) -> Exit | None:
        stop, run, is_past = self.plan.stops[depth], self.run, False
        for original in block:
            is_on_the_way = original is stop.statement or original in stop.around
            if original is (stop.loops[0] if stop.loops else stop.statement):
                self._settle_objects(stop, original, scope)
            if self._resumed is None:
                self._has_started |= original is stop.statement
            elif original is self._resumed.node:
                scope.outside = (scope.outside or {}) | (self._resumed.variables or {})
                self._resumed, self._has_started = None, True
            if not (is_past or is_on_the_way or self._has_started):
                continue
            own = list(run.patched([original]))
            leaving = None
            for statement in own:
                if is_on_the_way and (statement is original or (original not in own and statement is own[-1])):
                    leaving, is_past = self._arrive(depth, statement, scope), True
                elif is_past or statement is not original:
                    leaving = run.execute(statement, scope)
                else:
                    self._prepare(statement, scope)
                if leaving is not None:
                    return leaving
            if not is_past and not is_on_the_way:
                names = [name for name in names_set_by(original) if stop.last_binders[name] is original]
                self._settle(stop, original, names, scope)
            is_past |= is_on_the_way
        return None

    def _prepare(self, statement: ast.stmt, scope: Activation) -> None:
        """A statement before the crash. The program got past it, so whatever fails here is the replay's own fault."""
        run, lessons = self.run, self.lessons
        is_defined = isinstance(statement, _DEFINITIONS) and (
            isinstance(scope.node, ast.Module) or type(statement) is ast.ClassDef
        )
        if is_defined:
            return
        if statement not in lessons.skipped and not self.is_first:
            with contextlib.suppress(Unknowable):
                run.execute(statement, scope)
            return
        if self.is_first and run.steps < _PRELUDE_STEPS:
            limit, work, stores = run.limit, run.kernel.cost, run.stores
            run.limit = min(limit, run.steps + _STATEMENT_STEPS)
            try:
                run.execute(statement, scope)
                given = [scope.variables.get(name) for name in names_set_by(statement)]
                is_printing = isinstance(statement, ast.Expr) and syntax.last_name(statement.value) == "print"
                is_idle = (given or is_printing) and all(each is UNKNOWN or each is IDLE for each in given)
                if not is_idle or run.stores != stores or (is_printing and run.kernel.cost != work):
                    return
            except Raised:
                if not self._is_live_round:
                    raise
            except (Unknowable, Exhausted):
                pass
            finally:
                run.limit = limit
        lessons.skipped.add(statement)
        scope.variables.update(dict.fromkeys(names_set_by(statement), UNKNOWN))

    def _settle(
        self, stop: Stop, place: ast.AST, names: Iterable[str], scope: Activation, is_final: bool = False
    ) -> None:
        """Compares variables with the live ones. An object may yet be changed, so it waits until it `is_final`."""
        for name in names if self._has_started else ():
            made, live = scope.variables.get(name, UNKNOWN), stop.variables.get(name, UNKNOWN)
            if live is UNKNOWN:
                continue
            if self.is_first and self._is_live_round and (is_final or not _can_change(made)):
                self.lessons.corrections[place, name] = list(Comparison(self.run).differences(made, live))
            found = self.lessons.corrections.get((place, name), [])
            if found and made is not UNKNOWN and not is_final:
                was = self.lessons.replaced.setdefault((place, name), values.describe(made, brief=True))
                found = found if was == values.describe(made, brief=True) else []  # or it would undo the edit
            if self._is_live_round:
                scope.variables[name] = made = corrections.corrected(self.run, made, found)
            elif made is UNKNOWN:
                scope.variables[name] = self.run.world.adopt(live)
            if any(not each.path for each in found):
                scope.variables[name] = self.run.world.given(stop.variables, name, scope.variables[name])
            if is_final and protocols.is_instance(made):
                self.run.world.stands_for(live, made)

    def _settle_objects(self, stop: Stop, place: ast.stmt, scope: Activation) -> None:
        """Once all is set up: before the outermost loop, or else before the statement itself."""
        later = set(names_set_by(place)) if place is not stop.statement else set()
        names = [name for name, each in scope.variables.items() if _can_change(each) and name not in later]
        self._settle(stop, place, names, scope, is_final=True)
        unknown = [name for name in later if scope.variables.get(name) is UNKNOWN and name not in stop.last_binders]
        self._settle(stop, place, unknown, scope)

    def _arrive(self, depth: int, statement: ast.stmt, scope: Activation) -> Exit | None:
        stop, run = self.plan.stops[depth], self.run
        if statement not in stop.around:
            return self._at_the_stop(depth, statement, scope)
        if isinstance(statement, (ast.For, ast.While)) and stop.block_in(statement) is statement.body:
            return self._loop(depth, statement, scope)
        with statements.entered(run, statement, scope) if isinstance(statement, ast.With) else contextlib.nullcontext():
            self._settle(stop, statement, self._set_last_by(stop, statement), scope)
            return self._block(depth, stop.block_in(statement), scope)

    def _at_the_stop(self, depth: int, statement: ast.stmt, scope: Activation) -> Exit | None:
        run, stops = self.run, self.plan.stops
        if depth + 1 == len(stops):
            return run.execute(statement, scope)
        inner, leaving = stops[depth + 1], None
        run.takes_over[inner.owner] = lambda entered: self._enter(depth + 1, entered)
        is_followed = inner.is_called_directly and self._has_started
        if is_followed:
            leaving = run.execute(statement, scope)
        # Another round of a loop may well call another function.
        if run.takes_over.pop(inner.owner, None) and (self._is_live_round or not is_followed):
            self._jump_to(depth + 1)
            statements.forget(run, statement, scope)
        return leaving

    @staticmethod
    def _set_last_by(stop: Stop, statement: ast.AST) -> list[str]:
        return [name for name in names_set_by(statement, is_entered=True) if stop.last_binders[name] is statement]

    def _loop(self, depth: int, loop: ast.For | ast.While, scope: Activation) -> Exit | None:
        stop, run = self.plan.stops[depth], self.run
        is_innermost = loop is self._last_loop[-1]
        if is_innermost and self.plan.start == "round" and self._resumed is None:
            self._has_started = True
            scope.variables |= {x: UNKNOWN for x, by in stop.last_binders.items() if syntax.contains(loop, by)}
        is_resumed_inside = not self._has_started
        items = [UNKNOWN] if is_resumed_inside else self._items(loop, scope)
        if self.is_first and self._is_live_round:
            self.lessons.live_rounds[loop] = self._live_round(stop, loop, items, scope)
        at = min(self.lessons.live_rounds.get(loop, 0), len(items) - 1)
        if _is_half_known(items[at]):
            items, at = [items[at]], 0
        before, after = (items[:at], items[at + 1 :]) if is_innermost else ([], [])
        passes, was_live = run.backward_passes, self._is_live_round
        if is_resumed_inside:
            before = []
        elif is_innermost and self.plan.has_earlier_round:
            before = before or items[:1]
        elif _trains(loop):
            before, after = [], [*before, *after, items[at]] if is_innermost else []
        for item in before:
            if self._round(depth, loop, item, scope, is_live=False) or run.backward_passes != passes:
                break
        leaving = self._round(depth, loop, items[at], scope, was_live)
        if run.backward_passes != passes:
            after = [*after, items[at]][: self.goes_on and is_innermost]
        elif _trains(loop):
            after = after[: self.goes_on]
        for item in after if leaving is None else ():
            if leaving := self._round(depth, loop, item, scope, is_live=False):
                break
        self._is_live_round, run.has_cut_a_loop = was_live, True
        if run.backward_passes != passes or loop is self._last_loop[0]:
            self._end_step()
        return leaving if leaving and leaving.by == "return" else None

    def _items(self, loop: ast.For | ast.While, scope: Activation) -> list[Any]:
        if isinstance(loop, ast.For):
            try:
                return self.run.first_items(loop.iter, scope, _MAX_ROUNDS) or [UNKNOWN]
            except Unknowable:
                self.run.lost.add(loop.iter)
            except Raised:
                if not self.is_first and loop not in self.lessons.skipped:
                    raise
                self.lessons.skipped.add(loop)
        return [UNKNOWN]

    def _live_round(self, stop: Stop, loop: ast.For | ast.While, items: list[Any], scope: Activation) -> int:
        def likeness(item: Any) -> int:
            names = Activation(loop, scope.module_variables, {})
            with contextlib.suppress(Raised, Unknowable):
                statements.assign(self.run, getattr(loop, "target", loop), item, names)
            pairs = [(_owner(made), _owner(stop.variables.get(name))) for name, made in names.variables.items()]
            pairs += [pair for made, live in pairs for pair in _fields_side_by_side(made, live)]
            rows = [(tensors.shape_of(made) or ())[:1] == (tensors.shape_of(live) or (0,))[:1] for made, live in pairs]
            return 2 * sum(rows) + sum(not any(Comparison(self.run).differences(*pair)) for pair in pairs)

        return max(range(len(items)), key=lambda at: likeness(items[at]))

    def _round(self, depth: int, loop: ast.For | ast.While, item: Any, scope: Activation, is_live: bool) -> Exit | None:
        stop, self._is_live_round = self.plan.stops[depth], is_live
        if isinstance(loop, ast.For) and self._has_started:
            statements.assign(self.run, loop.target, item, scope)
        self._settle(stop, loop, self._set_last_by(stop, loop), scope)
        leaving = self._block(depth, loop.body, scope)
        return None if leaving and leaving.by == "continue" else leaving


def _owner(value: Any) -> Any:
    return value.__self__ if type(value) is types.MethodType else value


def _fields_side_by_side(made: Any, live: Any) -> Iterable[tuple[Any, Any]]:
    """Of a batch that is a dict or a list."""
    if type(made) is type(live) is dict:
        return [(each, live.get(key)) for key, each in made.items() if type(key) is str]
    return zip(made[:4], live, strict=False) if type(made) in (list, tuple) and type(live) in (list, tuple) else []


def _can_change(value: Any) -> bool:
    return type(value) in (list, dict) or kinds.is_module(value) or protocols.is_instance(value)


def _is_half_known(item: Any) -> bool:
    """Such as a batch of pictures that were read from files, with their labels.

    The live pictures take the place of the unknown ones, and they suit the labels of the live round alone.
    """
    parts = list(hollow.leaves([item]))
    parts += [each for part in parts if type(part) is dict for each in part.values()]
    return any(each is UNKNOWN for each in parts) and any(map(kinds.is_tensor, parts))


def _trains(loop: ast.AST) -> bool:
    return any(isinstance(each, ast.Call) and syntax.last_name(each) == "backward" for each in syntax.own_nodes(loop))
