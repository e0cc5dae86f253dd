"""What the program's text and its recording say for or against an edit, whoever proposed it."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from explain_torch.flow import axes
from explain_torch.objects import kinds
from explain_torch.repair import words
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Named, Site
from explain_torch.replay.operations import family_of
from explain_torch.replay.recording import Step
from explain_torch.replay.world import Size
from explain_torch.source import bindings, syntax
from explain_torch.source.settings.model import Setting
from explain_torch.source.usage import arguments_of, squeezed

MUST_MOVE = ("transpose", "permute", "squeeze", "flatten", "t")
_LAYOUT = ("reordering", "reshaping")


class Reason(NamedTuple):
    name: str  # has a weight in the ranking, and may have a sentence in patterns/
    subject: str = ""
    strength: float = 1


def reasons_for(site: Site, code: str, is_inserted: bool = False) -> Iterator[Reason]:
    """`code` takes the place of the site's text, or is a statement that is inserted before it."""
    new = syntax.expression_in(code) if isinstance(site.node, ast.expr) and not is_inserted else ast.parse(code)
    before, after = Counter() if is_inserted else _names_in(site.node), _names_in(new)
    yield from _of_names(site, list(after - before), list(before - after))
    if not is_inserted:
        yield from _of_the_call(site, code)
    yield from _of_the_comment(site)
    yield Reason("silences a check", strength=isinstance(site.entry.statement.node, ast.Assert))


def settings_rescaled(site: Site, code: str) -> frozenset[Setting]:
    """Those that a size follows from, if `code` differs from it only by numbers."""
    if type(site.value) is not Size or _names_in(syntax.expression_in(code)) - _names_in(site.node):
        return frozenset()
    behind = axes.descent(site.ground.slice.recording, [site.value]).sizes
    return frozenset(each.setting for each in behind if each.setting is not None)


def _names_in(node: ast.AST) -> Counter[str]:
    """Those that it reads, each with all its attributes."""
    if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load) and bindings.written_name(node):
        parts = bindings.written_name(node).split(".")
        return Counter(".".join(parts[:end]) for end in range(1, len(parts) + 1))
    found: Counter[str] = Counter(
        [node.target.id] if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name) else []
    )
    for each in ast.iter_child_nodes(node):
        found += _names_in(each)
    return found


def _of_names(site: Site, added: list[str], removed: list[str]) -> Iterator[Reason]:
    known, usage = {each.code: each for each in site.names}, site.ground.usage
    for name in added:
        if name in known and known[name].is_unused:
            yield Reason("puts to use", name, _surprise(site, known[name]))
        elif name not in known and _is_unused_import(site, name):
            yield Reason("puts to use", name, 0.6)
    for name in removed:
        owner, _, last = name.rpartition(".")
        is_only_call = name == site.code and kinds.is_module(site.value) and len(usage.calls_to(last)) == 1
        is_only_call &= getattr(syntax.parent(site.node), "func", None) is site.node
        if is_only_call or (len(usage.attribute_loads(last)) if owner else usage.reads(name, site.node)) == 1:
            yield Reason("leaves unused", name, _surprise(site, known[name]) if name in known else 0.3 * bool(owner))
    sizes = [
        [x for x in names if x in known and isinstance(known[x].value, (int, tuple, list))]
        for names in (added, removed)
    ]
    setting = getattr(known[sizes[0][-1]].value, "setting", None) if sizes[0] else None
    if setting and isinstance(site.node, ast.Constant):  # all the more if the user has just typed it
        yield Reason("follows a setting", sizes[0][-1], 1 + (setting.kind == "flag"))
    if sizes[1] and not any(name in known for name in added):
        yield Reason("number for a name", sizes[1][0])
    if len(added) == len(removed) == 1 and added[0] in known and kinds.is_tensor(known[added[0]].value):
        yield Reason("the latest value", added[0], _is_latest(site, added[0]))
    if len(added) == len(removed) == 1:
        is_twice = added[0] in _names_in(syntax.parent(site.node) or site.node)
        yield Reason("same name twice", strength=is_twice * (0.4 if sizes[0] else 1))  # square layers are common
        yield Reason("works on itself", strength=_is_then_its_own_argument(site, added[0]))
    if len(sizes[0]) == len(sizes[1]) == 1 and isinstance(site.value, int) and words.is_width(site.role):
        yield Reason("name of the same sort", sizes[0][0], words.is_width(sizes[0][0]) - words.is_width(sizes[1][0]))


