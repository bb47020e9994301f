"""Low-rank adapters: a fine-tuning of a few megabytes, laid over a pretrained encoder that others share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import nn

RANK = 16
FROZEN_LAYERS = 2  # the lowest layers only spell; leaving them alone shortens every backward pass
ADAPTED = ["attention.self.query", "attention.self.value", "intermediate.dense", "output.dense"]


class Adapter(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(linear.in_features, RANK) / linear.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(RANK, linear.out_features))

    def forward(self, _linear: nn.Module, inputs: tuple[torch.Tensor], output: torch.Tensor) -> torch.Tensor:
        low = inputs[0].flatten(0, 1) @ self.down.to(output.dtype)
        return torch.addmm(output.flatten(0, 1), low, self.up.to(output.dtype)).view_as(output)


class Adapters(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        # A plain list, so that the encoder's weights are neither trained nor saved with these.
        self.linears = [
            layer.get_submodule(name) for layer in encoder.encoder.layer[FROZEN_LAYERS:] for name in ADAPTED
        ]
        self.each = nn.ModuleList(map(Adapter, self.linears))

    @contextmanager
    def applied(self) -> Iterator[None]:
        with ExitStack() as hooks:
            for linear, adapter in zip(self.linears, self.each, strict=True):
                hooks.enter_context(linear.register_forward_hook(adapter))
            yield
