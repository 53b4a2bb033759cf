"""Sprites that were drawn texel by texel and never shrunk, beside what their artist meant."""

import numpy as np
import shapes
from originals import any_hue
from PIL import Image, ImageDraw
from shapes import UPSAMPLING, Dice, Field, Place


def pixel_art(dice: Dice, side: int) -> tuple[Field, Field]:
    """The texels, and the original, each as red, green and blue planes from 0 to 1."""
    scale = 2 * UPSAMPLING  # twice as fine again, since the pen is not antialiased
    papers = [Image.new("RGB", (side * size,) * 2) for size in (1, scale)]
    coarse, fine = (ImageDraw.Draw(paper) for paper in papers)
    kinds = {"dot": dice.random() * 3, "line": dice.random(), "disc": dice.random() / 2}
    hue = any_hue(dice)
    for _ in range(dice.count(3, 50)):
        hue = any_hue(dice) if dice.chance(0.2) else hue
        colour = tuple(int(value) for value in hue * dice.uniform(60, 255))
        x, y = dice.integers(2, side - 2, 2).tolist()
        kind = dice.pick(kinds)
        if kind == "line":
            u, v = (np.array([x, y]) + dice.integers(-side // 3, side // 3, 2)).tolist()
            coarse.line([(x, y), (u, v)], colour)
            width = scale * max(abs(u - x), abs(v - y), 1) / max(np.hypot(u - x, v - y), 1)
            ends = [((a + 0.5) * scale, (b + 0.5) * scale) for a, b in ((x, y), (u, v))]
            fine.line(ends, colour, round(width))
            continue
        radius = 0.56 if kind == "dot" else dice.spread(1.2, 8)  # the first has a texel's area
        rows, columns = np.nonzero(np.hypot(*np.mgrid[-8:9, -8:9]) <= radius)
        coarse.point(
            list(zip((columns + x - 8).tolist(), (rows + y - 8).tolist(), strict=True)), colour
        )
        fine.circle(((x + 0.5) * scale - 0.5, (y + 0.5) * scale - 0.5), radius * scale, colour)
    texels, original = (
        np.asarray(paper, np.float32).transpose(2, 0, 1) / 255
        for paper in (papers[0], papers[1].reduce(2))
    )
    original = np.stack([shapes.blurred(plane, 0.2) for plane in original])
    if dice.chance(0.5):
        glow = shapes.glow(dice, Place(side, (side / 2, side / 2), side / 2)) * dice.spread(
            0.03, 0.7
        )
        original += glow * hue[:, None, None]
        texels += shapes.resized(glow, side, Image.Resampling.BOX) * hue[:, None, None]
    return np.minimum(texels, 1), np.minimum(original, 1)