def _is_then_its_own_argument(site: Site, name: str) -> bool:
    """As in `a.copy_(a)`, or `loss(a, a)`."""
    above = syntax.parent(site.node)
    if isinstance(above, ast.Call) and re.search("loss|criterion", syntax.last_name(above), re.I):
        return name in map(ast.unparse, above.args) and kinds.is_tensor(site.value)
    call = syntax.parent(syntax.parent(site.node) or site.node)
    is_receiver = isinstance(call, ast.Call) and getattr(call.func, "value", None) is site.node
    return is_receiver and name in map(ast.unparse, getattr(call, "args", ()))


def _is_latest(site: Site, name: str) -> bool:
    """Whether it is the tensor that was set last. Code mostly goes on with what it has just computed."""
    held = {each.code for each in site.names if kinds.is_tensor(each.value)}
    every = {x: found for x, found in bindings.bindings_in(syntax.owner_of(site.node)).items() if x in held}
    ends = {
        x: max((b.position for b in found if b.position <= syntax.start(site.node)), default=(0, 0))
        for x, found in every.items()
    }
    return name in ends and ends[name][0] == max(ends.values())[0]


def _surprise(site: Site, named: Named) -> float:
    """How odd it is that a value should go unused. Authors often keep a setting, or unpack more than they need."""
    if "." in named.code:
        if kinds.is_tensor(named.value) and not named.code.startswith("self."):
            return 0.35  # a record of results holds more than each caller needs
        is_just_stored = site.is_in_a_constructor and named.code.count(".") == named.code.startswith("self.")
        return 0.35 * (not is_just_stored) if named.is_a_kept_setting else 1
    is_setting = not (kinds.is_tensor(named.value) or kinds.is_module(named.value))
    binding = next(iter(bindings.reaching(site.node, named.code)), None)
    return 0.4 if binding is not None and binding.path and is_setting else 1


def _is_unused_import(site: Site, name: str) -> bool:
    return callable(site.entry.scope.module_variables.get(name)) and site.ground.usage.occurrences(f"{name}(") == 0


def _of_the_call(site: Site, code: str) -> Iterator[Reason]:
    """For a change to a call, or to one of its arguments."""
    outer = site.entry.parent
    is_argument = (
        site.code not in code
        and outer is not None
        and isinstance(outer.node, ast.Call)
        and outer.node.func is not site.node
    )
    if is_argument and outer is not None and outer.scope is site.entry.scope and not isinstance(site.node, ast.Call):
        call = Site(site.ground, outer)
        code = call.with_parts({site.node: code})
    elif isinstance(site.node, ast.Call):
        call = site
    else:
        return
    new: Any = syntax.expression_in(code)
    if (
        not isinstance(new, ast.Call)
        or not isinstance(call.node, ast.Call)
        or ast.dump(new.func) != ast.dump(call.node.func)
    ):
        return
    usage, names = site.ground.usage, call.parameters.positional if call.parameters else []
    before, after = set(arguments_of(call.node)), set(arguments_of(new))
    elsewhere, agreement = usage.arguments_elsewhere(call.node), 0.0
    for sign, arguments in ((-1, before - after), (1, after - before)):
        for slot, given in sorted(arguments, key=str):
            parameter = slot if isinstance(slot, str) else names[slot] if slot < len(names) else ""
            if parameter and re.fullmatch(r"[A-Za-z_][\w.]*(\[\S+\])?", given):
                yield Reason("named like its parameter", given, sign * words.likeness(given, parameter))
                yield Reason("suits its parameter", given, -sign * (not words.suits(given, parameter)))
            agreement += sign * (elsewhere[slot, given] > 0 and not given.lstrip("-").isdigit())
    # A line that was copied and not adapted agrees with its twin too, so agreement in the old text counts for little.
    if not kinds.is_module(call.value_of(call.node.func)):
        yield Reason("as in other calls", strength=max(-0.5, min(agreement, 2)))
    if len(before) > 1 and any(not given.lstrip("-").isdigit() for _, given in before):
        start = f"{syntax.last_name(new)}("
        yield Reason("written so elsewhere", code, usage.occurrences(start + squeezed(code).rpartition(start)[2]) > 0)
    if call is site and any(map(does_nothing, site.entry.steps)):
        yield Reason("does nothing now", site.code)


