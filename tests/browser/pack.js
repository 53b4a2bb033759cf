// The one pack that most tests look at.
import {Project, flat, glow, tga} from "./project.js";

export const oddName = "<img src=x onerror=alert(1)><!--<script> #?%41 \"é&amp;'";

export const pack = new Project({
  "sunbake.toml": `
    [defaults]
    scale = 4
    method = "filter"
    [[texture]]
    source = "art"
    [[texture]]
    source = "art/sheet.tga"
    grid = "2x1"
    method = "fit"
    [[texture]]
    source = "art/a/sun.tga"
    subdir = "a"
    method = "fit"
    detail = "round"
    [[texture]]
    source = "art/disc.tga"
    scale = 1
    [[texture]]
    source = ${JSON.stringify(`art/${oddName}</script>.tga`)}
    subdir = ${JSON.stringify(`${oddName}<`)}
    method = "fit"
    detail = "round"
    [[texture]]
    source = "anim"
    subdir = "hd"
    [[texture]]
    source = "art/mask.tga"
    alpha = "separate"`,
  "art/a/sun.tga": glow(),
  "art/b/sun.tga": glow(12),
  "art/lit.tga": glow(200, 3),
  "art/broken.tga": "",
  "art/disc.tga": tga(16, 16, (x, y) => (Math.hypot(x - 7.5, y - 7.5) < 6 ? [20, 10, 5] : [0, 0, 0])),
  "art/hard.tga": tga(16, 16, (x, y) => (Math.hypot(x - 7.5, y - 7.5) < 3 ? [250, 250, 250] : [0, 0, 0])),
  "art/veil.tga": flat(200, 0, 0, 51),
  "art/mask.tga": flat(200, 0, 0, 51),
  "art/sheet.tga": tga(32, 16, (x) => (x < 16 ? [90, 0, 0] : [0, 0, 90])),
  [`art/${oddName}</script>.tga`]: glow(),
  ...Object.fromEntries([1, 2, 10].map((frame) => [`anim/boom${frame}.tga`, flat(0, 10 * frame, 0)])),
  ...Object.fromEntries([..."abcdefghijklmnopqrstuvwxyz"].map((letter, i) => [`art/many/${letter}.tga`, glow(40 + 5 * i)])),
});

export const packInFolder = pack.report(2, "sunbake.toml", "-o", "review");
export const packInOneFile = pack.report(2, "sunbake.toml", "-o", "review.html");
