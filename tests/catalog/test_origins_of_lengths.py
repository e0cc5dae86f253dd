"""Where no edit is convincing, a report still tells how each length came about, in the user's own names."""

from crashed_project import Crashed

TABLES = """
    LAYOUT = {"cells": (5, 7)}
    KINDS = ["oak", "ash", "elm"]
"""


def said(folder, script, **files):
    crashed = Crashed(folder, script, **files)
    return crashed.report["cause"], crashed.fix["text"]


def test_a_number_in_the_table_of_another_module(tmp_path):
    script = """
        from tables import LAYOUT
        def grid():
            return torch.zeros(*LAYOUT["cells"])
        torch.hstack([grid(), torch.tensor([[float(each)] for each in "11 12 13".split()])])
    """
    cause, _ = said(
        tmp_path, script, files={"tables.py": "import os\ndef unused(): ...\n" + TABLES.replace("    ", "")}
    )
    assert "The 5 is `cells`, set at tables.py:4" in cause


def test_a_table_that_has_been_changed_since_is_not_quoted(tmp_path):
    script = """
        from tables import LAYOUT, grow
        torch.hstack([torch.zeros(*LAYOUT["cells"]), torch.tensor([[float(each)] for each in "11 12 13".split()])])
    """
    tables = TABLES.replace("    ", "") + 'def grow():\n    LAYOUT["cells"] = (9, 7)\ngrow()\n'
    cause, _ = said(tmp_path, script, files={"tables.py": tables})
    assert "tables.py" not in cause and "9" in cause


def test_the_filter_that_dropped_items(tmp_path):
    text = """
        KNOWN = {"a": 0, "b": 1}
        def encode(letters):
            return [KNOWN[each] for each in letters if each in KNOWN]
    """
    script = """
        from text import encode
        from nets import rows
        ids = torch.tensor(encode("abxabz"))
        ids * rows()[:, 0]
    """
    nets = "import torch\ndef rows():\n    return torch.ones(6, 1) + 1\n"
    cause, _ = said(tmp_path, script, files={"text.py": text, "nets.py": nets})
    assert "counts only the items that pass `each in KNOWN` at text.py:3" in cause


def test_rows_of_which_a_mask_selects_unequal_parts(tmp_path):
    script = """
        groups, scores = torch.tensor([0, 0, 0, 1, 1]), torch.rand(5, 5)
        scores[groups[:, None] == groups].view(len(groups), -1).amax(1)
    """
    cause, fix = said(tmp_path, script)
    assert "the same number in each row" in cause and "masked_fill" in fix


def test_a_reshape_names_the_axis_that_is_left_over(tmp_path):
    parts = """
        import torch
        def in_groups(frames, group):
            return frames.view(frames.shape[0], -1, group, 6)
        def clip():
            return torch.cat([torch.ones(2, 4, 6), torch.ones(2, 7, 6)], 1)
    """
    script = """
        from parts import clip, in_groups
        in_groups(clip(), len("abcde"))
    """
    cause, _ = said(tmp_path, script, files={"parts.py": parts})
    assert "The 11 comes from `torch.cat(" in cause and "as 4" in cause


def test_a_slice_that_runs_past_the_end(tmp_path):
    ramps = """
        import torch
        def ramp(steps):
            return torch.linspace(0, 1, len("sevenss"))[:steps]
    """
    script = """
        from ramps import ramp
        ramp(len("eleven chars")) @ torch.ones(len("eleven chars"), 2).cumsum(0)
    """
    cause, _ = said(tmp_path, script, files={"ramps.py": ramps})
    assert "slices up to 12, past the end" in cause


def test_a_mask_that_selects_equal_parts_is_not_blamed(tmp_path):
    script = """
        groups, scores = torch.tensor([0, 0, 1, 1]), torch.rand(4, 4)
        scores[groups[:, None] == groups].view(3, -1).amax(1)
    """
    assert "same number" not in said(tmp_path, script)[0]
