"""A sprite with a top and a bottom, and sides that are no powers of two."""

import subprocess
from pathlib import Path

import numpy as np
import pictures
from pictures import Picture

SIDE = 48
ZOOM = 6
SHRINK = 4  # An engine draws it this many times smaller too, from the mips.


def paint() -> Picture:
    y, x = (np.mgrid[: SIDE * 8, : SIDE * 8] + 0.5) / 8
    head = np.hypot(x - 20, y - 13) < 7
    tail = np.clip(1 - np.hypot((x - 24) / 12, (y - 24) / 21), 0, 1) ** 2
    fine = head[..., None] * [130, 90, 40] + tail[..., None] * [40, 110, 210]
    return np.rint(pictures.averaged(fine, 8))


def bake(sunbake: Path, folder: Path, engine: str, pixels: list[str], *more: str) -> None:
    """Makes comet-PIXEL.EXT in the folder, for each pixel format."""
    pictures.write(folder / "comet.png", paint())
    for pixel in pixels:
        flags = ["--for", engine, "--pixel", pixel, f"--suffix=-{pixel}", "--quiet", *more]
        subprocess.run([sunbake, "bake", "comet.png", "-o", ".", *flags], cwd=folder, check=True)


def judge(screenshot: Path, engine: str, pixels: list[str], gamma: float) -> None:
    """The screenshot has a column for each pixel format: the comet enlarged, and shrunk below it.

    Light is the stored values raised to `gamma`.
    """
    source = paint()
    screen = pictures.read(screenshot)
    wide, small = SIDE * ZOOM, SIDE // SHRINK
    for column, pixel in enumerate(pixels):
        large = screen[:wide, column * wide :][:, :wide]
        far = screen[wide : wide + small, column * wide :][:, :small]
        seen = pictures.averaged(large, ZOOM)
        error, turned = pictures.distance(seen, source), pictures.distance(seen[::-1], source)
        light = np.mean(source**gamma)
        near_light, far_light = (float(np.mean(p**gamma) / light) for p in (large, far))
        pictures.require(
            error < turned / 5 and abs(near_light - 1) < 0.02 and abs(far_light - 1) < 0.05,
            f"{engine}, {pixel}: {error:.1f} of 255 from the source ({turned:.1f} if turned over); "
            f"light {near_light:.1%} enlarged, {far_light:.1%} shrunk",
        )
