"""Which values are worth trying for a setting? That depends on what the error is about."""

from __future__ import annotations

import ast
import re
from math import prod

from explain_torch.flow import axes, settings_in_use, sides
from explain_torch.flow.clash import length_of, recorded
from explain_torch.inspection.replaying import settings_of
from explain_torch.inspection.scene import Scene
from explain_torch.objects import kinds
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.repair.candidates.ground import Ground
from explain_torch.repair.settings import parts, values
from explain_torch.repair.settings.counts import can_count, needed_count
from explain_torch.repair.settings.roles import counts_classes, describes_the_data, is_batch_size, may_be_a_size
from explain_torch.repair.settings.values import Guess
from explain_torch.replay.world import Size
from explain_torch.source.settings.code import name_read_by
from explain_torch.source.settings.model import Setting

_SMALL_BATCH = 4
_NO_VARIANT = re.compile(r"device|(^|[._-])(mode|phase|split|stage|action|command)$", re.I)  # another run altogether
_TOO_SMALL = re.compile(r"Kernel size can't be greater|Output size is too small")
_LIMIT = re.compile(r"(^|[._-])max|capacity|limit", re.I)


class Guesser:
    def __init__(self, scene: Scene, ground: Ground) -> None:
        self.scene, self.ground, self.replay, self.slice = scene, ground, ground.replay, ground.slice
        self.settings, self.saved = settings_of(scene), ground.replay.memory.saved
        self._ignored = list(settings_in_use.ignored(self.slice))

    def guesses_for(self, setting: Setting) -> list[Guess]:
        earlier, value = self.settings.overridden_by(setting), values.advised(self.scene).get(setting)
        if is_batch_size(setting) and setting.value == 1 and "more than 1 value" in self.replay.crash.message:
            value = next((each for each in earlier if type(each) is int and each > 1), value or _SMALL_BATCH)
        is_no_length = not counts_classes(setting) and not settings_in_use.sizes_a_layer(self.slice, setting)
        if value is not None and self.slice.clash is None and self.saved is None and is_no_length:
            return [Guess(value, "advised")]
        if self._leaves_a_batch_of_one(setting):
            return values.for_a_batch_of_one(setting.value)
        if setting.is_a_word:
            entries = self.slice.recording.entries
            return values.for_a_word(setting, entries, earlier) if not _NO_VARIANT.search(setting.name) else []
        if type(setting.value) is bool:
            return [Guess(not setting.value, "opposite")] if may_be_a_size(setting) else []
        positions = [size.item for size in parts.sizes_from(self.ground, setting)]
        positions = positions or [0] * any(each.setting is setting for each in self._ignored)
        if self.ground.need == "index" and self.saved is None and (count := needed_count(self.scene, self.ground)):
            if positions and setting.value == count.value and (rows := self._rows_of_the_table()):
                return [Guess(rows, "in proportion")]  # a sequence that is longer than the table of positions
            if type(setting.value) in (list, tuple):
                rows, items = self._rows_of_the_table(), setting.items
                grown = [count.value if at in positions and each == rows else each for at, each in enumerate(items)]
                return [Guess(grown, "enough rows")] if grown != items else []
            return [Guess(count.value, "equal")] if positions and can_count(setting, count.value) else []
        is_too_small = _TOO_SMALL.search(self.replay.crash.message) and describes_the_data(setting)
        if is_too_small and positions and type(setting.value) is int:
            # If another input has fitted, it is this one that is too small, whatever the setting.
            return [] if self.slice.last_good_step else values.for_a_small_input(setting.value)
        if type(setting.value) is int and self._is_a_padded_window(setting):
            return [] if setting.value % 2 else [Guess(setting.value + 1, "odd"), Guess(setting.value - 1, "odd")]
        if (
            positions
            and type(setting.value) is int
            and (leftover := sides.leftover_of(self.slice))
            and leftover.is_open
        ):
            whole, part = (prod(map(length_of, each)) for each in (leftover.axes, leftover.sizes))
            if setting.value in (whole, part):
                return values.for_a_share(
                    setting.value, [whole + part - setting.value], self._lengths_in_the_data(setting)
                )
        if positions and type(setting.value) is int and self._is_about_dividing():
            others = list(dict.fromkeys(got for got, _ in parts.differing_lengths(self.ground)))
            return values.for_a_share(setting.value, others, self._lengths_in_the_data(setting))
        if not positions or self.ground.need != "shape":
            is_suspect = may_be_a_size(setting) and self._is_read(setting)
            return values.reverted(setting, earlier) if is_suspect else []
        return [
            *(Guess(each, "as chosen") for each in parts.chosen_in_its_place(self.scene, self.ground, setting)),
            *self._room_in(setting),
            *self._products(setting),
            *values.for_a_size(setting, sorted(set(positions)), parts.differing_lengths(self.ground), earlier),
        ]

    def _leaves_a_batch_of_one(self, setting: Setting) -> bool:
        is_alone = re.search(r"more than 1 value.*Size\(\[1,", self.replay.crash.message)
        return bool(is_alone) and type(setting.value) is int and setting in settings_in_use.behind_the_batch(self.slice)

    def _is_a_padded_window(self, setting: Setting) -> bool:
        """A kernel's size that also decides the padding, so that only its parity can change a length."""
        layers = [x.operation.layer for x in self.slice.descent.steps if x.operation.layer is not None]
        is_a_window = any(x.setting is setting for layer in layers for x in axes.setting_of(layer, "kernel_size"))
        halves = (x for x in self.slice.recording.entries if isinstance(getattr(x.node, "op", None), ast.FloorDiv))
        halved = (
            x
            for each in halves
            if type(each.value) is Size
            for x in axes.descent(self.slice.recording, [each.value]).sizes
        )
        return is_a_window and self.slice.clash is not None and any(each.setting is setting for each in halved)

    def _room_in(self, setting: Setting) -> list[Guess]:
        """A limit that this input has passed, the next may pass by more."""
        others = [each for each in self.slice.clash or () if length_of(each) != setting.value]
        if len(others) != 1 or type(setting.value) is not int or not _LIMIT.search(setting.name):
            return []
        sizes = axes.descent(self.slice.recording, recorded(others[0])).sizes
        is_measured = not any(each.setting or isinstance(each.entry.node, ast.Constant) for each in sizes)
        length = length_of(others[0])
        return [Guess(2 ** length.bit_length(), "with room")] if is_measured and length > setting.value else []

    def _products(self, setting: Setting) -> list[Guess]:
        """A list of strides or rates multiplies to the setting that it must agree with."""
        lists = {x.setting: None for x in self.slice.recording.settings if x.item and parts.takes_part(self.ground, x)}
        totals = [prod(each.items) for each in lists if type(setting.value) is int]
        return [
            Guess(each, "product")
            for each in totals
            if setting.value / 4 <= each <= setting.value * 4 and each != setting.value
        ]

    def _lengths_in_the_data(self, setting: Setting) -> list[int]:
        """For a setting that the failing call is told as a factor: those of the model's input, but for the batch."""
        is_told = any(getattr(each, "setting", None) is setting for each in self.slice.operands)
        running = [each[-1] for each in self.slice.recording.calls.values() if each[-1].result is UNKNOWN]
        given = [each for call in running[:is_told] for each in call.args if kinds.is_tensor(each)]
        return [length for each in given for length in each.shape[1:2]]

    def _rows_of_the_table(self) -> int:
        step = self.slice.recording.failing_step
        return (
            int(vars(step.operation.layer).get("num_embeddings", 0)) if step and step.operation.layer is not None else 0
        )

    def _is_about_dividing(self) -> bool:
        failure = self.slice.failure
        check = failure.parent if isinstance(failure.node, ast.Raise) and failure.parent else failure
        has_remainder = any(isinstance(each, ast.Mod) for each in ast.walk(getattr(check.node, "test", ast.Pass())))
        return has_remainder or parts.is_about_dividing(self.replay.crash.message)

    def _is_read(self, setting: Setting) -> bool:
        return any(name_read_by(each) in self.settings.keys[setting] for each in self.slice.executions)
