"""A replayed value must agree with the live one. Where it does not, the live one counts, in every later trial too."""

from __future__ import annotations

import contextlib
import functools
import types
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, NamedTuple

from explain_torch.objects import births, kinds, members, omegaconf, tensors
from explain_torch.objects.unknown import UNKNOWN, Unknowable, need, require
from explain_torch.replay import layers, notes, protocols
from explain_torch.replay.activations import Closure
from explain_torch.replay.interpreter import Interpreter
from explain_torch.replay.kernel import device_name
from explain_torch.replay.signals import Exhausted, Raised
from explain_torch.replay.world import ATOMS, BLUEPRINT, IDLE, Options, Stepper, empty_instance

_MAX_COMPARED = 20_000
_MAX_ITEMS = 300
_REBUILDING_STEPS = 60_000
_STORES = ("_modules", "_parameters", "_buffers")


class Correction(NamedTuple):
    path: tuple[Any, ...]  # through attributes, keys and positions
    live: Any
    is_conversion: bool = False  # a weight has since been cast, moved or frozen, but keeps its shape
    displaced: Any = UNKNOWN  # a plain value that the first replay had there


class Comparison:
    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._seen: set[int] = set()

    def differences(self, made: Any, live: Any, path: tuple[Any, ...] = ()) -> Iterator[Correction]:
        kind = type(live)
        if made is IDLE or made is live or type(made) in (Stepper, Closure, types.MethodType, functools.partial):
            return
        if protocols.is_list_iterator(made):  # the live one is partly used up, and could not be copied
            return
        if (omegaconf.is_container(live) and isinstance(made, (dict, list))) or type(made) is Options:
            return
        if kinds.is_tensor(live) and kinds.is_tensor(made) and tensors.shape_of(live) == tuple(made.shape):
            is_weight = path[-2:-1] in (("_parameters",), ("_buffers",))
            if _placement(made)[: 2 + is_weight] != _placement(live)[: 2 + is_weight]:
                yield Correction(path, live, is_weight)
        elif kind in ATOMS or kinds.is_number(live):
            if not ((type(made) in ATOMS or kinds.is_number(made)) and made == live):
                yield Correction(path, live, displaced=made if type(made) in ATOMS else UNKNOWN)
        elif type(made) is not kind:
            if not (kind.__name__.startswith("Parametrized") and kind.__base__ is type(made)):  # as under weight norm
                yield Correction(path, live, displaced=made if type(made) in ATOMS else UNKNOWN)
        elif kinds.is_array(live) or kinds.is_tensor(live):
            if kinds.is_tensor(live) or (made.shape, made.dtype) != (live.shape, live.dtype):
                yield Correction(path, live)
        elif id(made) not in self._seen and len(self._seen) < _MAX_COMPARED:
            self._seen.add(id(made))
            yield from self._inside(made, live, path)

    def _inside(self, made: Any, live: Any, path: tuple[Any, ...]) -> Iterator[Correction]:
        if type(live) in (list, tuple):
            pairs = enumerate(zip(made[:_MAX_ITEMS], live[:_MAX_ITEMS], strict=False))
            found = [each for at, pair in pairs for each in self.differences(*pair, (*path, at))]
            is_whole = len(made) != len(live) or (
                type(live) is tuple and any(len(x.path) == len(path) + 1 for x in found)
            )
            yield from [Correction(path, live)] if is_whole else found
        elif type(live) in (dict, OrderedDict):
            for key, each in list(need(members.entries(live)).items())[:_MAX_ITEMS]:
                yield from self.differences(made.get(key, UNKNOWN), each, (*path, key))
        elif protocols.is_instance(made) and members.fields(made).get(BLUEPRINT) is not live:
            yield from self._in_fields(made, live, path)

    def _in_fields(self, made: Any, live: Any, path: tuple[Any, ...]) -> Iterator[Correction]:
        own, is_torchs = self._run.world.fields(made), kinds.package_of(type(live)) == "torch"
        is_layer = kinds.is_builtin_layer(live) and not members.children(live)
        for name, value in members.fields(live).items():
            if name in _STORES:
                for key, each in value.items():
                    if not is_layer or key in own[name]:  # weight norm renames a layer's weights
                        yield from self.differences(own.get(name, {}).get(key, UNKNOWN), each, (*path, name, key))
            elif "_hooks" not in name and not (is_torchs and (name not in own or name.startswith("_"))):
                found = list(self.differences(own.get(name, UNKNOWN), value, (*path, name)))
                if found and is_layer and name != "training":
                    yield Correction(path, live)
                    return
                yield from found


