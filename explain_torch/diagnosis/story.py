"""Tells what the replay saw, in the user's names: which two values clash, where each was decided, and the suspect."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from explain_torch.catalog.phrases import has_phrase, phrase
from explain_torch.catalog.templates import phrase_of
from explain_torch.diagnosis import setting_words
from explain_torch.diagnosis.excerpt import location_of
from explain_torch.diagnosis.origins import Origins
from explain_torch.diagnosis.quoting import Quoter, quoted, shortened
from explain_torch.facts.registry import contained
from explain_torch.flow import axes, sides
from explain_torch.flow.axes import Axis
from explain_torch.flow.clash import LayerSize, Side, length_of, recorded
from explain_torch.inspection import calls
from explain_torch.objects import kinds, tensors, values
from explain_torch.objects.unknown import UNKNOWN, need
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Site
from explain_torch.repair.choosing import Proposal
from explain_torch.replay import optimizers
from explain_torch.replay.activations import Method
from explain_torch.replay.recording import Entry
from explain_torch.replay.world import Size
from explain_torch.report import Evidence, Fix, Location, Step
from explain_torch.source import bindings, syntax

_MAX_REASONS = 2
_MAX_STEPS = 14


class Story(Quoter):
    # The clash

    @property
    def has_a_clash(self) -> bool:
        return self.slice.clash is not None or self._leftover is not None

    @cached_property
    def _leftover(self) -> sides.Leftover | None:
        return sides.leftover_of(self.slice)

    @property
    def title(self) -> str:
        if self._leftover:
            return phrase(
                "leftover-title-open" if self._leftover.is_open else "leftover-title", **self._of_the_leftover
            )
        if (clash := self.slice.clash) is None:
            return phrase("clash-title-none", call=self._call)
        return phrase("clash-title", call=self._call, got=length_of(clash.got), wanted=length_of(clash.wanted))

    @property
    def clash(self) -> list[str]:
        if self._leftover:
            first = phrase("leftover-open" if self._leftover.is_open else "leftover", **self._of_the_leftover)
            origins = self._origins_of(sides.at_fault(self.chooser.replay, self.slice))
            uneven = [phrase("uneven-selection")] if self.chooser.ground.uneven_selection else []
            return [first[0].upper() + first[1:], *origins, *uneven]
        if (clash := self.slice.clash) is None:
            named = [(self.name_of(each), _described(each)) for each in self._at_fault]
            operands = [phrase("clash-operand", name=name, description=text) for name, text in named if name]
            operands *= self.recording.failing_step is None or self.recording.failing_step.name != "backward"
            return [phrase("clash-none", call=self._call, operands=", and ".join(operands))] if operands else []
        got, wanted = sorted(clash, key=lambda side: not isinstance(side, Axis))
        said = {"call": self._call, "got": length_of(got), "wanted": length_of(wanted)}
        said |= self._about(got, "got", phrase("its-input")) | self._about(wanted, "wanted", phrase("another-input"))
        if isinstance(wanted, LayerSize) and wanted.name == "hidden_size":
            first = phrase("clash-state", layer=self._call, **said)
        elif isinstance(wanted, LayerSize):
            counts = "channels" if isinstance(got, Axis) and got.position < got.tensor.ndim - 1 else "features"
            unit = phrase(f"unit-{counts}{'-one' * (wanted.value == 1)}")
            first = phrase("clash-layer", layer=self._call, unit=unit, **said)
        else:
            form = "axes" if isinstance(wanted, Axis) else "axis-and-size" if isinstance(got, Axis) else "sizes"
            first = phrase(f"clash-{form}", **said)
        rounding = [phrase("rounded-apart", length=length)] if (length := self._rounded_length) else []
        return [first[0].upper() + first[1:], *self._origins_of(clash), *rounding]

    def _origins_of(self, lengths: Iterable[Side]) -> list[str]:
        return [found.sentence for each in lengths if (found := contained(Origins(self.chooser).of, each))]

    @property
    def _of_the_leftover(self) -> dict[str, Any]:
        own, asked, _ = need(self._leftover)
        said = self._about(own[0], "got", phrase("its-input")) | {"call": self._call}
        if own[1:]:
            said["got_axis"] = phrase("numbered-axes", numbers=phrase_of([str(each.position) for each in own]))
        return said | {"got": " × ".join(str(x.length) for x in own), "wanted": " × ".join(str(int(x)) for x in asked)}

    @property
    def origins(self) -> list[Evidence]:
        """Where each operand of the failing call was made."""
        rows = []
        for operand in self._shown_operands:
            maker, name = self.recording.makers.get(id(operand)), self.name_of(operand)
            made = contained(self.users, maker.entry) if maker else None
            if made and name and made.statement.node is not self.slice.failure.statement.node:
                text = phrase("made-by", description=_described(operand), code=quoted(made), place=made.place)
                rows.append(Evidence(name.strip("`"), text))
        return rows

    @property
    def _rounded_length(self) -> int | None:
        """The odd length that both sides were scaled down from, if they differ by no more than a rounding."""
        pair = [each for each in self.slice.clash or () if isinstance(each, Axis) and each.position > 1]
        if len(pair) < 2 or abs(pair[0].length - pair[1].length) != 1:
            return None
        ours, theirs = ({x.length for x in axes.descent(self.recording, [side]).axes} for side in pair)
        shorter = min(each.length for each in pair)
        return max((each for each in ours & theirs if each % 2 and each >= shorter), default=None)

    @property
    def advice(self) -> Fix:
        """Where no edit is convincing."""
        if self._rounded_length:
            return Fix(phrase("rounded-apart-fix"), at=self._last_change)
        if self.chooser.ground.uneven_selection:
            return Fix(phrase("uneven-selection-fix"), at=self._last_change)
        if self._leftover:
            form = "leftover-fix-open" if self._leftover.is_open else "no-edit-fix"
            return Fix(phrase(form, **self._of_the_leftover), at=self._last_change)
        names = [self.name_of(side.tensor) for side in self.slice.clash or () if isinstance(side, Axis)]
        is_named = len(set(filter(None, names))) == 2
        said: dict[str, Any] = dict(zip(("got", "wanted"), map(length_of, need(self.slice.clash)), strict=True))
        said |= {"one": names[0], "other": names[1]} if is_named else {}
        is_for_a_layer = isinstance(wanted := need(self.slice.clash).wanted, LayerSize) and wanted.name != "hidden_size"
        form = "no-edit-fix-layer" if is_for_a_layer else "no-edit-fix-named" if is_named else "no-edit-fix"
        text = phrase(form, call=self._call, **said)
        made = [axes.decision(self.recording, side) for side in self.slice.clash or () if isinstance(side, Axis)]
        is_the_datas = len(made) == 2 and all(each.size is None for each in made)
        return Fix(
            f"{text} {phrase('no-edit-fix-of-data')}" if is_the_datas else text,
            at=self._written_side or self._last_change,
        )

    @property
    def advice_on_a_number(self) -> Fix | None:
        """For the one number that the failing call is given by name."""
        sizes = {id(x): x for x in self.slice.operands if type(x) is Size and _is_a_name(self.name_of(x))}
        if len(sizes) != 1 or self.chooser.ground.need not in ("shape", "index"):
            return None
        (size,) = sizes.values()
        at = location_of(self.users(size.entry)) if isinstance(size.entry.node, ast.Constant) else None
        return Fix(phrase("change-the-number", name=self.name_of(size)), at=at)

    @property
    def _written_side(self) -> Location | None:
        """Where a number in the code sets one of the two lengths, if the other follows from the data."""
        sizes = [axes.decision(self.recording, x).size for side in self.slice.clash or () for x in recorded(side)]
        written = [
            x for x in sizes if x is not None and isinstance(x.entry.node, ast.Constant) and self.is_users(x.entry)
        ]
        return location_of(self.users(written[0].entry)) if len(written) == 1 else None

    @property
    def _last_change(self) -> Location | None:
        """The nearest of the user's lines that did more than pass the clashing lengths on."""
        steps = [
            x
            for x in self.slice.descent.steps
            if x.operands and x.results and x.results[0].shape != x.operands[0].shape
        ]
        entry = steps[0].entry if steps and self.slice.distance_of(steps[0].entry) <= 1 else self.slice.failure
        return contained(lambda: location_of(self.users(entry)))

    @property
    def _call(self) -> str:
        def name() -> str:
            call = calls.failing_call(self.scene)
            is_a_refusal = isinstance(call.site.node, ast.Raise)  # a library's names nothing that the user knows
            return (calls.users_call(self.scene) if is_a_refusal else call).phrase

        return contained(name) or quoted(self.users(self.slice.failure))

    @property
    def _shown_operands(self) -> list[Any]:
        tensors = {id(each): each for each in self.slice.operands if kinds.is_tensor(each) or kinds.is_array(each)}
        return list(tensors.values())[:2]

    @property
    def _unpacked(self) -> list[Any]:
        """The tuple or list on the right, where it is the assignment itself that fails."""
        failure = self.slice.failure
        given = failure.part(failure.node.value) if isinstance(failure.node, ast.Assign) else None
        is_unpacking = given and not self.recording.failing_step and isinstance(given.value, (tuple, list))
        return [given.value] if given and is_unpacking else []

    @property
    def _at_fault(self) -> list[Any]:
        """What the call is said to fail on: a value of the wrong sort, or else its tensors, or else its sizes."""
        misfits = self.slice.misfits if self.chooser.ground.need == "kind" else []
        sizes = [each for each in self.slice.operands if type(each) is Size]
        for found in (self._unpacked, [x for x in misfits if x is not UNKNOWN], self._shown_operands, sizes):
            named = {id(x): x for x in found if _is_a_name(self.name_of(x))}
            if named:
                return list(named.values())[:2]
        return []

    def _about(self, side: Side, role: str, fallback: str) -> dict[str, Any]:
        if not isinstance(side, Axis):
            return {f"{role}_name": self.name_of(side) or phrase("the-other")}
        is_last = side.position == side.tensor.ndim - 1 and side.position > 0
        axis = phrase("last-axis") if is_last else phrase("numbered-axis", number=side.position)
        return {f"{role}_name": self.name_of(side.tensor) or fallback, f"{role}_axis": axis}

    # The suspect

    def headline(self, proposal: Proposal) -> str:
        if proposal.change:
            return setting_words.title_of(proposal.change)
        candidate = need(proposal.candidate)
        return phrase(f"{candidate.kind}-title", **self._words(candidate))

    def suspicion(self, proposal: Proposal, said: str) -> list[str]:
        if proposal.change:
            return setting_words.suspicion(self.chooser, proposal.change, said)
        candidate = need(proposal.candidate)
        place = self.chooser.expr(candidate.site.node)
        was, gives = (None if each is UNKNOWN else _described(each) for each in (candidate.was, candidate.gives))
        if candidate.after:
            effect = self._spoiling(candidate.site, candidate.after)
        elif isinstance(syntax.parent(place.node), ast.arguments):
            effect = phrase("effect-of-a-default", name=syntax.name_given_to(place.node), place=place.place)
        elif isinstance(place.node, ast.Constant):
            effect = phrase("effect-of-a-number", number=place.code, code=quoted(place.statement), place=place.place)
        elif was and gives and was != gives:
            effect = phrase("effect", place=place.place, code=quoted(place), was=was, gives=gives)
        else:
            effect = phrase("effect-none", place=place.place, code=quoted(place))
        reasons = [each for each in proposal.score.reasons if each.strength > 0.5 and has_phrase(each.name)]
        subjects = {x.name: {each.subject for each in reasons if each.name == x.name} for x in reasons}
        shared = [name for name, found in subjects.items() if len(found) > 1]
        both = {name: f"{name}, both" for name in shared if has_phrase(f"{name}, both")}
        sentences = dict.fromkeys(phrase(both.get(each.name, each.name), subject=each.subject) for each in reasons)
        return [effect, *list(sentences)[:_MAX_REASONS]]

    def _spoiling(self, site: Site, after: Entry) -> str:
        made = [syntax.statement_of(each.target) for each in bindings.reaching(site.node, site.code)]
        maker, spoiler = self.chooser.expr(made[0]), self.users(after)
        said = {"code": quoted(maker), "place": maker.place, "spoiler": quoted(spoiler), "later": spoiler.place}
        is_a_step = any(x.name == optimizers.STEP and after in x.entry.stack for x in self.recording.steps)
        return phrase("spoilt-by-a-step" if is_a_step else f"spoilt-{self.chooser.ground.need}", **said)

    def fix(self, proposal: Proposal) -> Fix:
        if proposal.change:
            return checked(setting_words.fix_for(proposal.change), proposal)
        candidate = need(proposal.candidate)
        at = location_of(self.chooser.expr(candidate.site.node))
        at = Location(at.file, proposal.edits[-1].line, at.function, at.label)
        return checked(
            Fix(phrase(f"{candidate.kind}-fix", **self._words(candidate)), at=at, edits=proposal.edits), proposal
        )

    def _words(self, candidate: Candidate) -> dict[str, str]:
        return {name: shortened(text) for name, text in candidate.words.items()}

    # For a forum or an assistant

    @property
    def steps(self) -> tuple[Step, ...]:
        """The user's statements that the failing operands went through, each with what it gave."""
        found, sources = self.slice, self.chooser.ground.sources
        near = sorted(found.entry_distances, key=lambda each: (found.entry_distances[each], -each.index))
        rows: dict[ast.AST, tuple[int, Step]] = {}
        for entry in near:
            given = entry.parts[0].value if entry.parts else None
            is_telling = kinds.is_tensor(given) or kinds.is_module(given) or entry is found.failure.statement
            if (
                is_telling
                and len(rows) < _MAX_STEPS
                and sources.file_of(entry.node)
                and not hasattr(entry.node, "body")
            ):
                place = self.chooser.expr(entry.node)
                gives = "" if given is UNKNOWN or given is None else _described(given)
                rows.setdefault(entry.node, (entry.index, Step(location_of(place), place.short_code, gives)))
        return tuple(step for _, step in sorted(rows.values(), key=lambda row: row[0]))


def checked(fix: Fix, proposal: Proposal) -> Fix:
    is_checked = proposal.verdict.status == "passes" and proposal.verdict.is_whole
    return dataclasses.replace(fix, checked=is_checked, outcome=phrase("checked") if is_checked else "")


def _is_a_name(quoted: str | None) -> bool:
    return quoted is not None and not quoted.strip("`-").isdigit()


def _described(value: Any) -> str:
    if type(value) is Method:
        return "a method"
    text = values.describe(_plain(value))
    return phrase("empty", description=text) if 0 in (tensors.shape_of(value) or ()) else text


def _plain(value: Any) -> Any:
    if isinstance(value, (list, tuple)) and not kinds.is_namedtuple(value):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return int(value) if type(value) is Size else value
