"""Models, tokenizers and the Trainer of transformers."""

from __future__ import annotations

import ast
import re
from typing import Any, NamedTuple

from explain_torch.facts.framework.libraries import held_by, literal, made_by, plain_setting, stored_under
from explain_torch.facts.registry import Inquiry, fact
from explain_torch.inspection import calls, definitions, places
from explain_torch.inspection.operands import Operand
from explain_torch.inspection.provenance import origins
from explain_torch.inspection.scene import Scene
from explain_torch.inspection.scope import Expr
from explain_torch.objects import kinds, members, tensors
from explain_torch.objects.unknown import give_up, need, require
from explain_torch.repair.spelling import casts, changes, statements
from explain_torch.repair.spelling.changes import Change

_LIBRARY = ("transformers",)
_TOKENIZING = ("encode", "encode_plus", "batch_encode_plus")
_OUTPUT_KEYS = ("last_hidden_state", "pooler_output", "logits", "loss", "start_logits", "end_logits")
_MOST_CLASSES = 1000


def _is_model(value: Any) -> bool:
    return kinds.is_a(value, "transformers.PreTrainedModel")


def _is_tokenizer(value: Any) -> bool:
    return kinds.is_a(value, "transformers.PreTrainedTokenizerBase")


def _model(q: Inquiry) -> Any:
    """The outermost one that was running."""
    return need(next(filter(_is_model, reversed(list(held_by(q, _LIBRARY, "self")))), None))


def _config(q: Inquiry, *names: str) -> Any:
    return plain_setting(members.attribute(_model(q), "config"), *names)


def _given(q: Inquiry, name: str) -> Operand:
    """A model's input, as the user's line has it if it does."""
    written = calls.users_call(q.scene).written
    value = need(next((each for each in held_by(q, _LIBRARY, name) if each is not None), None))
    same = (each for each in written if each.role == name or each.value is value)
    return next(same, None) or Operand(q.scene, value, None, name)


@fact
def hf_model_kind(q: Inquiry) -> str:
    return type(_model(q)).__name__


@fact
def hf_input_ids(q: Inquiry) -> Operand:
    return _given(q, "input_ids")


@fact
def hf_labels(q: Inquiry) -> Operand:
    return _given(q, "labels")


def _tokenizes(call: Expr) -> bool:
    callee = call.receiver if call.name in _TOKENIZING and isinstance(call.callee.node, ast.Attribute) else call.callee
    return (
        bool(re.search(r"tok\w*$", callee.code, re.I))
        and not callee.name[:1].isupper()
        and (
            _is_tokenizer(callee.value) or callee.name == "tokenizer" or callee.code in tokenizers_in(call.scope.scene)
        )
    )


def tokenizers_in(scene: Scene) -> list[str]:
    return [place.code for place in places.everything(scene).values() if _is_tokenizer(place.value)]


@fact
def tokenizer_call(q: Inquiry) -> Expr | None:
    """The call that is failing, or that made the failing line's input, or else the only one."""
    call = calls.users_call(q.scene)
    found = [each for each in q.scene.everywhere(ast.Call) if _tokenizes(each)]
    sources = [step.expr.node for each in call.written if each.expr for step in origins.history(each.expr)]
    near = [each for each in found if each.node is call.site.node or each.node in sources]
    return next(iter(near), found[0] if len(found) == 1 else None)


def _with_keywords(call: Expr, **wanted: str) -> list[Change]:
    made = [changes.set_argument(call, name, code) for name, code in wanted.items() if call.argument(None, name)]
    new = [f"{name}={code}" for name, code in wanted.items() if not call.argument(None, name)]
    return [*made, *([changes.set_argument(call, "", ", ".join(new))] if new else [])]


class Overflow(NamedTuple):
    tokens: int
    limit: int


@fact
def more_tokens_than_positions(q: Inquiry) -> Overflow | None:
    # RoBERTa and its relatives keep their first two positions for padding.
    reserved = 2 * bool(re.search("Roberta|Camembert|MPNet|Longformer", type(_model(q)).__name__))
    limit = _config(q, "max_position_embeddings", "n_positions") - reserved
    tokens = need(hf_input_ids(q)).shape[-1]
    return Overflow(tokens, limit) if tokens > limit else None


@fact
def tokenizer_truncates(q: Inquiry) -> list[Change]:
    limit = need(more_tokens_than_positions(q)).limit
    return _with_keywords(need(tokenizer_call(q)), truncation="True", max_length=str(limit))


@fact
def tokenizer_returns_tensors(q: Inquiry) -> list[Change] | None:
    call = need(tokenizer_call(q))
    if call.argument(None, "return_tensors") or members.elements(need(hf_input_ids(q)).value) is None:
        return None
    is_batch = members.elements(members.item(need(hf_input_ids(q)).value, 0)) is not None
    padding = {"padding": "True"} if is_batch and not call.argument(None, "padding") else {}
    return _with_keywords(call, **padding, return_tensors='"pt"')


