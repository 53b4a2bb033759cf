"""DarkPlaces shows Nexuiz's effects and a sprite of our own, with and without their packs.

It plays a demo that is written here, so no server runs and every run has the same frames.
"""

import os
import struct
import subprocess
from enum import IntEnum
from pathlib import Path

import numpy as np
import pictures
from pictures import Picture, require

GAME = Path("/usr/share/games/nexuiz/data")
SIDE = 16  # of the sprite, in texels
SETTINGS = {
    "vid_fullscreen": 0,
    "vid_width": 640,
    "vid_height": 480,
    "viewsize": 120,
    "crosshair": 0,
    "con_notify": 0,
    "r_sky": 0,
    "r_dynamic": 0,
    "r_shadow_realtime_dlight": 0,
    "r_coronas": 0,
    "r_bloom": 0,
    "gl_picmip": 0,
    "gl_clear": 1,
    "cl_particles_collisions": 0,
    "scr_screenshot_jpeg": 0,
}


class Message(IntEnum):
    """Of Quake's protocol, version 15."""

    DISCONNECT = 2
    STATISTIC = 3
    SET_VIEW = 5
    TIME = 7
    COMMAND = 9
    SERVER_INFO = 11
    STATIC_ENTITY = 20
    EFFECT = 23
    SIGN_ON = 25
    MOVE = 0x8E  # an entity's update, with its three coordinates


def disc_sprite() -> bytes:
    """An SPR32 of one frame: a white disc on nothing."""
    fine = (np.arange(8 * SIDE) + 0.5) / (4 * SIDE) - 1
    inside = np.hypot(*np.meshgrid(fine, fine)) < 0.75
    texels = np.full((SIDE, SIDE, 4), 255, np.uint8)
    texels[..., 3] = np.rint(255 * inside.reshape(SIDE, 8, SIDE, 8).mean(axis=(1, 3)))
    facing_the_viewer = 2
    header = struct.pack("<4siifiiifi", b"IDSP", 32, facing_the_viewer, SIDE, SIDE, SIDE, 1, 0, 0)
    return header + struct.pack("<5i", 0, -SIDE // 2, SIDE // 2, SIDE, SIDE) + texels.tobytes()


def demo() -> bytes:
    """A look at the sprite, then a turn to an explosion. Places are in eighths of a unit."""
    x, z = 8 * 1664, 8 * 150  # in the open, on this map
    models = b"maps/eggandbacon.bsp\0sprites/disc.spr32\0\0"
    start = struct.pack("<BiBB", Message.SERVER_INFO, 15, 1, 0) + b"\0" + models + b"\0"
    sprite = struct.pack("<5BhBhBhB", Message.STATIC_ENTITY, 2, 0, 0, 0, x + 160, 0, 0, 0, z, 0)
    health = 0
    blocks = [
        (0, start + struct.pack("<BhBB", Message.SET_VIEW, 1, Message.SIGN_ON, 1)),
        (0, sprite + bytes([Message.SIGN_ON, 2])),
        (0, struct.pack("<BBiBB", Message.STATISTIC, health, 100, Message.SIGN_ON, 3)),
    ]
    explosion = 3
    events = {
        10: bytes([Message.COMMAND]) + b"screenshot sprite.tga\n\0",
        18: bytes([Message.COMMAND]) + b"screenshot room.tga\n\0",
        20: struct.pack("<BB3h", Message.EFFECT, explosion, x - 1200, 0, z),
        24: bytes([Message.COMMAND]) + b"screenshot explosion.tga\n\0",
        30: bytes([Message.DISCONNECT]),
    }
    for frame in range(31):
        tick = struct.pack("<BfBB3h", Message.TIME, 1 + frame / 20, Message.MOVE, 1, x, 0, z)
        blocks.append((0 if frame < 15 else 180, tick + events.get(frame, b"")))
    return b"-1\n" + b"".join(
        struct.pack("<i3f", len(data), 0, yaw, 0) + data for yaw, data in blocks
    )


def play(home: Path, draws_world: bool) -> None:
    (home / "data/shots.dem").write_bytes(demo())
    command = ["xvfb-run", "-a", "/usr/games/nexuiz", "-nosound", "-userdir", str(home)]
    for name, value in (SETTINGS | {"r_drawworld": int(draws_world)}).items():
        command += [f"+{name}", str(value)]
    with (home / "log.txt").open("w") as log:
        subprocess.run(
            ["unshare", "--map-root-user", "--net", *command, "-benchmark", "shots"],
            env=os.environ | {"HOME": str(home)},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            check=True,
            timeout=600,
        )


def screens(home: Path) -> tuple[Picture, Picture]:
    """The sprite on black, and what the explosion changes of a room."""
    play(home, draws_world=False)
    sprite = pictures.read(home / "data/sprite.tga")
    play(home, draws_world=True)
    room = pictures.read(home / "data/room.tga")
    return sprite, np.abs(pictures.read(home / "data/explosion.tga") - room)


def make_packs(sunbake: Path, data: Path) -> None:
    commands: list[list[str | Path]] = [
        ["scan", GAME, "-o", "sunbake.toml", "--for", "darkplaces"],
        ["build", "--budget", "256M"],
        ["bake", ".", "--include", "sprites", "-o", "disc.pk3", "--for", "darkplaces"],
    ]
    with (data / "bake.txt").open("w") as log:
        for command in commands:
            subprocess.run([sunbake, *command], cwd=data, stdout=log, stderr=log, check=True)


def soft_pixels(screen: Picture) -> int:
    brightness = screen.mean(axis=2) / screen.max()
    return int(np.sum((brightness > 0.1) & (brightness < 0.9)))


def run(sunbake: Path, folder: Path) -> None:
    before, after = folder / "before", folder / "after"
    for home in (before, after):
        (home / "data/sprites").mkdir(parents=True)
        (home / "data/sprites/disc.spr32").write_bytes(disc_sprite())
    make_packs(sunbake, after / "data")
    (old_sprite, old_fire), (new_sprite, new_fire) = screens(before), screens(after)
    rows = [np.hstack([old_sprite, old_fire]), np.hstack([new_sprite, new_fire])]
    pictures.write(folder / "screenshot.png", np.vstack(rows))

    area = float(new_sprite.sum() / old_sprite.sum())
    require(abs(area - 1) < 0.03, f"darkplaces, sprite: {area:.1%} of its size on screen")
    edge = soft_pixels(new_sprite) / soft_pixels(old_sprite)
    require(edge < 0.5, f"darkplaces, sprite: its edge is {edge:.0%} as wide")
    require(not np.array_equal(old_fire, new_fire), "darkplaces, explosion: it is drawn anew")
    light = float(new_fire.sum() / old_fire.sum())
    require(abs(light - 1) < 0.03, f"darkplaces, explosion: light {light:.1%}")
