"""Has the failing code worked in an earlier round? Then it is more likely the data that is at fault."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from explain_torch.flow.derivation import own_parts
from explain_torch.flow.slices import Slice
from explain_torch.objects import kinds
from explain_torch.objects.unknown import need
from explain_torch.replay.recording import Entry
from explain_torch.replay.step import Replay
from explain_torch.replay.stops import Stop
from explain_torch.source import bindings, syntax


class ShortBatch(NamedTuple):
    loader: Entry  # where it is looped over
    rows: int
    full: int


def short_batch(replay: Replay, found: Slice) -> ShortBatch | None:
    """If the crash came with the last batch of a DataLoader, and that is smaller than the others."""
    for loop, at in replay.live_rounds.items():
        latest = found.executions.get(getattr(loop, "iter", loop), [])[-1:]
        for entry in (part for each in latest for part in own_parts(each)):
            counts = replay.world.batch_rows.get(id(entry.value), [])
            if len(counts) == 2 and at == 1:
                return ShortBatch(entry, counts[1], counts[0])
    return None


def loop_that_has_worked(replay: Replay, found: Slice) -> ast.AST | None:
    """One outside the models, of which an earlier round has got through the statement that now fails."""
    for stop in (each for each in reversed(replay.stops) if not each.is_in_a_model):
        for loop in _loops_that_always_reach(stop.statement):
            if replay.live_rounds.get(loop) or _has_counted_on(stop, loop) or _has_left_a_variable(replay, stop, loop):
                return loop
        if not _is_always_reached(stop.statement):
            break  # a caller's earlier rounds may have gone another way
    return _repeated_in_the_replay(found)


def _is_always_reached(statement: ast.stmt) -> bool:
    before = [x for x in syntax.own_nodes(syntax.owner_of(statement)) if isinstance(x, (ast.Return, ast.Continue))]
    leaves_early = any(syntax.start(each) < syntax.start(statement) for each in before)
    return not leaves_early and not syntax.enclosing(statement, (ast.If, ast.Try))


def _loops_that_always_reach(statement: ast.stmt) -> Iterator[ast.AST]:
    for around in syntax.enclosing(statement, (ast.If, ast.Try, ast.For, ast.While)):
        skips = (
            x for x in ast.walk(around) if isinstance(x, ast.Continue) and syntax.start(x) < syntax.start(statement)
        )
        if isinstance(around, (ast.If, ast.Try)) or any(skips):
            return
        yield around


def _has_counted_on(stop: Stop, loop: ast.AST) -> bool:
    if not isinstance(loop, ast.For) or not isinstance(loop.iter, ast.Call):
        return False
    starts_at_zero = syntax.last_name(loop.iter) in ("range", "enumerate") and not (
        loop.iter.args[1:] or loop.iter.keywords
    )
    counter = stop.variables.get(syntax.last_name(getattr(loop.target, "elts", [loop.target])[0]))
    return starts_at_zero and type(counter) is int and counter > 0


def _has_left_a_variable(replay: Replay, stop: Stop, loop: ast.AST) -> bool:
    """One that only the failing statement or a later one sets. In a notebook, another cell may have."""
    if isinstance(stop.owner, ast.Module) and need(replay.memory.sources.file_of(loop)).label:
        return False
    return any(
        all(each.position > syntax.start(stop.statement) and syntax.contains(loop, each.target) for each in found)
        for name, found in bindings.bindings_in(stop.owner).items()
        if name in stop.variables
    )


def _repeated_in_the_replay(found: Slice) -> ast.AST | None:
    way = [each.node for each in found.failure.stack]
    for earlier in found.executions[found.failure.node][-2::-1]:
        if [each.node for each in earlier.stack] == way:
            apart = [
                ours for ours, theirs in zip(found.failure.stack, earlier.stack, strict=True) if ours is not theirs
            ]
            is_in_a_model = any(kinds.is_module(each.scope.variables.get("self")) for each in apart[-1].stack)
            if not is_in_a_model:
                return next(iter(syntax.loops_around(apart[-1].node)), None)
    return None


def is_carried_over(entry: Entry, loop: ast.AST, found: Slice) -> bool:
    """Whether it ran in an earlier round, and may have left something behind for this one."""
    failing = next((each for each in reversed(found.failure.stack) if syntax.contains(loop, each.node)), None)
    own = next((each for each in reversed(entry.stack) if syntax.contains(loop, each.node)), None)
    if own is None or failing is None or own is failing:
        return False
    return syntax.start(own.node) >= syntax.start(failing.node)