@fact
def encoding_passed_whole(q: Inquiry) -> Expr | None:
    call = calls.users_call(q.scene)
    need(_model(q))
    first = call.site.argument(0)
    return first if first and "input_ids" in (members.entries(first.value) or ()) else None


@fact
def encoding_unpacked(q: Inquiry) -> list[Change]:
    given = need(encoding_passed_whole(q))
    require(len(given.outer.args) == 1)
    return [changes.replace(given, f"**{given.code}")]


@fact
def pad_token_set(q: Inquiry) -> Change:
    tokenizer = need(next(filter(_is_tokenizer, held_by(q, _LIBRARY, "self")), None))
    own = members.fields(tokenizer)
    need(members.item(own.get("_special_tokens_map"), "eos_token") or own.get("_eos_token"))
    built = need(q.scene.construction(tokenizer) or next(iter(_loads(q, "Tokenizer")), None))
    name = built.child(need(getattr(built.outer.node, "targets", None))[0]).code
    return changes.insert_after(built, f"{name}.pad_token = {name}.eos_token")


def _loads(q: Inquiry, kind: str) -> list[Expr]:
    return [each for each in q.scene.calls("from_pretrained") if re.search(kind, each.callee.code)]


def _model_built(q: Inquiry) -> Expr:
    loads = _loads(q, "Model|For[A-Z]")
    return need(loads[0] if len(loads) == 1 else q.scene.construction(_model(q)))


@fact
def model_pad_id_set(q: Inquiry) -> Change:
    built = _model_built(q)
    name = built.statement.child(need(getattr(built.statement.node, "targets", None))[0]).code
    early = [each for each in tokenizers_in(q.scene) if origins.maker(built.scope.parse(each)).expr.precedes(built)]
    value = f"{early[0]}.pad_token_id" if early else f"{name}.config.eos_token_id"
    return changes.insert_after(built, f"{name}.config.pad_token_id = {value}")


def _configuring_call(q: Inquiry) -> Expr:
    built = _model_built(q)
    config = built.argument(None if built.name == "from_pretrained" else 0, "config")
    return made_by(config) if config else built


class Classes(NamedTuple):
    outputs: int
    highest: int
    needed: int


@fact
def hf_too_few_labels(q: Inquiry) -> Classes | None:
    """A batch may lack the highest class, so the labels of the whole dataset are looked for too."""
    labels, outputs = need(hf_labels(q)), plain_setting(_model(q), "num_labels")
    spans = []
    for place in places.everything(q.scene).values():
        if (history := q.scene.history) and re.split(r"\W", place.code)[0] not in history.names:
            continue  # a notebook also holds the data of other exercises
        items = members.elements(place.value) or ()
        items = [members.item(each, "labels") if type(each) is dict else each for each in items]
        if type(place.value) is range or re.search(r"id(x|s)?$|ind(ex|ices)|order|perm", place.code):
            continue  # positions and token ids start at 0 too
        if items and all(type(each) is int for each in items) and len(items) >= labels.length:
            spans.append((min(items), max(items)))
        elif tensors.dtype_of(place.value) == "int64" and len(tensors.shape_of(place.value) or ()) == 1:
            spans += filter(None, [tensors.value_range(place.value)])
    wider = [(low, high) for low, high in spans if low in (0, 1) and labels.high <= high < _MOST_CLASSES]
    low, high = max(wider, key=lambda span: (span[1] <= 4 * labels.high, span[1]), default=(labels.low, labels.high))
    counts_from_one = low == 1 and high == outputs
    return Classes(outputs, high, high + 1) if high >= outputs and not counts_from_one else None


@fact
def num_labels_set(q: Inquiry) -> list[Change]:
    return _with_keywords(_configuring_call(q), num_labels=str(need(hf_too_few_labels(q)).needed))


@fact
def hf_label_form(q: Inquiry) -> str | None:
    labels, outputs = need(hf_labels(q)), plain_setting(_model(q), "num_labels")
    numbers, is_float = need(tensors.contents(labels.value)), "float" in labels.dtype
    if labels.shape[1:] not in ((), (1,), (outputs,)) and "SequenceClassification" in type(_model(q)).__name__:
        return "per-token" if labels.shape == need(hf_input_ids(q)).shape and not is_float else None
    if labels.shape[1:] == (outputs,) and outputs > 1:
        return None if is_float else "one-hot" if bool((numbers.sum(1) == 1).all()) else "multi-hot"
    if not is_float or labels.numel != labels.length or "SequenceClassification" not in type(_model(q)).__name__:
        return None
    return "float-classes" if bool((numbers == numbers.round()).all()) else "scores"


