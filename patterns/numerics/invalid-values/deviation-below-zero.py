import torch

spread = torch.nn.Parameter(torch.tensor([0.3, -0.1]))
torch.distributions.Normal(torch.zeros(2), spread, validate_args=False).sample()
