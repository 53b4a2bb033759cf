"""Trains the network on a file of samples. A run that was stopped goes on from its checkpoint."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from network import Batch, Network, errors_of
from numpy.typing import NDArray
from optimiser import Optimiser
from samples import SAMPLE
from shapes import UPSAMPLING
from torch import Tensor

BATCH = 12
SHALLOW_BATCH = 4  # of those, which teach the shallow head too
SHALLOW_WEIGHT = 0.25
HELD_OUT = 360  # samples, which are only measured
STEPS_BETWEEN_SAVES = 1000

# No error under that of an 8-bit output's dither is worth lessening. In squared 8-bit steps.
LEAST_ERROR = 0.1
# A tile of a larger picture is as loud as that picture, at least to this share.
PICTURE_SHARE = 0.1
# Passing all that the original holds nearby makes a moat or a halo, which the eye finds far worse
# than an edge that is a little soft. So that part of an error counts this many times more.
MOAT_WEIGHT = 6
HALO_WEIGHT = 2


def batch_of(samples: NDArray[np.void], symmetry: int) -> Batch:
    """The three bits of `symmetry` flip the rows, flip the columns, and transpose."""
    fields = {name: torch.from_numpy(samples[name].copy()) for name in SAMPLE.names or ()}
    down, across = fields["parts"] // UPSAMPLING, fields["parts"] % UPSAMPLING

    def turned(planes: Tensor, rows: int) -> Tensor:
        planes = planes.flip([rows + axis for axis in (0, 1) if symmetry >> axis & 1])
        return planes.transpose(rows, rows + 1) if symmetry & 4 else planes

    down = UPSAMPLING - 1 - down if symmetry & 1 else down
    across = UPSAMPLING - 1 - across if symmetry & 2 else across
    return Batch(
        turned(fields["features"], 1).float().contiguous(),
        turned(fields["normalisation"], 2).flatten(2).float(),
        turned(fields["terms"], 3).flatten(3).float(),
        turned(fields["slack"], 3).flatten(3).float(),
        fields["colours"],
        across * UPSAMPLING + down if symmetry & 4 else down * UPSAMPLING + across,
        fields["mean_lack"],
        fields["most_room"],
        fields["picture_error"],
    )


def loss_of(answers: Tensor, batch: Batch, leak: float) -> Tensor:
    """The logarithm of the error, so that a faint glow counts as much as a loud flame."""
    errors = errors_of(answers, batch, leak)
    brightness = (errors * batch.colours[:, 0, :, None, None]).sum(dim=1)
    moat, halo = (-brightness - batch.slack[:, 0]).relu(), (brightness - batch.slack[:, 1]).relu()
    costs = errors.square().sum(dim=1) + MOAT_WEIGHT * moat.square() + HALO_WEIGHT * halo.square()
    floor = LEAST_ERROR + PICTURE_SHARE * batch.picture_error
    return (costs.mean(dim=(1, 2)) / 4 + floor).log().mean()


@torch.no_grad()
def held_out_decibels(network: Network, samples: NDArray[np.void]) -> list[float]:
    """By the shallow head, and by the deep one."""
    batches = (batch_of(part, 0) for part in np.split(samples[:HELD_OUT], HELD_OUT // BATCH))
    losses = [
        [loss_of(answers, batch, 0).item() for answers in network(batch, BATCH)]
        for batch in batches
    ]
    return [float(20 * np.log10(255) - 10 * loss / np.log(10)) for loss in np.mean(losses, 0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=24000)
    arguments = parser.parse_args()

    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = Network()
    optimiser = Optimiser(network)
    first = 0
    if arguments.checkpoint.exists():
        saved = torch.load(arguments.checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load(saved["optimiser"])
        first = saved["step"]

    samples = np.memmap(
        arguments.samples, SAMPLE, "r", shape=arguments.samples.stat().st_size // SAMPLE.itemsize
    )
    for step in range(first + 1, arguments.steps + 1):
        dice, done = np.random.default_rng(step), step / arguments.steps
        batch = batch_of(samples[dice.integers(HELD_OUT, len(samples), BATCH)], step % 8)
        shallow, deep = network(batch, SHALLOW_BATCH)
        leak = max(0.01, 0.1 - done / 4)
        shallow_loss = loss_of(shallow, batch.first(SHALLOW_BATCH), leak)
        (loss_of(deep, batch, leak) + SHALLOW_WEIGHT * shallow_loss).backward()
        optimiser.step(min(step / 100, 1, 1.01 - done))
        if step % STEPS_BETWEEN_SAVES == 0 or step == arguments.steps:
            saved = {"network": network.state_dict(), "optimiser": optimiser.state(), "step": step}
            torch.save(saved, arguments.checkpoint.with_suffix(".new"))
            arguments.checkpoint.with_suffix(".new").replace(arguments.checkpoint)
            decibels = " and ".join(f"{value:.3f}" for value in held_out_decibels(network, samples))
            print(f"step {step}: {decibels} dB after {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
