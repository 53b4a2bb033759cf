"""Godot 3 draws bakes that were made for it."""

import shutil
import subprocess
from pathlib import Path

import comet

PIXELS = ["rgba8", "bc1", "bc2", "bc3"]


def run(sunbake: Path, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("godot-project"), folder, dirs_exist_ok=True)
    # Its 2D canvas filters the stored values, and mips load only at powers of two.
    comet.bake(sunbake, folder, "godot", PIXELS, "--colorspace=stored", "--pow2")
    sizes = [str(comet.SIDE * comet.ZOOM), str(comet.SIDE // comet.SHRINK)]
    engine = ["godot3-runner", "--path", ".", "--audio-driver", "Dummy", *sizes, *PIXELS]
    with (folder / "log.txt").open("w") as log:
        subprocess.run(
            ["xvfb-run", "--auto-servernum", *engine],
            cwd=folder,
            stdout=log,
            stderr=log,
            check=True,
            timeout=600,
        )
    comet.judge(folder / "screenshot.png", "Godot 3", PIXELS, gamma=1)
