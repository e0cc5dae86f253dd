"""What a call does: a function written in Python is followed, a stand-in answers for it, or the kernel runs it."""

from __future__ import annotations

import ast
import functools
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from explain_torch.crash.paths import library_of
from explain_torch.objects import callables, kinds, members
from explain_torch.objects.unknown import UNKNOWN, Unknowable, require
from explain_torch.replay import instances, layers, natives, optimizers, protocols, stand_ins, torch_stand_ins, traits
from explain_torch.replay.activations import Activation, Closure, Definition, Method
from explain_torch.replay.randomness import CHANCE
from explain_torch.replay.signals import Raised
from explain_torch.replay.statements import EnoughYielded, Mode
from explain_torch.replay.world import IDLE, Stepper
from explain_torch.source import syntax

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter

_MAX_DEPTH = 40
_FOLLOWED_IN_TORCH = (
    "torch.nn.modules.",
    "torch.distributions",
    "torch.utils.data.dataset",
    "torch.nn.utils.",
    "torch.nn.init",
)
_FRAMEWORKS = frozenset({"accelerate", "lightning", "pytorch_lightning", "lightning_fabric"})  # they compute nothing
_NEVER_FOLLOWED = frozenset({"python", "numpy", "pandas", "scipy", "sklearn", "PIL", "explain_torch"})


