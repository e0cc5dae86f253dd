"""What speaks for a new value of a setting, before it is tried. The weights are in `ranking`."""

from __future__ import annotations

import ast
import re
from typing import Literal

from explain_torch.flow import axes, derivation, settings_in_use
from explain_torch.flow.clash import recorded
from explain_torch.inspection.replaying import settings_of
from explain_torch.inspection.scene import Scene
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.repair import ranking
from explain_torch.repair.candidates.ground import Ground
from explain_torch.repair.evidence import Reason
from explain_torch.repair.ranking import Score
from explain_torch.repair.settings import parts
from explain_torch.repair.settings.counts import labels_at_the_crash, needed_count
from explain_torch.repair.settings.roles import (
    counts_classes,
    describes_saved_weights,
    describes_the_data,
    is_batch_size,
)
from explain_torch.repair.settings.values import Guess
from explain_torch.replay.operations import family_of
from explain_torch.replay.world import Size
from explain_torch.source import syntax
from explain_torch.source.settings.code import name_read_by
from explain_torch.source.settings.model import Setting

Role = Literal["describes the input", "skips a step", "shapes a layer", "beside the clash", "on the way", "none"]
_NAMES_THE_DATA = re.compile(r"(data(set)?|corpus|task|env)([._-]?(name|id))?$", re.I)


