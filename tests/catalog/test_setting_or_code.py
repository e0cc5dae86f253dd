"""Both a setting and an edit to the code would end the error. Which is offered first?"""

import pytest
from crashed_project import Crashed


@pytest.mark.parametrize(
    "written",
    [
        'from types import SimpleNamespace\nRUN = SimpleNamespace(\n    net={\n        "features": 4,\n    },\n)',
        'from argparse import Namespace\nRUN = Namespace()\nRUN.net = {\n    "features": 4,\n}',
    ],
)
def test_a_module_of_plain_values_is_a_config_whatever_its_name(tmp_path, written):
    script = """
        from nets import Net, rows
        from runs.tuesday import RUN
        Net(**RUN.net)(rows())
    """
    crashed = Crashed(tmp_path, script, files={"runs/tuesday.py": written})
    assert crashed.repaired() == {"runs/tuesday.py": '"features": 12,'} and "net.features" in crashed.fix["text"]


def test_no_factor_is_put_on_a_size_whose_setting_can_be_changed(tmp_path):
    script = """
        import yaml
        class Fusion(nn.Module):
            def __init__(self, image_bands):
                super().__init__()
                self.mix = nn.Conv2d(image_bands + 2, 4, 1)
            def forward(self, picture, flow):
                return self.mix(torch.cat([picture, flow], 1))
        config = yaml.safe_load(open("a.yaml"))
        Fusion(config["image_bands"])(torch.rand(2, 6, 5, 5), torch.rand(2, 2, 5, 5))
    """
    assert Crashed(tmp_path, script, files={"a.yaml": "image_bands: 2"}).repaired() == {"a.yaml": "image_bands: 6"}


def test_of_two_that_agreed_the_one_that_was_not_chosen_follows(tmp_path):
    script = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--reader-depth", type=int, default=2)
        parser.add_argument("--writer-depth", type=int, default=2)
        args = parser.parse_args()
        reader, writer = nn.GRU(4, 8, args.reader_depth), nn.GRU(4, 8, args.writer_depth)
        steps = torch.rand(5, 6, 4)
        writer(steps, reader(steps)[1])
    """
    changed = Crashed(tmp_path, script, "--reader-depth 3").repaired()
    assert changed == {"train.py": 'parser.add_argument("--writer-depth", type=int, default=3)'}


def test_a_switch_that_skips_the_missing_step(tmp_path):
    head = """
        def scores_of(steps, config):
            scores = steps @ steps.new_ones(4, 3)
            if config["pooled"]:
                scores = scores.mean(1)
            return scores
    """
    script = """
        import yaml
        from head import scores_of
        config = yaml.safe_load(open("a.yaml"))
        print(scores_of(torch.rand(6, 5, 4), config) - torch.rand(6, 3))
    """
    crashed = Crashed(tmp_path, script, files={"a.yaml": "pooled: false", "head.py": head})
    assert crashed.repaired() == {"a.yaml": "pooled: true"}


def test_a_stored_batch_size_is_measured_and_not_set(tmp_path):
    prompts = """
        import torch
        class Prompted(torch.nn.Module):
            def __init__(self, batch_size):
                super().__init__()
                self.batch_size, self.prompt = batch_size, torch.nn.Parameter(torch.ones(1, 2, 3))
            def forward(self, tokens):
                prompts = self.prompt.repeat(self.batch_size, 1, 1).flatten(0, 1)[None]
                return torch.conv1d(prompts, tokens[:, :2], groups=len(tokens))
    """
    script = """
        import argparse
        from prompts import Prompted
        parser = argparse.ArgumentParser()
        parser.add_argument("--batch-size", type=int)
        args = parser.parse_args()
        model = Prompted(args.batch_size)
        model(torch.rand(7, 5, 3))
    """
    crashed = Crashed(tmp_path, script, "--batch-size 4", files={"prompts.py": prompts})
    assert "repeat(tokens.size(0), 1, 1)" in crashed.repaired()["prompts.py"]


def test_advice_with_a_number_is_carried_out_where_the_other_number_is_set(tmp_path):
    script = """
        import argparse, json
        parser = argparse.ArgumentParser()
        parser.add_argument("--word-size", type=int)
        args = parser.parse_args()
        table = nn.Embedding.from_pretrained(torch.tensor(json.loads(json.dumps([[0.5] * args.word_size] * 9))))
        model = nn.Sequential(table, nn.LayerNorm(20), nn.Linear(20, 2))
        model(torch.ones(3, 5, dtype=torch.long))
    """
    assert Crashed(tmp_path, script, "--word-size 14").repaired() == "--word-size 20"


def test_a_weight_that_the_code_reads_itself_leads_back_to_its_layers_setting(tmp_path):
    mixer = """
        from torch import nn
        class Mixer(nn.Module):
            def __init__(self, sensors):
                super().__init__()
                self.table = nn.Embedding(sensors, 4)
            def forward(self, readings):
                return readings @ self.table.weight
    """
    script = """
        import argparse
        from mixer import Mixer
        from nets import rows
        parser = argparse.ArgumentParser()
        parser.add_argument("--sensors", type=int)
        args = parser.parse_args()
        Mixer(args.sensors)(rows())
    """
    crashed = Crashed(tmp_path, script, "--sensors 7", files={"mixer.py": mixer})
    assert crashed.repaired() == "--sensors 12" and crashed.fix["checked"]


def test_one_of_a_list_of_counts(tmp_path):
    script = """
        import yaml
        config = yaml.safe_load(open("a.yaml"))
        tables = nn.ModuleList(nn.Embedding(count, 2) for count in config["counts"])
        codes = torch.tensor([[0, 1], [2, 6], [1, 3]])
        print([table(column) for table, column in zip(tables, codes.T)])
    """
    assert Crashed(tmp_path, script, files={"a.yaml": "counts: [3, 5]"}).repaired() == {"a.yaml": "counts: [3, 7]"}


def test_a_switch_that_the_error_names(tmp_path):
    script = """
        import yaml
        config = yaml.safe_load(open("a.yaml"))
        def block(options):
            return nn.Sequential(nn.Linear(4, 4), nn.ELU(inplace=True), nn.Dropout(0.5, **options))
        block(config["dropout"])(torch.rand(3, 4)).sum().backward()
    """
    crashed = Crashed(tmp_path, script, files={"a.yaml": "dropout:\n  inplace: true"})
    assert crashed.repaired() == {"a.yaml": "inplace: false"}


def test_a_setting_that_is_not_passed_on_is_passed_on(tmp_path):
    parts = """
        from torch import nn
        class Pool(nn.Module):
            def __init__(self, crops=5):
                super().__init__()
                self.crops = crops
            def forward(self, x):
                return x.view(-1, self.crops, 3).mean(1)
        def voter(crops):
            return nn.Sequential(nn.Linear(4, 3), Pool())
    """
    script = """
        import argparse
        from parts import voter
        parser = argparse.ArgumentParser()
        parser.add_argument("--crops", type=int, default=5)
        args = parser.parse_args()
        voter(args.crops)(torch.rand(2 * args.crops, 4))
    """
    assert (
        "Pool(crops=crops)" in Crashed(tmp_path, script, "--crops 9", files={"parts.py": parts}).repaired()["parts.py"]
    )


def test_a_default_that_stands_where_a_setting_should_is_pointed_out(tmp_path):
    script = """
        import yaml
        config = yaml.safe_load(open("a.yaml"))
        class Frames(torch.utils.data.Dataset):
            def __init__(self, options):
                self.options, self.window = options, int("512")
            def __len__(self):
                return 2
            def __getitem__(self, at):
                return torch.stft(torch.rand(1, 100), self.window, return_complex=True)
        list(torch.utils.data.DataLoader(Frames(config)))
    """
    crashed = Crashed(tmp_path, script, files={"a.yaml": "window: 32"})
    assert "`self.window` is 512 here, but the setting `window` is 32" in crashed.report["cause"]


def test_no_edit_uses_a_name_that_is_set_only_later(tmp_path):
    script = """
        SIZES = {"small": 5}
        import argparse
        from nets import Net, rows
        parser = argparse.ArgumentParser()
        parser.add_argument("--columns", type=int, default=12)
        args = parser.parse_args()
        Net(SIZES["small"])(torch.rand(6, args.columns))
    """
    assert Crashed(tmp_path, script).repaired()


def test_of_two_lambdas_on_one_line_the_right_one_is_followed(tmp_path):
    script = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--rows", type=int, default=8)
        parser.add_argument("--columns", type=int, default=5)
        args = parser.parse_args()
        from sources import SOURCES
        nn.Linear(args.columns, 2)(SOURCES["narrow"](args.rows))
    """
    sources = 'import torch\nSOURCES = {"wide": lambda n: torch.ones(n, 5), "narrow": lambda n: torch.ones(n, 3)}'
    crashed = Crashed(tmp_path, script, "--rows 6", files={"sources.py": sources})
    assert crashed.repaired() == {"train.py": 'parser.add_argument("--columns", type=int, default=3)'}


