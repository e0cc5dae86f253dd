"""Which lengths is an error about, where no two simply had to be equal?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from explain_torch.flow import axes, derivation
from explain_torch.flow.axes import Axis
from explain_torch.flow.clash import Side, length_of
from explain_torch.flow.slices import Slice
from explain_torch.objects import kinds, tensors
from explain_torch.replay import hollow, loading
from explain_torch.replay.loading import SavedWeights
from explain_torch.replay.recording import Step
from explain_torch.replay.step import Replay
from explain_torch.replay.world import Size

_MAX_SIDES = 3
_WHOLE_SHAPE = re.compile(r"\[.*?\]|\(\d+(, \d+){2,}\)")


class Leftover(NamedTuple):
    """Of a failed reshape, once the axes and the sizes that match each other are struck out."""

    axes: list[Axis]
    sizes: list[Size]
    is_open: bool  # it has a -1, so that the sizes need only divide the axes


def leftover_of(found: Slice) -> Leftover | None:
    step = found.recording.failing_step
    if step is None or step.name not in ("view", "reshape") or not step.operands or not step.operands[0].numel():
        return None
    tensor, asked = step.operands[0], axes.sizes_given_to(step)
    own = [Axis(tensor, at) for at in range(tensor.ndim) if tensor.shape[at] > 1]
    sizes = [each for each in asked if each > 1]
    # A size that was read off the tensor stands for its axis. Of the rest, the last ones most often stay as they are.
    for size in sorted(sizes, key=lambda each: each.axis is not None)[::-1]:
        if run := _run_of(own, int(size)):
            own, sizes = [x for x in own if x not in run], [x for x in sizes if x is not size]
    for axis in own[::-1]:
        if run := _run_of(sizes, axis.length):
            own, sizes = [x for x in own if x is not axis], [x for x in sizes if all(x is not y for y in run)]
    is_open, (got, wanted) = -1 in asked, (prod(map(length_of, each)) for each in (own, sizes))
    return Leftover(own, sizes, is_open) if own and sizes and (got % wanted if is_open else got != wanted) else None


def uneven_selection(found: Slice) -> Step | None:
    """What a mask has selected is regrouped into equal rows, and those have come out unequal."""
    leftover = leftover_of(found)
    if leftover is None or not leftover.is_open or leftover.axes[1:]:
        return None
    made = axes.decision(found.recording, leftover.axes[0]).step
    mask: Any = derivation.mask_of(made) if made else None
    is_by_rows = kinds.is_tensor(mask) and mask.ndim > 1 and mask.numel() <= hollow.SMALL
    return made if is_by_rows and len(set(mask.flatten(1).sum(1).tolist())) > 1 else None


def _run_of(lengths: list[Axis] | list[Size], total: int) -> list[Side]:
    """The fewest neighbours that multiply to it."""
    runs = (lengths[end - n : end] for n in range(1, len(lengths) + 1) for end in range(len(lengths), n - 1, -1))
    return next((list(run) for run in runs if prod(map(length_of, run)) == total), [])


def at_fault(replay: Replay, found: Slice) -> Sequence[Side]:
    """One for each length."""
    if (saved := replay.memory.saved) is not None:
        return _in_a_layer_that_differs(saved, found)
    leftover = leftover_of(found)
    left: list[Side] = [*leftover.axes, *leftover.sizes] if leftover else []
    sides = list(found.clash or ()) or left or _named_in(replay.crash.message, found)
    return list({length_of(each): each for each in reversed(sides)}.values())[::-1][:_MAX_SIDES]


def _in_a_layer_that_differs(saved: SavedWeights, found: Slice) -> Sequence[Side]:
    """The size that the model was built with, for the first weight that a checkpoint has in another shape."""
    for key in loading.resized(saved)[:1]:
        lengths = {own for own, stored in zip(saved.built[key], saved.shapes[key], strict=False) if own != stored}
        for step in (each for each in reversed(found.recording.steps) if each.name == "build"):
            if saved.built[key] in map(tensors.shape_of, vars(step.operation.layer).get("_parameters", {}).values()):
                return [each for each in axes.sizes_given_to(step) if each in lengths][:1]
    return []


def _named_in(message: str, found: Slice) -> list[Side]:
    """And any empty axis. A number within a whole shape is not singled out by that."""
    if found.is_about_rank:
        return []
    mentions = Counter(map(int, re.findall(r"(?<![\w.#])\d+\b", _WHOLE_SHAPE.sub("", message[:300]))))
    sizes: list[Side] = [each for each in found.operands if type(each) is Size and mentions[each] and each > 3]
    mentions.subtract(_numbers_given(found))
    own = [Axis(each, at) for each in found.operands if kinds.is_tensor(each) for at in range(each.ndim)]
    return [*(each for each in own if each.length == 0 or (each.length > 1 and mentions[each.length] > 0)), *sizes]


def _numbers_given(found: Slice) -> set[int]:
    """The call's own sizes, and the largest of its ids or labels. A message may mean these, and not an axis."""
    given = [each for each in found.operands if kinds.is_tensor(each) and 0 < each.numel() <= hollow.SMALL]
    largest = {int(each.max()) for each in given if not (each.is_floating_point() or each.is_complex())}
    return largest | {int(each) for each in found.operands if type(each) is Size}
