"""Writes a trained network as the integers that bake/src/detail/learned/network.cpp includes."""

import argparse
import textwrap
from collections.abc import Iterator
from pathlib import Path

import torch
from network import Network
from torch import Tensor, nn

WEIGHT_PLACES = 12
HEADING = "// Made by `./dev train`. docs/internals/learned.md says from what.\n"


def layers_of(network: Network) -> Iterator[tuple[Tensor, Tensor]]:
    """Weights by output, input and tap, and biases."""
    for layer in network.modules():
        if isinstance(layer, nn.Conv2d) and layer.bias is not None:
            yield layer.weight.flatten(2), layer.bias
    for head in (network.shallow_head, network.deep_head):
        yield head.weight.flatten(0, 1)[..., None], head.bias.flatten()


def as_integers(network: Network) -> list[int]:
    values = []
    for weights, biases in layers_of(network):
        # By tap, pair of inputs, output, and input within the pair.
        values += [weights.unflatten(1, (-1, 2)).permute(3, 1, 0, 2).flatten(), biases]
    integers = (torch.cat(values) * 2**WEIGHT_PLACES).round()
    if not integers.abs().max() < 2**15:
        raise SystemExit("a weight does not fit in 16 bits")
    return integers.int().tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("weights", type=Path, help="the file to write")
    arguments = parser.parse_args()

    network = Network()
    network.load_state_dict(torch.load(arguments.checkpoint)["network"])
    lines = textwrap.wrap(" ".join(f"{value}," for value in as_integers(network)), 100)
    arguments.weights.write_text(HEADING + "\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
