"""A report says what is special about the step that failed, and only if it is so."""

import pytest
from crashed_project import Crashed

FIXED_ROWS = """
    for x in torch.utils.data.DataLoader(torch.rand({samples}, 3), 4):
        torch.hstack([x, torch.ones({rows}, 1)]) + torch.ones({rows}, 4)
"""


def test_the_short_last_batch(tmp_path):
    report = Crashed(tmp_path, FIXED_ROWS.format(samples=10, rows=4)).report
    assert "last batch" in report["title"] + report["cause"]


@pytest.mark.parametrize("samples, rows", [(10, 5), (2, 4)], ids=["a full batch", "the only batch"])
def test_another_batch_is_not_said_to_differ_from_the_others(tmp_path, samples, rows):
    assert "the others have" not in Crashed(tmp_path, FIXED_ROWS.format(samples=samples, rows=rows)).report["cause"]


@pytest.mark.parametrize("manager, is_named", [("mixed()", True), ("torch.no_grad()", False)])
def test_an_autocast_that_a_function_returns(tmp_path, manager, is_named):
    script = f"""
        def mixed():
            return torch.autocast("cpu", dtype=torch.bfloat16)
        x, layer = torch.rand(4, 3), nn.Linear(3, 3)
        with {manager}:
            x[x[:, 0] >= 0] = layer(x){"" if is_named else ".bfloat16()"}
    """
    assert ("autocast" in Crashed(tmp_path, script).report["cause"]) == is_named


@pytest.mark.parametrize("lengths, is_named", [([4, 5], True), ([5, 4], False)])
def test_a_later_round(tmp_path, lengths, is_named):
    script = f"""
        batches, scale = [torch.rand(2, length) for length in {lengths}], nn.Parameter(torch.ones(2, 4))
        for step, batch in enumerate(batches):
            (scale * batch).sum().backward()
    """
    assert ("An earlier round" in Crashed(tmp_path, script).report["cause"]) == is_named


@pytest.mark.parametrize("lengths, is_named", [([40, 40, 3], True), ([3, 40], False)])
def test_a_layer_that_has_taken_another_input(tmp_path, lengths, is_named):
    script = f"""
        layer = nn.Conv1d(1, 2, 9)
        for length in {lengths}:
            layer(torch.rand(1, 1, length))
    """
    assert ("got (1, 1, 40) and worked" in Crashed(tmp_path, script).report["cause"]) == is_named


@pytest.mark.parametrize("dtype, is_named", [("float64", True), ("float32", False)])
def test_another_default_dtype(tmp_path, dtype, is_named):
    script = f"""
        weights = torch.ones(3, 2, dtype=torch.float16)
        torch.set_default_dtype(torch.{dtype})
        torch.eye(3) @ weights
    """
    assert ("the default dtype" in Crashed(tmp_path, script).report["cause"]) == is_named


def test_advice_tells_where_an_empty_axis_came_from(tmp_path):
    script = """
        def confident(scores):
            return scores[scores[:, 0] > 2]
        confident(torch.rand(5, 3)).max(dim=0)
    """
    assert "The 0 is how many entries `scores[scores[:, 0] > 2]`" in Crashed(tmp_path, script).report["cause"]


def test_the_short_last_batch_of_a_data_module_that_no_variable_holds(tmp_path):
    pytest.importorskip("lightning")
    script = """
        import lightning
        class Rows(lightning.LightningDataModule):
            def __init__(self, batch_size):
                super().__init__()
                self.save_hyperparameters()
            def train_dataloader(self):
                return torch.utils.data.DataLoader(torch.rand(9, 3), self.hparams.batch_size)
        class Model(lightning.LightningModule):
            def __init__(self):
                super().__init__()
                self.norm = nn.BatchNorm1d(3)
            def training_step(self, batch, _):
                return self.norm(batch).sum()
            def configure_optimizers(self):
                return torch.optim.SGD(self.parameters(), lr=0.1)
        lightning.Trainer(max_epochs=1, barebones=True).fit(Model(), datamodule=Rows(4))
    """
    assert "drop_last=True" in Crashed(tmp_path, script).repaired()["train.py"]


def test_two_paths_that_round_an_odd_length_differently(tmp_path):
    blocks = """
        import torch
        class Gate(torch.nn.Module):
            def __init__(self):
                super().__init__()
                self.down = torch.nn.Conv2d(1, 1, 3, 2, 1)
            def forward(self, picture, hint):
                half = self.down(picture)
                return half * hint + half / hint
    """
    script = """
        from blocks import Gate
        picture = torch.rand(2, 1, 8, 11)
        hint = F.interpolate(picture, scale_factor=0.5)
        Gate()(picture, hint * F.avg_pool2d(picture, 2))
    """
    assert "a length of 11, which is odd" in Crashed(tmp_path, script, files={"blocks.py": blocks}).report["cause"]


def test_an_index_with_more_entries_than_there_are_rows_to_add(tmp_path):
    script = """
        rows, owners = torch.rand(6, 2), torch.tensor([0, 0, 0, 1, 1, 1, 1])
        torch.zeros(2, 2).index_add(0, owners, rows)
    """
    assert "`rows` has 6 on axis 0 and `owners` has 7" in Crashed(tmp_path, script).report["cause"]


def test_a_tied_weight_of_another_width(tmp_path):
    script = """
        table, mix, head = nn.Embedding(9, 4), nn.Linear(4, 6), nn.Linear(6, 9)
        head.weight = table.weight
        head(mix(table(torch.tensor([1, 2]))))
    """
    report = Crashed(tmp_path, script).report
    assert "tied to that of `table`, so it is (9, 4)" in report["cause"] and "expects 6" not in report["title"]


def test_a_part_of_a_librarys_model_that_the_program_has_replaced(tmp_path):
    pytest.importorskip("transformers")
    script = """
        from transformers import ElectraConfig, ElectraForSequenceClassification
        sizes = dict(embedding_size=8, hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8)
        model = ElectraForSequenceClassification(ElectraConfig(vocab_size=9, num_labels=3, **sizes))
        model.classifier = nn.Linear(8, 3)
        model(torch.ones(2, 5, dtype=torch.long), labels=torch.tensor([0, 2]))
    """
    assert "`model.classifier = nn.Linear(8, 3)` at line 8 has replaced" in Crashed(tmp_path, script).report["cause"]


def test_a_round_that_went_another_way_is_not_said_to_have_worked(tmp_path):
    script = """
        def judge():
            return torch.ones(2, 3) + torch.ones(2, 4)
        def one_epoch(epoch):
            if epoch == 2:
                judge()
        for epoch in range(3):
            one_epoch(epoch)
    """
    assert "earlier round" not in Crashed(tmp_path, script).report["cause"]