def is_laid_out_alike(one: Any, other: Any) -> bool:
    return bool(one.shape == other.shape and one.stride() == other.stride())


def does_nothing(step: Step) -> bool:
    """A step that moves or removes axes, and gave back just what it got."""
    if not step.operands or not kinds.is_tensor(step.result) or not kinds.is_tensor(first := step.operands[0]):
        return False
    return step.name in MUST_MOVE and is_laid_out_alike(first, step.result)


def meets_another_layout_step(site: Site) -> bool:
    """A step that is added right beside one that already moves axes more likely patches that one's mistake."""
    found = site.ground.slice
    maker = found.recording.makers.get(id(site.value))
    outer = site.entry.parent
    call = outer.parent if outer is not None and isinstance(outer.node, ast.Attribute) else outer
    neighbours = [*filter(None, [maker]), *(call.steps[:1] if call else ())]
    written_here = [x for x in neighbours if x.operation.layer is None and x.entry.scope is site.entry.scope]
    return any(family_of(each.name) in _LAYOUT for each in written_here)


def of_the_order(candidate: Candidate) -> Reason:
    """A constructor mostly sets up its parts in the order in which they are applied."""
    site, used = candidate.site, re.findall(r"self\.(\w+)", candidate.code)
    order = site.ground.usage.attributes_in_order(site.node)
    if not used or used[0] not in order:
        return Reason("in the order of building", strength=0)
    here = syntax.start(candidate.statement) if candidate.verb == "insert" else syntax.end(site.node)
    calls = [each for each in syntax.own_nodes(syntax.owner_of(site.node)) if isinstance(each, ast.Call)]
    parts = sorted((syntax.end(x), order.index(name)) for x in calls if (name := syntax.last_name(x)) in order)
    own = order.index(used[0])
    before, after = [at for end, at in parts if end <= here], [at for end, at in parts if end > here]
    agreements = [*(at < own for at in before[-1:]), *(own < at for at in after[:1])]
    return Reason("in the order of building", strength=sum(1 if each else -1 for each in agreements))


def _commented_rank(site: Site) -> int | None:
    """The number of axes in a comment such as `# (batch, time, width)` or `# B x T` at the end of its statement."""
    statement = syntax.statement_of(site.node)
    comment = site.source.lines[syntax.end(statement)[0] - 1].partition("#")[2]
    shapes = re.findall(r"[(\[]([\w *+/×'-]+(?:, ?[\w *+/×()'-]+)+)[)\]]", comment)
    shapes = shapes or re.findall(r"(?:^|>) *([\w*']+(?:(?:, ?| x )[\w*']+)+) *$", comment)
    is_about_the_value = shapes and isinstance(statement, (ast.Assign, ast.Return))
    return len(re.split("," if "," in shapes[-1] else " x ", shapes[-1])) if is_about_the_value else None


def belies_its_comment(site: Site) -> bool:
    return any(each.name == "its comment disagrees" for each in _of_the_comment(site))


def _of_the_comment(site: Site) -> Iterator[Reason]:
    parts = site.entry.statement.parts
    if parts and kinds.is_tensor(given := parts[0].value) and (rank := _commented_rank(site)) is not None:
        yield Reason("its comment disagrees" if given.ndim != rank else "its comment agrees", str(rank))
