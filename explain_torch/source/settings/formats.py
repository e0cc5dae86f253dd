"""Reads YAML, JSON, TOML, INI and Python into sections, with each value's position in the text."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from explain_torch.masking.forms import is_secret_name
from explain_torch.objects.unknown import UNKNOWN
from explain_torch.source.settings.code import Code
from explain_torch.source.settings.model import NUMBER, WORD, Scalar, Section, Setting, Tree, can_be_set, number_in

_MAX_NODES = 3000
_MAX_DEPTH = 8
_JSON_GAP = re.compile(r"[\s,:]*")
_TOML_TOKEN = re.compile(
    rf"#.*|(?<== )(\"{WORD.pattern}\")|\"(?:[^\"\\\n]|\\.)*\"|'[^'\n]*'"
    rf"|(?<![\w.:-])(true|false|{NUMBER.pattern})(?![\w.:-])(?!\s*=)"
)
_INI_LINE = re.compile(r"^\[(?P<section>.+)\]|^(?P<key>\w+) *[=:] *(?P<value>\S+) *$", re.M)
_PLAIN_TAGS = tuple(f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "str", "null"))


class Document(NamedTuple):
    sections: list[Section]
    words: list[str]  # its text values in their order, some of which may name further files


def read(file: str, text: str, standing: float) -> Document:
    """Nothing, for a file that its parser refuses."""
    document = Document([], [])
    try:
        _collect(READERS[file.rpartition(".")[2]](text), (), file, text, standing, document, {})
    except (yaml.YAMLError, ValueError, RecursionError):
        return Document([], [])
    return document


def _collect(
    tree: Tree,
    path: tuple[str, ...],
    file: str,
    text: str,
    standing: float,
    document: Document,
    known: dict[Any, Setting],
) -> None:
    if isinstance(tree, Scalar):
        if type(tree.value) is str:
            document.words.append(tree.value)
        return
    section = Section(path, standing)
    for key, part in tree.items() if isinstance(tree, dict) else ((str(at), x) for at, x in enumerate(tree)):
        scalars = part if isinstance(part, list) else [part]
        value = UNKNOWN
        if all(isinstance(each, Scalar) for each in scalars):
            value = [each.value for each in scalars] if isinstance(part, list) else part.value
        section.values[key] = value
        if can_be_set(value) and not is_secret_name(key):
            spans = tuple(each.span for each in scalars)
            setting = Setting("file", ".".join((*path, key)), value, text, spans, (spans[0][0], spans[-1][1]), file)
            section.settings[key] = known.setdefault(spans, setting)  # an alias is the setting that it points to
        _collect(part, (*path, key), file, text, standing, document, known)
    if isinstance(tree, dict) and section.settings:
        document.sections.append(section)


def _yaml(text: str) -> Tree:
    loader, count = yaml.SafeLoader(text), iter(range(_MAX_NODES))

    def tree(node: Any, depth: int) -> Tree:
        if depth > _MAX_DEPTH or next(count, None) is None:
            raise ValueError
        if isinstance(node, yaml.MappingNode):
            loader.flatten_mapping(node)
            return {key.value: tree(each, depth + 1) for key, each in node.value if isinstance(key, yaml.ScalarNode)}
        if isinstance(node, yaml.SequenceNode):
            return [tree(each, depth + 1) for each in node.value]
        value = loader.construct_object(node) if node.tag in _PLAIN_TAGS else UNKNOWN
        end = node.end_mark.index  # its start would include an anchor or a tag
        return Scalar(value, (end - len(node.value) - 2 * bool(node.style), end))

    root = loader.get_single_node()
    return tree(root, 0) if root else {}


def _json(text: str) -> Tree:
    decoder = json.JSONDecoder()

    def after(at: int) -> int:
        return at + len(re.match(_JSON_GAP, text[at : at + 400])[0])  # type: ignore[index]

    def tree(start: int) -> tuple[Tree, int]:
        value, end = decoder.raw_decode(text, start)
        if type(value) not in (dict, list):
            return Scalar(value, (start, end)), end
        parts: list[Any] = []
        at = after(start + 1)
        while at < end - 1:
            part, at = tree(at)
            parts.append(part)
            at = after(at)
        if type(value) is list:
            return parts, end
        return {key.value: each for key, each in zip(parts[::2], parts[1::2], strict=True)}, end

    return tree(after(0))[0]


def _toml(text: str) -> Tree:
    """Its parser keeps no positions. So each number is swapped for its position, and the parser says whose it is."""
    if sys.version_info >= (3, 11):
        import tomllib  # slow to load, and seldom needed
    else:
        import tomli as tomllib

    values = tomllib.loads(text)
    marked = tomllib.loads(_TOML_TOKEN.sub(lambda x: f"{x.start()}.{len(x[0]):03}" if x[1] or x[2] else x[0], text))

    def tree(value: Any, mark: Any) -> Tree:
        if type(value) is dict:
            return {key: tree(each, mark[key]) for key, each in value.items() if key in mark}
        if type(value) is list:
            return [tree(*pair) for pair in zip(value, mark, strict=True)]
        if type(mark) is not float or not 0 < mark < len(text):
            return Scalar(UNKNOWN if can_be_set(value) else value, (0, 0))
        return Scalar(value, (int(mark), int(mark) + round(mark % 1 * 1000)))

    return tree(values, marked)


def _ini(text: str) -> Tree:
    """All its values are text, which the program converts."""
    sections: dict[str, Any] = {}
    for found in _INI_LINE.finditer(text):
        if found["section"]:
            name = found["section"]  # Darknet's files have one for each layer, under the same few names
            entries = sections[f"{name}[{len(sections)}]" if name in sections else name] = {}
        elif sections:
            value = number_in(found["value"]) if NUMBER.fullmatch(found["value"]) else found["value"]
            entries[found["key"].lower()] = Scalar(value, found.span("value"))
    return sections


READERS: dict[str, Callable[[str], Tree]] = {"yaml": _yaml, "yml": _yaml, "json": _json, "toml": _toml}
READERS["ini"] = READERS["cfg"] = READERS["conf"] = _ini
READERS["py"] = lambda text: Code({}, text).as_a_tree
