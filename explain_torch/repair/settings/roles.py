"""What a setting's name says that it is for."""

from __future__ import annotations

import os
import re

from explain_torch.source.settings.model import Setting

_NO_SIZE = re.compile(
    r"epoch|seed|workers|(^|[._])(iters?|steps?|lr|port|gpus?)$|interval|every|freq$|verbose|debug", re.I
)
_BATCH = re.compile(r"batch(_?size)?$|(^|[._-])bs$", re.I)
_CLASSES = re.compile(r"class|label|categor|(^|[._-])nc$", re.I)
_COUNT = re.compile(
    r"class|label|categor|vocab|token|(^|[._-])(nc$|max)|n(um)?_?(items|users|entit|speakers|actions)", re.I
)
_SAVED_WEIGHTS = ("model.safetensors", "pytorch_model.bin", "model.safetensors.index.json")
_SIZE = re.compile(r"size|dim|len|chan|feat|width|height|resol", re.I)
_OF_THE_DATA = re.compile(r"im(g|age)|crop|resol|seq(uence)?_?len|segment|sampl|hop|window", re.I)


def may_be_a_size(setting: Setting) -> bool:
    return not _NO_SIZE.search(setting.name.replace("-", "_"))


def is_a_size(setting: Setting) -> bool:
    return type(setting.value) is int and bool(_SIZE.search(setting.name))


def is_batch_size(setting: Setting) -> bool:
    return bool(_BATCH.search(setting.name.replace("-", "_")))


def counts_classes(setting: Setting) -> bool:
    """The data decides that, so no other value will do just because it runs."""
    return type(setting.value) is int and bool(_CLASSES.search(setting.name))


def is_a_count(setting: Setting) -> bool:
    """Of classes, tokens or other ids, or a limit on them."""
    return bool(_COUNT.search(setting.name))


def describes_the_data(setting: Setting) -> bool:
    return bool(_OF_THE_DATA.search(setting.name))


def describes_saved_weights(setting: Setting) -> bool:
    """It is in the config that `save_pretrained` has written beside them."""
    folder, name = os.path.split(setting.file)
    return name == "config.json" and any(os.path.isfile(os.path.join(folder, each)) for each in _SAVED_WEIGHTS)