def test_a_loop_is_not_cut_short_to_skip_a_wrong_index(tmp_path):
    script = """
        table, tags = torch.rand(4, 4), torch.tensor([[1, 2, 3, 0, -100], [0, 1, 2, 3, 1]])
        for at in range(1, tags.shape[1]):
            print(table[tags[:, at - 1], tags[:, at]])
    """
    assert "tags.shape[0]" not in Crashed(tmp_path, script).shown


def test_a_switch_that_widens_one_side_comes_before_an_edit_that_merely_fits(tmp_path):
    scorer = """
        import torch
        class Scorer(torch.nn.Module):
            def __init__(self, width, wide_users):
                super().__init__()
                self.users = torch.nn.Embedding(9, width * 2 if wide_users else width)
                self.items = torch.nn.Embedding(9, width)
            def forward(self, pairs):
                return self.users(pairs[:, :1]) * self.items(pairs[:, 1:])
    """
    script = """
        import argparse
        from scorer import Scorer
        parser = argparse.ArgumentParser()
        parser.add_argument("--wide-users", action="store_true")
        args = parser.parse_args()
        Scorer(5, args.wide_users)(torch.tensor([[1, 2], [3, 4]]))
    """
    assert Crashed(tmp_path, script, "--wide-users", files={"scorer.py": scorer}).repaired() == ""


def test_a_switch_that_keeps_a_value_from_an_earlier_round(tmp_path):
    layers = """
        import torch
        class Reorder(torch.nn.Module):
            def __init__(self, remember):
                super().__init__()
                self.remember, self.order = remember, None
            def forward(self, x):
                if self.order is None or not self.remember:
                    self.order = torch.arange(len(x)).flip(0)
                return x.index_select(0, self.order)
    """
    script = """
        import json
        from layers import Reorder
        options = json.load(open("run.json"))
        reorder = Reorder(options["remember"])
        for rows in (6, 4):
            reorder(torch.rand(rows, 2))
    """
    crashed = Crashed(tmp_path, script, files={"layers.py": layers, "run.json": '{"remember": true}'})
    assert crashed.repaired() == {"run.json": '{"remember": false}'}
