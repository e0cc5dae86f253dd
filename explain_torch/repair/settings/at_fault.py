"""A setting at fault, told from the live values alone, for steps that cannot be replayed."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator
from typing import Any

from explain_torch.flow import axes, clash
from explain_torch.inspection import calls
from explain_torch.inspection.replaying import saved_weights, settings_of
from explain_torch.inspection.scene import Scene
from explain_torch.objects import members, tensors
from explain_torch.objects.unknown import Unknowable, need, require
from explain_torch.repair import needs
from explain_torch.repair.candidates.ground import Ground
from explain_torch.repair.settings.change import SettingChange
from explain_torch.repair.settings.counts import can_count, has_more_batches, labels_at_the_crash
from explain_torch.repair.settings.parts import is_about_dividing
from explain_torch.repair.settings.roles import is_a_count, is_a_size, is_batch_size, may_be_a_size
from explain_torch.replay import loading
from explain_torch.source import syntax
from explain_torch.source.settings.code import name_read_by
from explain_torch.source.settings.model import PYTHONS, Setting, in_yaml, number_in

_RANK = re.compile(r"(^|[._-])(r|rank)$|lora_?dim")
_ADDED = re.compile(r"token|prefix|prompt|pad|extra|register|context|len(gth)?$", re.I)
_MUST_MATCH = re.compile(r"match|expect|should be|must be", re.I)
_INNERMOST_FRAMES = 4


def number_left_as_text(scene: Scene) -> SettingChange | None:
    """YAML 1.1 reads `2e-4`, `None` and `(1, 2)` as text, and argparse so leaves a flag that has no `type`."""
    if not re.search(r"\b(str|string|betas)\b", scene.crash.message):
        return None
    settings = settings_of(scene)
    texts = {x: live for x, live in settings.live.items() if type(live) is str and (x.file or x.untyped_at)}
    texts = {x: live for x, live in texts.items() if not x.is_a_word}
    held = [
        x for frame in scene.crash.frames[-_INNERMOST_FRAMES:] if frame.library for x in _held(scene.variables(frame))
    ]
    named = {name_read_by(each) for each in ast.walk(syntax.statement_of(need(scene.scope.here)))} if texts else set()
    found = [x for x, live in texts.items() if any(each is live for each in held) or named & settings.keys[x]]
    if not found or type(found[0].value) is list:
        return None
    text = texts[found[0]]
    return SettingChange(found[0], in_yaml(text) if PYTHONS.fullmatch(text) else number_in(text), "text")


def misread_switches(scene: Scene) -> list[SettingChange]:
    return [SettingChange(each, False, "opposite") for each in settings_of(scene).keys if each.misread_at]


def _held(variables: dict[str, Any]) -> Iterator[Any]:
    for value in variables.values():
        yield from [value, *(members.entries(value) or {}).values(), *(members.elements(value) or [])[:16]]


def size_in_the_checkpoint(scene: Scene) -> SettingChange | None:
    """The only setting of which every length that differs is the same multiple."""
    saved = need(saved_weights(scene))
    pairs, found = loading.differences(saved), []
    require(loading.resized(saved))  # a count of layers is too easily some other setting's value
    for setting in settings_of(scene).keys:
        size = setting.value
        if type(size) is int and size > 0 and may_be_a_size(setting) and not is_batch_size(setting):
            wanted = {stored * size / built if built and built % size == 0 else 0.5 for built, stored in pairs}
            if len(wanted) == 1 and (new := wanted.pop()) % 1 == 0 and any(built == size for built, _ in pairs):
                found.append(SettingChange(setting, int(new), "equal"))
    if any("lora_" in key for key in loading.resized(saved)):
        found = [each for each in found if _RANK.search(each.setting.name)]
    return found[0] if len(found) == 1 else None


def count_too_low(scene: Scene) -> SettingChange | None:
    """The only setting that is named as a count, and is the very limit that a label or an id has passed."""
    require(needs.need_of(scene.crash.kind, scene.crash.message) == "index")
    found, operands = need(labels_at_the_crash(scene)), calls.failing_call(scene).operands
    shapes = [tensors.shape_of(each.value) or () for each in operands]
    limits = [shape[1] for shape in shapes[:1] if shape[1:]] + [x.value for x in operands if type(x.value) is int]
    with contextlib.suppress(Unknowable):
        limits = [scene.variable("embedding", "weight").shape[0]]
    count, settings = found.values[-1] + 1, settings_of(scene).keys
    counts = [x for x in settings if is_a_count(x) and can_count(x, count) and x.value in limits]
    starts_at_one = found.low == 1 and len(found.values) in limits
    basis = "labels of one batch" if has_more_batches(scene) and not found.is_wider else "labels"
    return SettingChange(counts[0], count, basis) if len(counts) == 1 and found.low >= 0 and not starts_at_one else None


def size_in_the_message(scene: Scene) -> SettingChange | None:
    """The error names just two numbers, and just one size among the settings is either."""
    message = scene.crash.message.partition("\n")[0]
    require(needs.need_of(scene.crash.kind, message) == "shape" and _MUST_MATCH.search(message))
    numbers = {int(each) for each in re.findall(r"(?<![\w.])\d+(?![\w.]\d)", message)} - {0, 1}
    sizes = [x for x in settings_of(scene).keys if is_a_size(x)]
    found = [each for each in sizes if each.value in numbers]
    if len(numbers) != 2 or len(found) != 1 or is_batch_size(found[0]) or is_about_dividing(message):
        return None
    return SettingChange(found[0], sum(numbers) - found[0].value, "equal")


def size_in_a_lost_config(scene: Scene, ground: Ground) -> SettingChange | None:
    """A file that the run named, and whose values are gone by now, has just once a length that no code has set."""
    settings, found = settings_of(scene), ground.slice
    require(ground.need == "shape")
    lost = [(key, x) for each in settings.sections for key, x in each.settings.items() if not settings.in_force(key)]
    lost = [(key, each) for key, each in lost if each.kind == "file" and type(each.value) is int and each.value > 1]
    layers = [vars(x) for step in found.descent.steps if (x := step.operation.layer) is not None]
    widths = {own.get(name) for own in layers[:1] for name in ("out_features", "out_channels")}
    widths |= {side.value for side in found.clash or () if isinstance(side, clash.LayerSize)}
    axes_in_clash = [side for side in found.clash or () if isinstance(side, axes.Axis)]
    widths |= {x.length for x in axes_in_clash if axes.decision(found.recording, x).entry is None}  # of live data
    widths = {each for each in widths if type(each) is int}  # one that a replay has traced is a Size
    matching = [(key, each) for key, each in lost if each.value in widths]
    require(len(matching) == 1)
    is_an_argument = any(matching[0][0] == getattr(side, "name", "") for side in found.clash or ())
    require(is_an_argument or settings.is_named_in_code(matching[0][0]))
    wanted = ground.wanted_for(matching[0][1].value)
    return SettingChange(matching[0][1], wanted[0], "equal") if len(wanted) == 1 else None


def as_large_as_the_gap(scene: Scene, lengths: clash.Clash) -> Setting | None:
    """The only count of positions that is just what two lengths differ by."""
    gap = abs(clash.length_of(lengths.got) - clash.length_of(lengths.wanted))
    found = [x for x in settings_of(scene).keys if type(x.value) is int and x.value == gap and _ADDED.search(x.name)]
    return found[0] if len(found) == 1 else None


def switch_around(scene: Scene) -> SettingChange | None:
    """The switch without which the failing line would not run."""
    statement = syntax.statement_of(need(scene.scope.here))
    check = syntax.parent(statement)
    if not isinstance(check, ast.If) or statement not in check.body:
        return None
    found = [each for each in settings_of(scene).in_force(name_read_by(check.test)) if each.value is True]
    return SettingChange(found[0], False, "opposite") if len(found) == 1 else None
