"""Small networks that turn named features into the odds that an edit is right."""

from collections.abc import Mapping, Sequence

import torch
from torch import nn

MEMBERS = 5  # averaged; one small network alone depends too much on its seed
WIDTH = 32
STEPS = 1500
BATCH = 256

Features = Mapping[str, float]


class Network(nn.Module):
    """A linear rule of thumb plus a learned correction, so that it is sound even when there is little to learn from."""

    mean: torch.Tensor
    scale: torch.Tensor
    prior: torch.Tensor

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = list(names)
        size = len(names)
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("scale", torch.ones(size))
        self.register_buffer("prior", torch.zeros(size))
        self.linear = nn.Parameter(torch.zeros(MEMBERS, size, 1))
        self.inner = nn.Parameter(torch.randn(MEMBERS, size, WIDTH) * 0.3 / size**0.5)
        self.inner_bias = nn.Parameter(torch.zeros(MEMBERS, 1, WIDTH))
        self.outer = nn.Parameter(torch.zeros(MEMBERS, WIDTH, 1))
        self.bias = nn.Parameter(torch.zeros(MEMBERS, 1, 1))

    @classmethod
    def untrained(cls, rows: Sequence[Features], prior: Features) -> "Network":
        network = cls(sorted({name for row in [prior, *rows] for name in row}))
        network.prior = network.matrix([prior])[0]
        if len(rows) > 1:
            matrix = network.matrix(rows)
            network.mean, network.scale = matrix.mean(0), matrix.std(0).clamp(min=0.5)
        return network

    def matrix(self, rows: Sequence[Features]) -> torch.Tensor:
        values = [[row.get(name, 0.0) for name in self.names] for row in rows]
        return torch.tensor(values, dtype=torch.float32).view(len(rows), len(self.names))

    def forward(self, matrix: torch.Tensor) -> torch.Tensor:
        """Each member's log odds for each row."""
        scaled = ((matrix - self.mean) / self.scale).clamp(-5, 5)
        learned = scaled @ self.linear + nn.functional.gelu(scaled @ self.inner + self.inner_bias) @ self.outer
        return matrix @ self.prior + (learned + self.bias).squeeze(-1)

    @torch.no_grad()
    def log_odds(self, rows: Sequence[Features]) -> list[float]:
        odds: list[float] = self(self.matrix(rows)).mean(0).tolist()
        return odds

    def fit(self, rows: Sequence[Features], right: Sequence[bool], caution: float) -> None:
        """Moves from the present weights only as far as the evidence outweighs `caution`."""
        if not rows:
            return
        matrix, labels = self.matrix(rows), torch.tensor(right, dtype=torch.float32)
        anchors = [parameter.detach().clone() for parameter in self.parameters()]
        optimiser = torch.optim.Adam(self.parameters(), fused=True)
        for step in range(STEPS):
            optimiser.param_groups[0]["lr"] = 0.01 * (1 - step / STEPS)
            batch = torch.randint(len(rows), (BATCH,))
            loss = nn.functional.binary_cross_entropy_with_logits(
                self(matrix[batch]), labels[batch].expand(MEMBERS, -1)
            )
            drift = sum((now - anchor).square().sum() for now, anchor in zip(self.parameters(), anchors, strict=True))
            optimiser.zero_grad()
            (loss + caution * drift / MEMBERS / len(rows)).backward()
            optimiser.step()
