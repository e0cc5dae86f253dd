"""Optimizers are idle in a replay, unless the error is about a write in place: then a step counts as one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from explain_torch.objects import kinds
from explain_torch.objects.unknown import require
from explain_torch.replay import protocols, traits
from explain_torch.replay.kernel import Operation
from explain_torch.replay.world import Stepper

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter

STEP = "step_"  # the name of the operation


def is_followed(run: Interpreter, definition: Any) -> bool:
    return run.world.follows_optimizers and kinds.is_class(definition) and traits.is_optimizer(definition)


def built(run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> Stepper:
    given = protocols.iterate(run, args[0] if args else kwargs.get("params"))
    groups = [each["params"] if type(each) is dict else each for each in given]
    listed = [[each] if kinds.is_tensor(each) else protocols.iterate(run, each) for each in groups]
    return Stepper([weight for group in listed for weight in group])


def step(run: Interpreter, stepper: Stepper) -> None:
    """Changes no number, but autograd sees that each weight with a gradient was written to."""
    require(all(map(kinds.is_tensor, stepper.weights)))
    moved = [each for each in stepper.weights if each.grad is not None]
    for weight in moved:
        run.kernel.torch.autograd.graph.increment_version(weight)
    run.nodes += len(moved)
    run.kernel.noticed(Operation(STEP, tuple(moved), {}), moved)
