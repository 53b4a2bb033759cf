"""The elements that effects are made of. Each is a field of brightness, mostly from 0 to 1."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Field = NDArray[np.floating]

UPSAMPLING = 4  # pixels of an original to a texel of its source
PIXEL = 1 / UPSAMPLING


class Dice(np.random.Generator):
    """The random choices that make one picture."""

    def __init__(self, seed: int) -> None:
        super().__init__(np.random.PCG64(seed))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """Uniform in the logarithm."""
        return float(low * (high / low) ** self.random())

    def count(self, low: int, high: int) -> int:
        return int(self.spread(low, high + 1))

    def pick[T](self, weights: dict[T, float]) -> T:
        shares = np.array(list(weights.values()))
        return list(weights)[self.choice(len(shares), p=shares / shares.sum())]


@dataclass(frozen=True)
class Place:
    """Where an element stands in a square picture. Lengths are in source texels."""

    side: int
    centre: tuple[float, float]
    size: float
    turn: float = 0
    stretch: float = 1

    @property
    def pixels(self) -> int:
        return self.side * UPSAMPLING

    @cached_property
    def axes(self) -> tuple[Field, Field]:
        steps = (np.arange(self.pixels, dtype=np.float32) + 0.5) * PIXEL
        x, y = steps[None, :] - self.centre[0], steps[:, None] - self.centre[1]
        cos, sin = float(np.cos(self.turn)), float(np.sin(self.turn))
        return x * cos + y * sin, (y * cos - x * sin) * self.stretch

    @cached_property
    def radius(self) -> Field:
        u, v = self.axes
        return np.sqrt(u * u + v * v)

    @cached_property
    def angle(self) -> Field:
        """In turns, from 0 to 1."""
        u, v = self.axes
        return np.arctan2(v, u) / (2 * np.pi) + 0.5


def step(distance: Field, width: float) -> Field:
    """Rises through a half at distance 0. One pixel wide, it is an antialiased hard edge."""
    t = np.clip(distance / max(width, PIXEL) + 0.5, 0, 1)
    return t * t * (3 - 2 * t) if width > 2 * PIXEL else t


def edge_width(dice: Dice) -> float:
    return PIXEL if dice.chance(0.4) else dice.spread(PIXEL, 4)


def falloff(dice: Dice, t: Field) -> Field:
    """1 at t = 0, and next to nothing from t = 1 on."""
    inside = np.clip(1 - t, 0, 1)
    match dice.integers(5):
        case 0:
            return inside ** dice.spread(0.7, 5)
        case 1:
            return np.exp(-np.minimum(t * t * dice.spread(3, 12), 30))
        case 2:
            return np.exp(-np.minimum(t * dice.spread(2, 10), 30)) * np.minimum(inside * 3, 1)
        case 3:
            return inside / (1 + (t * dice.spread(2, 20)) ** 2) ** dice.uniform(0.5, 1.2)
        case _:
            return (inside * inside * (3 - 2 * inside)) ** dice.spread(0.5, 3)


def resized(field: Field, side: int, kernel: Image.Resampling) -> Field:
    return np.asarray(Image.fromarray(field).resize((side, side), kernel))


def noise(dice: Dice, place: Place, streaks: float = 1) -> Field:
    """Octaves of value noise with a deviation of about 1, drawn out by `streaks` along y."""
    total = np.zeros((place.pixels, place.pixels), np.float32)
    cells, weight, power = dice.uniform(3, max(place.side / 3, 4)), 1.0, 0.0
    persistence, creased = dice.uniform(0.35, 0.8), dice.chance(0.3)
    for _ in range(dice.integers(2, 7)):
        if cells > place.pixels * 0.7:
            break
        grid = dice.standard_normal((int(cells / streaks) + 2, int(cells) + 1), np.float32)
        octave = resized(grid, place.pixels, Image.Resampling.BICUBIC)
        total += (np.abs(octave) * 1.7 - 1.2 if creased else octave) * weight
        power += weight**2
        cells, weight = cells * dice.uniform(1.7, 2.3), weight * persistence
    return total * (float(dice.choice([-1, 1])) / power**0.5)


def around(dice: Dice, place: Place, count: int) -> Field:
    """A random function of the angle, from 0 to 1, with `count` knots."""
    knots = dice.random(count, np.float32)
    position = place.angle * count
    index = position.astype(np.int32)
    share = position - np.floor(position)
    share = share * share * (3 - 2 * share)
    return knots.take(index, mode="wrap") * (1 - share) + knots.take(index + 1, mode="wrap") * share


def glow(dice: Dice, place: Place) -> Field:
    return falloff(dice, place.radius / place.size)


def outline_radius(dice: Dice, place: Place) -> Field:
    """The radius of a circle, a polygon or a ragged round shape."""
    if dice.chance(0.68):
        return place.radius
    if dice.chance(0.5):
        sides = int(dice.integers(3, 10))
        return place.radius * np.cos((place.angle * sides % 1 - 0.5) * (2 * np.pi / sides))
    if dice.chance(0.5):
        return place.radius + noise(dice, place) * dice.spread(0.05, 1.5)
    return place.radius * (1 + around(dice, place, dice.count(5, 150)) * dice.spread(0.02, 0.6))


def disc(dice: Dice, place: Place) -> Field:
    radius, size = outline_radius(dice, place), place.size * dice.uniform(0.15, 0.95)
    body = step(size - radius, edge_width(dice))
    if dice.chance(0.5):
        return body
    rim = np.clip(radius / size, 0, 1) ** dice.spread(1, 8)
    return body * (1 - dice.uniform(0.2, 1) * (rim if dice.chance(0.4) else 1 - rim))


def ring(dice: Dice, place: Place) -> Field:
    distance = np.abs(outline_radius(dice, place) - place.size * dice.uniform(0.25, 0.92))
    width = dice.spread(0.25, 3)
    if dice.chance(0.4):
        return step(width - distance, edge_width(dice))
    return falloff(dice, distance / (width * 2.5))


def rays(dice: Dice, place: Place) -> Field:
    """Rays that widen with the radius, and may differ in length."""
    count = dice.count(12, 360)
    pattern = around(dice, place, count) ** dice.spread(1, 6)
    if dice.chance(0.2):
        teeth = np.abs(place.angle * (count // 6 + 2) % 1 - 0.5) * 2
        pattern = np.clip((teeth - dice.uniform(0.3, 0.8)) * dice.spread(2, 12), 0, 1)
    # Near the centre they are finer than a pixel, and merge.
    merged = 1 / (1 + (place.radius * (2 * np.pi / PIXEL / count)) ** 4)
    pattern += (float(pattern.mean()) - pattern) * merged
    length = 1 - dice.uniform(0, 0.8) * (1 - pattern)
    depth = dice.uniform(0.2, 1) if dice.chance(0.5) else 1
    return falloff(dice, place.radius / (place.size * length)) * (1 - depth + depth * pattern)


def streak(dice: Dice, place: Place) -> Field:
    """A line of light through the centre, which may taper."""
    u, v = place.axes
    along = np.abs(u) / (place.size * dice.uniform(0.7, 1.6))
    width = dice.spread(0.4, 5) * (1 - dice.uniform(0, 0.9) * np.minimum(along, 1))
    return falloff(dice, along) * falloff(dice, np.abs(v) / (width + PIXEL))


def spikes(dice: Dice, place: Place) -> Field:
    """A star of streaks, evenly spaced or not."""
    count = int(dice.choice([4, 4, 4, 6, 6, 8, 8, 3, 5, 12, 16, 24, 40]))
    position = place.angle * count + 0.5
    index = position.astype(np.int32)
    irregular = dice.uniform(0, 0.7) if dice.chance(0.5) else 0
    shifts, lengths = dice.random((2, count), np.float32) * irregular
    if dice.chance(0.4):
        lengths[::2] = dice.uniform(0.2, 0.7)
    off = position - np.floor(position) - 0.5 + (shifts - irregular / 2).take(index, mode="wrap")
    across = np.abs(np.sin(off * (2 * np.pi / count))) * place.radius
    along = place.radius / (place.size * (1 - lengths).take(index, mode="wrap"))
    width = dice.spread(0.35, 4) * (1 - dice.uniform(0, 1) * np.minimum(along, 1)) + PIXEL
    return falloff(dice, along) * falloff(dice, across / width)


def cloud(dice: Dice, place: Place) -> Field:
    """Smoke, a fireball or, drawn out, a flame."""
    texture = noise(dice, place, dice.spread(1.5, 6) if dice.chance(0.3) else 1)
    depth = 1 - place.radius / place.size + texture * dice.spread(0.03, 0.3)
    body = np.clip(depth * dice.spread(0.8, 8), 0, 1) ** dice.spread(0.8, 2.5)
    shading = texture if dice.chance(0.5) else noise(dice, place)
    return body * np.maximum(0.7 + shading * dice.spread(0.03, 0.35), 0)


def veins(dice: Dice, place: Place) -> Field:
    """Plasma: the places where a noise is 0."""
    lines = falloff(dice, np.abs(noise(dice, place)) / dice.spread(0.2, 1.5))
    return lines * np.minimum(glow(dice, place) * 3, 1)


def swirl(dice: Dice, place: Place) -> Field:
    phase = place.angle * int(dice.integers(0, 6)) + place.radius / dice.spread(1.5, 12)
    waves = (0.5 + 0.5 * np.cos(phase * (2 * np.pi))) ** dice.spread(0.5, 5)
    return np.minimum(glow(dice, place) * 3, 1) * (1 - waves * dice.uniform(0.2, 1))


def beam(dice: Dice, place: Place) -> Field:
    """Stripes that run right across the picture."""
    u, v = place.axes
    knots = dice.random(dice.count(4, 3 * place.side)) ** dice.spread(0.5, 3)
    stripes = np.interp(v, np.linspace(-place.size, place.size, len(knots)), knots)
    body = stripes.astype(np.float32) * falloff(dice, np.abs(v) / place.size)
    return body * falloff(dice, np.abs(u) / (place.size * dice.spread(1, 10)))


def particles(dice: Dice, place: Place) -> Field:
    """Sparks, or puffs that cover each other."""
    field = np.zeros((place.pixels, place.pixels), np.float32)
    size, covering = dice.spread(0.4, 6), dice.chance(0.35)
    stamps = []
    for _ in range(4):
        side = int(2 * size * dice.spread(0.6, 1.6)) + 2
        spot = Place(side, (side / 2, side / 2), side / 2 - 0.5)
        stamps.append((disc if dice.chance(0.3) else glow)(dice, spot))
    count = dice.count(3, int(20 + 200 / size))
    centres = (dice.normal(place.centre, place.size * 0.4, (count, 2)) * UPSAMPLING).astype(int)
    for (x, y), level in zip(centres, dice.uniform(0.2, 1, count).tolist(), strict=True):
        stamp = stamps[(x + y) % len(stamps)]
        left, top = x - len(stamp) // 2, y - len(stamp) // 2
        if min(left, top) >= 0 and max(left, top) + len(stamp) <= place.pixels:
            under = field[top : top + len(stamp), left : left + len(stamp)]
            under += stamp * (level - under if covering else level)
    return field


def speckle(dice: Dice, place: Place) -> Field:
    """Dots and grit that were painted texel by texel, and are no dither."""
    lit = dice.random((place.side, place.side)) < dice.spread(0.005, 0.5)
    levels = 1 - dice.random(lit.shape) * dice.pick({0.0: 1, 1.0: 1})
    dots = resized((lit * levels).astype(np.float32), place.pixels, Image.Resampling.HAMMING)
    return dots * np.minimum(glow(dice, place) * 3 + dice.chance(0.4), 1)


def drawing(dice: Dice, place: Place) -> Field:
    """Lightning, flying sparks and filled figures, drawn with a pen, and perhaps glowing."""
    scale = 2 * UPSAMPLING  # twice as fine again, since the pen is not antialiased
    paper = Image.new("L", (place.side * scale,) * 2)
    pen = ImageDraw.Draw(paper)
    kind = dice.pick({"bolt": 3, "burst": 2, "figure": 3})
    width = dice.spread(0.2, 2.2) * scale
    for _ in range(dice.count(5, 70) if kind == "burst" else dice.count(1, 5)):
        path: NDArray[np.complexfloating]
        if kind == "bolt":
            turns = dice.normal(0, dice.spread(0.05, 0.8), 30)
            heading = dice.uniform(0, 7) + (turns.cumsum() if dice.chance(0.5) else turns)
            path = np.exp(1j * heading).cumsum()
            path *= dice.uniform(0.02, 0.07)
            path += complex(*dice.normal(0, 0.25, 2)) - path.mean()
        elif kind == "burst":
            path = np.exp(1j * dice.uniform(0, 7)) * dice.uniform(0.05, 1, 2)
        else:
            corners = 2 * int(dice.integers(2, 9))
            path = np.exp(2j * np.pi * (np.arange(corners + 1) / corners + dice.random()))
            path[1::2] *= dice.uniform(0.2, 1)
            path = path * dice.uniform(0.2, 0.9) + complex(*dice.normal(0, 0.2, 2))
        points = [(p.real, p.imag) for p in (path * place.size + complex(*place.centre)) * scale]
        level = int(dice.integers(90, 256))
        if kind == "figure" and dice.chance(0.6):
            pen.polygon(points, level)
        else:
            pen.line(points, level, int(width * dice.uniform(0.6, 1.2)) + 1, "curve")
    field = np.asarray(paper.reduce(2), np.float32) / 255
    if dice.chance(0.5):
        return field
    return field * dice.random() + blurred(field, dice.spread(0.4, 3)) * dice.uniform(0.5, 1.5)


def blurred(field: Field, texels: float) -> Field:
    """By a Gaussian of this deviation."""
    steps = np.arange(len(field), dtype=np.float32) * (PIXEL / texels)
    exponent = (steps[:, None] - steps) ** 2 / 2
    weights = np.exp(-np.minimum(exponent, 12)) * (exponent < 12)
    weights /= weights.sum(axis=1, keepdims=True)
    return np.asarray(weights @ field @ weights.T, np.float32)


def any_turn(dice: Dice, place: Place) -> Place:
    """Artists mostly keep to the axes and the diagonals."""
    turn = dice.pick({0.0: 3, np.pi / 2: 2, np.pi / 4: 1, dice.uniform(0, 2 * np.pi): 4})
    return replace(place, turn=turn)


Shape = Callable[[Dice, Place], Field]
