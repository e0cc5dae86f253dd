"""The one thing that differs between a checkpoint's keys and a model's. torch's message lists both, so logs serve."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from explain_torch.crash.abridging import CUT
from explain_torch.facts.registry import Inquiry, fact
from explain_torch.objects.unknown import need, present

_RESIZED = re.compile(
    r"size mismatch for ([^\s:]+): copying a param (?:with shape|of) (?:torch\.Size)?\(\[?([\d, ]*)\]?\) "
    r"from checkpoint, (?:the shape in current model is|where the shape is) (?:torch\.Size)?\(\[?([\d, ]*)"
)
_RESIZED_OLD = re.compile(
    r'parameter named "?([\w.]+)"?, whose dimensions in the model are torch\.Size\(\[([\d, ]*)\]\) '
    r"and whose dimensions in the checkpoint are torch\.Size\(\[([\d, ]*)"
)
_MAX_PASTED = 2000  # a shorter list may only have lost its full stop
_WRAPPERS = ("module", "_orig_mod", "_checkpoint_wrapped_module", "_fsdp_wrapped_module")
_USUAL_ENTRY = re.compile(r"(?!.*(optim|sched|scaler)).*(state_?dict|model|net|weights|params|state).*", re.I)
_POSITIONS = re.compile(r"pos\w*?_?(?:emb|enc|bias|table)|(?:^|\.)w?pe(?:\.|$)", re.I)
_HEAD = re.compile(r"fc|head|classif|logit|out|pred|final|last|cls|score|linear|dense", re.I)
_CLASSIFIER = re.compile(r"fc|head|class|logit|cls|score", re.I)


class Resized(NamedTuple):
    key: str
    saved: tuple[int, ...]
    built: tuple[int, ...]

    @property
    def layer(self) -> str:
        return layer_of(self.key)

    @property
    def axes(self) -> list[int]:
        return [i for i, (saved, built) in enumerate(zip(self.saved, self.built, strict=False)) if saved != built]


class Keys(NamedTuple):
    missing: list[str]
    unexpected: list[str]
    resized: list[Resized]
    is_cut: bool = False  # the message lacks a part of these lists

    @property
    def missing_layers(self) -> list[str]:
        return layers_of(self.missing)

    @property
    def unexpected_layers(self) -> list[str]:
        return layers_of(self.unexpected)


class Prefix(NamedTuple):
    text: str
    path: str  # without its last dot
    short: str  # a key without it
    others: list[str]  # the layers that it does not account for


class Sizes(NamedTuple):
    layer: str
    key: str
    saved: int
    built: int
    tensors: int  # how many differ


def layer_of(key: str) -> str:
    return key.rpartition(".")[0] or key


def layers_of(keys: list[str]) -> list[str]:
    return list(dict.fromkeys(map(layer_of, keys)))


def _listed(text: str, heading: str) -> list[str]:
    section = re.split(r"(?:Missing|Unexpected) key\(s\)|size mismatch", text.partition(heading)[2])[0]
    return re.findall(r'["“]([^"“”\s,]+)["”]', section)


def _shape(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


@fact(from_text=True)
def state_keys(q: Inquiry) -> Keys:
    text = " ".join(q.crash.message.split())
    resized = [Resized(key, _shape(saved), _shape(built)) for key, saved, built in _RESIZED.findall(text)]
    resized += [Resized(key, _shape(saved), _shape(built)) for key, built, saved in _RESIZED_OLD.findall(text)]
    resized = [each for each in resized if each.saved != each.built]  # a copy can fail for other reasons
    missing = _listed(text, "Missing key(s)")
    unexpected = _listed(text, "Unexpected key(s)") or re.findall(r'unexpected key "([^"]+)"', text)
    return Keys(missing, unexpected, resized, _is_cut(text))


def _is_cut(text: str) -> bool:
    """By us, by a logger with a limit on its lines, or by whoever pasted it."""
    last = re.split(r"(?:Missing|Unexpected) key\(s\)|size mismatch", text)[-1]
    if last.startswith(" in state_dict") and '"' in last:
        is_ended = '".' in last.replace('"..', "") or (len(last) < _MAX_PASTED and last.endswith('"'))
        return CUT in text or not is_ended
    return CUT in text


def _prefix(longer: list[str], shorter: list[str]) -> Prefix | None:
    """What, put before most of the shorter keys, gives the longer ones."""
    known = set(shorter)
    cuts = [(key[: dot.end()], key[dot.end() :]) for key in longer for dot in re.finditer(r"\.", key)]
    votes = Counter(start for start, rest in cuts if rest in known)
    text, count = present(next(iter(votes.most_common(1)), None))
    if count * 2 < min(len(shorter), len(longer)) or (count * 2 < len(shorter) and count < len(longer)):
        return None
    short = next(rest for start, rest in cuts if start == text and rest in known)
    return Prefix(text, text[:-1], short, layers_of([key for key in longer if not key.startswith(text)]))


@fact(from_text=True)
def saved_key_prefix(q: Inquiry) -> Prefix | None:
    keys = state_keys.needed(q)
    if not keys.missing and keys.unexpected and all(key.startswith("module.") for key in keys.unexpected):
        return Prefix("module.", "module", keys.unexpected[0].removeprefix("module."), [])  # only a part was printed
    return _prefix(keys.unexpected, keys.missing)


@fact(from_text=True)
def model_key_prefix(q: Inquiry) -> Prefix | None:
    keys = need(state_keys(q))
    return _prefix(keys.missing, keys.unexpected)


@fact(from_text=True)
def wrapper_inside_keys(q: Inquiry) -> Prefix | None:
    """A wrapper's name in the middle of the saved keys, as when only one part of a model was wrapped."""
    keys = need(state_keys(q))
    for name in _WRAPPERS:
        if keys.unexpected and {key.replace(f".{name}.", ".") for key in keys.unexpected} == set(keys.missing):
            return Prefix(f".{name}.", name, keys.unexpected[0], [])
    return None


