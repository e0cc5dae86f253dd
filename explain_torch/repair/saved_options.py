"""Which argument, in the call that built a model, would give it a checkpoint's keys and shapes?"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from explain_torch.inspection.scope import Expr
from explain_torch.objects.unknown import need
from explain_torch.repair.candidates.site import Site
from explain_torch.repair.choosing import Chooser, Proposal
from explain_torch.repair.spelling import changes
from explain_torch.repair.spelling.edits import edits_for
from explain_torch.replay import loading

_MAX_TRIALS = 12


class Option(NamedTuple):
    call: Expr
    name: str
    position: int | None
    old: Any
    new: Any


def fitting_option(chooser: Chooser) -> tuple[Option, Proposal] | None:
    replay = chooser.replay
    for option in islice(_options(chooser), _MAX_TRIALS):
        edits = edits_for([changes.set_argument(option.call, option.name, repr(option.new), option.position)])
        patch = chooser.patch_for(edits)
        if replay.trial(patch, "shapes").status == "passes" and patch in replay.memory.saved.fitted_by:
            proposal = chooser.of_a_pattern(edits, "likely")
            return (option, proposal) if proposal.verdict.status == "passes" else None
    return None


def _options(chooser: Chooser) -> Iterator[Option]:
    """Of a factory first, and then of the constructor that it calls."""
    ground = chooser.ground
    saved = ground.replay.memory.saved
    model = need(next((each for each in ground.slice.operands if type(each) is saved.model), None))
    for entry in ground.slice.holders_of(model):
        if isinstance(entry.node, ast.Call) and ground.sources.file_of(entry.node):
            site = Site(ground, entry)
            names = site.parameters.positional if site.parameters else []
            for name, old in _arguments(site, entry.node, names).items():
                position = names.index(name) if name in names else None
                for new in _other_values(old, loading.differences(saved)):
                    yield Option(chooser.expr(entry.node), name, position, old, new)


def _arguments(site: Site, call: ast.Call, names: list[str]) -> dict[str, Any]:
    """Those that are written, and then the defaults. Beside `*` or `**`, it is not known which of these hold."""
    written = dict(zip(names, call.args, strict=False)) | {each.arg or "": each.value for each in call.keywords}
    given = {name: site.value_of(node) for name, node in written.items()}
    is_spread = "" in written or any(isinstance(each, ast.Starred) for each in call.args)
    defaults = site.parameters.defaults if site.parameters and not is_spread else {}
    return given | {name: each for name, each in defaults.items() if name not in given}


def _other_values(old: Any, differences: list[tuple[int, int]]) -> list[Any]:
    if type(old) is bool:
        return [not old]
    if type(old) in (tuple, list) and all(isinstance(each, int) and not getattr(each, "setting", None) for each in old):
        fitted = type(old)(int(dict(differences).get(each, each)) for each in old)
        return [fitted] * (fitted != old)
    if not isinstance(old, int) or getattr(old, "setting", None) is not None:
        return []
    return list(dict.fromkeys(stored for built, stored in differences if built == old))
