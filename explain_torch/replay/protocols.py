"""Attributes, items, lengths, truth and iteration of private values. A method written in Python is followed."""

from __future__ import annotations

import functools
import itertools
import operator
import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from explain_torch.objects import kinds, members, tensors
from explain_torch.objects.unknown import UNKNOWN, Unknowable, require
from explain_torch.replay import fence, traits
from explain_torch.replay.activations import Closure, Method
from explain_torch.replay.kernel import Operation, device_name
from explain_torch.replay.signals import Raised
from explain_torch.replay.world import ATOMS, BLUEPRINT, IDLE, LIVE, PARTLY_BUILT, Size, Stepper

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter

MAX_ITEMS = 2000  # that are gone through
_CONTAINERS = frozenset({list, tuple, dict, set, frozenset, OrderedDict, defaultdict, deque, str, bytes, range})
_VIEWS = tuple(
    type(getattr(each, name)())
    for each in (dict[int, int](), OrderedDict[int, int]())
    for name in ("keys", "values", "items")
)
_PLAIN = ATOMS - {type(IDLE)}
_STORES = ("_parameters", "_buffers", "_modules")
_TENSOR_VIEWS = frozenset({"T", "mT", "H", "mH", "data", "real", "imag"})
_ListIterator: type = type(iter([0]))


class Super(NamedTuple):
    after: type
    instance: Any


