"""Originals that fill their frame, as walls, faces and painted fire do."""

import numpy as np
import shapes
from PIL import Image, ImageDraw
from shapes import UPSAMPLING, Dice, Field, Place


def warped(dice: Dice, field: Field, place: Place) -> Field:
    """Pushed about by a smooth noise, which turns blobs into licks and folds."""
    steps, last = np.arange(place.pixels, dtype=np.float32), place.pixels - 1.001
    strength, cells = dice.spread(1, 14), dice.count(3, place.side // 3)
    pushes = dice.standard_normal((2, cells, cells), np.float32) * strength
    x, y = (
        np.clip(start + shapes.resized(push, place.pixels, Image.Resampling.BICUBIC), 0, last)
        for start, push in zip((steps[None, :], steps[:, None]), pushes, strict=True)
    )
    left, top = x.astype(np.int32), y.astype(np.int32)
    across, down = x - np.floor(x), y - np.floor(y)
    upper, lower = (
        field[..., row, left] * (1 - across) + field[..., row, left + 1] * across
        for row in (top, top + 1)
    )
    return np.asarray(upper * (1 - down) + lower * down, np.float32)


def marble(dice: Dice, place: Place) -> Field:
    field = warped(dice, shapes.noise(dice, place, dice.pick({1.0: 3, 4.0: 1})), place)
    match dice.pick({"plain": 3, "cut": 2, "veined": 2}):
        case "plain":
            return 0.5 + 0.2 * field
        case "cut":
            return 0.5 + 0.4 * np.tanh(field * dice.spread(1, 12))
        case _:
            return shapes.falloff(dice, np.abs(field) / dice.spread(0.2, 2))


def cells(dice: Dice, place: Place) -> Field:
    """Worley's noise: scales, cobbles, cracks and caustics."""
    count = dice.count(4, 40)
    x, y = dice.random((2, count), np.float32) * place.side
    steps = (np.arange(place.pixels, dtype=np.float32) + 0.5) * shapes.PIXEL
    nearest = second = np.full((place.pixels, place.pixels), np.inf, np.float32)
    shade = np.zeros_like(nearest)
    for i in range(count):
        distance = np.sqrt((steps[None, :] - x[i]) ** 2 + (steps[:, None] - y[i]) ** 2)
        shade[distance < nearest] = dice.random()
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
    wall = shapes.falloff(dice, (second - nearest) / dice.spread(0.8, 8))
    field = dice.pick({0.0: 1, 0.7: 1}) * shade + dice.uniform(-0.6, 0.6) * nearest / nearest.max()
    field = (field + 0.3) * (1 - wall) + wall * dice.pick({0.0: 1, 1.0: 1})
    return warped(dice, field, place) if dice.chance(0.5) else field


def any_colour(dice: Dice, base: Field, variety: float) -> Field:
    tint = base + dice.standard_normal(3, np.float32) * variety
    return np.asarray(np.clip(tint, 0, 1) * dice.uniform(0.05, 1.2), np.float32)


def dead_leaves(dice: Dice, place: Place, base: Field, variety: float) -> Field:
    """Shapes and strokes of every size that cover each other, as things do (Matheron, 1968)."""
    side = 2 * place.pixels  # twice as fine again, since the pen is not antialiased
    paper = Image.new("RGB", (side, side), (40, 40, 40))
    pen = ImageDraw.Draw(paper)
    square_to_frame, smallest = dice.chance(0.3), dice.spread(3, 25)
    kinds = {"disc": dice.random(), "polygon": dice.random(), "stroke": dice.random()}
    count = dice.count(12, 250)
    sizes = np.minimum(smallest / dice.random(count) ** 0.8, side / 2)
    for size in np.sort(sizes)[::-1].tolist():
        x, y = dice.uniform(0, side, 2).tolist()
        colour = tuple(int(value) for value in any_colour(dice, base, variety) * 212)
        kind = "box" if square_to_frame and dice.chance(0.8) else dice.pick(kinds)
        across, down = size * dice.spread(0.5, 2), size
        if kind == "box":
            edge = (20, 20, 20) if dice.chance(0.4) else None
            pen.rectangle((x - across, y - down, x + across, y + down), colour, edge, 4)
        elif kind == "disc":
            pen.ellipse((x - across, y - down, x + across, y + down), colour)
        else:
            corners = (
                dice.normal(0, size, (dice.count(3, 5), 2)).cumsum(0) + np.array([x, y])
            ).tolist()
            if kind == "polygon":
                pen.polygon(corners, colour)
            else:
                pen.line(corners, colour, dice.count(2, 14), "curve")
    planes = np.asarray(paper.reduce(2), np.float32).transpose(2, 0, 1) / 212
    return warped(dice, planes, place) if dice.chance(0.5) else planes


def painting(dice: Dice, side: int) -> Field:
    """Red, green and blue planes, from 0 to 1."""
    place = Place(side, (side / 2, side / 2), side / 2)
    base, variety = 1 - dice.random(3, np.float32) * dice.random(), dice.spread(0.02, 0.5)

    def layer() -> Field:
        if dice.chance(0.45):
            return dead_leaves(dice, place, base, variety)
        field = dice.pick({marble: 3, cells: 1})(dice, place)
        stops = np.array([any_colour(dice, base, variety) for _ in range(dice.count(2, 4))])
        if dice.chance(0.7):
            stops = stops[stops.sum(axis=1).argsort()] * np.linspace(0.3, 1, len(stops))[:, None]
        places = np.linspace(0, 1, len(stops))
        return np.array([np.interp(field, places, channel) for channel in stops.T], np.float32)

    light = layer()
    if dice.chance(0.4):
        light += (layer() - light) * np.clip(marble(dice, place), 0, 1)
    if dice.chance(0.3):  # lit from one side, as a relief is
        slope = np.diff(light.mean(axis=0), axis=int(dice.integers(2)), prepend=0)
        light *= 1 + np.clip(slope * dice.uniform(-2, 2) * UPSAMPLING, -0.8, 1)
    if dice.chance(0.7):
        light *= 1 + shapes.noise(dice, place) * dice.spread(0.02, 0.3)
    if dice.chance(0.35):
        softness = dice.spread(0.12, 0.7)
        light = np.stack([shapes.blurred(plane, softness) for plane in light])
    if dice.chance(0.25):  # a thing on black
        light *= np.minimum(dice.pick({shapes.disc: 1, shapes.cloud: 1})(dice, place) * 2, 1)
    return np.asarray(np.clip(light * dice.spread(0.6, 1.5), 0, 1), np.float32)