class Weigher:
    def __init__(self, scene: Scene, ground: Ground) -> None:
        self.scene, self.ground, self.replay, self.slice = scene, ground, ground.replay, ground.slice
        self.settings, self.saved = settings_of(scene), ground.replay.memory.saved

    def score(self, setting: Setting, guess: Guess) -> Score:
        sizes = parts.sizes_from(self.ground, setting)
        if self.saved is not None and _NAMES_THE_DATA.search(setting.name) and setting.is_a_word:
            return Score(ranking.HOPELESS)  # other data would run, but is not what was asked for
        if self.saved is not None:
            return Score(ranking.SETTINGS[setting.kind]).plus(
                [Reason("fits the checkpoint"), Reason("just what it must match", strength=guess.basis == "equal")]
            )
        if guess.basis == "advised":
            return Score(ranking.SETTINGS[setting.kind]).plus([Reason("as a pattern advises")])
        role = self._role_of(setting, sizes)
        signs = self._of_the_value(setting, guess, sizes, role) | self._of_the_setting(setting, guess, role)
        return Score(ranking.SETTINGS[setting.kind]).plus(Reason(x, strength=holds) for x, holds in signs.items())

    def _role_of(self, setting: Setting, sizes: list[Size]) -> Role:
        keys, message = self.settings.keys[setting], self.replay.crash.message[:300]
        if self._chooses_against_the_data(setting):
            return "describes the input"
        if setting.value is False and parts.skips_a_step(self.ground, keys):
            return "skips a step"
        if type(setting.value) is bool and self._shapes_a_side(setting):
            return "shapes a layer"
        if sizes and self.slice.clash and self.slice.core.isdisjoint(map(id, sizes)):
            return "beside the clash"
        is_zero = setting.value == 0 and type(setting.value) is not bool
        is_named = setting.value is True and not keys.isdisjoint(re.findall(r"\w+", message))
        return "on the way" if sizes or is_zero or is_named or self._keeps_a_value(setting) else "none"

    def _keeps_a_value(self, switch: Setting) -> bool:
        """It is on, and for that the failing method skips setting an attribute that an earlier round has set."""
        if switch.value is not True or self.ground.loop_that_has_worked is None:
            return False
        tests = (x for x in self.slice.executions if isinstance(x, ast.If) and derivation.attributes_set_by(x))
        own = [each for each in tests if syntax.owner_of(each) is syntax.owner_of(self.slice.failure.node)]
        return any(name_read_by(part) in self.settings.keys[switch] for each in own for part in ast.walk(each.test))

    def _of_the_value(self, setting: Setting, guess: Guess, sizes: list[Size], role: Role) -> dict[str, bool]:
        may_be_fixed = not setting.is_a_word and role not in ("describes the input", "shapes a layer")
        is_fixed = may_be_fixed and self._meets_a_fixed_number(sizes)
        has_a_match = self.slice.clash is not None or self.ground.need == "index"
        matches = guess.basis in ("equal", "with room") and has_a_match and not is_fixed
        breaks_a_tie = guess.basis == "equal" and len({x.setting for x in self.slice.descent.sizes} - {None}) > 1
        lengths = [got for got, _ in parts.differing_lengths(self.ground)] if guess.basis == "dividing" else []
        return {
            "just what it must match": matches,
            "as its author left it": matches and setting.kind in ("default", "constant"),
            "meets a fixed number": is_fixed and guess.basis != "earlier",
            "follows a new choice": guess.value in parts.chosen_in_its_place(self.scene, self.ground, setting),
            "what it overrides": guess.value in self.settings.overridden_by(setting) and bool(sizes),
            "only avoids the clash": guess.basis == "earlier"
            and (role == "beside the clash" or self.ground.short_batch is not None),
            "lets an axis broadcast": guess.value == 1 and guess.basis in ("round", "in proportion"),
            "leaves class 0 unused": guess.basis == "equal" and self._labels_start_at_one(setting, guess),
            "changes the width": setting.value == max(lengths, default=None),
            "sizes a layer": breaks_a_tie and settings_in_use.sizes_a_layer(self.slice, setting),
            "sizes the layer that fails": breaks_a_tie and self._sizes_the_failing_layer(sizes),
            "as long as the data": guess.basis == "in the data",
            "makes a window odd": guess.basis == "odd",
            "too small for the network": guess.basis == "larger",
            "agrees with its partner": guess.basis == "product",
            "leaves a batch of one": guess.basis == "more samples",
        }

    def _of_the_setting(self, setting: Setting, guess: Guess, role: Role) -> dict[str, bool]:
        short = self.ground.short_batch
        is_the_batch_size = is_batch_size(setting) or (short is not None and setting.value == short.full)
        is_on_both_sides = parts.would_change_live_data(self.scene, self.ground, setting)
        return {
            "tells the model of the data": role == "describes the input",
            "skips a step on the way": role == "skips a step",
            "chooses between layers": role == "shapes a layer",
            "beside the clash": role == "beside the clash",
            "not on the way": role == "none",
            "on both sides": is_on_both_sides and role != "describes the input",
            "has worked before": self.ground.need == "shape" and self._has_worked_before(guess),
            "belongs to saved weights": describes_saved_weights(setting),
            "describes the data": describes_the_data(setting),
            "as the labels have it": counts_classes(setting) and self._agrees_with_the_labels(setting),
            "only the batch size": is_the_batch_size and setting.value != 1 and guess.basis != "more samples",
        }

    def _labels_start_at_one(self, setting: Setting, guess: Guess) -> bool:
        """And the setting counts them rightly."""
        live = labels_at_the_crash(self.scene) if self.ground.need == "index" else None
        is_numbered = live is not None and live.is_wider and live.values == [*range(1, len(live.values) + 1)]
        return is_numbered and bool(guess.value - 1 == setting.value)

    def _chooses_against_the_data(self, setting: Setting) -> bool:
        """A switch or a word that tells the model what the data is like."""
        if self.slice.clash is None or not (setting.is_a_word or type(setting.value) is bool):
            return False
        others = [x for x in self.slice.clash if not settings_in_use.may_choose(self.slice, setting, x)]
        is_the_data = _NAMES_THE_DATA.search(setting.name)
        return len(others) == 1 and not is_the_data and settings_in_use.is_the_datas(self.slice, others[0])

    def _shapes_a_side(self, switch: Setting) -> bool:
        """It picks one of the lengths that clash, or is an option of a layer that gives one."""
        if any(settings_in_use.may_choose(self.slice, switch, side) for side in self.slice.clash or ()):
            return True
        layers = [
            x.operation.layer for x in self.slice.descent.steps if self.slice.clash and x.operation.layer is not None
        ]
        built = filter(None, (axes.building_of(self.slice.recording, each) for each in layers))
        return any(name_read_by(part.node) in self.settings.keys[switch] for step in built for part in step.entry.parts)

    def _agrees_with_the_labels(self, setting: Setting) -> bool:
        is_a_loss = (step := self.slice.recording.failing_step) is not None and family_of(step.name) == "loss"
        count = needed_count(self.scene, self.ground) if is_a_loss else None
        return count is not None and count.value == setting.value

    def _sizes_the_failing_layer(self, sizes: list[Size]) -> bool:
        """Of two settings that disagree, the one that says what a layer takes is to follow the other."""
        wanted = self.slice.clash.wanted if self.slice.clash else None
        return any(getattr(wanted, "value", None) is each for each in sizes)

    def _has_worked_before(self, guess: Guess) -> bool:
        """The very module that fails has finished a call, so that its input is what has changed."""
        if self.ground.loop_that_has_worked and guess.basis in ("round", "in proportion", "dividing", "equal"):
            return True
        calls = [each for each in self.slice.recording.calls.values() if each[-1].result is UNKNOWN]
        return bool(calls) and all(each[0].result is not UNKNOWN for each in calls)

    def _meets_a_fixed_number(self, sizes: list[Size]) -> bool:
        """The other length is written into the model's code, which then ignores the setting."""
        recording = self.slice.recording
        if any(settings_in_use.namesake(self.slice, each) for each in self.slice.descent.sizes):
            return True
        for length in [each for side in self.slice.clash or () for each in recorded(side)]:
            behind = axes.descent(recording, [length]).sizes
            made = axes.decision(recording, length)
            is_data = made.step is not None and family_of(made.step.name) == "making"
            if made.size is not None and not is_data and not any(each.setting for each in behind):
                return all(_is_written_out(each) for each in axes.descent(recording, [made.size]).sizes)
        return False


def _is_written_out(size: Size) -> bool:
    return isinstance(size.entry.node, (ast.Constant, ast.BinOp))
