"""Whole effects, as an artist would have made them before they were shrunk."""

from dataclasses import replace

import numpy as np
import shapes
from paintings import marble, painting, warped
from PIL import Image
from shapes import Dice, Field, Place, Shape

ROUND: dict[Shape, float] = {shapes.glow: 5, shapes.disc: 2.5, shapes.ring: 2.5}
RADIANT: dict[Shape, float] = {shapes.rays: 5, shapes.spikes: 4, shapes.streak: 2}
FREE: dict[Shape, float] = {
    shapes.cloud: 6,
    shapes.drawing: 4,
    shapes.particles: 3,
    shapes.speckle: 1.5,
    shapes.veins: 1,
    shapes.swirl: 0.7,
    shapes.beam: 1,
}


def any_hue(dice: Dice) -> Field:
    hue = dice.random(3, np.float32) ** dice.spread(0.3, 2.5)
    if dice.chance(0.4):
        hue = np.sort(hue)[::-1] if dice.chance(0.65) else np.sort(hue)  # fire, or ice
    return np.asarray(hue / hue.max(), np.float32)


def tint(dice: Dice) -> Field:
    return dice.standard_normal((3, 1, 1), np.float32) * dice.spread(0.05, 0.5)


def coloured(dice: Dice, field: Field, hue: Field, ramp: bool) -> Field:
    """Three planes. With a `ramp`, the weak channels catch up as the field nears 1."""
    if not ramp:
        return field * hue[:, None, None]
    late = np.minimum(field, 1.2) ** dice.uniform(2, 4)
    return field * hue[:, None, None] + late * (1 - hue[:, None, None])


def arrange(dice: Dice, side: int) -> list[tuple[Shape, Place]]:
    """The layers of one effect, from the bottom up."""
    offset = dice.pick({0.0: 5, 0.4: 3, side / 12: 2})
    x, y = (side / 2 + dice.normal(0, offset, 2)).tolist()
    stretch = dice.spread(1.05, 3) if dice.chance(0.1) else 1
    size = side * (dice.uniform(0.4, 0.53) if dice.chance(0.8) else dice.uniform(0.2, 0.75))
    middle = shapes.any_turn(dice, Place(side, (x, y), size, stretch=stretch))

    def centred(kinds: dict[Shape, float], count: int) -> list[tuple[Shape, Place]]:
        smaller = [replace(middle, size=size * dice.spread(0.25, 1)) for _ in range(count)]
        return [(dice.pick(kinds), middle if dice.chance(0.65) else place) for place in smaller]

    def scattered(kinds: dict[Shape, float], count: int) -> list[tuple[Shape, Place]]:
        centres = dice.uniform(0.15, 0.85, (count, 2)) * side
        places = [Place(side, (a, b), size * dice.spread(0.15, 0.8)) for a, b in centres.tolist()]
        return [(dice.pick(kinds), shapes.any_turn(dice, place)) for place in places]

    match dice.pick({"round": 19, "star": 31, "ghosts": 14, "free": 26, "mixed": 10}):
        case "round":
            return centred(ROUND, dice.count(1, 4))
        case "star":
            return centred(ROUND, dice.count(1, 3)) + centred(RADIANT, dice.count(1, 3))
        case "ghosts":
            flare = centred(ROUND, dice.count(1, 2)) + centred(RADIANT, int(dice.integers(2)))
            return flare + scattered(ROUND | {shapes.streak: 2}, dice.count(1, 4))
        case "free":
            return centred(FREE, dice.count(1, 2)) + scattered(FREE, int(dice.chance(0.25)))
        case _:
            return centred(ROUND | RADIANT, dice.count(1, 2)) + centred(FREE, 1)


