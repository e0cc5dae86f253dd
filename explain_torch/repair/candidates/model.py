"""A candidate is one small edit at one site."""

from __future__ import annotations

import ast
import copy
import functools
import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from explain_torch.objects.unknown import UNKNOWN
from explain_torch.repair.candidates.site import Site
from explain_torch.replay.patches import Patch
from explain_torch.replay.probes import ITSELF
from explain_torch.replay.recording import Entry
from explain_torch.source import syntax


@dataclass(eq=False)
class Candidate:
    kind: str  # names its sentences in patterns/, and its weight in the ranking
    site: Site
    code: str  # the new text; ITSELF in it stands for the old
    verb: Literal["replace", "insert", "delete"] = "replace"  # `insert` puts a statement before the site's
    words: dict[str, str] = field(default_factory=dict)  # for its sentences
    hint: float = 0  # what speaks for it before any trial: orders the trials
    support: tuple[str, ...] = ()  # the ranking's reasons that only its maker knows
    after: Entry | None = None  # the statement that has spoilt the graph of the site's value
    was: Any = UNKNOWN  # what the site gave in the first run that the edit changes
    gives: Any = UNKNOWN  # and what it gives there with the edit

    @property
    def tree(self) -> Any:
        """An expression, or a list of statements."""
        return _parsed(self.code, self.verb == "replace" and isinstance(self.site.node, ast.expr))

    @property
    def statement(self) -> ast.AST:
        return self.site.entry.statement.node

    @property
    def text(self) -> str:
        is_receiver = re.search(rf"{ITSELF}[.\[(]", self.code)
        return self.code.replace(ITSELF, self.site.operand(self.site.node) if is_receiver else self.site.code)

    @functools.cached_property
    def patch(self) -> Patch:
        node = self.site.node
        if self.verb == "insert":
            statement: Any = syntax.statement_of(node)
            return Patch(statements={statement: [*self.tree, statement]}, imports=["torch"])
        if not isinstance(node, ast.expr):
            return Patch(statements={node: self.tree}, imports=["torch"])
        if ITSELF not in self.code:
            return Patch({node: self.tree}, imports=["torch"])
        keep = ast.NamedExpr(ast.Name(ITSELF, ast.Store()), copy.copy(node))  # parsing the whole text would cost more
        both = ast.Subscript(ast.Tuple([keep, self.tree], ast.Load()), ast.Constant(1), ast.Load())
        return Patch({node: both}, imports=["torch"])


@functools.lru_cache(maxsize=4096)
def _parsed(code: str, is_expression: bool) -> Any:
    return syntax.expression_in(code) if is_expression else ast.parse(code).body


class Way(NamedTuple):
    """A step that could be added to a value."""

    kind: str
    template: str
    hint: float = 0
    support: tuple[str, ...] = ()
