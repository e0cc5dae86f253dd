"""The private copies that one replay works on. Whatever it reads from outside is copied first, and only then.

An object is copied as an empty shell, which is filled when one of its attributes is first read. So a trial pays
for the layers that it touches, and not for the whole model.
"""

from __future__ import annotations

import contextlib
import functools
import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable
from math import prod
from typing import Any, NamedTuple

from explain_torch.objects import kinds, members, omegaconf, tensors
from explain_torch.objects.unknown import UNKNOWN, Unknowable, require
from explain_torch.replay import hollow, randomness, traits
from explain_torch.replay.activations import Closure

_SHELL = "_explain_torch_shell"
BLUEPRINT = "_explain_torch_blueprint"  # on a copy: the object that all its like were copied from
LIVE = "_explain_torch_live"  # on an object that a replay has built: the program's own
PARTLY_BUILT = "_explain_torch_partly_built"  # on one whose constructor had a gap
_FILLING = 12
_COPYING_A_TENSOR = 15
_MAX_ITEMS = 300  # of a container of objects; further ones are unknown
_MAX_PLAIN_ITEMS = 200_000
_WRAPPED = {"ScriptFunction": "_torchdynamo_inline", "_lru_cache_wrapper": "__wrapped__"}  # keep their Python function
_NO_HOOKS: OrderedDict[int, Any] = OrderedDict()


class Size(int):
    """A whole number that knows where it was decided. Only a recording makes these."""

    entry: Any
    operands: tuple[Any, ...]  # the sizes that it was computed from, or the tensor that it was read off
    axis: int | None = None  # of that tensor
    setting: Any = None  # that it is the value of
    item: int = 0  # in that setting's list
    is_unread: bool = False  # the program has only passed that setting on so far


class Idle:
    """Stands for an optimizer or a logger: whatever is asked of it does nothing that a replay could see."""

    def __call__(self, *args: Any, **kwargs: Any) -> Idle:
        return self


class Stepper:
    """Stands for one of torch's optimizers, where it matters which weights its step writes to."""

    def __init__(self, weights: list[Any]) -> None:
        self.weights = weights


IDLE = Idle()
Options = type("DictConfig", (dict,), {"__module__": "omegaconf"})  # stands for one: its keys are its attributes
ATOMS = frozenset({int, float, bool, complex, str, bytes, type(None), type(...), range, slice, Size, Idle})
ModuleChange = Callable[[dict[str, Any]], None]  # changes a module's own fields, as `eval` and `half` do


class Shell(NamedTuple):
    origin: Any
    copies: dict[int, Any]  # by the id of their originals, so that what was shared stays shared
    switches: tuple[ModuleChange, ...] = ()


class Note(NamedTuple):
    """On a copy of a tensor that is not on the CPU, or that has lost its numbers."""

    device: str
    made_up: bool = False


