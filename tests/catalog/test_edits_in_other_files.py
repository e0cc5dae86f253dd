"""The edit belongs in another file than the crash, or needs a name from one."""

from crashed_project import Crashed


def test_a_true_division_far_from_the_index(tmp_path):
    places = """
        def row_of(flat, width):
            row = flat / width
            return row + 1
    """
    script = """
        from places import row_of
        table = torch.rand(4, 5)
        table[row_of(table[1:].flatten().topk(2).indices, 5)]
    """
    assert Crashed(tmp_path, script, files={"places.py": places}).repaired() == {"places.py": "row = flat // width"}


def test_a_collate_function_of_another_file_is_imported(tmp_path):
    clips = """
        import torch
        def load():
            return [torch.ones(length) for length in (3, 5)]
        def collate_clips(batch):
            return torch.nn.utils.rnn.pad_sequence(batch, batch_first=True)
    """
    script = """
        from clips import load
        loader = torch.utils.data.DataLoader(load(), batch_size=2)
        for batch in loader:
            assert batch.shape == (2, 5)
    """
    assert "from clips import" in Crashed(tmp_path, script, files={"clips.py": clips}).repaired()["train.py"]


def test_the_number_of_a_sample_is_not_offered_as_a_size(tmp_path):
    spots = """
        import torch
        class Spots(torch.utils.data.Dataset):
            def __len__(self):
                return 20
            def __getitem__(self, number):
                return torch.rand(6), len("too many items")
    """
    script = """
        from spots import Spots
        for values, counts in torch.utils.data.DataLoader(Spots(), 2):
            values.topk(int(counts.max()))
    """
    fixes = Crashed(tmp_path, script, files={"spots.py": spots}).report["fixes"]
    assert not any("number" in edit["text"] for fix in fixes for edit in fix["edits"])


def test_an_edit_that_runs_only_because_an_axis_is_stretched_does_not_lead(tmp_path):
    marks = """
        import torch
        TABLE = torch.rand(1, 50, 6)
        def marks_for(x):
            return torch.nn.functional.avg_pool1d(TABLE[:, : x.size(1)].mT, 3, 2)
    """
    script = """
        from marks import marks_for
        x = torch.rand(1, 70, 6).repeat(4, 1, 1)
        F.avg_pool1d(x.mT, 3, 2) + marks_for(x).repeat(4, 1, 1)
    """
    fix = Crashed(tmp_path, script, files={"marks.py": marks}).fix
    assert not any("size(0)" in edit["text"] for edit in fix["edits"])


def test_an_edit_that_fails_on_the_next_step_is_not_offered(tmp_path):
    script = """
        reader, writer = nn.GRU(4, 5, bidirectional=True), nn.GRU(4, 5)
        def write(letter, state):
            return writer(letter, state)[1]
        def spell(word):
            state = reader(word)[1]
            for letter in word:
                state = write(letter.unsqueeze(0), state)
        spell(torch.rand(3, 2, 4))
    """
    assert Crashed(tmp_path, script).repaired()
