"""Other values for a size or a word, the likeliest first."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import permutations
from math import prod, sqrt
from typing import Any, Literal, NamedTuple

from explain_torch.inspection.scene import Scene
from explain_torch.objects import kinds
from explain_torch.replay.recording import Entry
from explain_torch.source import syntax
from explain_torch.source.settings.model import Setting, is_a_word

Basis = Literal[
    "equal",
    "in proportion",
    "earlier",
    "round",
    "dividing",
    "opposite",
    "choice",
    "product",
    "larger",
    "in the data",
    "advised",
    "as chosen",
    "enough rows",
    "with room",
    "more samples",
    "odd",
]
_MAX_NUMBERS = 5
_MAX_GROWTH = 64
_MAX_WORDS = 8
_MAY_BE_ZERO = re.compile(r"pad|extra|offset|shift|margin|overlap", re.I)


class Guess(NamedTuple):
    value: Any
    basis: Basis


def advised(scene: Scene) -> dict[Setting, Any]:
    """What a pattern's fix amounts to, noted before the search. It may know more, such as a vocabulary's size."""
    return scene.remember("advised settings", dict[Setting, Any])


def pairs_in(message: str) -> list[tuple[int, int]]:
    """For an error whose clash is not known: any two of its last numbers may be what it got and what it needs."""
    found = [int(each) for each in re.findall(r"(?<![\w.])\d{1,9}(?![\d.]\d)", message[:600]) if int(each) > 1]
    return list(permutations(list(dict.fromkeys(reversed(found)))[:_MAX_NUMBERS], 2))


def for_a_size(setting: Setting, positions: list[int], pairs: list[tuple[int, int]], earlier: list[Any]) -> list[Guess]:
    """`positions` are those of its items that take part. Each pair is a length, and what that would have to be."""
    items, found = setting.items, []
    alike = [[at for at in positions if items[at] == items[first]] for first in positions]
    groups = list(dict.fromkeys([*map(tuple, alike), *((at,) for at in positions)]))
    for group in groups:
        for rank, (number, basis) in enumerate(_numbers(items[group[0]], pairs)):
            least = 0 if _MAY_BE_ZERO.search(setting.name) else 1
            if basis == "equal" or least <= number <= max(items[group[0]], 8) * _MAX_GROWTH:
                new = [number if at in group else each for at, each in enumerate(items)]
                found.append((rank, Guess(new if type(setting.value) in (list, tuple) else new[0], basis)))
    guesses = [guess for _, guess in sorted(found, key=lambda each: each[0])]
    guesses += reverted(setting, earlier)
    order = ("equal", "in proportion", "earlier", "round")
    distinct: dict[str, Guess] = {}
    for guess in sorted(guesses, key=lambda each: order.index(each.basis)):
        distinct.setdefault(repr(guess.value), guess)
    return [each for each in distinct.values() if each.value not in (items, setting.value)]


def for_a_small_input(size: int) -> list[Guess]:
    """Each stride halves it, so networks are made for powers of two."""
    return [Guess(2**power, "larger") for power in range(size.bit_length(), size.bit_length() + 4)]


def for_a_batch_of_one(size: int) -> list[Guess]:
    """It multiplies the batch, or divides it as the number of devices or of accumulated steps does."""
    return [Guess(each, "more samples") for each in (size * 2, size // 2) if each]


def for_a_share(size: int, others: list[int], lengths: list[int]) -> list[Guess]:
    """Where one number must divide another: the nearest divisors of a larger one, or multiples of a smaller one."""
    found = [x for other in others if other > size for x in range(2, min(other, 4 * size) + 1) if other % x == 0]
    found += [size + step - size % other for other in others if 1 < other < size for step in (0, other)]
    nearest = sorted(set(found) - {size}, key=lambda x: (x not in lengths, abs(x - size), -x))[:4]
    return [Guess(each, "in the data" if each in lengths else "dividing") for each in nearest]


def for_a_word(setting: Setting, entries: list[Entry], earlier: list[Any]) -> list[Guess]:
    """The other words that the program knows in its place: as choices, in comparisons, or in a table or module."""
    found = [*setting.choices, *earlier]
    for entry in entries:
        is_looked_up = isinstance(entry.node, ast.Call) and syntax.last_name(entry.node) in ("getattr", "get")
        given = [each.value for each in entry.parts[is_looked_up : is_looked_up + 2]]
        if not any(type(each) is str and each == setting.value for each in given):
            continue
        if isinstance(node := entry.node, ast.Compare):
            tests = [x for x in syntax.own_nodes(syntax.owner_of(node)) if isinstance(x, ast.Compare)]
            alike = [x for x in tests if ast.dump(x.left) == ast.dump(node.left)]
            found += [x.value for test in alike for x in ast.walk(test.comparators[0]) if isinstance(x, ast.Constant)]
        elif isinstance(node, ast.Subscript) or is_looked_up:
            found += _like(setting.value, _table_in(entry.parts[is_looked_up]))
    others = dict.fromkeys(each for each in found if is_a_word(each) and each != setting.value)
    return [Guess(each, "choice") for each in others][:_MAX_WORDS]


def _table_in(entry: Entry) -> dict[str, Any]:
    return entry.value if type(entry.value) is dict else kinds.variables_of(entry.value)


def _like(key: str, table: dict[str, Any]) -> list[str]:
    """The keys of what is of the same sort, and from the same package."""
    sorts = {name: (type(each), kinds.package_of(each)) for name, each in table.items()}
    return [name for name, sort in sorts.items() if sort == sorts.get(key)]


def reverted(setting: Setting, earlier: list[Any]) -> list[Guess]:
    """To a value that it overrides, if that can be written in its place."""
    shaped = [list(each) if type(each) is tuple else each for each in earlier]
    return [
        Guess(each, "earlier")
        for each in shaped
        if (type(each) is list) == (type(setting.value) in (list, tuple))
        and (type(each) is not list or len(each) == len(setting.items))
        and type(each) not in (str, bool)
    ]


def _numbers(size: int, pairs: list[tuple[int, int]]) -> Iterator[tuple[int, Basis]]:
    yield from ((wanted, "equal") for got, wanted in pairs if got == size and wanted > 0)
    others = [(got, wanted) for got, wanted in pairs if got > 0 and wanted > 0 and got != size]
    for got, wanted in others:  # a length that is a multiple of it, of its square, or a share of it
        for exact in (size * wanted / got, size * sqrt(wanted / got), size * got / wanted):
            if exact == round(exact):
                yield round(exact), "in proportion"
    yield from ((size + wanted - got, "in proportion") for got, wanted in others if got > size and len(pairs) <= 2)
    if size < 1:
        yield 1, "round"
        return
    for step in (8, 32, 16, 4, 2):  # strides and heads like these
        below = size - size % step
        if size % step and size > step:
            yield from ((each, "round") for each in sorted((below, below + step), key=lambda x: abs(x - size)))
    for got, wanted in others[:2]:
        yield round(size * wanted / got), "round"
    total = prod({got for got, _ in pairs} - {size}) if len(pairs) <= 2 else 0
    divisors = [each for each in range(2, min(total, 4 * size) + 1) if total % each == 0][:64]
    yield from ((each, "round") for each in sorted(divisors, key=lambda x: abs(x - size))[:2])
    yield from ((each, "round") for each in (size * 2, size // 2, size + 1, size - 1))