class World:
    def __init__(self, first_copies: dict[int, Any] | None = None) -> None:
        """Replays that care for shapes alone share their copies of tensors, in `first_copies`."""
        self.copies: dict[int, Any] = {}
        self.cost = 0  # in steps of the interpreter
        self.has_devices = False
        self.follows_optimizers = False
        self.has_made_up = False
        self.rebuild: Callable[[Any], Any] | None = None  # builds one of the program's modules anew
        self.given: Callable[[Any, Any, Any], Any] = lambda holder, key, value: value  # as `configs.given`
        self.derive: Callable[[Any, dict[str, Any]], None] = lambda holder, copy: None  # as `derived.renew`
        self.settings: dict[int, dict[str, Any]] = {}  # by the id of a live holder, and its key
        self.batch_rows: dict[int, list[int]] = {}  # of the batches that a DataLoader gave, by its id
        self.first_copies = first_copies
        self.originals: dict[int, Any] = {}  # by the ids of their copies
        self._originals: list[Any] = []  # their ids must stay taken
        self._globals: dict[int, dict[str, Any]] = {}

    def globals_of(self, module_variables: dict[str, Any]) -> dict[str, Any]:
        """What this replay has read from or written to a Python module's variables."""
        return self._globals.setdefault(id(module_variables), {})

    def stands_for(self, original: Any, copy: Any) -> None:
        self.copies[id(original)], _own_fields(copy)[LIVE] = copy, original
        self._originals.append(original)

    def adopt(self, value: Any, copies: dict[int, Any] | None = None) -> Any:
        """The private version of a value from outside."""
        if type(value) in ATOMS or value is UNKNOWN:
            return value
        copies = self.copies if copies is None else copies
        if id(value) not in copies:
            self._originals.append(value)
            copies[id(value)] = UNKNOWN  # for a container that holds itself
            with contextlib.suppress(Unknowable):
                copies[id(value)] = self._copy(value, copies)
            if copies is self.copies and copies[id(value)] is not UNKNOWN:
                self.originals[id(copies[id(value)])] = value
        return copies[id(value)]

    def adopt_from(self, holder: Any, key: Any, value: Any, copies: dict[int, Any] | None = None) -> Any:
        """The private version of what a live holder has under a key, which may be a setting."""
        return self.given(holder, key, self.adopt(value, copies))

    def _give_settings(self, holder: Any, copy: dict[str, Any]) -> None:
        for key in self.settings.get(id(holder), ()):
            if dict.__contains__(copy, key):
                dict.__setitem__(copy, key, self.given(holder, key, dict.__getitem__(copy, key)))
        self.derive(holder, copy)

    def fields(self, instance: Any) -> dict[str, Any]:
        """A private object's attributes, to read and to write."""
        own: dict[str, Any] = _own_fields(instance)
        if (shell := own.pop(_SHELL, None)) is not None:
            self._fill(own, shell)
        return own

    def fields_to_extend(self, module: Any) -> dict[str, Any]:
        """Of a module that gets another weight or layer, and is then no longer like those that were built as it was."""
        own = self.fields(module)
        own.pop(BLUEPRINT, None)
        return own

    def switch(self, module: Any, change: ModuleChange) -> None:
        """Changes a private module and all that it holds; those that have not been read yet, once they are."""
        own = _own_fields(module)
        if (shell := own.get(_SHELL)) is not None:
            own[_SHELL] = shell._replace(switches=(*shell.switches, change))
            return
        change(own)
        for child in own.get("_modules", {}).values():
            if kinds.is_module(child):
                self.switch(child, change)

    def _fill(self, own: dict[str, Any], shell: Shell) -> None:
        source, switches, copies = _own_fields(shell.origin), shell.switches, shell.copies
        self.cost += _FILLING
        while (inner := source.get(_SHELL)) is not None:  # a shell of an earlier replay, which that never read
            source, switches = _own_fields(inner.origin), inner.switches + switches
            # Layers that were built alike have one origin, but must not come to share their weights.
            self._originals.append(inner.copies)
            copies = copies.setdefault(id(inner.copies), {})
        for name, value in source.items():
            if type(value) in ATOMS or name == LIVE:
                own[name] = value
            elif type(value) is OrderedDict and not value and "_hooks" in name:
                own[name] = _NO_HOOKS
            elif type(value) in (dict, set) and not value:
                own[name] = type(value)()
            elif name == "_modules":
                own[name] = {key: self.adopt(child, copies) for key, child in value.items()}
            elif name != BLUEPRINT:
                own[name] = self.adopt(value, copies)
        self._give_settings(source, own)
        if "_flat_weight_refs" in own:  # a recurrent layer would look for the program's own weights there
            own["_flat_weight_refs"] = [None] * len(own["_flat_weights"])
        for change in switches:
            change(own)
            for child in own.get("_modules", {}).values():
                if kinds.is_module(child):
                    self.switch(child, change)

    def _copy(self, value: Any, copies: dict[int, Any]) -> Any:
        kind, own = type(value), traits.of(type(value))
        if own.is_constant:
            return value
        if kind.__name__ in _WRAPPED:
            return members.fields(value).get(_WRAPPED[kind.__name__], UNKNOWN)
        if kind is Stepper:
            return Stepper(self._items(value.weights, copies))
        if self.follows_optimizers and traits.is_optimizer(kind):
            groups = members.fields(value)["param_groups"]
            return Stepper(self._items([weight for group in groups for weight in group["params"]], copies))
        if own.is_idle:
            return IDLE
        if kind is Options:  # from another replay
            return Options({key: self.adopt(each, copies) for key, each in dict.items(value)})
        if omegaconf.is_container(value):
            slots = omegaconf.slots(value).items()
            found = {key: self.adopt_from(slot.holder, slot.key, slot.value, copies) for key, slot in slots}
            return list(found.values()) if omegaconf.is_list(value) else Options(found)
        if own.is_written:
            return self._object(value, copies)
        if kinds.is_tensor(value):
            return self._tensor(value)
        if kind in (list, tuple, set, frozenset, deque):
            items = self._items(list(value), copies)
            return deque(items, value.maxlen) if kind is deque else kind(items)
        if kind in (dict, OrderedDict, defaultdict):
            copy = kind.copy(value)
            copy.update(zip(list(copy), self._items(list(copy.values()), copies), strict=True))
            self._give_settings(value, copy)
            return copy
        if kind in (types.MethodType, types.BuiltinFunctionType) and randomness.is_chance(value):
            return randomness.CHANCE
        if kind is types.MethodType:
            return types.MethodType(value.__func__, self.adopt(value.__self__, copies))
        if kind is Closure:
            return Closure(value.node, value.outer.seen_from_outside(value.outer.visible(), copies), value.defaults)
        if kind is functools.partial:
            function, args, kwargs = self.adopt((value.func, value.args, value.keywords), copies)
            return functools.partial(function, *args, **kwargs) if callable(function) else UNKNOWN
        if kind is types.BuiltinFunctionType:
            owner = value.__self__
            return value if owner is None or kinds.is_python_module(owner) or kinds.is_class(owner) else UNKNOWN
        if kinds.is_array(value):
            return _array(value)
        if issubclass(kind, tuple):
            items = self._items(list(tuple.__iter__(value)), copies)
            return tuple.__new__(kind, items) if kinds.is_namedtuple(value) else tuple(items)
        raise Unknowable

    def _items(self, items: list[Any], copies: dict[int, Any]) -> list[Any]:
        if len(items) > _MAX_PLAIN_ITEMS:
            raise Unknowable
        if len(items) > 8 and ATOMS.issuperset(map(type, items)):
            return items
        return [self.adopt(each, copies) for each in items[:_MAX_ITEMS]] + [UNKNOWN] * (len(items) - _MAX_ITEMS)

    def _object(self, value: Any, copies: dict[int, Any]) -> Any:
        if self.rebuild and (rebuilt := self.rebuild(value)) is not None:
            return rebuilt
        copy = empty_instance(type(value))
        if isinstance(copy, dict):
            for key, each in (members.entries(value) or {}).items():
                traits.of(type(copy)).storage.__setitem__(copy, key, self.adopt(each, copies))
            self._give_settings(value, copy)
        elif isinstance(copy, list):
            list.extend(copy, self._items(list.copy(value), copies))
        own, self.cost = _own_fields(copy), self.cost + 2
        own[_SHELL], own[BLUEPRINT] = Shell(value, copies), _own_fields(value).get(BLUEPRINT, value)
        return copy

    def _tensor(self, tensor: Any) -> Any:
        if self.first_copies is not None:
            if id(tensor) not in self.first_copies:
                self.first_copies[id(tensor)] = self._fresh_tensor(tensor), tensor
            copy = self.first_copies[id(tensor)][0]
        else:
            copy = self._fresh_tensor(tensor)
        if (note := tensors.note_on(copy)) is not None:
            self.has_devices |= note.device != "cpu"
            self.has_made_up |= note.made_up
        return copy

    def _fresh_tensor(self, tensor: Any) -> Any:
        self.cost += _COPYING_A_TENSOR
        torch, shape = kinds.loaded_torch(), tensors.shape_of(tensor)
        if shape is None or any(tensors.tensor_property(tensor, each) for each in ("is_nested", "is_quantized")):
            raise Unknowable
        numbers = tensors.contents(tensor, hollow.SMALL)
        if tensors.tensor_property(tensor, "layout") != torch.strided:
            require(tensors.tensor_property(tensor, "is_cpu") and tensors.tensor_property(tensor, "is_sparse"))
            return torch.Tensor.detach(tensor).clone()
        if numbers is None:
            copy = hollow.blank(shape, tensors.tensor_property(tensor, "dtype"), torch.Tensor.stride(tensor))
        elif 0 in numbers.stride() and 0 not in shape:
            copy = numbers.to("cpu", copy=True)
        else:
            copy = torch.empty_strided(shape, numbers.stride(), dtype=numbers.dtype, device="cpu").copy_(numbers)
        if tensors.requires_grad(tensor):
            is_leaf = tensors.tensor_property(tensor, "is_leaf")
            copy.requires_grad_()
            copy = copy if is_leaf or prod(shape) > hollow.SMALL else copy.clone()
        if issubclass(type(tensor), torch.nn.Parameter):
            copy = torch.Tensor._make_subclass(torch.nn.Parameter, copy, copy.requires_grad)
        if (device := tensors.device_of(tensor)) != "cpu" or numbers is None:
            vars(copy)[tensors.NOTE] = Note(str(device), numbers is None and prod(shape) > hollow.SMALL)
        return copy


def _own_fields(instance: Any) -> dict[str, Any]:
    """Only for an object that `can_be_copied`."""
    return object.__getattribute__(instance, "__dict__")  # type: ignore[no-any-return]


def empty_instance(kind: type) -> Any:
    """Made without any code of its class. Raises Unknowable for one that has storage or a finaliser of its own."""
    own = traits.of(kind)
    require(own.can_be_copied)
    try:
        return own.storage.__new__(kind)
    except TypeError:
        raise Unknowable from None


def _array(array: Any) -> Any:
    if array.dtype.hasobject:
        raise Unknowable
    if array.size > hollow.SMALL * 10:
        return kinds.loaded("numpy").zeros(array.shape, array.dtype)  # untouched pages, as for a hollow tensor
    steps = (*(slice(None, None, -1 if stride < 0 else 1) for stride in array.strides), ...)
    return array[steps].copy(order="K")[steps]  # negative strides stay, since torch refuses those