def effect(dice: Dice, side: int, grey: bool) -> Field:
    """Red, green and blue planes of light on black, from 0 to 1."""
    hue = np.ones(3, np.float32) if grey else any_hue(dice)
    many_hues, ramp = not grey and dice.chance(0.45), not grey and dice.chance(0.4)
    light = np.zeros((3, side * shapes.UPSAMPLING, side * shapes.UPSAMPLING), np.float32)
    for index, (shape, place) in enumerate(arrange(dice, side)):
        field = shape(dice, place).astype(np.float32)
        if shape in FREE and dice.chance(0.3):
            field = warped(dice, field, place)
        if dice.chance(0.1):
            field *= np.maximum(1 + shapes.noise(dice, place) * dice.spread(0.03, 0.4), 0)
        level = 1 if index == 0 else dice.spread(0.1, 1.5)
        layer = coloured(dice, field * level, any_hue(dice) if many_hues else hue, ramp)
        if dice.chance(0.15):
            light *= np.maximum(1 - field, 0)
        if not grey and dice.chance(0.15):  # a colour that changes apart from the brightness
            layer *= np.maximum(1 + shapes.noise(dice, place) * tint(dice), 0)
        light += layer
    peak = dice.pick({dice.spread(0.1, 0.8): 2, 1.0: 3, dice.spread(1, 3): 4})
    light *= peak / max(float(light.max()), 1e-3)
    return np.minimum(light, 1) if dice.chance(0.8) else np.tanh(light)


def light_of(dice: Dice, side: int) -> Field:
    """One effect or a sheet of them, sharp or softened."""
    grey = dice.chance(0.33)
    across = dice.pick({1: 88, 2: 8, 4: 4 if side >= 48 else 0})
    light = np.block(
        [[effect(dice, side // across, grey) for _ in range(across)] for _ in range(across)]
    )
    if dice.chance(0.15):
        softness = dice.spread(0.15, 0.8)
        light = np.stack([shapes.blurred(plane, softness) for plane in light])
    if dice.chance(0.05):
        ground = dice.spread(0.02, 1)
        light = ground + light * (1 - ground if ground < 0.5 else -ground)
    return np.asarray(light, np.float32)


def grainy(dice: Dice, light: Field) -> Field:
    """Grain that the artist meant, and that a redraw must keep."""
    side, strength = len(light[0]) // dice.pick({1: 1, 2: 1, 4: 2}), dice.spread(0.004, 0.06)
    grains = dice.standard_normal((dice.pick({1: 2, 3: 1}), side, side), np.float32) * strength
    fine = [shapes.resized(grain, len(light[0]), Image.Resampling.BICUBIC) for grain in grains]
    return np.clip(light + np.stack(fine) * np.minimum(light * 10, 1), 0, 1)


def original(dice: Dice, side: int) -> Field:
    """Four planes: colour times alpha, and alpha."""
    is_painted = dice.chance(0.3)
    light = painting(dice, side) if is_painted else light_of(dice, side)
    if dice.chance(0.2 if is_painted else 0.05):
        light = grainy(dice, light)
    if is_painted:
        alpha = np.ones_like(light[0])
        if dice.chance(0.12):  # a mask that has nothing to do with the colour
            mask = marble(dice, Place(side, (side / 2, side / 2), side / 2))
            alpha = np.clip((mask - 0.5) * dice.spread(1, 20) + 0.5, 0, 1)
        return np.concatenate([light * alpha, alpha[None]])
    brightness = light.max(axis=0)
    match dice.pick({"opaque": 72, "cut out": 14, "tinted": 7, "copied": 4, "smoke": 3}):
        case "opaque":
            alpha = np.ones_like(brightness)
        case "cut out":
            alpha = np.minimum(brightness * dice.pick({1.0: 1, dice.spread(1, 5): 1}), 1)
        case "tinted":
            hue = any_hue(dice) if dice.chance(0.4) else np.ones(3, np.float32)
            light, alpha = coloured(dice, brightness, hue, ramp=False), brightness
        case "copied":
            light, alpha = light * brightness, brightness
        case _:
            alpha = np.minimum(brightness * dice.spread(1, 4), 1)
            light = light * dice.pick({0.0: 1, dice.random(): 2})
    return np.concatenate([light, alpha[None]])