def natively(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Runs a C function of Python's. It may enter no Python code, such as an argument's `__eq__`."""
    try:
        if _PLAIN.issuperset(map(type, args)) and not kwargs and type(getattr(function, "__self__", 0)) is not list:
            return function(*args)
        require(not any(each is UNKNOWN or each is IDLE for each in args))
        return fence.fenced(lambda: function(*args, **kwargs), _is_foreign)
    except (Unknowable, Raised):
        raise
    except (MemoryError, RecursionError):
        raise Unknowable from None
    except Exception as error:
        raise Raised.like(error) from None


def _is_foreign(frame: types.FrameType) -> bool:
    return not str(frame.f_globals.get("__name__")).startswith(("enum", "torch._tensor", "explain_torch.source.quiet"))


def is_instance(value: Any) -> bool:
    """Whether it is an object of a class written in Python, whose attributes a replay may read and write."""
    return traits.of(type(value)).is_written


def is_list_iterator(value: Any) -> bool:
    """Every iterator in a replay is one."""
    return type(value) is _ListIterator


def special(instance: Any, name: str) -> Any:
    """A method such as `__len__`, bound, if it is written in Python."""
    found = traits.member(type(instance), name)
    return types.MethodType(found, instance) if type(found) is types.FunctionType else None


def hashable(key: Any) -> Any:
    is_plain = type(key) in ATOMS or kinds.is_class(key) or kinds.is_a(key, "enum.Enum", "numpy.generic", "torch.dtype")
    require(is_plain or (issubclass(type(key), tuple) and all(hashable(each) is each for each in key)))
    return key


def attribute(run: Interpreter, owner: Any, name: str) -> Any:
    kind = int if type(owner) is Size else type(owner)
    if issubclass(kind, run.kernel.tensor_class):
        return _of_tensor(run, owner, name)
    if issubclass(kind, types.ModuleType):
        private = run.world.globals_of(variables := kinds.variables_of(owner))
        if name == "__dict__":  # as a table of its functions and classes
            return {key: each for key, each in variables.items() if type(each) in (type, types.FunctionType)}
        if name not in variables and "__getattr__" not in variables and kind is types.ModuleType:
            raise Raised(AttributeError, f"module has no attribute '{name}'")
        return private[name] if name in private else run.world.adopt_from(variables, name, variables.get(name, UNKNOWN))
    if owner is UNKNOWN or owner is IDLE:
        return owner
    if kind is Stepper:
        return Method(owner, name) if name == "step" else IDLE
    if name == "__class__":
        return kind
    if traits.of(kind).is_written:
        return _of_instance(run, owner, name)
    if kind is Super:
        bases = (owner.instance if kinds.is_class(owner.instance) else type(owner.instance)).__mro__
        later = bases[bases.index(owner.after) + 1 :] if owner.after in bases else ()
        return _bound(run, next((vars(b)[name] for b in later if name in vars(b)), UNKNOWN), owner.instance, name)
    if kinds.is_class(owner):
        found = vars(type)[name].__get__(owner) if name == "__name__" else members.attribute(owner, name)
        if type(found) is types.ClassMethodDescriptorType and name == "apply":  # `autograd.Function`'s, in C++
            return found.__get__(None, owner)
        return run.world.adopt_from(owner, name, found)
    if kind in (types.FunctionType, types.MethodType, Closure, Method) or kinds.is_a(owner, "enum.Enum"):
        if kind is types.FunctionType and not name.startswith("_") and name not in vars(owner):
            raise _missing(owner, name)
        require(name in ("value", "name") and kinds.is_a(owner, "enum.Enum"))
        return run.world.adopt(members.fields(owner).get(f"_{name}_", UNKNOWN))
    shared = traits.member(kind, name)
    if shared is UNKNOWN:
        raise _missing(owner, name)
    return _bound(run, shared, owner, name)


def _missing(owner: Any, name: str) -> Raised:
    return Raised(AttributeError, f"'{type(owner).__name__}' object has no attribute '{name}'")


def _of_tensor(run: Interpreter, tensor: Any, name: str) -> Any:
    if name == "shape":
        return tensor.shape
    shared = getattr(run.kernel.tensor_class, name, UNKNOWN)
    if callable(shared):
        return Method(tensor, name)
    if name in _TENSOR_VIEWS:
        return run.kernel.run(_getter(name), Operation(name, (tensor,), {}))
    if name in ("device", "is_cuda"):
        device = device_name(tensors.device_of(tensor))
        return natively(run.kernel.torch.device, device) if name == "device" else device.startswith("cuda")
    if shared is UNKNOWN:
        if name in vars(tensor):
            return vars(tensor)[name]
        raise _missing(tensor, name)
    require(not (name == "grad" and run.shapes_only))
    return shared.__get__(tensor)


_getter = functools.cache(operator.attrgetter)


def _of_instance(run: Interpreter, owner: Any, name: str) -> Any:
    own, shared = run.world.fields(owner), traits.member(type(owner), name)
    if name in own and type(shared) is not property:
        return _known_otherwise(run, own, name) if own[name] is UNKNOWN else own[name]
    if name == "__dict__":
        return own
    if shared is not UNKNOWN:
        return _bound(run, shared, owner, name)
    for store in _STORES:
        if name in own.get(store, ()):
            return own[store][name]
    fallback = special(owner, "__getattr__")
    if fallback is not None and kinds.package_of(fallback.__func__) != "torch":
        return run.call(fallback, [name], {})
    if redirect := special(owner, "__getattribute__"):
        return run.call(redirect, [name], {})
    if isinstance(owner, dict) and dict.__contains__(owner, name):
        return dict.__getitem__(owner, name)
    require(PARTLY_BUILT not in own)
    raise _missing(owner, name)


def _known_otherwise(run: Interpreter, own: dict[str, Any], name: str) -> Any:
    """An attribute that a gap left unknown: as a correction has since set it, or as the program's own object has it."""
    stored = next((own[store][name] for store in _STORES if name in own.get(store, ())), UNKNOWN)
    return run.world.adopt(members.attribute(own.get(LIVE, own.get(BLUEPRINT)), name)) if stored is UNKNOWN else stored


def _bound(run: Interpreter, shared: Any, owner: Any, name: str) -> Any:
    """A member of a class, as an instance sees it."""
    kind = type(shared)
    if kind is types.FunctionType:
        return types.MethodType(shared, owner)
    if kind is property or (kind.__name__ == "_DependentProperty" and kinds.package_of(kind) == "torch"):
        return run.call(shared.fget, [owner], {})
    if kind is functools.cached_property:
        return run.call(shared.func, [owner], {})
    if kind is staticmethod:
        return shared.__func__
    if kind is classmethod:
        return types.MethodType(shared.__func__, owner if kinds.is_class(owner) else type(owner))
    if kind in (types.MethodDescriptorType, types.WrapperDescriptorType):
        return Method(owner, name)
    if kind.__name__ == "_tuplegetter":
        return natively(shared.__get__, owner)
    if kind in (types.GetSetDescriptorType, types.MemberDescriptorType):
        require(not name.startswith("_") and name not in ("ctypes", "data", "base", "flat"))
        return natively(shared.__get__, owner)
    if kind.__name__ == "lazy_property" and kinds.package_of(kind) == "torch":
        return run.call(shared.wrapped, [owner], {})
    if kind.__name__ == "_lru_cache_wrapper":
        return types.MethodType(shared.__wrapped__, owner)
    require(traits.member(kind, "__get__") is UNKNOWN)
    return run.world.adopt_from(type(owner), name, shared)


def set_attribute(run: Interpreter, owner: Any, name: str, value: Any) -> None:
    run.stores += 1
    if kinds.is_tensor(owner):
        require(name in ("data", "requires_grad", "grad"))
        if not run.shapes_only:
            natively(setattr, owner, name, value)
        elif name != "grad":  # trials share this tensor, so it must stay as it is
            require(name == "data" and kinds.is_tensor(value) and value.shape == owner.shape)
    elif is_instance(owner):
        shared, setter = traits.member(type(owner), name), special(owner, "__setattr__")
        if type(shared) is property:
            run.call(shared.fset or UNKNOWN, [owner, value], {})
        elif setter is not None and kinds.is_users(setter.__func__):
            run.call(setter, [name, value], {})
        else:
            store(run, owner, name, value)


def store(run: Interpreter, owner: Any, name: str, value: Any) -> None:
    """As `object.__setattr__`, or for a module as `Module.__setattr__`."""
    own = run.world.fields(owner)
    is_parameter, is_layer = issubclass(type(value), run.kernel.torch.nn.Parameter), kinds.is_module(value)
    if not kinds.is_module(owner) or not (is_parameter or is_layer or any(name in own.get(s, ()) for s in _STORES)):
        own[name] = value
        return
    if "_modules" not in own:
        raise Raised(AttributeError, "cannot assign module before Module.__init__() call")
    if is_parameter or is_layer:
        own = run.world.fields_to_extend(owner)
        for holder in (own, *(own[each] for each in _STORES if each != ("_modules" if is_layer else "_parameters"))):
            holder.pop(name, None)
        own["_modules" if is_layer else "_parameters"][name] = value
    elif name in own["_buffers"] or value is None or value is UNKNOWN:
        next(own[each] for each in _STORES if name in own[each])[name] = value
    else:
        raise Raised(TypeError, f"cannot assign as parameter '{name}'")


def item(run: Interpreter, container: Any, key: Any) -> Any:
    if kinds.is_tensor(container) or kinds.is_array(container):
        return run.kernel.run(operator.getitem, Operation("getitem", (container, key), {}))
    if container is IDLE:
        return IDLE
    require(key is not UNKNOWN and not kinds.is_class(container))
    if is_instance(container):
        if own := special(container, "__getitem__"):
            return run.call(own, [key], {})
        if not isinstance(container, (dict, list)):
            raise Raised(TypeError, f"'{type(container).__name__}' object is not subscriptable")
        return natively(traits.of(type(container)).storage.__getitem__, container, key)
    if type(container) in (list, tuple, run.kernel.torch.Size) and type(key) in (int, Size):
        if not -len(container) <= key < len(container):
            raise Raised(IndexError, f"{'list' if type(container) is list else 'tuple'} index out of range")
        return container[key]
    return natively(operator.getitem, container, key)


def set_item(run: Interpreter, container: Any, key: Any, value: Any) -> None:
    if kinds.is_tensor(container) or kinds.is_array(container):
        run.kernel.run(operator.setitem, Operation("setitem_", (container, key, value), {}))
    elif is_instance(container) and (own := special(container, "__setitem__")):
        run.call(own, [key, value], {})
    elif container is not UNKNOWN and container is not IDLE:
        setter = getattr(traits.of(type(container)).storage, "__setitem__", operator.setitem)
        key = key if type(key) is slice else hashable(key)
        run.stores += 1
        natively(functools.partial(setter, container, key, value))


def length(run: Interpreter, value: Any) -> int:
    if kinds.is_tensor(value):
        if not value.dim():
            raise Raised(TypeError, "len() of a 0-d tensor")
        return int(value.shape[0])
    if is_instance(value) and (own := special(value, "__len__")):
        found = run.call(own, [], {})
        require(isinstance(found, int))
        return found  # type: ignore[no-any-return]
    return int(natively(len, value))


def truth(run: Interpreter, value: Any) -> bool:
    if type(value) in ATOMS or type(value) in _CONTAINERS:
        require(value is not IDLE)
        return bool(value)
    if kinds.is_tensor(value) or kinds.is_array(value):
        run.guesses += 1
        return bool(run.kernel.run(bool, Operation("bool", (value,), {})))
    require(value is not UNKNOWN)
    if is_instance(value) and (own := special(value, "__bool__") or special(value, "__len__")):
        return truth(run, run.call(own, [], {}))
    return bool(natively(bool, value))


def each_of(run: Interpreter, value: Any) -> Iterable[Any]:
    """For a loop, which may be left long before a range ends."""
    return value if type(value) is range or is_list_iterator(value) else iterate(run, value)


def iterate(run: Interpreter, value: Any) -> list[Any]:
    kind = type(value)
    if kinds.is_tensor(value) or kinds.is_array(value):
        if not value.ndim:
            raise Raised(TypeError, "iteration over a 0-d tensor")
        require(len(value) <= MAX_ITEMS // 8)
        return [item(run, value, index) for index in range(len(value))]
    if is_instance(value) and (own := special(value, "__iter__")):
        inner = run.call(own, [], {})
        require(inner is not value)
        return iterate(run, inner)
    if is_instance(value) and not isinstance(value, (dict, list)):
        if special(value, "__getitem__") is None:
            raise Raised(TypeError, f"'{kind.__name__}' object is not iterable")
        return [item(run, value, index) for index in range(min(length(run, value), 2))]
    if value is None or isinstance(value, (int, float, types.FunctionType, types.MethodType)):
        raise Raised(TypeError, f"'{kind.__name__}' object is not iterable")
    require(kind in _CONTAINERS or kind is _ListIterator or issubclass(kind, (tuple, dict, list, *_VIEWS)))
    items = list(itertools.islice(traits.of(kind).storage.__iter__(value), MAX_ITEMS + 1))
    require(len(items) <= MAX_ITEMS)
    return items


def mapping(run: Interpreter, value: Any) -> dict[Any, Any]:
    """As `**value` reads it."""
    if issubclass(type(value), dict):
        return dict(traits.of(type(value)).storage.items(value))
    if value is not UNKNOWN and traits.member(type(value), "keys") is UNKNOWN:
        raise Raised(TypeError, f"argument after ** must be a mapping, not {type(value).__name__}")
    keys = iterate(run, run.call(attribute(run, value, "keys"), [], {}))
    return {hashable(key): item(run, value, key) for key in keys}
