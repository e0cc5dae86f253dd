"""Which two lengths had to agree, and did not?"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from typing import Any, NamedTuple

from explain_torch.flow.axes import Axis, Length, sizes_given_to
from explain_torch.objects import kinds
from explain_torch.replay import hollow
from explain_torch.replay.operations import family_of
from explain_torch.replay.recording import Entry, Recording, Step
from explain_torch.replay.world import Size

# What a layer is built for, and the axis of its input that must have that length.
_INPUT_WIDTHS = {
    "in_features": -1, "input_size": -1, "embed_dim": -1, "normalized_shape": -1,
    "in_channels": 1, "num_features": 1, "num_channels": 1,
}  # fmt: skip
_CLASS_LOSSES = ("cross_entropy", "nll_loss", "CrossEntropyLoss", "NLLLoss")
_JOINED_AXES = {"hstack": 1, "column_stack": 1, "dstack": 2}
_DO_NOT_BROADCAST = ("embedding", "gather", "ctc_loss", "CTCLoss")
_RANK = (
    r"\d-?D\b|\d[- ]dim|number of dim|Dimension out of range|too many indices|must be a matrix|scalar outputs"
    r"|values to unpack|tuple index out of range"
)


class LayerSize(NamedTuple):
    layer: Any
    name: str
    value: int


Side = Axis | Size | LayerSize


class Clash(NamedTuple):
    got: Side
    wanted: Side


def length_of(side: Side) -> int:
    return side.length if isinstance(side, Axis) else int(side.value if isinstance(side, LayerSize) else side)


def recorded(side: Side) -> list[Length]:
    """Nothing, for the setting of a layer whose building was not followed."""
    if isinstance(side, LayerSize):
        return [side.value] if isinstance(side.value, Size) else []
    return [side]


def clash_of(recording: Recording, message: str) -> Clash | None:
    step = recording.failing_step
    if step is None:
        return _in_a_check(recording.failure) if recording.failure else None
    operands = [each for each in step.operands if each.ndim]
    if step.operation.layer is not None and operands and (clash := _with_a_layer(step.operation.layer, operands[0])):
        return clash
    pairs = _must_agree(step, operands)
    # An operation that the table lacks also counts as entrywise, so the error itself must name both lengths.
    if family_of(step.name) == "entrywise":
        pairs = [pair for pair in pairs if {str(length_of(x)) for x in pair} <= set(re.findall(r"\d+", message))]
    return next((Clash(*pair) for pair in pairs if length_of(pair[0]) != length_of(pair[1])), None)


def _with_a_layer(layer: Any, given: Any) -> Clash | None:
    for name, position in _INPUT_WIDTHS.items():
        wanted = [*hollow.leaves([vars(layer).get(name)])][-1:]
        is_unbatched = (
            name == "in_channels" and given.ndim == len([*hollow.leaves([vars(layer).get("kernel_size")])]) + 1
        )
        position = 0 if is_unbatched else position
        if wanted and isinstance(wanted[0], int) and position < given.ndim and given.shape[position] != wanted[0]:
            return Clash(Axis(given, position), LayerSize(layer, name, wanted[0]))
    return None


def _must_agree(step: Step, operands: list[Any]) -> list[tuple[Side, Side]]:
    family, name = family_of(step.name), step.name
    if name.startswith("expand") and operands:
        wanted = zip(reversed(range(operands[0].ndim)), reversed(sizes_given_to(step)), strict=False)
        return [(Axis(operands[0], at), size) for at, size in wanted if operands[0].shape[at] != 1 and size != -1]
    if name == "einsum":
        return _with_one_letter(step)
    if name == "getitem":
        if operands[1:] and step.operation.args[1] is operands[1] and "bool" in str(operands[1].dtype):
            return [(Axis(operands[1], at), Axis(operands[0], at)) for at in range(min(x.ndim for x in operands[:2]))]
        indices = [each for each in operands[1:] if "bool" not in str(each.dtype)]
        return [pair for each in indices[1:] for pair in _broadcast(indices[0], each)]
    if len(operands) < 2 or name in _DO_NOT_BROADCAST:
        return []
    first, second = operands[:2]
    if name == "setitem_":
        return _with_the_part(first, step.operation.args[1], second) if len(operands) == 2 else []
    own_settings = {} if step.operation.layer is None else vars(step.operation.layer)
    if (state := own_settings.get("hidden_size")) and first.ndim == second.ndim:  # a recurrent layer and its state
        rows = own_settings.get("num_layers", 0) * (1 + bool(own_settings.get("bidirectional")))
        has_more_faults = own_settings.get("proj_size") or rows not in (0, len(second))
        samples = Axis(first, 0 if own_settings.get("batch_first") else -2), Axis(second, -2)
        width = Axis(second, -1), LayerSize(step.operation.layer, "hidden_size", state)
        return [] if has_more_faults else [width, *[samples] * (first.ndim == 3)]
    if name.removesuffix("_") in ("index_add", "index_copy") and operands[2:] and isinstance(dim := _dim_of(step), int):
        return [(Axis(operands[2], dim), Axis(second, 0))]
    if name in _CLASS_LOSSES:
        own = [0, *range(2, first.ndim)]
        pairs = [(Axis(first, at), Axis(second, other)) for other, at in enumerate(own) if len(own) == second.ndim]
        weights = [*operands[2:3], *filter(kinds.is_tensor, own_settings.get("_buffers", {}).values())]
        return [*pairs, *((Axis(first, 1), Axis(each, 0)) for each in weights if first.ndim > 1 and each.ndim == 1)]
    if name in ("conv1d", "conv2d", "conv3d") and first.ndim == second.ndim:
        return [(Axis(first, 1), Axis(second, 1))] if first.shape[1] % second.shape[1] else []
    if name in ("matmul", "mm", "bmm", "linear"):
        inner = (Axis(first, -1), Axis(second, -1 if name == "linear" or second.ndim == 1 else -2))
        return [inner, *_broadcast(first, second, skipped=2)]
    if family == "joining":
        given = [*step.operation.args[1:], *step.operation.kwargs.values(), _JOINED_AXES.get(name, 0)][0]
        joined = given % first.ndim if name != "stack" and isinstance(given, int) else None
        others = [each for each in operands[1:] if each.ndim == first.ndim]
        return [(Axis(first, at), Axis(each, at)) for each in others for at in range(first.ndim) if at != joined]
    if (family in ("entrywise", "loss") and step.operation.layer is None) or family == "loss":
        return [pair for each in operands[1:] for pair in _broadcast(first, each)]
    return []


def _dim_of(step: Step) -> Any:
    return step.operation.kwargs.get("dim", [*step.operation.args, None][1])


def _with_the_part(target: Any, index: Any, value: Any) -> list[tuple[Side, Side]]:
    """In `target[index] = value`, the axes that the index takes up to their end."""
    parts = list(index) if type(index) is tuple else [index]
    if not all(isinstance(each, (int, slice)) for each in parts):
        return []
    parts += [slice(None)] * (target.ndim - len(parts))
    kept = [(at, each) for at, each in enumerate(parts[: target.ndim]) if type(each) is slice]
    return [
        (Axis(value, own), Axis(target, at))
        for (at, cut), own in zip(reversed(kept), reversed(range(value.ndim)), strict=False)
        if value.shape[own] != 1 and len(kept) >= value.ndim and len(range(target.shape[at])[cut]) == target.shape[at]
    ]


def _with_one_letter(step: Step) -> list[tuple[Side, Side]]:
    equation = next((each for each in step.operation.args if type(each) is str), "")
    axes: dict[str, list[Axis]] = defaultdict(list)
    for term, operand in zip(equation.replace(" ", "").partition("->")[0].split(","), step.operands, strict=False):
        head, dots, tail = term.partition("...")
        if len(head + tail) == operand.ndim or (dots and len(head + tail) < operand.ndim):
            for at, letter in (*enumerate(head), *enumerate(tail, -len(tail))):
                axes[letter] += [Axis(operand, at)] * (operand.shape[at] != 1)
    return [(same[0], other) for same in axes.values() for other in same[1:]]


def _broadcast(first: Any, second: Any, skipped: int = 0) -> list[tuple[Side, Side]]:
    pairs = [(Axis(first, -at), Axis(second, -at)) for at in range(skipped + 1, min(first.ndim, second.ndim) + 1)]
    return [pair for pair in pairs if 1 not in (pair[0].length, pair[1].length)]


def _as_an_axis(size: Size) -> Side:
    return size if size.axis is None else Axis(size.operands[0], size.axis)


def _in_a_check(failure: Entry) -> Clash | None:
    """The program's own `assert a == b`, or `if a != b: raise`."""
    check = failure.parent if isinstance(failure.node, ast.Raise) else failure
    pending = check.parts[:1] if check and isinstance(check.node, (ast.Assert, ast.If)) else []
    for entry in pending:
        if isinstance(entry.node, ast.Compare) and isinstance(entry.node.ops[0], (ast.Eq, ast.NotEq)):
            left, right = (list(hollow.leaves([part.value])) for part in entry.parts[:2])
            for pair in zip(left, right, strict=False) if len(left) == len(right) else ():
                if all(type(each) is Size for each in pair) and pair[0] != pair[1]:
                    return Clash(*map(_as_an_axis, pair))
        pending += [part for part in entry.parts if part.scope is entry.scope]
    return None


def differ_in_one_length(step: Step) -> bool:
    """For the two operands of an entrywise operation, of which neither has an axis that is meant to be stretched."""
    shapes = [each.shape for each in step.operands]
    is_a_pair = family_of(step.name) == "entrywise" and step.operation.layer is None and len(shapes) == 2
    if not is_a_pair or len(shapes[0]) != len(shapes[1]):
        return False
    return sum(one != other for one, other in zip(*shapes, strict=True)) == 1


def is_about_rank(message: str) -> bool:
    """Whether a tensor has too many axes or too few, whatever their lengths."""
    return bool(re.search(_RANK, message[:600]))
