"""What a replay needs to know about a class, worked out once for each crash."""

from __future__ import annotations

import functools
import types
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from explain_torch.objects import kinds, members
from explain_torch.objects.unknown import UNKNOWN

_HEAP_TYPE = 1 << 9
_IDLE_PACKAGES = frozenset("logging wandb tensorboardX tqdm mlflow loguru matplotlib rich".split())
_IDLE_MODULES = ("torch.optim.", "torch.utils.tensorboard", "transformers.optimization")
_CONSTANT_BASES = ("enum.Enum", "numpy.generic", "numpy.dtype", "numpy.ufunc", "numpy._ArrayFunctionDispatcher")
_CONSTANTS = (types.FunctionType, types.MethodDescriptorType, types.GenericAlias, object, property)


class Traits(NamedTuple):
    storage: Any  # the built-in class whose storage its instances have
    is_constant: bool  # nothing that a replay does can change an instance
    is_idle: bool  # an optimizer, a logger or the like
    is_written: bool  # in Python, with attributes that a replay may read and write
    can_be_copied: bool  # without any code of its own running, then or later


def _traits(kind: type) -> Traits:
    bases, module = kind.__mro__, str(kind.__module__)
    storage = next(each for each in bases if not each.__flags__ & _HEAP_TYPE or each in (OrderedDict, defaultdict))
    is_constant = (
        kind in _CONSTANTS
        or issubclass(kind, (type, types.ModuleType))
        or module in ("typing", "operator", "re")
        or (
            module == "torch" and kind.__name__ not in ("Generator", "Tensor", "ScriptFunction")
        )  # dtypes, devices, sizes
        or any(f"{kinds.package_of(base)}.{base.__name__}" in _CONSTANT_BASES for base in bases)
    )
    is_written = (
        storage in (object, dict, OrderedDict, list, types.SimpleNamespace)
        and bool(kind.__dictoffset__)
        and kind is not OrderedDict
        and not module.startswith(("explain_torch.", "functools"))
        and not is_constant
        and type(kind).__name__ != "pybind11_type"
        and not issubclass(kind, kinds.loaded_torch().Tensor)
    )
    # `isinstance` and `vars` would run these.
    spies = property in (type(member(kind, "__class__")), type(member(kind, "__dict__")))
    has_hooks = spies or kinds.is_users(member(kind, "__getattribute__")) or member(kind, "__del__") is not UNKNOWN
    return Traits(storage, is_constant, any(map(is_idle, bases)), is_written, is_written and not has_hooks)


_CACHES = functools.cache(members.class_member), functools.cache(_traits)
member: Callable[[Any, str], Any] = _CACHES[0]
of: Callable[[Any], Traits] = _CACHES[1]


def is_idle(definition: Any) -> bool:
    """For a class or a function."""
    module = getattr(definition, "__module__", None)
    return type(module) is str and (module.partition(".")[0] in _IDLE_PACKAGES or module.startswith(_IDLE_MODULES))


def is_optimizer(kind: type) -> bool:
    return kinds.package_of(kind) == "torch" and issubclass(kind, kinds.loaded_torch().optim.Optimizer)


def forget() -> None:
    """A class may be changed between two crashes, and must not be kept alive."""
    for cache in _CACHES:
        cache.cache_clear()
