"""The closed list of code that a replay really runs: torch's operations, einops, and plain arithmetic."""

from __future__ import annotations

import functools
import math
import sys
import types
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from explain_torch.objects import kinds, members
from explain_torch.objects.unknown import UNKNOWN, Unknowable, need, require
from explain_torch.replay import hollow, protocols, traits
from explain_torch.replay.activations import Method
from explain_torch.replay.kernel import Operation

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter

_TORCH_HOMES = (
    "torch.nn.functional", "torch.functional", "torch.nn.utils.rnn", "torch._C._nn", "torch._C._linalg",
    "torch._C._fft", "torch._C._special", "einops.einops", "einops.packing",
)  # fmt: skip
_TORCH_REFUSED = frozenset(
    "from_file frombuffer apply_ map_ map2_ set_ resize_ resize_as_ share_memory_ pin_memory record_stream storage "
    "untyped_storage data_ptr register_hook register_post_accumulate_grad_hook "
    "quantize_per_tensor quantize_per_channel to_sparse_csr to_sparse_csc to_sparse_bsr to_sparse_bsc to_mkldnn "
    "sparse_csr_tensor sparse_csc_tensor as_subclass xpu ipu mtia "
    "lu_unpack lu_solve linalg_lu_solve linalg_ldl_solve".split()  # a wrong pivot would corrupt memory
)
_TORCH_PRIVATE = frozenset("_weight_norm _is_all_true _sample_dirichlet _standard_gamma".split())
_TORCH_CLASSES = frozenset(
    "Tensor FloatTensor DoubleTensor HalfTensor BFloat16Tensor LongTensor IntTensor ShortTensor CharTensor ByteTensor "
    "BoolTensor Size device finfo iinfo".split()
)
_NUMPY_FUNCTIONS = frozenset(
    "array asarray ascontiguousarray stack concatenate vstack hstack column_stack expand_dims squeeze transpose "
    "moveaxis swapaxes reshape flip fliplr flipud float32 float64 int64 int32 uint8 prod mean sum std min max amin "
    "amax clip argmax argmin argsort unique cumsum zeros ones full eye empty arange linspace where zeros_like "
    "ones_like dot round all any isscalar delete triu tril outer ravel sort copy repeat tile roll pad diff meshgrid "
    "tril_indices triu_indices diag_indices diag identity take nonzero searchsorted split median var "
    "array_split append atleast_1d atleast_2d dstack rot90 einsum".split()
)
_NUMPY_MAKERS = frozenset("ones full eye identity arange linspace repeat tile tril_indices triu_indices".split())
_ARRAY_METHODS = frozenset(
    "astype reshape transpose swapaxes squeeze flatten ravel copy tolist item mean std sum min max argmax argmin "
    "all any dot round clip cumsum".split()
)
_MEASURES = frozenset("size dim numel ndimension nelement is_floating_point is_contiguous stride is_complex".split())
_READ_NUMBERS = frozenset("item tolist equal allclose".split())
_TAKE_ITERABLES = frozenset("extend update join union intersection difference issubset issuperset".split())
_ONLY_STORE = frozenset("append appendleft insert get setdefault pop".split())
_CHANGE_NOTHING = frozenset("get items keys values copy index count".split())


def is_torch_function(function: Any) -> bool:
    torch = kinds.loaded_torch()
    if kinds.is_class(function):
        return function.__name__ in _TORCH_CLASSES and vars(torch).get(function.__name__) is function
    if type(function) not in (types.FunctionType, types.BuiltinFunctionType):
        return False
    name = function.__name__
    if (name.startswith("_") and name not in _TORCH_PRIVATE) or name in _TORCH_REFUSED:
        return False
    return function.__module__ in _TORCH_HOMES or getattr(torch._C._VariableFunctions, name, None) is function


def tensor_method(name: str) -> Any:
    """torch's own implementation, whatever a subclass made of it; None if it may not be run."""
    refused = name in _TORCH_REFUSED or (name.startswith("_") and not name.endswith("__"))
    method = None if refused else getattr(kinds.loaded_torch().Tensor, name, None)
    return method if callable(method) else None


def array_method(name: str) -> Any:
    return getattr(sys.modules["numpy"].ndarray, name) if name in _ARRAY_METHODS else None