@fact(from_text=True)
def usual_weights_entry(q: Inquiry) -> str | None:
    """Among top-level entries that are no tensors' keys, the one that is named as weights usually are."""
    keys = need(state_keys(q))
    if not keys.missing or any("." in key for key in keys.unexpected) or "param_groups" in keys.unexpected:
        return None
    return max(filter(_USUAL_ENTRY.fullmatch, keys.unexpected), key=lambda key: "dict" in key, default=None)


@fact(from_text=True)
def first_resized(q: Inquiry) -> Resized:
    return need(next(iter(need(state_keys(q)).resized), None))


@fact(from_text=True)
def resized_size(q: Inquiry) -> Sizes | None:
    """The smallest pair of sizes that differ: the others are mostly multiples of it."""
    resized = [each for each in state_keys.needed(q).resized if each.axes and len(each.saved) == len(each.built)]
    sizes = [Sizes(x.layer, x.key, x.saved[axis], x.built[axis], len(resized)) for x in resized for axis in x.axes]
    return min(sizes, key=lambda each: each.built, default=None)


@fact(from_text=True)
def resized_outputs(q: Inquiry) -> list[str] | None:
    """The layers that differ, if all differ only in their number of outputs: then no later layer reads them."""
    resized = state_keys.needed(q).resized
    is_outputs = resized and all(each.axes == [0] and len(each.saved) == len(each.built) for each in resized)
    return layers_of([each.key for each in resized]) if is_outputs else None


@fact(from_text=True)
def resized_is_named_as_head(q: Inquiry) -> bool:
    differences = state_keys.needed(q)
    keys = [each.key for each in differences.resized]
    has_same_layers = not (differences.missing or differences.unexpected)  # or the layer after it may be gone
    return (has_same_layers and any(key.endswith("bias") for key in keys)) or all(_HEAD.search(key) for key in keys)


@fact(from_text=True)
def resized_unit(q: Inquiry) -> str:
    """What the last layer's outputs are. Only its name can tell that they are classes."""
    return "classes" if all(_CLASSIFIER.search(each.key) for each in state_keys.needed(q).resized) else "outputs"


@fact(from_text=True)
def resized_are_buffers(q: Inquiry) -> bool:
    """By their names, none is a weight, which alone are partitioned over the ranks."""
    return not any(re.search(r"weight|bias|embed|token", each.key) for each in state_keys.needed(q).resized)


@fact(from_text=True)
def resized_inputs(q: Inquiry) -> bool:
    resized = state_keys.needed(q).resized
    if len(resized) != 1 or "weight" not in resized[0].key.rpartition(".")[2]:
        return False
    return resized[0].axes == [1] and len(resized[0].saved) == len(resized[0].built)


@fact(from_text=True)
def resized_layers(q: Inquiry) -> list[str]:
    return layers_of([each.key for each in need(state_keys(q)).resized])


@fact(from_text=True)
def resized_positions(q: Inquiry) -> bool:
    """Only tables of positions differ, and not in their width."""
    resized = need(state_keys(q)).resized
    return bool(resized) and all(_POSITIONS.search(x.key) and x.saved[-1:] == x.built[-1:] for x in resized)


@fact(from_text=True)
def resized_transposed(q: Inquiry) -> bool:
    resized = need(state_keys(q)).resized
    return bool(resized) and all(len(each.saved) == 2 and each.saved[::-1] == each.built for each in resized)
