"""A DataLoader in a replay gives two batches: a full one and, if the last is shorter, that one too."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, Any

from explain_torch.objects import kinds, members
from explain_torch.objects.unknown import UNKNOWN, require
from explain_torch.replay import protocols

if TYPE_CHECKING:
    from explain_torch.replay.interpreter import Interpreter

_DISTINCT_SAMPLES = 3  # the rest of a batch repeats them


def _initialise(run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> None:
    given = dict(zip(("dataset", "batch_size"), args[1:], strict=False)) | kwargs
    require("batch_sampler" not in given and "dataset" in given)
    members.fields(args[0]).update({"batch_size": 1, "drop_last": False, "collate_fn": None} | given)


def _sizes(run: Interpreter, loader: Any) -> tuple[int, int, bool]:
    own = run.world.fields(loader)
    require(isinstance(own["batch_size"], int) and own["batch_size"] > 0)
    return protocols.length(run, own["dataset"]), own["batch_size"], protocols.truth(run, own["drop_last"])


def _length(run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> int:
    samples, size, drops_last = _sizes(run, args[0])
    return samples // size if drops_last else ceil(samples / size)


def _batches(run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> Any:
    samples, size, drops_last = _sizes(run, args[0])
    run.has_cut_a_loop = True
    counts = [size] * (samples >= size) + [samples % size] * bool(samples % size and not drops_last)
    run.world.batch_rows[id(args[0])] = counts
    return iter([_batch(run, run.world.fields(args[0]), count) for count in counts])


def _batch(run: Interpreter, loader: dict[str, Any], count: int) -> Any:
    dataset, collate = loader["dataset"], loader["collate_fn"]
    is_default = collate is None or (collate is not UNKNOWN and kinds.package_of(collate) == "torch")
    while type(dataset) is run.kernel.torch.utils.data.Subset:
        dataset = run.world.fields(dataset)["dataset"]
    if is_default and type(dataset) is run.kernel.torch.utils.data.TensorDataset:
        return [protocols.item(run, each, slice(count)) for each in run.world.fields(dataset)["tensors"]]
    samples = [protocols.item(run, dataset, index) for index in range(min(count, _DISTINCT_SAMPLES))]
    samples = [samples[index % len(samples)] for index in range(count)]
    return _collated(run, samples) if is_default else run.call(collate, [samples], {})


def _collated(run: Interpreter, samples: list[Any]) -> Any:
    torch, first = run.kernel.torch, samples[0]
    if first is UNKNOWN or type(first) is str:
        return first if first is UNKNOWN else samples
    if kinds.is_array(first):
        tensors = {id(each): run.call(torch.as_tensor, [each], {}) for each in samples[:_DISTINCT_SAMPLES]}
        return _collated(run, [tensors[id(each)] for each in samples])
    if kinds.is_tensor(first):
        return run.call(torch.stack, [samples], {})
    if isinstance(first, (int, float)) or kinds.is_number(first):
        return run.call(torch.tensor, [samples], {"dtype": torch.float64} if type(first) is float else {})
    if type(first) is dict:
        return {key: _collated(run, [protocols.item(run, each, key) for each in samples]) for key in first}
    require(type(first) in (list, tuple) and all(type(x) is type(first) and len(x) == len(first) for x in samples))
    return [_collated(run, list(column)) for column in zip(*samples, strict=True)]


def _split(run: Interpreter, args: list[Any], kwargs: dict[str, Any]) -> Any:
    dataset, lengths = [*args, *kwargs.values()][:2]
    counts = protocols.iterate(run, lengths)
    require(all(isinstance(each, int) for each in counts) and sum(counts) == protocols.length(run, dataset))
    return [run.call(run.kernel.torch.utils.data.Subset, [dataset, range(count)], {}) for count in counts]


HANDLERS: dict[str, Callable[[Interpreter, list[Any], dict[str, Any]], Any]] = {
    "DataLoader.__init__": _initialise,
    "DataLoader.__len__": _length,
    "DataLoader.__iter__": _batches,
    "default_collate": lambda run, args, kwargs: _collated(run, protocols.iterate(run, args[0])),
    "random_split": _split,
}
