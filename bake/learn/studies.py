"""Kinds of picture that chance seldom makes, and on which an error is easily seen."""

from dataclasses import replace

import numpy as np
import shapes
from originals import any_hue, coloured
from PIL import Image
from shapes import UPSAMPLING, Dice, Field, Place


def middle_of(dice: Dice, side: int) -> Place:
    x, y = (side / 2 + dice.normal(0, dice.pick({0.0: 1, 0.5: 1}), 2)).tolist()
    return Place(side, (x, y), side * dice.uniform(0.4, 0.52))


def tinted(dice: Dice, field: Field) -> Field:
    hue = np.ones(3, np.float32) if dice.chance(0.35) else any_hue(dice)
    return coloured(dice, field.astype(np.float32), hue, ramp=dice.chance(0.4))


def box_on_glow(dice: Dice, side: int) -> Field:
    """Its sides often lie exactly between texels, as a paint program's selection does."""
    place, halves = middle_of(dice, side), dice.uniform(2, side / 4, 2)
    if dice.chance(0.6):
        place, halves = replace(place, centre=(side / 2, side / 2)), halves.round()
    u, v = place.axes
    box = shapes.step(np.minimum(halves[0] - np.abs(u), halves[1] - np.abs(v)), shapes.PIXEL)
    glow = shapes.glow(dice, replace(place, size=place.size * dice.uniform(1, 1.5)))
    glow = glow * dice.pick({0.0: 1, dice.uniform(0.2, 0.9): 4})
    return tinted(dice, glow + (dice.uniform(0.7, 1.1) - glow) * box)


def thin_rays(dice: Dice, side: int) -> Field:
    place = middle_of(dice, side)
    field = shapes.glow(dice, replace(place, size=place.size * dice.spread(0.3, 1)))
    field = field * dice.uniform(0.3, 1)
    for _ in range(dice.count(1, 8)):
        u, v = replace(place, turn=dice.uniform(0, 2 * np.pi)).axes
        along = shapes.falloff(dice, np.abs(u) / (place.size * dice.spread(1, 8)))
        across = np.exp(-np.minimum((v / dice.spread(0.2, 0.9)) ** 2, 30))
        field = field + along * across * (u > dice.pick({0: 1, -side: 1})) * dice.uniform(0.2, 0.9)
    return tinted(dice, field)


def ragged_rim(dice: Dice, side: int) -> Field:
    place = middle_of(dice, side)
    ragged = 1 + (shapes.around(dice, place, dice.count(8, 120)) - 0.5) * dice.spread(0.03, 0.4)
    radius = place.radius * ragged / (place.size * dice.uniform(0.5, 0.9))
    body = shapes.step((1 - radius) * place.size, shapes.edge_width(dice))
    return tinted(dice, body * (1 - dice.uniform(0, 0.7) * np.minimum(radius, 1) ** 2))


def soft_flare(dice: Dice, side: int) -> Field:
    place = middle_of(dice, side)
    field = shapes.glow(dice, place) * dice.uniform(0.4, 1.5)
    extra = dice.pick({shapes.rays: 2, shapes.spikes: 2, shapes.ring: 1, shapes.cloud: 1})
    return tinted(dice, field + extra(dice, place) * dice.spread(0.02, 0.6))


def haze(dice: Dice, side: int) -> Field:
    """Nearly round, so rings fit it, though it has none: only slow swells of each colour."""
    place = middle_of(dice, side)
    swells = dice.normal(0, dice.spread(0.04, 0.25), (3, *[dice.count(3, 10)] * 2))
    fine = side * UPSAMPLING
    planes = [shapes.resized(x.astype(np.float32), fine, Image.Resampling.LANCZOS) for x in swells]
    body = np.exp(-((place.radius / (place.size * dice.uniform(0.4, 1))) ** 2))
    return np.asarray((np.stack(planes) + dice.uniform(0.25, 0.7)) * body, np.float32)


def texel_noise(dice: Dice, side: int) -> Field:
    """Grain or a pattern that was made at the source's own size, so every texel is meant."""
    if dice.chance(0.3):
        lit = dice.random((side, side)) < dice.uniform(0.05, 0.6)
        texels = tinted(dice, lit.astype(np.float32))
    else:
        ground = shapes.resized(dice.random((2, 2), np.float32), side, Image.Resampling.BILINEAR)
        grain = dice.uniform(-1, 1, (dice.pick({1: 1, 3: 1}), side, side)) * dice.spread(0.01, 0.2)
        texels = tinted(dice, 0.2 + 0.6 * ground) + grain
    texels = np.clip(texels, 0, 1).astype(np.float32)
    fine = np.zeros((3, side * UPSAMPLING, side * UPSAMPLING), np.float32)
    for _ in range(5):  # the smooth picture that averages back to them
        lack = texels - fine.reshape(3, side, UPSAMPLING, side, UPSAMPLING).mean(axis=(2, 4))
        added = [
            shapes.resized(plane, side * UPSAMPLING, Image.Resampling.BICUBIC) for plane in lack
        ]
        fine = np.clip(fine + np.stack(added), 0, 1)
    return fine


def study(dice: Dice, side: int) -> Field:
    """Four planes, as original() gives."""
    kind = dice.pick(
        {box_on_glow: 2, thin_rays: 5, ragged_rim: 3, soft_flare: 4, haze: 2, texel_noise: 2}
    )
    light = np.clip(kind(dice, side), 0, 1)
    alpha = np.ones_like(light[:1])
    if kind is not texel_noise and dice.chance(0.2):
        alpha = light.max(axis=0, keepdims=True)
    return np.concatenate([light, alpha])
