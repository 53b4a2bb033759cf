// Textures that are hard to show, and what the page says of each.
import assert from "node:assert/strict";
import {test} from "node:test";
import {Project, glow, tga} from "./project.js";
import {visit} from "./visit.js";

const longFolder = "a-folder-with-a-long-name/".repeat(5);
/** @type {(x: number, y: number) => number} */
const specks = (x, y) => ((x * 7 + y * 13) % 5 === 0 ? 255 : 0);
const project = new Project({
  "sunbake.toml": `
    [defaults]
    scale = 4
    [[texture]]
    source = "art"
    [[texture]]
    source = "art/odd.tga"
    pow2 = true
    [[texture]]
    source = "art/f2.tga"
    scale = 1`,
  [`art/${longFolder}broken.tga`]: "",
  "art/lit.tga": glow(200, 3),
  "art/soot.tga": tga(16, 16, (x, y) => [0, 0, 0, Math.hypot(x - 7.5, y - 7.5) < 5.2 ? 255 : 0]),
  "art/strip.tga": tga(4, 64, () => [90, 0, 0]),
  "art/odd.tga": tga(6, 6, (x) => (x % 2 ? [200, 0, 0] : [0, 0, 0])),
  "art/specks.tga": tga(16, 16, (x, y) => [specks(x, y), 0, 0]),
  "art/f1.tga": glow(),
  "art/f2.tga": glow(),
});
const address = project.report(2, "sunbake.toml", "-o", "review");

test("a card shows the whole cause of an error or a warning", async (t) => {
  const tab = await visit(t, address);
  const remarks = await tab.page.$$eval(".remark.error, .remark.warning", (found) =>
    found.map((remark) => ({text: remark.textContent, isWhole: remark.scrollHeight <= remark.clientHeight + 1 && remark.scrollWidth <= remark.clientWidth})));
  assert.match(remarks[0].text, /^[^/]*empty/);
  assert.match(remarks[1].text, /border is lit/);
  assert.ok(remarks.every(({isWhole}) => isWhole));
  await tab.screenshot("causes");
});

test("video memory is shown for each texture and in all, as the plan has it", async (t) => {
  const plan = JSON.parse(project.run(2, "build", "--dry-run", "--json"));
  const tab = await visit(t, address);
  assert.ok((await tab.text("#headline")).endsWith(`${(plan.growth.after.video_bytes / 1000).toFixed(1)} kB of video memory`));
  assert.equal(await tab.text('[title="art/f1.tga"] .remark'), "16×16 → 64×64 · 21.8 kB");
});

test("a black sprite stands on a ground that shows it, and its alpha counts as a difference", async (t) => {
  const tab = await visit(t, address, "art/soot.tga");
  await tab.assertColour([0, 0, 0]);
  await tab.assertColour([64, 64, 64], 0.35, 0.05);
  const note = await tab.text("#difference-note");
  const [, average, most] = note.match(/is ([\d.]+) on average and ([\d.]+) at most/);
  assert.ok(Number(most) > 2);
  assert.ok((await tab.text("#figures")).includes(`Difference${average}, at most ${most}`));
  await tab.screenshot("soot");
});

test("a small mip stays in force over frames that lack it", async (t) => {
  const tab = await visit(t, address, "art/f1.tga");
  await tab.page.click("#mips button:last-child");
  await tab.press(".", ".");
  await tab.until(() => document.getElementById("frame-name").textContent.includes("f2.tga"));
  assert.ok((await tab.colours())[2][0] > 0);
  assert.equal(await tab.text("#notices"), "");
});

test("a menu keeps its letters, and size and ground last over a reload", async (t) => {
  const tab = await visit(t, address);
  await tab.page.focus("#order");
  await tab.press("m");
  assert.equal(await tab.text("#order"), "most");
  assert.equal(await tab.page.$eval("dialog", (dialog) => dialog.open), false);
  await tab.page.click("#overview [value=large]");
  await tab.page.click("#overview [value=checks]");
  await tab.reload();
  assert.deepEqual(await tab.page.$eval("ul#cards", ({dataset}) => ({...dataset})), {size: "large", ground: "checks"});
});

test("a tall strip shows three times, no rings have no plot, and a resampled source is its own", async (t) => {
  const tab = await visit(t, address, "art/strip.tga");
  assert.ok(await tab.page.$("#stage.beside"));
  await tab.assertColour([90, 0, 0]);
  await tab.go(address, "art/specks.tga");
  assert.equal(await tab.page.$("#stage.beside"), null);
  assert.equal(await tab.page.$eval("#profile", (plot) => plot.checkVisibility()), false);
  await tab.go(address, "art/odd.tga");
  const reds = (await tab.redAcross(0)).map(Math.round);
  assert.deepEqual(new Set(reds), new Set([0, 200]));
  assert.equal(reds.filter((red, x) => red > reds[x - 1]).length, 3);
});