def is_numpy_function(function: Any) -> bool:
    numpy = kinds.variables_of(sys.modules.get("numpy"))
    return kinds.is_a(function, "numpy.ufunc") or any(numpy.get(name, UNKNOWN) is function for name in _NUMPY_FUNCTIONS)


def find(function: Any) -> Callable[[Interpreter, list[Any], dict[str, Any]], Any] | None:
    if is_torch_function(function):
        return functools.partial(_operate, function, function.__name__)
    if is_numpy_function(function):
        return functools.partial(_in_numpy, function)
    if type(function) is types.BuiltinFunctionType and function.__module__ == "math":
        return None if function.__name__ in ("factorial", "comb", "perm") else functools.partial(_plainly, function)
    if type(function) in (types.MethodDescriptorType, types.WrapperDescriptorType):
        return lambda run, args, kwargs: call_method(run, Method(args[0], function.__name__), args[1:], kwargs)
    return None


def _operate(function: Any, name: str, run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> Any:
    run.guesses += name in _READ_NUMBERS
    if name in ("Size", "device", "finfo", "iinfo"):
        return protocols.natively(function, *args, **kwargs)
    kwargs = {key: each for key, each in kwargs.items() if key not in ("generator", "pin_memory")}
    return run.kernel.run(function, Operation(name, tuple(args), kwargs))


def _in_numpy(function: Any, run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Nothing keeps its results small, as the kernel does torch's."""
    if function.__name__ in _NUMPY_MAKERS:
        counts = [abs(each) or 1 for each in hollow.leaves([*args, *kwargs.values()]) if isinstance(each, int)]
        is_square = function.__name__.endswith(("eye", "identity", "_indices"))
        require(math.prod(counts) ** (1 + is_square) <= hollow.SMALL * 10)
    return _operate(function, function.__name__, run, args, kwargs)


def _plainly(function: Any, run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> Any:
    return protocols.natively(function, *args, **kwargs)


def call_method(run: Interpreter, method: Method, args: list[Any], kwargs: dict[str, Any]) -> Any:
    owner, name = method.owner, method.name
    if kinds.is_tensor(owner):
        if name in _MEASURES:
            return protocols.natively(getattr(owner, name), *args, *kwargs.values())
        if name == "backward":
            run.backward_passes += 1
            if run.shapes_only and (owner.numel() == 1 or args or kwargs) and owner.requires_grad:
                return None
        return _operate(need(tensor_method(name)), name, run, [owner, *args], kwargs)
    if kinds.is_array(owner):
        return _operate(need(array_method(name)), name, run, [owner, *args], kwargs)
    if protocols.is_instance(owner) and name in ("__init__", "__setattr__", "__getattribute__"):
        return _of_object(run, owner, name, args, kwargs)
    base = traits.of(type(owner)).storage
    is_plain = base in (str, bytes, int, float, slice) or kinds.is_a(
        owner, "numpy.generic", "torch.Size", "re.Match", "re.Pattern"
    )
    require(is_plain or issubclass(base, (list, tuple, dict, set, frozenset, deque)))
    require(name not in ("tofile", "dump") and (name != "sort" or not kwargs.get("key")))
    run.stores += not is_plain and name not in _CHANGE_NOTHING and protocols.is_instance(owner)
    bound = getattr(owner, name) if base is object else getattr(base, name).__get__(owner)
    if name in _TAKE_ITERABLES:
        args = [each if isinstance(each, dict) else protocols.iterate(run, each) for each in args]
    if name in _ONLY_STORE and args and (isinstance(owner, (list, deque)) or type(args[0]) in (str, int)):
        return protocols.natively(functools.partial(bound, *args))  # what is stored may be unknown
    return protocols.natively(bound, *args, **kwargs)


def _of_object(run: Interpreter, owner: Any, name: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if name == "__init__":
        return call_method(run, Method(owner, "update"), args, kwargs) if isinstance(owner, dict) else None
    require(type(args[0]) is str)
    own = run.world.fields(owner)
    if name == "__setattr__":
        run.stores += 1
        own[args[0]] = args[1]
        return None
    if args[0] in own or members.class_member(type(owner), args[0]) is not UNKNOWN:
        return protocols.attribute(run, owner, args[0])
    raise Unknowable
