"""A loss whose graph was used up, or whose weights were stepped, in another function than the one that fails."""

import pytest
from crashed_project import Crashed

UPDATING = """
    def descend(optimizer, loss):
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
"""
TWO_LOSSES = """
    from nets import Net, rows
    from updating import descend
    maker, judge = Net(12, 12), Net(12, 1)
    for_maker, for_judge = (torch.optim.SGD(each.parameters(), 0.1) for each in (maker, judge))
    def draw():
        return {draw}
    def learn():
        judge_loss = judge(rows()).mean()
        maker_loss = -judge(draw()).mean()
        descend(for_judge, judge_loss)
        descend(for_maker, maker_loss)
    learn()
"""


@pytest.mark.parametrize("draw", ["maker(rows())", "torch.distributions.Normal(maker(rows()), 1.0).rsample()"])
def test_a_step_between_a_loss_and_its_backward_pass(tmp_path, draw):
    crashed = Crashed(tmp_path, TWO_LOSSES.format(draw=draw), files={"updating.py": UPDATING})

    assert "`descend(for_judge, judge_loss)`" in crashed.report["cause"]
    assert crashed.repaired() == {"train.py": "maker_loss = -judge(draw()).mean()"}


def test_an_output_that_serves_two_backward_passes(tmp_path):
    script = """
        from nets import Net, rows
        from updating import descend
        net = Net(12)
        optimizer = torch.optim.SGD(net.parameters(), 0.1)
        def learn(x):
            scores = net(x)
            descend(optimizer, scores.square().mean())
            descend(optimizer, scores.abs().mean())
        learn(rows())
    """
    crashed = Crashed(tmp_path, script, files={"updating.py": UPDATING})

    assert "has already used that graph up" in crashed.report["cause"]
    assert crashed.repaired() == {"train.py": "scores = net(x)"}
