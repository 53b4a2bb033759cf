"""main.py SUNBAKE FOLDER [ENGINE...]: has engines draw bakes, as FOLDER/ENGINE/screenshot.png."""

import shutil
import sys
from pathlib import Path

import darkplaces
import godot
import ioquake3
import threejs

ENGINES = {
    "godot": godot.run,
    "threejs": threejs.run,
    "ioquake3": ioquake3.run,
    "darkplaces": darkplaces.run,
}


def main(sunbake: str, output: str, *names: str) -> None:
    if not set(names) <= ENGINES.keys():
        raise SystemExit(f"the engines are {', '.join(ENGINES)}")
    for name in names or ENGINES:
        folder = Path(output, name).resolve()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        ENGINES[name](Path(sunbake).resolve(), folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
