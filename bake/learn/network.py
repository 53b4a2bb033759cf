"""The network, as bake/src/detail/learned/ runs it, and the error that it leaves of a sample."""

from dataclasses import dataclass, fields

import torch
from samples import FEATURES, PARTS
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 32
DILATIONS = (1, 1, 2, 1, 3, 1, 2, 4, 1, 2, 1, 1)
SHALLOW_LAYERS = 4  # which are all that a large source gets
# For each part of a texel: a correction on each colour axis, then the four shares of Answer.
ANSWERS = 8

# Twice as fast where the CPU has it, and far slower where it has not.
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Batch:
    """Samples, as samples.py lays them out, but with each plane's texels in one row."""

    features: Tensor
    normalisation: Tensor
    terms: Tensor
    slack: Tensor
    colours: Tensor
    parts: Tensor
    mean_lack: Tensor
    most_room: Tensor
    picture_error: Tensor

    def first(self, count: int) -> "Batch":
        return Batch(*(getattr(self, field.name)[:count] for field in fields(self)))


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(PARTS, ANSWERS, 2 * WIDTH))
        self.bias = nn.Parameter(torch.zeros(PARTS, ANSWERS))

    def forward(self, state: Tensor, parts: Tensor) -> Tensor:
        """Gives as many samples as `parts` has x ANSWERS x parts x texels."""
        # In this order the gradient comes back with its channels last, as the layers are fastest.
        state = state.permute(0, 2, 3, 1).flatten(1, 2)[: len(parts)].float()
        seen = torch.cat([state, functional.relu(state)], dim=2)
        weights = self.weight[parts].transpose(1, 2).flatten(1, 2)
        answers = torch.bmm(seen, weights.mT).mT.contiguous().unflatten(1, (ANSWERS, -1))
        return answers + self.bias[parts].transpose(1, 2)[..., None]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(FEATURES, WIDTH, 1)
        self.layers = nn.ModuleList(
            nn.Conv2d(WIDTH, WIDTH, 3, padding=step, dilation=step) for step in DILATIONS
        )
        self.shallow_head, self.deep_head = Head(), Head()

    def forward(self, batch: Batch, shallow_count: int) -> tuple[Tensor, Tensor]:
        """The shallow head's answers for the first few samples, and the deep one's for all."""
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            states = [self.stem(batch.features.permute(0, 3, 1, 2))]
            for layer in self.layers:
                states.append(states[-1] + layer(functional.relu(states[-1])))
        return (
            self.shallow_head(states[SHALLOW_LAYERS], batch.parts[:shallow_count]),
            self.deep_head(states[-1], batch.parts),
        )


def errors_of(answers: Tensor, batch: Batch, leak: float) -> Tensor:
    """Of each pixel that bake/src/detail/ draws, once it is bounded and its light is restored.

    A `leak` lets a value that has passed its limit find its way back.
    """

    def limited(value: Tensor, low: Tensor | float, high: Tensor | float) -> Tensor:
        within = value.clamp(low, high)  # type: ignore[arg-type]
        return within.lerp(value, leak) if leak > 0 else within

    lack, floor, ceiling, rings, residual, rays = batch.terms.split(4, dim=1)
    unit, roundness = batch.normalisation[:, :4, None], batch.normalisation[:, 4:, None]
    main_colour, ray_colour = (batch.colours[:, row, :, None, None] for row in (0, 4))
    corrections, shares = answers.split(4, dim=1)
    doubt, ray_share, noises = (shares + 0.25).split([1, 1, 2], dim=1)
    main_noise, noise = limited(noises, 0, 1).split(1, dim=1)

    drawn = torch.bmm(batch.colours[:, :4].mT, (unit * corrections).flatten(2)).view_as(lack)
    drawn = drawn + rings * limited(1 - (1 - roundness) * 2 * doubt, 0, 1) - residual * noise
    drawn = drawn - main_colour * ((residual * main_colour).sum(1, True) * (main_noise - noise))
    drawn = limited(drawn + ray_colour * (rays * limited(ray_share, 0, 2)), floor, ceiling)

    errors = drawn - lack
    with torch.no_grad():
        room = torch.minimum(drawn - floor, ceiling - drawn).clamp(min=0)
        room = torch.minimum(room, batch.most_room[:, None, None, None])
    # The source's light is restored, not the original's. The few parts here err as all do.
    excess = errors.mean(dim=(2, 3)) + batch.mean_lack
    step = (excess / (room.mean(dim=(2, 3)) + 1e-6)).clamp(-1, 1)
    return errors - room * step[..., None, None]
