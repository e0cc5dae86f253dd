"""Values that should be one for each sample, token or pixel, and are for something else."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from explain_torch.facts.findings import Finding, with_step
from explain_torch.facts.layer_shapes.batches import short_batch
from explain_torch.facts.mending import placed
from explain_torch.facts.registry import Inquiry, fact
from explain_torch.facts.shapes import as_int, differing, layers_behind, shape_of
from explain_torch.facts.tensor_shapes.clashes import clash, clashing
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scope import Expr
from explain_torch.objects import tensors
from explain_torch.objects.unknown import need
from explain_torch.repair.spelling import changes


class ShortSlice(NamedTuple):
    at: Expr
    start: int
    end: int
    rows: int  # of the data


@fact
def class_weights_not_looked_up(q: Inquiry) -> Finding | None:
    """A number for each class meets a loss for each sample. `at` is the labels."""
    partner = need(clash(q)).partner
    if q.call.name != "mul" or q.operand.ndim != 1 or origins.calls_behind(q.operand.expr, "cross_entropy", "nll_loss"):
        return None
    if not re.search("alpha|weight", q.operand.code, re.I):
        return None
    site = q.call.site
    for name in dict.fromkeys(each.name for each in site.scope.find(ast.Name) if each.line <= site.line):
        labels = site.beside(name)
        is_like = labels.is_tensor and labels.shape == partner.shape and tensors.is_integer(labels.dtype)
        if is_like and 0 <= labels.low <= labels.high < q.operand.shape[0]:
            return with_step(q.operand, f"{{}}[{name}]")._replace(at=labels)
    return None


@fact
def prediction_at_other_resolution(q: Inquiry) -> Finding | None:
    """A class for each pixel is compared with a mask of another size. `at` is the scores."""
    partner = need(clash(q)).partner
    for call in origins.calls_behind(q.operand.expr, "argmax", "max", within=2)[:1]:
        scores = call.subject
        if scores.ndim == 4 and partner.ndim == 3 and 0 not in differing(q.operand.shape, partner.shape):
            size = f"size={partner.span.code}.shape[-2:]"
            can_edit = scores.scope is partner.span.scope and shape_of(scores.beside(partner.span.code))
            edit = [changes.wrap(scores, f'F.interpolate({{}}, {size}, mode="bilinear")')] if can_edit else []
            return Finding(edit, scores, size)
    return None


@fact
def partner_not_shifted(q: Inquiry) -> Finding | None:
    """The operand is one longer than its partner, which was shifted by a slice such as `[:, 1:]`, at `at`."""
    found = need(clash(q))
    if found.mine != found.theirs + 1 or found.axis != found.their_axis or found.axis > 1:
        return None
    parts = [
        part
        for step in origins.steps_within(found.partner.expr, 6)
        if not step.is_reference
        for part in step.expr.parts()
        if not re.search(r"(\.shape|\.size\(\))\[[^\[]*$", part.code)
    ]
    for ending in ("1:", ":-1"):
        for part in parts:
            if isinstance(part.node, ast.Subscript) and re.search(rf"[\[,]{ending}[,\]]", part.code.replace(" ", "")):
                return with_step(q.operand, f"{{}}[{':, ' * found.axis}{ending}]")._replace(at=part)
    return None


@fact
def row_against_table(q: Inquiry) -> bool:
    """A sum or difference of (n,) and (n, k), where the table may just as well be at fault."""
    return q.call.name in ("add", "sub") and (q.operand.ndim, clash.needed(q).partner.ndim) == (1, 2)


@fact
def doubled_by_two_directions(q: Inquiry) -> Finding | None:
    found = need(clash(q))
    if found.mine != 2 * found.theirs or found.axis != q.operand.ndim - 1:
        return None
    for layer in layers_behind(q.operand.expr, 4):
        if layer.settings.get("bidirectional") and layer.setting("hidden_size") == found.theirs:
            return with_step(q.operand, "{}.unflatten(-1, (2, -1)).sum(-2)")._replace(layer=layer)
    return None


@fact
def mask_without_cached_keys(q: Inquiry) -> bool:
    """A square mask for scores that have more keys than queries."""
    shape, scores = q.operand.shape, need(clash(q)).partner.shape
    is_mask = q.operand.position == 1 and (q.call.name.startswith("masked_fill") or "mask" in q.operand.code)
    return is_mask and min(len(shape), len(scores)) > 1 and shape[-1] == shape[-2] == scores[-2] < scores[-1]


@fact
def made_for_a_batch(q: Inquiry) -> bool:
    """A stored mask over samples, as in a contrastive loss, and not over positions."""
    return clash.needed(q).partner.ndim == 2 and short_batch(q) is not None


@fact
def labels_not_one_hot(q: Inquiry) -> Finding | None:
    """Class numbers are multiplied with, or subtracted from, a probability for each class."""
    me, scores = q.operand, need(clash(q)).partner
    if q.call.name not in ("mul", "sub", "add") or scores.shape[:1] + scores.shape[2:] != me.shape or scores.ndim < 2:
        return None
    is_labels = me.dtype == "int64" and me.low >= 0 and 1 < me.high < scores.shape[1]
    is_named_so = q.call.name == "mul" and re.search(r"label|target|^y(_true)?$", need(me.expr).code)
    if not is_labels or not (
        is_named_so or origins.calls_behind(scores.expr, "softmax", "log_softmax", "sigmoid", within=4)
    ):
        return None
    code = f"F.one_hot({{}}, {scores.shape[1]})" + ".movedim(-1, 1)" * (scores.ndim > 2)
    return Finding(placed(q, me, code))


@fact
def similarity_of_all_pairs(q: Inquiry) -> Finding | None:
    first, second = need(clashing(q))
    if q.call.name != "cosine_similarity" or first.ndim != 2 or first.shape[1:] != second.shape[1:]:
        return None
    code = f"F.cosine_similarity({changes.wrap(first.span, '{}[:, None]').text}, {second.code}, dim=-1)"
    return Finding([changes.replace(q.call.site, code)], shape=(first.shape[0], second.shape[0]))


@fact
def slice_cut_short(q: Inquiry) -> ShortSlice | None:
    """It asks for as many rows as the partner has."""
    found = need(clash(q))
    for step in origins.steps_within(q.operand.expr, 10) if found.mine < found.theirs else ():
        index = step.expr.node.slice if isinstance(step.expr.node, ast.Subscript) else None
        for part in index.elts if isinstance(index, ast.Tuple) else [index]:
            if isinstance(part, ast.Slice) and part.lower and part.upper and not part.step:
                start, end = (as_int(step.expr.child(bound).value) for bound in (part.lower, part.upper))
                if start is not None and start >= 0 and end == start + found.theirs:
                    return ShortSlice(step.expr, start, start + found.theirs, start + found.mine)
    return None
