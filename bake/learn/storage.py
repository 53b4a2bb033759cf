"""The ways in which games shrink and store a texture. Texels are rows of RGBA, from 0 to 255."""

import io
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from shapes import UPSAMPLING, Dice, Field, resized

BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) - 7.5) / 16


def shrink(dice: Dice, original: Field) -> Field:
    """To straight alpha, over one of the colours that paint programs leave under nothing."""
    filters = Image.Resampling
    kernel = dice.pick(
        {filters.BOX: 53, filters.BILINEAR: 4, filters.BICUBIC: 33, filters.LANCZOS: 5, None: 5}
    )
    if kernel is None:  # point samples: the four pixels that meet at a texel's middle
        middle = (UPSAMPLING // 2 - 1, UPSAMPLING // 2)
        planes = np.mean(
            [original[:, y::UPSAMPLING, x::UPSAMPLING] for y in middle for x in middle], 0
        )
    else:
        planes = np.stack([resized(plane, len(plane) // UPSAMPLING, kernel) for plane in original])
    planes = np.clip(planes, 0, 1)
    hidden = planes[:3].sum(axis=(1, 2), keepdims=True) / (planes[3].sum() + 1e-6)
    hidden *= dice.chance(0.5)
    planes[:3] = np.where(planes[3] > 1e-4, planes[:3] / np.maximum(planes[3], 1e-4), hidden)
    return np.asarray(np.minimum(planes, 1).transpose(1, 2, 0) * 255, np.float32)


def as_image(texels: Field) -> Image.Image:
    return Image.fromarray(np.clip(texels, 0, 255).round().astype(np.uint8))


def as_texels(image: Image.Image) -> Field:
    return np.array(image.convert("RGBA"), np.float32)


def through_file(image: Image.Image, kind: str, **options: Any) -> Field:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return as_texels(Image.open(file))


def ordered_noise(side: int) -> Field:
    return np.tile(BAYER, (side // 4, side // 4))[..., None].astype(np.float32)


def to_bits(values: Field, bits: tuple[int, ...], dither: Field | float = 0) -> Field:
    top = 2.0 ** np.array(bits, np.float32) - 1
    levels = np.clip(np.round(values * (top / 255) + dither), 0, top)
    return np.asarray(np.round(levels * (255 / top)), np.float32)


def is_opaque(texels: Field) -> bool:
    return bool(texels[..., 3].min() > 254.5)


def eight_bits(_: Dice, texels: Field) -> Field:
    return to_bits(texels, (8, 8, 8, 8))


def sixteen_bits(dice: Dice, texels: Field) -> Field:
    opaque: dict[tuple[int, ...], float] = {(5, 6, 5, 8): 15, (5, 5, 5, 8): 3, (4, 4, 4, 4): 1}
    bits = dice.pick(opaque) if is_opaque(texels) else (4, 4, 4, 4)
    return to_bits(texels, bits, ordered_noise(len(texels)) if dice.chance(0.12) else 0)


def jpeg(dice: Dice, texels: Field) -> Field:
    quality, subsampling = int(100 - dice.spread(4, 55)), dice.pick({"4:2:0": 2, "4:4:4": 1})
    return through_file(as_image(texels[..., :3]), "JPEG", quality=quality, subsampling=subsampling)


def palette(dice: Dice, texels: Field) -> Field:
    image, size = as_image(texels[..., :3]), dice.pick({16: 2, 256: 0.5, dice.count(8, 128): 4})
    methods = Image.Quantize
    method = dice.pick({methods.MEDIANCUT: 4, methods.MAXCOVERAGE: 1, methods.FASTOCTREE: 1})
    colours = image.quantize(size, method)
    pattern = dice.pick({"diffused": 6, "ordered": 2, "none": 2})
    if pattern == "ordered":
        gap = 4 * float(np.abs(as_texels(colours) - texels)[..., :3].mean())
        lit = texels[..., :3] > 0.5
        image = as_image(texels[..., :3] + ordered_noise(len(texels)) * gap * lit)
    dither = Image.Dither.FLOYDSTEINBERG if pattern == "diffused" else Image.Dither.NONE
    return as_texels(image.quantize(palette=colours, dither=dither))


def along_lines(dice: Dice, blocks: Field, steps: int, bits: tuple[int, ...]) -> Field:
    """Puts each block's values on a line, as encoders do with more or less care."""
    mean = blocks.mean(axis=1, keepdims=True)
    centred = blocks - mean
    axis = np.linalg.eigh(centred.mT @ centred)[1][:, None, :, -1]
    reach = (centred * axis).sum(axis=2, keepdims=True) * dice.uniform(0.85, 1)
    low, high = (mean + axis * end(reach, axis=1, keepdims=True) for end in (np.min, np.max))

    def positions(low: Field, high: Field) -> Field:
        span = high - low
        share = ((blocks - low) * span).sum(axis=2) / ((span * span).sum(axis=2) + 1e-6)
        return np.asarray(np.round(np.clip(share, 0, 1) * steps)[..., None] / steps, np.float32)

    def candidate(low: Field, high: Field) -> Field:
        low, high = to_bits(low, bits), to_bits(high, bits)
        return np.round(low + (high - low) * positions(low, high))

    best = candidate(low, high)
    for _ in range(dice.pick({0: 1, 1: 1, 4: 3})):
        # The least-squares line through the positions chosen so far.
        share = positions(low, high)
        middle = share.mean(axis=1, keepdims=True)
        variance = share.var(axis=1, keepdims=True) + 1e-6
        slope = ((share - middle) * centred).mean(axis=1, keepdims=True) / variance
        low, high = mean - slope * middle, mean + slope * (1 - middle)
        other = candidate(low, high)
        gain = ((best - blocks) ** 2 - (other - blocks) ** 2).sum(axis=(1, 2), keepdims=True)
        best = np.where(gain > 0, other, best)
    return best


def through_nvcompress(texels: Field, kind: str, fast: bool) -> Field:
    with tempfile.TemporaryDirectory() as folder:
        plain, packed = Path(folder, "plain.tga"), Path(folder, "packed.dds")
        as_image(texels).save(plain)
        codec = {"DXT1": "-bc1", "DXT3": "-bc2", "DXT5": "-bc3"}[kind]
        flags = ["-nocuda", "-nomips", codec, *["-fast"] * fast]
        subprocess.run(["nvcompress", *flags, plain, packed], check=True, capture_output=True)
        return as_texels(Image.open(packed))


def dxt(dice: Dice, texels: Field) -> Field:
    kind = "DXT1" if is_opaque(texels) else dice.pick({"DXT3": 2, "DXT5": 3})
    if dice.chance(0.7):
        return through_nvcompress(texels, kind, fast=dice.chance(0.15))
    if dice.chance(0.2):
        return through_file(as_image(texels), "DDS", pixel_format=kind)
    across = len(texels) // 4
    blocks = texels.round().reshape(across, 4, across, 4, 4).swapaxes(1, 2).reshape(-1, 16, 4)
    colour, alpha = along_lines(dice, blocks[..., :3], 3, (5, 6, 5)), blocks[..., 3:]
    alpha = along_lines(dice, alpha, 7, (8,)) if kind == "DXT5" else to_bits(alpha, (4,))
    blocks = np.concatenate([colour, alpha], axis=2)
    return blocks.reshape(across, across, 4, 4, 4).swapaxes(1, 2).reshape(texels.shape)


def store(dice: Dice, texels: Field) -> Field:
    ways: dict[Callable[[Dice, Field], Field], float] = {eight_bits: 36, sixteen_bits: 24, dxt: 36}
    if is_opaque(texels):
        ways |= {dxt: 20, jpeg: 15, palette: 11}
    return dice.pick(ways)(dice, texels)