def _placement(tensor: Any) -> tuple[Any, ...]:
    return tensors.dtype_of(tensor), device_name(tensors.device_of(tensor)), tensors.requires_grad(tensor)


def corrected(run: Interpreter, made: Any, corrections: list[Correction]) -> Any:
    """An edit may have removed what a correction is for."""
    for path, live, is_conversion, displaced in corrections:
        if not path:
            return _in_place_of(run, made, live)
        with contextlib.suppress(LookupError, TypeError):
            holder = _inside(run, made)
            for key in path[:-1]:
                holder = _inside(run, holder[key])
            if is_conversion and kinds.is_tensor(weight := holder[path[-1]]):
                dtype, device, needs_grad = _placement(live)
                holder[path[-1]] = layers.converted(weight, getattr(run.kernel.torch, dtype), device, needs_grad)
                run.world.has_devices |= device != "cpu"
            elif displaced is UNKNOWN or _is_still(holder[path[-1]], displaced):  # or it would undo the edit
                holder[path[-1]] = _in_place_of(run, _held(holder, path[-1]), live)
    return made


def _in_place_of(run: Interpreter, made: Any, live: Any) -> Any:
    copy = run.world.adopt(live)
    run.displaces(copy, made)
    return copy


def _held(holder: Any, key: Any) -> Any:
    return holder.get(key) if isinstance(holder, dict) else holder[key]


def _is_still(value: Any, displaced: Any) -> bool:
    return value is UNKNOWN or (type(value) in ATOMS and bool(value == displaced))


def _inside(run: Interpreter, value: Any) -> Any:
    if protocols.is_instance(value):
        return run.world.fields(value)
    return value if type(value) in (list, tuple, dict, OrderedDict) else {}


class Rebuilt(NamedTuple):
    footprint: frozenset[Any]
    corrections: list[Correction]


def rebuilt(run: Interpreter, module: Any, known: dict[int, Rebuilt | None], is_first: bool) -> Any:
    """One of the program's modules, built again from its note. None where a plain copy must, or may as well, do."""
    if not is_first:
        found = known.get(id(module))
        if found is None or run.patch.owners.isdisjoint(found.footprint):
            return None
        return corrected(run, _from_note(run, module), found.corrections)
    if id(module) in known or births.birth_of(module) is None or not kinds.is_users(type(module)):
        return None
    known[id(module)] = None
    start, gaps, limit = len(run.footprint), len(run.gaps), run.limit
    run.limit = min(limit, run.steps + _REBUILDING_STEPS)
    try:
        made = _from_note(run, module)
        corrections = list(Comparison(run).differences(made, module))
    except (Unknowable, Raised, Exhausted):
        return None
    finally:
        run.limit = limit
        del run.gaps[gaps:]  # whatever they left unknown is corrected
    known[id(module)] = Rebuilt(frozenset(run.footprint[start:]), corrections)
    return corrected(run, made, corrections)


def _from_note(run: Interpreter, module: Any) -> Any:
    code, noted, _ = need(births.birth_of(module))
    constructor = members.class_member(type(module), "__init__")
    while type(constructor) is types.FunctionType and constructor.__code__ is not code:
        constructor = vars(constructor).get("__wrapped__")
    require(type(constructor) is types.FunctionType)
    given = notes.argument(run, noted)
    more_kwargs = given.popitem()[1] if code.co_flags & 0x08 else {}
    more_args = given.popitem()[1] if code.co_flags & 0x04 else ()
    require(type(more_kwargs) is dict and type(more_args) is tuple)
    args = [given.pop(name) for name in code.co_varnames[1 : code.co_argcount]]
    instance = empty_instance(type(module))
    notes.keep_hyperparameters(run, instance, args, given | more_kwargs)
    run.call(constructor, [instance, *args, *more_args], given | more_kwargs)
    return instance
