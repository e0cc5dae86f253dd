"""What an edit would do to the value at its site. Most that end an error by doing harm are told here."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from math import prod

from explain_torch.flow import rounds
from explain_torch.flow.clash import LayerSize, length_of
from explain_torch.objects import kinds
from explain_torch.repair.candidates.model import Candidate
from explain_torch.repair.candidates.site import Site
from explain_torch.repair.evidence import (
    MUST_MOVE,
    Reason,
    is_laid_out_alike,
)
from explain_torch.replay import hollow
from explain_torch.replay.operations import DRAWING, family_of
from explain_torch.replay.probes import ITSELF
from explain_torch.source import bindings, syntax

# These kinds of edit change nothing where the value is right already.
_SPARE_GOOD_ROUNDS = (
    "measured-size",
    "cast",
    "moved",
    "converted",
    "detached",
    "trimmed",
    "in-place-undone",
    "whole-division",
)


def of_the_effect(candidate: Candidate) -> Iterator[Reason]:
    was, gives, site = candidate.was, candidate.gives, candidate.site
    if type(was) is type(gives) is range:
        yield Reason("drops data", strength=2 * (len(gives) < len(was)))
    elif isinstance(was, int) and isinstance(gives, int) and _ends_a_loop(site):
        yield Reason("drops data", strength=2 * (gives < was))
    is_its_owner = candidate.kind == "other-name" and site.code.startswith(f"{candidate.code}.")  # as `p` of `p.grad`
    yield Reason("a coincidence", strength=is_its_owner and kinds.is_tensor(was))
    yield Reason("a coincidence", strength=2 * (site.ground.uneven_selection is not None))
    yield Reason("computes it twice", strength=candidate.kind == "other-name" and _repeats_a_call(candidate))
    yield Reason("stops the learning", strength=candidate.kind == "detached" and _is_of_this_step(candidate))
    yield Reason("changes what has worked", strength=_changes_what_has_worked(candidate))
    yield Reason("changes the data", strength=_changes_the_data(candidate))
    yield Reason("lets an axis broadcast", strength=_collapses_a_clashing_axis(candidate))
    if isinstance(was, int) and isinstance(gives, int) and candidate.kind == "other-name":
        is_a_term = isinstance(syntax.parent(site.node), ast.BinOp)
        yield Reason("leaves nothing", strength=is_a_term and gives == 0 and was > 1)
    yield Reason("drops data", strength=kinds.is_tensor(was) and isinstance(gives, int) and site.ground.need != "kind")
    is_left_whole = type(was) is type(gives) is tuple and len(gives) == 1 < len(was) and kinds.is_tensor(was[0])
    yield Reason("makes it do nothing", strength=_no_longer_cuts(candidate) or is_left_whole)
    yield Reason("leaves nothing", strength=_hides_that_it_is_empty(candidate))
    if not kinds.is_tensor(gives):
        return
    yield Reason("takes the last step back", strength=ITSELF in candidate.code and _takes_a_step_back(candidate))
    first = next((each.operands[0] for each in site.entry.steps if each.operands), None)
    if candidate.kind == "other-axis" and syntax.last_name(site.node) in MUST_MOVE and kinds.is_tensor(first):
        yield Reason("makes it do nothing", strength=is_laid_out_alike(first, gives))
    if not kinds.is_tensor(was):
        return
    yield Reason("leaves nothing", strength=gives.numel() == 0 < was.numel())
    yield Reason("pairs all with all", strength=_spreads_out(candidate))
    clash = site.ground.slice.clash
    if clash and candidate.kind == "other-axis" and family_of(syntax.last_name(site.node)) == "reducing":
        wanted = length_of(clash.wanted)
        is_spared = isinstance(clash.wanted, LayerSize) and wanted in gives.shape and wanted not in was.shape
        yield Reason("spares the wanted axis", str(wanted), is_spared)
    if gives.numel() < was.numel() and candidate.kind in ("step-borrowed", "reduced", "other-name"):
        is_unasked = candidate.kind != "other-name" and not site.ground.slice.is_about_rank
        yield Reason("drops data", strength=is_unasked / 2 + (gives.numel() == 1 and not site.ground.wants_a_scalar))
    is_rounded = was.is_floating_point() and not gives.is_floating_point() and was.shape == gives.shape
    if is_rounded and candidate.kind not in ("other-name", "whole-division") and was.numel() <= hollow.SMALL:
        yield Reason("drops data", strength=2 * (not was.detach().equal(gives.to(was.dtype))))
    if (batch := site.ground.batch_size) and was.ndim and gives.ndim and candidate.kind != "other-name":
        # Folded into the batch, an axis is not lost: the step only runs if the code after it takes that apart again.
        may_fold = candidate.kind == "step-borrowed" or (site.ground.slice.is_about_rank and gives.ndim > 2)
        has_it = batch in gives.shape or (may_fold and gives.shape[0] % batch == 0 and batch in was.shape)
        yield Reason("keeps the batch axis", strength=has_it - (batch in was.shape))
        is_moved = batch in gives.shape and batch in was.shape
        yield Reason("batch axis first", strength=is_moved * ((gives.shape[0] == batch) - (was.shape[0] == batch)))


def _changes_what_has_worked(candidate: Candidate) -> bool:
    ground = candidate.site.ground
    if candidate.kind in _SPARE_GOOD_ROUNDS or "the last batch is short" in candidate.support or ground.need == "write":
        return False
    loop = ground.loop_that_has_worked
    return loop is not None and not rounds.is_carried_over(candidate.site.entry, loop, ground.slice)


def _is_of_this_step(candidate: Candidate) -> bool:
    """Computed since the backward pass that has freed a graph, so that it is not what was kept from before."""
    recording = candidate.site.ground.slice.recording
    passes = [each.index for each in recording.steps if each.name == "backward"]
    maker = recording.makers.get(id(candidate.site.value))
    return candidate.site.ground.need == "graph" and len(passes) > 1 and maker is not None and maker.index > passes[-2]


def _repeats_a_call(candidate: Candidate) -> bool:
    """With the other argument, the call is one that its function also makes, and on the very same tensor."""
    site, outer = candidate.site, candidate.site.entry.parent
    if outer is None or not _is_an_argument(site.node, outer.node) or not kinds.is_tensor(candidate.gives):
        return False
    owner = syntax.owner_of(site.node)
    new = ast.dump(syntax.expression_in(Site(site.ground, outer).with_parts({site.node: candidate.code})))
    is_set_once = len(bindings.bindings_in(owner).get(candidate.code, ())) == 1
    twins = (x for x in syntax.own_nodes(owner) if isinstance(x, ast.Call) and ast.dump(x) == new)
    return is_set_once and any(not bindings.are_alternatives(each, outer.node) for each in twins)


def _is_an_argument(node: ast.AST, call: ast.AST) -> bool:
    return isinstance(call, ast.Call) and node in call.args


def _ends_a_loop(site: Site) -> bool:
    """As the stop of a `range`, where a tensor holds the wrong index. An earlier end only skips that round."""
    call = syntax.parent(site.node)
    if not isinstance(call, ast.Call) or syntax.last_name(call) != "range" or call.args[:2][-1] is not site.node:
        return False
    step = site.ground.slice.recording.failing_step
    return step is not None and len(step.operands) > 1 and site.ground.need == "index"


def _hides_that_it_is_empty(candidate: Candidate) -> bool:
    """A reduction has failed on an empty tensor, and would get past it along another axis."""
    step = candidate.site.ground.slice.recording.failing_step
    if step is None or family_of(step.name) != "reducing" or not any(0 in each.shape for each in step.operands):
        return False
    return any(kinds.is_tensor(each) and each.numel() == 0 for each in hollow.leaves([candidate.gives]))


def _no_longer_cuts(candidate: Candidate) -> bool:
    """For new slices in a subscript, which would give the whole tensor."""
    outer, cuts = candidate.site.entry.parent, candidate.gives
    if outer is None or not isinstance(outer.node, ast.Subscript) or type(cuts) is not tuple:
        return False
    whole = outer.parts[0].value
    if not kinds.is_tensor(whole) or not all(type(each) is slice for each in cuts):
        return False
    keeps_all = all(len(range(length)[cut]) == length for length, cut in zip(whole.shape, cuts, strict=False))
    return keeps_all and kinds.is_tensor(outer.value) and outer.value.shape != whole.shape


def _takes_a_step_back(candidate: Candidate) -> bool:
    """Nothing has been computed since the same call changed the shape, and the new one restores it."""
    makers = candidate.site.ground.slice.recording.makers
    step = makers.get(id(candidate.was))
    while step and family_of(step.name) == "converting" and step.operands:
        step = makers.get(id(step.operands[0]))
    if step is None or not step.operands or f"{step.name}(" not in candidate.code:
        return False
    before, now = step.operands[0], candidate.gives
    return bool(before.shape != candidate.was.shape and before.shape[-2:] == now.shape[-2:])


def _spreads_out(candidate: Candidate) -> bool:
    """Whether the failing operation would then broadcast its other operand, which was not prepared for that."""
    step = candidate.site.ground.slice.recording.failing_step
    if step is None or family_of(step.name) not in ("entrywise", "loss") or len(step.operands) != 2:
        return False
    others = [each for each in step.operands if each is not candidate.was]
    others = [each for each in others if not others[1:] or each.shape != candidate.was.shape]  # it may act earlier
    if len(others) != 1:
        return False
    new, other = candidate.gives.shape, others[0].shape
    if candidate.kind == "axis-added" or "keepdim" in candidate.code:
        return len(new) > len(other) and 1 not in other
    is_moved = candidate.kind in ("reordered", "swap") and len(new) == len(other) > 2
    return is_moved and prod(map(max, new, other)) > max(prod(new), prod(other))


def _changes_the_data(candidate: Candidate) -> bool:
    """A step may be added to it, but none that turns its samples into something else."""
    site, was, gives = candidate.site, candidate.was, candidate.gives
    if candidate.kind == "swap" and isinstance(syntax.parent(site.node), (ast.For, ast.comprehension)):
        items = getattr(site.node, "elts", [site.node])
        return not site.is_in_a_constructor and all(isinstance(each, ast.Constant) for each in items)
    is_reordered = candidate.kind == "reordered" and kinds.is_tensor(was) and kinds.is_tensor(gives)
    moves_the_samples = is_reordered and was.ndim > 3 and len(was) != len(gives)
    return (ITSELF not in candidate.code or moves_the_samples) and _is_data(site)


def _collapses_a_clashing_axis(candidate: Candidate) -> bool:
    """With another name, axis or part, one of two lengths that broadcasting could not reconcile becomes 1."""
    found, was, gives = candidate.site.ground.slice, candidate.was, candidate.gives
    step = found.recording.failing_step
    if found.clash is None or step is None or family_of(step.name) != "entrywise" or step.operation.layer is not None:
        return False
    if candidate.kind not in ("other-name", "other-axis", "other-item", "step-borrowed", "step-dropped"):
        return False
    lengths = [(was, gives)] if isinstance(was, int) and isinstance(gives, int) else []
    if kinds.is_tensor(was) and kinds.is_tensor(gives) and was.ndim == gives.ndim:
        lengths = [pair for pair in zip(was.shape, gives.shape, strict=True) if pair[0] != pair[1]]
    return len(lengths) == 1 and lengths[0][1] == 1 and lengths[0][0] in map(length_of, found.clash)


def _is_data(site: Site) -> bool:
    """Whether it spells the shape of random numbers outside any model, which stand for what the program is given."""
    around = [site.node, *syntax.enclosing(site.node, ast.Call)]
    is_random = any(isinstance(each, ast.Call) and syntax.last_name(each) in DRAWING for each in around)
    return is_random and not kinds.is_module(site.entry.scope.variables.get("self"))
