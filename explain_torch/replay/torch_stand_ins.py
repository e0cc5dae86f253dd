"""Stand-ins for torch's modes, its weights and custom autograd functions."""

from __future__ import annotations

import contextlib
import functools
import types
from typing import TYPE_CHECKING, Any

from explain_torch.objects import kinds, members, tensors
from explain_torch.objects.unknown import UNKNOWN, require
from explain_torch.replay import protocols
from explain_torch.replay.kernel import Operation
from explain_torch.replay.protocols import natively, truth
from explain_torch.replay.signals import Raised
from explain_torch.replay.stand_ins import STAND_INS, Handler, first_argument, standing_in_for, type_of
from explain_torch.replay.statements import Mode
from explain_torch.replay.world import IDLE

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter


@standing_in_for("torch.is_tensor", "torch.is_tensor_like")
def _is_tensor(run: Interpreter, value: Any) -> bool:
    return issubclass(type_of(run, value), run.kernel.tensor_class)


@standing_in_for("torch.Parameter")
def _parameter(run: Interpreter, data: Any = None, requires_grad: bool = True) -> Any:
    require(data is not None and data is not UNKNOWN)
    protocols.attribute(run, data, "detach")  # fails as torch would, for what is no tensor
    require(kinds.is_tensor(data))
    made = natively(run.kernel.tensor_class._make_subclass, run.kernel.torch.nn.Parameter, data.detach(), requires_grad)
    vars(made).update(vars(data))
    return run.kernel.noticed(Operation("detach", (data,), {}), made)


@standing_in_for("torch.Variable")
def _variable(run: Interpreter, data: Any, requires_grad: bool = False) -> Any:
    return run.call(protocols.attribute(run, data, "requires_grad_"), [], {}) if requires_grad else data


@standing_in_for("torch.checkpoint")
def _checkpoint(run: Interpreter, function: Any, *args: Any, use_reentrant: Any = None, **kwargs: Any) -> Any:
    return run.call(function, list(args), kwargs)


@standing_in_for("torch.grad")
def _gradients(run: Interpreter, *args: Any, **kwargs: Any) -> Any:
    if run.shapes_only:
        inputs = kwargs["inputs"] if "inputs" in kwargs else args[1]
        return tuple(inputs) if type(inputs) in (list, tuple) else (inputs,)
    return run.kernel.run(run.kernel.torch.autograd.grad, Operation("backward", args, kwargs))


@standing_in_for("torch._standard_normal")
def _standard_normal(run: Interpreter, shape: Any, **placement: Any) -> Any:
    return run.call(run.kernel.torch.randn, [shape], placement)


def _asking(path: str) -> Handler:
    return lambda run, args, kwargs: getattr(kinds.loaded_torch(), path)()


STAND_INS |= {f"torch.{name}": _asking(name) for name in ("is_grad_enabled", "get_default_dtype")}
STAND_INS["torch.is_available"] = lambda run, args, kwargs: bool(kinds.loaded_torch().cuda.is_initialized())
STAND_INS |= dict.fromkeys(
    "torch.is_scripting torch.is_tracing torch.is_compiling torch.is_in_onnx_export torch.is_autocast_enabled "
    "torch._get_tracing_state torch.is_exporting torch.is_dynamo_compiling".split(),
    lambda run, args, kwargs: False,
)


def _grad_mode(is_on: bool) -> Mode:
    return Mode(lambda: kinds.loaded_torch().set_grad_enabled(is_on))


STAND_INS |= dict.fromkeys(["torch.no_grad", "torch.inference_mode"], lambda run, args, kwargs: _grad_mode(False))
STAND_INS["torch.enable_grad"] = lambda run, args, kwargs: _grad_mode(True)
STAND_INS["torch.set_grad_enabled"] = lambda run, args, kwargs: _grad_mode(
    truth(run, first_argument(run, args, kwargs))
)


@standing_in_for("torch.autocast")
def _autocast(run: Interpreter, device_type: Any = "cuda", dtype: Any = None, enabled: Any = True, **_: Any) -> Mode:
    """CUDA's casts differ from the CPU's, so under it a replay keeps to full precision."""
    if device_type != "cpu":
        return Mode(contextlib.nullcontext)
    require(dtype is None or kinds.is_a(dtype, "torch.dtype"))
    return Mode(functools.partial(run.kernel.torch.autocast, "cpu", dtype, truth(run, enabled), cache_enabled=False))


def mode_of_decorator(closure: dict[str, Any]) -> Mode | None:
    """For `@torch.no_grad()` and the like, from the variables of its wrapper."""
    name = type(getattr(closure.get("ctx_factory"), "__self__", None)).__name__
    return _grad_mode(name == "enable_grad") if name in ("no_grad", "inference_mode", "enable_grad") else None


def is_autograd_apply(method: Any) -> bool:
    """Newer releases of torch have `Function.apply` in C++, and older ones in Python."""
    if not kinds.is_class(method.__self__):
        return False
    base = kinds.loaded_torch().autograd.Function
    if type(method) is types.MethodType:
        return method.__func__ is getattr(base.apply, "__func__", None)
    return bool(method.__name__ == "apply" and issubclass(method.__self__, base))


def apply_function(run: Interpreter, cls: Any, args: list[Any]) -> Any:
    """A custom `autograd.Function`: torch runs one of ours, which follows the user's in both directions."""
    require(not any(each is UNKNOWN for each in args))
    context = types.SimpleNamespace(saved_tensors=(), needs_input_grad=tuple(map(tensors.requires_grad, args)))
    context.save_for_backward = functools.partial(
        run.kernel.torch.autograd.function.FunctionCtx.save_for_backward, context
    )
    context.mark_non_differentiable = context.mark_dirty = context.set_materialize_grads = IDLE

    def followed(name: str, given: Any) -> Any:
        result = run.call(members.attribute(cls, name), [context, *given], {})
        require(not any(each is UNKNOWN for each in (result if type(result) is tuple else (result,))))
        return result

    if run.shapes_only:
        with run.kernel.torch.no_grad():
            result = followed("forward", args)
        return result.detach().requires_grad_(any(context.needs_input_grad)) if _is_floating(result) else result
    methods = {
        name: staticmethod(lambda _, *given, name=name: followed(name, given)) for name in ("forward", "backward")
    }
    ours: Any = type(cls.__name__, (run.kernel.torch.autograd.Function,), methods)
    try:
        return run.kernel.noticed(Operation("function", tuple(args), {}), ours.apply(*args))
    except RuntimeError as error:
        raise Raised.like(error) from None


def _is_floating(value: Any) -> bool:
    return kinds.is_tensor(value) and bool(value.is_floating_point())


@standing_in_for("torch.FunctionCtx.save_for_backward")
def _save(run: Interpreter, context: Any, *saved: Any) -> None:
    context.saved_tensors = saved
