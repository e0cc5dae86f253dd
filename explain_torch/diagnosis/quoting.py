"""The entries and values of a recording, as the user has written them."""

from __future__ import annotations

import ast
from typing import Any

from explain_torch.catalog.phrases import phrase
from explain_torch.inspection.scope import Expr
from explain_torch.masking import masked
from explain_torch.objects.unknown import need
from explain_torch.repair.choosing import Chooser
from explain_torch.replay.recording import Entry
from explain_torch.source import syntax
from explain_torch.source.settings.model import is_a_word

_MAX_QUOTED = 48


class Quoter:
    def __init__(self, chooser: Chooser) -> None:
        self.chooser, self.scene, self.slice = chooser, chooser.scene, chooser.ground.slice
        self.recording = self.slice.recording

    def is_users(self, entry: Entry) -> bool:
        return self.chooser.ground.sources.file_of(entry.node) is not None

    def users(self, entry: Entry) -> Expr:
        """The entry's code or, within a library, the user's that led there."""
        return self.chooser.expr(need(next(filter(self.is_users, entry.stack), None)).node)

    def with_its_function(self, code: Expr) -> str:
        """Its place. The name of a function that has returned often says more than a line of it."""
        name = getattr(owner := syntax.owner_of(code.node), "name", "forward")
        is_telling = not name.startswith(("forward", "__")) and all(x.node is not owner for x in self.scene.scopes)
        return phrase("in-function", place=code.place, function=name) if is_telling else code.place

    def name_of(self, value: Any) -> str | None:
        """As the failing statement writes it."""
        failure = self.slice.failure
        check = failure.parent if isinstance(failure.node, ast.Raise) and failure.parent else failure
        pending = list(check.parts)
        for entry in pending:
            if entry.value is value and self.is_users(entry):
                return self._as_written(entry)
            pending += [each for each in entry.parts if each.variables is None]
        return None

    def _as_written(self, entry: Entry) -> str:
        """With the key itself for a variable that holds it, since a loop gives all its items the same code."""
        place = self.chooser.expr(entry.node)
        key = entry.parts[-1] if isinstance(entry.node, ast.Subscript) and entry.parts[1:] else None
        if key and isinstance(key.node, ast.Name) and is_a_word(key.value):
            return f'`{shortened(place.receiver.short_code)}["{key.value}"]`'
        return quoted(place)


def quoted(expr: Expr) -> str:
    return f"`{shortened(expr.short_code)}`"


def shortened(code: str) -> str:
    code = " ".join(masked(code).split())
    return code if len(code) <= _MAX_QUOTED else f"{code[: _MAX_QUOTED - 3]}..."
