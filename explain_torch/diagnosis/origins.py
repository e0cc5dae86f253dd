"""Says where a length was decided, and by which of the user's names."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import takewhile
from math import prod
from typing import Any, NamedTuple

from explain_torch.catalog.phrases import phrase
from explain_torch.diagnosis import setting_words
from explain_torch.diagnosis.quoting import Quoter, quoted
from explain_torch.facts.registry import contained
from explain_torch.flow import axes, derivation
from explain_torch.flow.axes import Axis, Decision
from explain_torch.flow.clash import LayerSize, Side, length_of, recorded
from explain_torch.flow.derivation import Branch, Term
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import tensors
from explain_torch.objects.unknown import first_of, need, require
from explain_torch.replay.operations import family_of
from explain_torch.replay.recording import Entry
from explain_torch.replay.world import Size
from explain_torch.source import bindings, syntax
from explain_torch.source.settings.model import is_a_word

_MAX_TERMS = 3
_MAX_RESIZINGS = 4
_PASS_ITEMS_ON = ("DataLoader", "zip", "enumerate", "items", "values", "iter", "next", "tqdm")


class Detail(NamedTuple):
    sentence: str
    name: str = ""  # by which the user could change the length, in backticks
    is_in_sight: bool = False  # a number on the failing line


class Origins(Quoter):
    def of(self, side: Side) -> Detail:
        """Raises Unknowable for a length whose making was not followed."""
        made, length = self._decision(side), length_of(side)
        if made.size is not None:
            return self._of_a_number(made.size, made.step.entry if made.step else None, side)
        if made.step is not None:
            place, first = self.users(made.step.entry), need(made.axis)
            parts = self._parts(first) if first.length == length else ""
            said = {"length": length, "code": quoted(place), "place": self.with_its_function(place), "parts": parts}
            if derivation.mask_of(made.step) is not None:
                return Detail(phrase("origin-selected", **said))
            return Detail(phrase("origin-merged" if parts else "origin-made", **said))
        axis = need(made.axis)
        holders = sorted(self.slice.holders_of(axis.tensor), key=lambda each: each.value is not axis.tensor)
        named = next((x for x in holders if bindings.written_name(x.node) or isinstance(x.node, ast.Subscript)), None)
        said = {"length": length, "number": axis.position, "name": quoted(self.users(need(named)))}
        if reading := derivation.reading_behind(self.slice, axis.tensor):
            place = self.users(reading)
            return Detail(phrase("origin-read", code=quoted(place), place=self.with_its_function(place), **said))
        if made_by := contained(self._maker_before_the_replay, need(named)):
            words = {"code": quoted(made_by), "place": self.with_its_function(made_by)}
            return Detail(phrase("origin-earlier", **said, **words))
        return Detail(phrase("origin-data", **said))

    def _maker_before_the_replay(self, holder: Entry) -> Expr:
        """As the text tells it. A conversion keeps the shape, so it is passed over."""
        running = first_of(x for x in self.scene.scopes if x.node is syntax.owner_of(holder.node))
        steps = takewhile(lambda step: step.certain, origins.history(running.expr(holder.node)))
        calls = (each.expr for each in steps if each.expr.is_call)
        return first_of(
            each for each in calls if family_of(each.name) != "converting" and each.name not in _PASS_ITEMS_ON
        )

    def further(self, side: Side) -> list[Detail]:
        """What lies behind `of`, the most telling first."""
        tellers = (self._overreach, self._branches, self._terms, self._items, self._resizings)
        return [each for teller in tellers for each in contained(lambda: list(teller(side))) or ()]  # noqa: B023

    def of_the_dtype(self, tensor: Any) -> Detail:
        step = need(derivation.dtype_set_by(self.recording, tensor))
        require(step.entry.statement is not self.slice.failure.statement)
        place, dtype = self.users(step.entry), tensors.plain_dtype(str(tensor.dtype))
        words = {"name": need(self.name_of(tensor)), "code": quoted(place), "place": self.with_its_function(place)}
        return Detail(phrase("origin-dtype", dtype=dtype, **words))

    def _decision(self, side: Side) -> Decision:
        made = axes.decision(self.recording, need(next(iter(recorded(side)), None)))
        if made.step is None and made.axis and (own := self.recording.displaced.get(id(made.axis.tensor))) is not None:
            earlier = axes.decision(self.recording, Axis(own, made.axis.position))
            return earlier if earlier.step is not None and earlier.size is None else made
        return made

    # A number

    def _of_a_number(self, size: Size, use: Entry | None, side: Side) -> Detail:
        if size.setting is not None:
            words = setting_words.about(size.setting)
            return Detail(phrase("origin-setting", length=int(size), **words), f"`{size.setting.name}`")
        first = self.users(size.entry)
        said: dict[str, Any] = {"length": int(size), "place": first.place, "code": quoted(first)}
        if not isinstance(first.node, ast.Constant):
            is_a_name = bool(bindings.written_name(first.node))
            given = quoted(self.users(self._use_of(size, use, side)))
            if given == said["code"] or not given.strip("`").isidentifier():
                return Detail(phrase("origin-named", name=said["code"], **said), said["code"] if is_a_name else "")
            return Detail(phrase("origin-passed", name=given, **said), said["code"] if is_a_name else given)
        if (name := syntax.name_given_to(first.node)) and isinstance(syntax.parent(first.node), ast.arguments):
            call = contained(lambda: self.users(need(size.entry.parent)))
            words = {"call": quoted(call), "call_place": call.place} if call else {}
            form = "origin-default-of-a-call" if call and call.is_call else "origin-default"
            return Detail(phrase(form, name=name, **said, **words), f"`{name}`")
        if name := name or _key_of(first.node) or self._first_name_of(size):
            return Detail(phrase("origin-constant", name=name, **said), f"`{name}`")
        around = [each for each in size.entry.stack[1:] if not isinstance(each.node, (ast.Tuple, ast.List))]
        said["code"] = quoted(self.users(need(next(iter(around), None))))
        is_in_sight = size.entry.statement is self.slice.failure.statement
        return Detail(phrase("origin-written", **said), is_in_sight=is_in_sight)

    def _first_name_of(self, size: Size) -> str:
        holders = [x for x in self.slice.holders_of(size) if x.value is size and self.is_users(x)]
        return next(filter(None, (bindings.written_name(each.node) for each in holders)), "")

    def _use_of(self, size: Size, use: Entry | None, side: Side) -> Entry:
        """Where the layer or the operation is given it."""
        layer = use and next((x.operation.layer for x in use.steps if x.operation.layer is not None), None)
        layer = side.layer if isinstance(side, LayerSize) else layer
        building = axes.building_of(self.recording, layer) if layer is not None else None
        within = building.entry if building else use
        return next((x for x in self.slice.holders_of(size) if x.value is size and x.parent is within), size.entry)

    def _terms(self, side: Side) -> Iterator[Detail]:
        """The names in a formula, or those that the operation was given. A formula's own are told in turn."""
        made = self._decision(side)
        behind = {id(each) for each in axes.descent(self.recording, recorded(side)).sizes} - {id(made.size)}
        pending = derivation.terms_in(need(made.entry))
        for term in (each for each in pending if id(each.size) in behind and self.is_users(each.use)):
            root = axes.decision(self.recording, term.size).size
            if root is not None and root.setting is None:
                yield self._of_a_term(term, root)
                pending += [each for each in derivation.terms_in(root.entry) if each.size is not root]

    def _of_a_term(self, term: Term, root: Size) -> Detail:
        name, first = quoted(self.users(term.use)), self.users(root.entry)
        is_a_default = isinstance(syntax.parent(first.node), ast.arguments)
        is_written = isinstance(first.node, ast.Constant) or quoted(first) == name
        form = "term-default" if is_a_default else "term-written" if is_written else "term-computed"
        return Detail(phrase(form, name=name, value=int(root), place=first.place, code=quoted(first)), name)

    # An operation

    def _parts(self, axis: Axis) -> str:
        """The axes that were merged or joined into it, as a product or a sum. Empty if it is neither."""
        parts = [x for x in axes.sources_of(self.recording, axis) if isinstance(x, Axis)]
        factors = [each for each in parts if each.length > 1]
        if len(factors) > 1 and prod(each.length for each in factors) == axis.length:
            return " × ".join(map(self._part, factors))
        if len(parts) < 2 or sum(each.length for each in parts) != axis.length:
            return ""
        if len(parts) > 2 and len({each.length for each in parts}) == 1:
            return phrase("parts-alike", count=len(parts), length=parts[0].length)
        return " + ".join(self._joined_part(each) for each in parts) if len(parts) <= _MAX_TERMS else ""

    def _part(self, axis: Axis) -> str:
        """Its length, with the name that gave it or the place where the number is written."""
        size = axes.decision(self.recording, axis).size
        if size is not None and (name := self._first_name_of(size)):
            return f"{axis.length} (`{name}`)"
        if size is not None and isinstance(size.entry.node, ast.Constant):
            return phrase("part-written", length=axis.length, place=self.users(size.entry).place)
        return str(axis.length)

    def _joined_part(self, axis: Axis) -> str:
        """By the tensor's own name, for want of one for its length."""
        holders = [x for x in self.slice.holders_of(axis.tensor) if x.value is axis.tensor and self.is_users(x)]
        names = [syntax.last_name(each.node) for each in holders if bindings.written_name(each.node)]
        name = names[-1] if names else ""
        return part if "`" in (part := self._part(axis)) or not name else f"{axis.length} (`{name}`)"

    def _items(self, side: Side) -> Iterator[Detail]:
        """A length that counts the items of a list."""
        made = self._decision(side)
        if made.size is not None:
            maker = derivation.counted_by(self.recording, made.size)
        else:
            given = need(derivation.items_behind(need(made.step), length_of(side)))
            maker = derivation.maker_of(self.recording, given.value)
        place = self.users(need(maker))
        said = {"length": length_of(side), "place": self.with_its_function(place), "code": quoted(place)}
        if test := derivation.filter_of(need(maker)):
            condition = quoted(place.child(test))
            yield Detail(phrase("items-filtered", test=condition, **said), condition)
        elif (
            _is_written_in_full(place.node, length_of(side)) and need(maker).statement is not need(made.entry).statement
        ):
            name = syntax.name_given_to(place.node) or syntax.defined_name(syntax.owner_of(place.node))
            yield Detail(phrase("items-written", **said), f"`{name}`" if name else "")

    def _overreach(self, side: Side) -> Iterator[Detail]:
        if isinstance(side, Axis) and (found := derivation.slice_past_the_end(self.recording, side)):
            step, stop, there_was = found
            place, name = self.users(step.entry), self._first_name_of(axes.decision(self.recording, stop).size or stop)
            said = {"length": there_was, "stop": int(stop), "code": quoted(place), "place": place.place}
            yield Detail(phrase("past-the-end", **said), f"`{name}`" if name else "")

    def _resizings(self, side: Side) -> Iterator[Detail]:
        require(isinstance(side, Axis))
        steps = derivation.resizings(self.recording, side)[-_MAX_RESIZINGS:] if isinstance(side, Axis) else []
        if len(steps) > 1 and steps[-1][0].operation.layer is not None:
            way = [str(steps[0][1]), *(f"{step.name} {after}" for step, _, after in steps)]
            yield Detail(phrase("resized", length=length_of(side), way=" → ".join(way)))

    def _branches(self, side: Side) -> Iterator[Detail]:
        """One that both lengths have gone through alike does not tell them apart."""
        others = [each for each in self.slice.clash or () if length_of(each) != length_of(side)]
        shared = {(x.test.node, x.test.value) for each in others for x in self._branches_behind(each)}
        for branch in [x for x in self._branches_behind(side) if (x.test.node, x.test.value) not in shared][:1]:
            yield self._of_a_branch(branch, length_of(side))

    def _branches_behind(self, side: Side) -> list[Branch]:
        found = (branch for each in recorded(side) for branch in derivation.branches_behind(self.slice, each))
        return [each for each in found if self.is_users(each.test) and type(each.test.value) is bool]

    def _of_a_branch(self, branch: Branch, length: int) -> Detail:
        option = branch.options[-1]
        place, value = self.users(option), option.value
        require(type(value) is bool or is_a_word(value))
        shown = str(value).lower() if type(value) is bool else f'"{value}"'
        name = quoted(place)
        return Detail(phrase("chosen-by", length=length, name=name, value=shown, place=place.place), name)


def _is_written_in_full(items: ast.AST, count: int) -> bool:
    """No item has been added to it since, and none stands for several."""
    written = getattr(items, "elts", ())
    return len(written) == count and not any(isinstance(each, ast.Starred) for each in written)


def _key_of(number: Any) -> str:
    """Under which it stands in a dict, alone or in a tuple."""
    above = syntax.parent(number)
    if isinstance(above, (ast.Tuple, ast.List)):
        return _key_of(above)
    key = above.keys[above.values.index(number)] if isinstance(above, ast.Dict) and number in above.values else None
    return key.value if isinstance(key, ast.Constant) and type(key.value) is str else ""
