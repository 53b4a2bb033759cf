// The pixels on the stage.
import assert from "node:assert/strict";
import {test} from "node:test";
import {packInFolder, packInOneFile} from "./pack.js";
import {Project, tga} from "./project.js";
import {desktop, visit} from "./visit.js";

test("exposure, zoom and the arrows work on all three panes", async (t) => {
  const tab = await visit(t, packInOneFile, "art/disc.tga");
  await tab.press("v");
  await tab.assertColour([20, 10, 5]);
  await tab.press("]", "]");
  await tab.assertColour([80, 40, 20]);
  const fitted = await tab.zoom();
  await tab.press("+", "+");
  assert.equal(((await tab.zoom()) / fitted).toFixed(1), "2.0");
  await tab.press(...Array(20).fill("ArrowUp"));
  await tab.assertColour([0, 0, 0]);
  await tab.press("0");
  assert.equal(await tab.zoom(), fitted);
});

test("an arrow still pans after a control is clicked", async (t) => {
  const tab = await visit(t, packInFolder, "art/disc.tga");
  for (const control of ["[name=sampling][value=bilinear]", "#exposure", "#spots button", "#mips button", "#zoom-fit"]) {
    await tab.page.click(`#texture ${control}`);
    const before = await tab.redAcross(2);
    await tab.press("ArrowRight");
    const after = await tab.redAcross(2);
    assert.equal(after.findIndex(Boolean), before.findIndex(Boolean) - 40, control);
  }
  assert.equal(await tab.text("[name=sampling][aria-pressed=true]"), "bilinear");
});

test("a sprite is added or blended, over each ground", async (t) => {
  const tab = await visit(t, packInFolder, "art/disc.tga");
  /** @type {(name: string, value: string) => Promise<void>} */
  const choose = (name, value) => tab.page.click(`#controls [name=${name}][value=${value}]`);
  const expected = {  // as it comes, added, and blended, over grey of 64
    "art/disc.tga": [[84, 74, 69], [84, 74, 69], [20, 10, 5]],
    "art/veil.tga": [[91, 51, 51], [104, 64, 64], [91, 51, 51]],
    "art/mask.tga": [[91, 51, 51], [255, 64, 64], [91, 51, 51]],
  };
  await choose("ground", "grey");
  for (const [id, colours] of Object.entries(expected)) {
    await tab.go(packInFolder, id);
    for (const colour of colours) {
      await tab.assertColour(colour);
      await tab.press("a");
    }
  }
  await choose("ground", "light");
  await tab.assertColour([206, 166, 166]);
  await choose("ground", "checks");
  assert.deepEqual(await tab.colours(0.002, 0.002), Array(3).fill([40, 40, 40]));
  await tab.assertColour([90, 90, 90], 0.02, 0.002);
  await tab.screenshot("checks");
});

test("a tile repeats, and a sheet shows its cells and plays them", async (t) => {
  const tab = await visit(t, packInFolder, "art/sheet.tga");
  const outlined = await tab.redAcross(0);
  await tab.screenshot("cells");
  await tab.press("c");
  assert.notDeepEqual(await tab.redAcross(0), outlined);

  await tab.press("t");
  const red = await tab.redAcross(2);
  assert.equal(red.filter((value, x) => value > 45 && !(red[x - 1] > 45)).length, 3);
  await tab.press(".");
  await tab.assertColour([90, 0, 0]);
  await tab.press(".");
  await tab.assertColour([0, 0, 90]);
  assert.equal(await tab.text("#frame-name"), "2 of 2: cell at 16, 0");
});

test("a packed flipbook plays from the left, though its cells' tops differ", async (t) => {
  // Two rows of two discs. In each the right disc is the larger, so its cell starts higher.
  const discs = [[16, 20, 5], [48, 16, 12], [16, 60, 5], [48, 56, 12]];
  const project = new Project({
    "book.tga": tga(64, 80, (x, y) =>
      [40 * (1 + discs.findIndex(([across, down, radius]) => Math.hypot(x - across, y - down) < radius)), 0, 0]),
  });
  const tab = await visit(t, project.report(0, "book.tga", "--scale", "2", "-o", "r"), "book.tga");
  for (const frame of [1, 2, 3, 4]) {
    await tab.press(".");
    await tab.until((index) => document.getElementById("frame-name").textContent.startsWith(`${index} of 4`), frame);
    assert.equal((await tab.colours())[0][0], 40 * frame);
  }
});

test("the worst patch is a key away, also in a bake that is stored upside down", async (t) => {
  const ground = [40, 40, 40];
  const project = new Project({"a.tga": tga(64, 64, () => ground)});
  project.run(0, "bake", "a.tga", "-o", "out", "--method", "filter", "--scale", "2", "--flip");
  project.write({"a.tga": tga(64, 64, (x, y) => (Math.hypot(x - 50, y - 10) < 4 ? [250, 40, 40] : ground))});
  const tab = await visit(t, project.report(1, "a.tga", "--baked", "out", "--grid", "none", "-o", "r"), "a.tga");
  await tab.assertColour(ground);
  await tab.press("w");
  const [source, , bake] = await tab.colours();
  assert.deepEqual([source, bake], [[250, 40, 40], ground]);
});

