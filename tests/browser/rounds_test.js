// Marks over several rounds of marking, saving and building.
import assert from "node:assert/strict";
import {appendFileSync, readFileSync} from "node:fs";
import {test} from "node:test";
import {packInFolder} from "./pack.js";
import {Project, flat, glow} from "./project.js";
import {visit} from "./visit.js";

/**
 * What a build baked anew.
 * @param {Project} project
 */
function baked(project) {
  /** @type {{textures: {redrawn: string | null, outputs: {file: string, scale: number}[]}[]}} */
  const {textures} = JSON.parse(project.run(0, "build", "--json"));
  return textures.flatMap(({redrawn, outputs: [{file, scale}]}) => (redrawn ? [`${file} ${redrawn} ${scale}`] : []));
}

for (const remakes of [false, true]) {
  test(`the last mark decides, and no mark undoes them all, ${remakes ? "in a new" : "in the same"} report`, async (t) => {
    const project = new Project({
      "sunbake.toml": '[defaults]\nscale = 2\ndetail = "rays"\n[[texture]]\nsource = "art"\n',
      "art/a.tga": glow(),
      "art/b.tga": glow(),
    });
    baked(project);
    const first = readFileSync(project.path("baked/a.ktx2"));
    const tab = await visit(t, project.report(0, "sunbake.toml", "-o", "review"), "art/a.tga");
    for (const [key, result] of [["x", "copy 1"], ["p", "filter 2"], ["r", "rings 2"], ["r", "rings+detail 2"]]) {
      await tab.press(key, "m");
      appendFileSync(project.path("sunbake.toml"), await tab.text("#entries"));
      await tab.press("Escape");
      assert.deepEqual(baked(project), [`baked/a.ktx2 ${result}`]);
      if (remakes) project.report(0, "sunbake.toml", "-o", "review");
      await tab.reload();
      await tab.shows("art/a.tga");
    }
    assert.deepEqual(readFileSync(project.path("baked/a.ktx2")), first);
  });
}

test("the whole manifest of bakes that were read has their own settings", async (t) => {
  const project = new Project({"art/a.tga": glow(), "art/b.tga": glow(), "art/c.tga": glow(), "art/d.tga": glow()});
  project.run(0, "bake", "art/a.tga", "-o", "hd", "--format", "dds,png", "--pixel", "bc7", "--scale", "2", "--method", "rings");
  project.run(0, "bake", "art/b.tga", "-o", "hd", "--for", "quake3", "--strength", "0.5", "--suffix", "_x");
  project.run(0, "bake", "art/c.tga", "art/d.tga", "-o", "hd", "--for", "threejs", "--scale", "3");
  // A record holds the patterns that a bake was chosen by, so the TGA is compared up to that.
  const bytes = () => ["a.dds", "a.png", "b_x.tga", "c.ktx2"].map((name) =>
    readFileSync(project.path(`hd/${name}`), "latin1").split(name.endsWith("tga") ? "sunbake record" : undefined)[0]);
  const before = bytes();
  const tab = await visit(t, project.report(0, "art", "--baked", "hd", "-o", "review"), "art/d.tga");
  await tab.press("p", "m");
  await tab.page.click("#whole-manifest");
  project.write({"sunbake.toml": await tab.text("#entries")});
  assert.ok(baked(project).includes("hd/d.ktx2 filter 3"));
  assert.deepEqual(bytes(), before);
});

test("marks stay when the inputs are spelt differently", async (t) => {
  const project = new Project({"art/fx/a.tga": glow(), "sunbake.toml": '[[texture]]\nsource = "art"'});
  const tab = await visit(t, project.report(0, "art", "-o", "review"), "art/fx/a.tga");
  await tab.press("p");
  for (const input of ["./art/", project.path("art/fx"), "art/../art/fx/a.tga", "sunbake.toml"]) {
    project.report(0, input, "-o", "review");
    await tab.reload();
    assert.equal(await tab.text("#mark-count"), "1", input);
  }
});

test("a whole manifest says where it goes, and builds there despite a mistyped input or a star", async (t) => {
  const project = new Project({"star*.tga": glow(), "star2.tga": glow(), "star3.tga": glow()});
  const tab = await visit(t, project.report(2, "star*.tga", "star2.tga", "gone.tga", "-o", "review", "--scale", "2"), "star*.tga");
  await tab.press("x", "m");
  await tab.page.click("#whole-manifest");
  const text = await tab.text("#entries");
  assert.match(text, /^# Put it in the folder where sunbake report was run/);
  project.write({"sunbake.toml": text});
  assert.deepEqual(baked(project).map((line) => line.replace(/ .* /, " ")), ["baked/star*.ktx2 1", "baked/star2.ktx2 2"]);
});

test("marking all can be undone", async (t) => {
  const tab = await visit(t, packInFolder, "art/lit.tga");
  await tab.press("x", "m");
  await tab.page.click("#mark-all [value=plain]");
  assert.ok(Number(await tab.text("#mark-count")) > 30);
  await tab.page.click("#undo-in-dialog");
  assert.equal(await tab.text("#mark-count"), "1");
  await tab.page.click("#close-marks");
  await tab.press("z");
  assert.equal(await tab.text("#mark-count"), "0");
});

test("a key marks the frame that is shown, and no card that is out of sight", async (t) => {
  const project = new Project({"f1.tga": flat(9, 9, 9), "f2.tga": flat(90, 9, 9)});
  const tab = await visit(t, project.report(0, "f1.tga", "f2.tga", "-o", "review"), "f1.tga");
  await tab.press(".", ".");
  await tab.until(() => document.getElementById("frame-name").textContent.includes("f2.tga"));
  await tab.press("x");
  assert.match(await tab.text("#entries"), /^\n\[\[texture\]\]\nsource = "f2.tga"\nmark = "original"\n$/);

  await tab.go(packInFolder);
  await tab.press(...Array(30).fill("j"));
  await tab.page.evaluate(() => history.back());
  await tab.showsSheet();
  await tab.press("x");
  assert.equal(await tab.text("#mark-count"), "0");
});