def call(run: Interpreter, callee: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    kind = type(callee)
    if kind is Method and type(callee.owner) is Stepper:
        return optimizers.step(run, callee.owner)
    if kind is Method:
        return natives.call_method(run, callee, args, kwargs)
    if (kind is types.MethodType or kind is types.BuiltinMethodType) and torch_stand_ins.is_autograd_apply(callee):
        return torch_stand_ins.apply_function(run, callee.__self__, args)
    if kind is types.MethodType:
        return call(run, callee.__func__, [callee.__self__, *args], kwargs)
    if kind is Closure:
        scope = Activation(callee.node, callee.outer.module_variables, {}, callee.outer)
        return _follow(run, scope, callee.node, args, kwargs, callee.defaults.__getitem__)
    if kind is functools.partial:
        return call(run, callee.func, [*callee.args, *args], callee.keywords | kwargs)
    if kind is Mode:
        return _in_mode(run, callee, args, kwargs)
    if callee is IDLE:
        return IDLE
    if callee is CHANCE:
        require(not args and not kwargs)
        run.guesses += 1
        return 0.5
    require(callee is not UNKNOWN)
    if kind is types.FunctionType or kind is types.BuiltinFunctionType:
        return _call_definition(run, callee, args, kwargs)
    if kinds.is_module(callee):
        return layers.call(run, callee, args, kwargs)
    if protocols.is_instance(callee):
        if own := protocols.special(callee, "__call__"):
            return call(run, own, args, kwargs)
        require(not callable(callee))  # compiled, as NumPy's random functions are
    elif callable(callee) or kinds.is_class(callee):
        return _call_definition(run, callee, args, kwargs)
    raise Raised(TypeError, f"'{kind.__name__}' object is not callable")


def _call_definition(run: Interpreter, callee: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if optimizers.is_followed(run, callee):
        return optimizers.built(run, args, kwargs)
    if id(callee) not in run.memory.handlers:
        run.memory.handlers[id(callee)] = _handler_of(callee), callee
    if (handler := run.memory.handlers[id(callee)][0]) is not None:
        require(args or kwargs or type(callee) is not types.FunctionType or "." not in callee.__qualname__)  # no `self`
        return handler(run, args, kwargs)
    if kinds.is_class(callee):
        return instances.construct(run, callee, args, kwargs)
    require(type(callee) is types.FunctionType)
    if args and layers.is_plain_method(run, callee, args[0]):
        return layers.run_plain(run, args[0], args[1:], kwargs)
    return follow(run, callee, args, kwargs)


def _handler_of(callee: Any) -> Callable[[Interpreter, list[Any], dict[str, Any]], Any] | None:
    if kinds.is_users(callee):
        return None
    handler = stand_ins.find(callee) or layers.stand_in_for(callee) or natives.find(callee)
    return handler or (stand_ins.idle if traits.is_idle(callee) else None)


def _in_mode(run: Interpreter, mode: Mode, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if mode.function is None:
        return mode._replace(function=args[0])
    with mode.make():
        return call(run, mode.function, args, kwargs)


def follow(run: Interpreter, function: types.FunctionType, args: list[Any], kwargs: dict[str, Any]) -> Any:
    code = function.__code__
    library = library_of(code.co_filename, here=True)
    if library is not None and (inner := vars(function).get("__wrapped__")) is not None:
        # A library's decorator is taken to pass the call on. Of torch's, the mode counts.
        mode = torch_stand_ins.mode_of_decorator(callables.closure_of(function))
        result = call(run, mode._replace(function=inner) if mode else inner, args, kwargs)
        # In transformers it is a decorator that answers `return_dict=False`.
        wants_a_tuple = kwargs.get("return_dict") is False and "return_dict" in code.co_consts
        return tuple(protocols.mapping(run, result).values()) if wants_a_tuple and isinstance(result, dict) else result
    if code.co_name in ("_replace", "_asdict") and args and kinds.is_namedtuple(args[0]):
        fields = dict(zip(members.class_member(type(args[0]), "_fields"), args[0], strict=True))
        return instances.construct(run, type(args[0]), [], fields | kwargs) if code.co_name == "_replace" else fields
    if code.co_filename == "<string>" and code.co_name == "__init__":
        return instances.initialise_dataclass(run, function, args, kwargs)
    require(library is None or _is_built_on_torch(function, library, args))
    node = run.memory.sources.definition(function)
    scope = Activation(node, function.__globals__, {})
    scope.outside = callables.closure_of(function) if function.__closure__ else None

    def default(name: str) -> Any:
        written = syntax.defaults_of(node)[name]
        if written in run.patch.expressions or isinstance(written, (ast.Constant, ast.UnaryOp, ast.Tuple, ast.List)):
            return run.value(written, Activation(node, function.__globals__, {}))  # it sees no other parameter
        positional = code.co_varnames[: code.co_argcount]
        kept = dict(zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False))
        live = (kept | (function.__kwdefaults__ or {})).get(name, UNKNOWN)
        is_a_constant = (
            library is None and isinstance(written, ast.Name) and function.__globals__.get(written.id) is live
        )
        return (
            run.value(written, Activation(node, function.__globals__, {})) if is_a_constant else run.world.adopt(live)
        )

    try:
        return _follow(run, scope, node, args, kwargs, default)
    except Raised as raised:
        is_its_own = not raised.message or raised.kind in (AttributeError, KeyError)
        if is_its_own and library not in (None, "torch", *run.memory.crashed_in):
            raise Unknowable from None  # a library that the crash never entered, and whose state was not all copied
        raise


def _is_built_on_torch(function: types.FunctionType, library: str, args: list[Any]) -> bool:
    if library == "torch":
        return str(function.__globals__.get("__name__")).startswith(_FOLLOWED_IN_TORCH)
    is_method = bool(args) and protocols.is_instance(args[0])
    if library in _FRAMEWORKS:
        return is_method and kinds.is_module(args[0]) and function.__name__ in ("__init__", "device", "dtype")
    is_mixin = function.__globals__.get("__name__") in ("collections", "collections.abc")
    knows_torch = any(name in function.__globals__ for name in ("torch", "nn", "Tensor", "F"))
    return is_mixin or (library not in _NEVER_FOLLOWED and (knows_torch or is_method))


def _follow(
    run: Interpreter,
    scope: Activation,
    node: Definition,
    args: list[Any],
    kwargs: dict[str, Any],
    default: Callable[[str], Any],
) -> Any:
    require(run.depth < _MAX_DEPTH)
    run.footprint.append(node)
    _bind(node, scope.variables, args, kwargs, default)
    run.depth += 1
    try:
        if isinstance(node, ast.Lambda):
            return run.value(node.body, scope)
        if run.memory.sources.is_generator(node):
            return _generated(run, node, scope)
        guide = run.takes_over.pop(node, None) if run.takes_over else None
        leaving = guide(scope) if guide else run.block(node.body, scope)
        return leaving and leaving.value
    finally:
        run.depth -= 1


def _generated(run: Interpreter, node: ast.FunctionDef, scope: Activation) -> Any:
    scope.yielded = []
    try:
        run.block(node.body, scope)
    except Raised as raised:
        if raised.kind is not EnoughYielded:
            raise
    return iter(scope.yielded)


def _bind(
    node: Definition, variables: dict[str, Any], args: list[Any], kwargs: dict[str, Any], default: Callable[[str], Any]
) -> None:
    given, name = node.args, getattr(node, "name", "<lambda>")
    positional = [each.arg for each in (*given.posonlyargs, *given.args)]
    named = positional + [each.arg for each in given.kwonlyargs]
    variables.update(zip(positional, args, strict=False))
    if given.vararg:
        variables[given.vararg.arg] = tuple(args[len(positional) :])
    elif len(args) > len(positional):
        raise Raised(TypeError, f"{name}() takes {len(positional)} positional arguments but {len(args)} were given")
    others: dict[str, Any] = {}
    for key, value in kwargs.items():
        if key in variables and key in named:
            raise Raised(TypeError, f"{name}() got multiple values for argument '{key}'")
        if key not in named and not given.kwarg:
            raise Raised(TypeError, f"{name}() got an unexpected keyword argument '{key}'")
        (variables if key in named else others)[key] = value
    if given.kwarg:
        variables[given.kwarg.arg] = others
    for key in named:
        if key not in variables:
            try:
                variables[key] = default(key)
            except KeyError:
                raise Raised(TypeError, f"{name}() missing 1 required positional argument: '{key}'") from None
