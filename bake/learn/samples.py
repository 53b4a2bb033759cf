"""Makes the training set: generated pictures, stored as games store them, and fitted by sunbake."""

import argparse
import ctypes
import multiprocessing
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from originals import original
from pixel_art import pixel_art
from shapes import UPSAMPLING, Dice, Field
from storage import shrink, store
from studies import study

TILE = 32  # texels
FEATURES = 32
NORMALISATION = 5  # a unit on each colour axis, and the roundness
TERMS = 21  # five colours and the rays, as make_sample() lists them
PARTS = UPSAMPLING**2  # pixels in a texel
# The parts of a texel err together, so a few of them teach nearly as much as all, far sooner.
KEPT_PARTS = 4

# Light is in 8-bit steps, which keeps it within the range of half floats.
SAMPLE = np.dtype(
    [
        ("features", np.float16, (TILE, TILE, FEATURES)),
        ("normalisation", np.float16, (NORMALISATION, TILE, TILE)),
        ("terms", np.float16, (TERMS, KEPT_PARTS, TILE, TILE)),
        ("slack", np.float16, (2, KEPT_PARTS, TILE, TILE)),  # as slack_of() gives it
        ("colours", np.float32, (5, 4)),  # of each axis, and of the rays
        ("parts", np.int64, (KEPT_PARTS,)),
        ("mean_lack", np.float32, (4,)),  # over all parts: the light that the storage lost
        ("most_room", np.float32),  # the Room of compose.hpp
        ("picture_error", np.float32),  # the mean square that the fit leaves of the whole picture
    ],
    align=True,
)


@cache
def baker(module: Path) -> ctypes.CDLL:
    library = ctypes.CDLL(module.resolve())
    library.make_sample.restype = ctypes.c_bool
    return library


def picture(dice: Dice, side: int) -> tuple[Field, Field]:
    """A source's texels before they are stored, and the planes of its original."""
    if dice.chance(0.96):
        planes = original(dice, side) if dice.chance(0.8) else study(dice, side)
        return shrink(dice, planes), planes
    texels, planes = (np.concatenate([x, np.ones_like(x[:1])]) for x in pixel_art(dice, side))
    return texels.transpose(1, 2, 0) * 255, planes


def slack_of(brightness: Field) -> Field:
    """How far the original falls below each pixel, and rises above it, within half a texel."""
    below = above = np.pad(brightness, UPSAMPLING // 2, "edge")
    for axis in (0, 1):
        below = sliding_window_view(below, UPSAMPLING + 1, axis).min(axis=2)
        above = sliding_window_view(above, UPSAMPLING + 1, axis).max(axis=2)
    return np.stack([brightness - below, above - brightness], axis=2)


def samples_from(module: Path, seed: int) -> bytes:
    dice = Dice(seed)
    side = dice.pick({32: 64, 48: 12, 64: 23, 96: 1})
    (texels, planes), rounded = picture(dice, side), dice.chance(0.97)
    stored = np.ascontiguousarray((store(dice, texels) if rounded else texels) / 255, np.float32)
    truth = np.ascontiguousarray(planes.transpose(1, 2, 0), np.float32)
    colours = np.empty((6, 4), np.float32)
    per_texel = np.empty((side, side, FEATURES + NORMALISATION), np.float32)
    per_pixel = np.empty((side, UPSAMPLING, side, UPSAMPLING, TERMS), np.float32)
    with_rings = dice.chance(0.95)  # a tile has none
    filled = (array.ctypes for array in (colours, per_texel, per_pixel))
    if not baker(module).make_sample(
        stored.ctypes, truth.ctypes, side, rounded, with_rings, *filled
    ):
        return b""
    per_texel[..., FEATURES:-1] *= 255
    colours[4:] *= 255
    per_pixel[..., :-1] *= 255
    lack, rings = per_pixel[:, 1, :, 0, :4], per_pixel[:, 1, :, 0, 12:16]

    samples = np.zeros(1 if side < 64 else 3, SAMPLE)
    samples["colours"], samples["most_room"] = colours[:5], colours[5, 0]
    slack = slack_of(truth @ colours[0] * 255).reshape(side, UPSAMPLING, side, UPSAMPLING, 2)
    samples["picture_error"] = min(np.mean(lack**2), np.mean((lack - rings) ** 2))
    for sample in samples:
        rows, columns = (slice(at, at + TILE) for at in dice.integers(0, side - TILE + 1, 2))
        parts = sample["parts"] = dice.permutation(PARTS)[:KEPT_PARTS]
        sample["features"] = per_texel[rows, columns, :FEATURES]
        sample["normalisation"] = per_texel[rows, columns, FEATURES:].transpose(2, 0, 1)
        for name, values in (("terms", per_pixel), ("slack", slack)):
            kept = values[rows, parts // UPSAMPLING, columns, parts % UPSAMPLING]
            sample[name] = kept.transpose(3, 0, 1, 2)
        sample["mean_lack"] = per_pixel[rows, :, columns, :, :4].mean(axis=(0, 1, 2, 3))
    return samples.tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="sample.cpp, built")
    parser.add_argument("samples", type=Path, help="the file to write")
    parser.add_argument("--pictures", type=int, default=24000)
    arguments = parser.parse_args()

    unfinished = arguments.samples.with_suffix(".new")
    with unfinished.open("wb") as file, multiprocessing.Pool() as pool:
        make = partial(samples_from, arguments.module)
        file.writelines(pool.imap(make, range(arguments.pictures), chunksize=16))
    unfinished.replace(arguments.samples)


if __name__ == "__main__":
    main()