test("numbered frames are played in the order of their numbers", async (t) => {
  const tab = await visit(t, packInFolder, "anim/boom2.tga as hd/boom2");
  await tab.page.click("#reels button");
  const greens = await tab.page.$eval("#stage canvas:last-of-type", async (pane) => {
    /** @type {number[]} */
    const seen = [];
    while (seen.length < 6) {
      await new Promise(requestAnimationFrame);
      const green = pane.getContext("2d").getImageData(pane.width / 2, pane.height / 2, 1, 1).data[1];
      if (green !== seen.at(-1)) seen.push(green);
    }
    return seen;
  });
  assert.match(greens.join(" "), /10 20 100/);
  await tab.press(" ");
  await tab.screenshot("frames");
  await tab.page.click("#stop");
  await tab.assertColour([0, 20, 0]);
});

test("half floats are as smooth as their file", async (t) => {
  const project = new Project({
    "faint.rings.toml": "size = 32\nstops = [{ radius = 0, colour = [3, 3, 3] }, { radius = 16, colour = [0, 0, 0] }]",
  });
  const tab = await visit(t, project.report(0, "faint.rings.toml", "--pixel", "rgba16f", "-o", "r"), "faint.rings.toml");
  // From a quarter to three quarters of the way out, the ramp falls by 1.5 of 255, evenly.
  const largestStep = async () => {
    const red = await tab.redAcross(2);
    const zoom = await tab.zoom();
    const ramp = red.slice(red.length / 2 + 4 * zoom, red.length / 2 + 12 * zoom);
    return Math.max(...ramp.slice(1).map((value, x) => Math.abs(value - ramp[x])));
  };
  await tab.press("+", "+");
  assert.ok((await largestStep()) < 0.2);
  await tab.press(..."]]]]]]");
  assert.ok((await largestStep()) < 1);
  const [, , [middle]] = await tab.colours();
  assert.ok(Math.abs(middle - 192) <= 3);
  await tab.screenshot("half-floats");
});

test("the two sides of a large bake of an odd size line up", async (t) => {
  // One has a source that is shown reduced, and both have odd mips.
  for (const [width, scale] of [[2051, 1], [701, 3]]) {
    /** @param {number} x */
    const bar = (x) => (x >= width - 51 && x < width - 21 ? [200, 0, 0] : [40, 0, 0]);
    const project = new Project({"wide.tga": tga(width, 33, bar)});
    const address = project.report(0, "wide.tga", "--method", "filter", "--scale", `${scale}`, "--wrap", "clamp", "-o", "r");
    const tab = await visit(t, address, "wide.tga");
    await tab.press(...Array(Math.ceil(2 * Math.log2(6 / (await tab.zoom())))).fill("+"));
    await tab.page.keyboard.down("Shift");
    await tab.press(...Array(64).fill("ArrowRight"));
    await tab.page.keyboard.up("Shift");
    assert.match(await tab.text("#status"), /bake shown at 1\/2/);

    const zoom = await tab.zoom();
    const middle = (await tab.box("#stage")).width / 2;
    const edge = middle - 21 * zoom;  // where the bar ends
    for (const pane of [0, 1, 2]) {
      const start = Math.round(edge - 6 * zoom);
      const near = (await tab.redAcross(pane)).slice(start, Math.round(edge + 6 * zoom));
      const found = start + near.reduce((sum, red) => sum + (red - 40) / 160, 0);
      assert.ok(Math.abs(found - edge) < 0.25 * zoom, `pane ${pane}: ${found}, not ${edge}`);
    }
  }
});

test("dragging the wipe on a dense screen paints nothing", async (t) => {
  const tab = await visit(t, packInFolder, "art/hard.tga", {...desktop, deviceScaleFactor: 2});
  const stage = await tab.box("#stage");
  assert.equal(await tab.page.$eval("#stage canvas", (pane) => pane.width), 2 * stage.width);
  const paintings = await tab.page.evaluateHandle(() => {
    const tally = {count: 0};
    CanvasRenderingContext2D.prototype.putImageData = () => tally.count++;
    return tally;
  });
  const {x, y} = await tab.box(".divider");
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.down();
  await tab.page.mouse.move(stage.x + stage.width / 4, y, {steps: 8});
  await tab.page.mouse.up();
  const wipes = () => tab.page.$$eval(".divider", (dividers) => dividers.map((divider) => divider.ariaValueNow));
  assert.deepEqual(await wipes(), ["75", "75"]);
  await tab.press(...Array(12).fill("ArrowLeft"));
  assert.deepEqual(await wipes(), ["51", "75"]);
  await tab.screenshot("wipe");
  assert.equal(await paintings.evaluate(({count}) => count), 0);
});

test("each figure is explained, and a level that passes by rounding shows no large percentage", async (t) => {
  const tab = await visit(t, packInFolder, "art/b/sun.tga");
  assert.match(await tab.text("#figures"), /LikenessHoldsWhat is left.*The limit is 3%/);
  const lights = await tab.page.$$eval("#mips span", (figures) => figures.map((figure) => figure.textContent));
  assert.match(lights.at(-1), /\/255$/);
  for (const light of lights) assert.ok(parseFloat(light.replace(/[+−]/, "")) <= 1, light);
  await tab.page.click("#mips button:nth-child(3)");
  await tab.settled();
  assert.equal(await tab.text("#bake-name"), "Bake, level 2");
  await tab.screenshot("figures");
});