@fact
def hf_labels_cast(q: Inquiry) -> list[Change]:
    """Where the user's line passes them or else, under a Trainer, where a sample gets its "labels"."""
    labels = need(hf_labels(q))
    dtype = "int64" if hf_label_form(q) == "float-classes" else "float32"
    if labels.expr is not None:
        too_few = dtype == "int64" and labels.high >= plain_setting(_model(q), "num_labels")
        widened = _with_keywords(_configuring_call(q), num_labels=str(int(labels.high) + 1)) if too_few else []
        return [casts.cast(labels, dtype), *widened]
    entry = stored_under(q, "label", "labels")
    if entry.is_call and entry.name == "tensor":
        return _with_keywords(entry, dtype=f"torch.{dtype}")
    return [changes.wrap(entry, f"torch.as_tensor({{}}, dtype=torch.{dtype})")]


@fact
def regression_head_set(q: Inquiry) -> list[Change]:
    return _with_keywords(_configuring_call(q), num_labels="1")


@fact
def output_unpacked_to_keys(q: Inquiry) -> Expr | None:
    """The model call in `a, b = model(...)`, which gave the variables the names of the output's fields."""
    for scope in reversed(q.scene.scopes):
        for target, value in definitions.assignments(scope):
            names = [each.id for each in getattr(target.node, "elts", ()) if isinstance(each, ast.Name)]
            held = [scope.variables.get(name) for name in names]
            if value.is_call and any(type(each) is str and each in _OUTPUT_KEYS for each in held):
                return value
    return None


class Field(NamedTuple):
    name: str
    read: Expr
    call: Expr  # of the model


def _output_field(read: Expr) -> Field | None:
    if not isinstance(read.node, ast.Attribute):
        return None
    call = made_by(read.receiver)
    is_output = kinds.is_a(read.receiver.value, "transformers.ModelOutput")
    return Field(read.name, read, call) if call.is_call and (is_output or _is_model(call.callee.value)) else None


@fact
def output_field_read(q: Inquiry) -> Field | None:
    return _output_field(q.site)


@fact
def output_field_empty(q: Inquiry) -> Field | None:
    written = [each.expr for each in calls.users_call(q.scene).written if each.expr]
    reads = [step.expr for each in written for step in origins.same_value(each)]
    optional = [each for each in reads if each.name in ("loss", "hidden_states", "attentions")]
    return next(filter(None, map(_output_field, optional)), None)


@fact
def label_key_meant(q: Inquiry) -> Expr | None:
    """The one dict key that holds the labels under another name."""
    keys = [each.child(key) for each in q.scene.everywhere(ast.Dict) for key in each.as_a(ast.Dict).keys if key]
    keys += [each.key for each in q.scene.everywhere(ast.Subscript) if each.is_stored]
    found = [each for each in keys if re.fullmatch(r"targets?|y|class|label_\w+|\w+_labels?", str(literal(each)))]
    return found[0] if len(found) == 1 else None


@fact
def compute_loss_widened(q: Inquiry) -> Change:
    found = [each for each in q.scene.everywhere(ast.FunctionDef) if each.defined_name == "compute_loss"]
    return statements.in_header(need(next(iter(found), None)), r"(?=\)\s*(->.*)?:)", f", {q.text('name')}=None")


@fact
def save_strategy_matched(q: Inquiry) -> list[Change]:
    call = q.site
    given = need(call.argument(None, "eval_strategy") or call.argument(None, "save_strategy"))
    return _with_keywords(call, eval_strategy=given.code, save_strategy=given.code)


@fact
def hf_decoder_lacks_input(q: Inquiry) -> bool:
    modules = [each for each in held_by(q, _LIBRARY, "self") if kinds.is_module(each)]
    decoders = [members.children(each).get("decoder") for each in modules]
    return any(each is decoder for each in modules for decoder in decoders)


@fact
def ragged_token_ids(q: Inquiry) -> bool:
    key = next(held_by(q, _LIBRARY, "k", "key"), None)
    return type(key) is str and key in ("input_ids", "attention_mask")


@fact
def adamw_from_torch(q: Inquiry) -> Change:
    statement = q.site.statement
    node = statement.node if isinstance(statement.node, ast.ImportFrom) else give_up()
    others = ", ".join(ast.unparse(each) for each in node.names if each.name != "AdamW")
    return changes.replace(
        statement, "from torch.optim import AdamW" + f"\nfrom {node.module} import {others}" * bool(others)
    )


@fact
def calls_transformers(q: Inquiry) -> bool:
    callee = q.site.callee.value
    return kinds.is_class(callee) and any(kinds.package_of(base) == "transformers" for base in callee.__mro__)
