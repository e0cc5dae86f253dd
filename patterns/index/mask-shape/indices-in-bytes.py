import torch

scores = torch.rand(4, 7)
labels = torch.tensor([5, 0, 2, 6], dtype=torch.uint8)
scores[torch.arange(4), labels].mean()
