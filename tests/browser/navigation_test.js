// Links, Back, and the keys that go from one texture to the next.
import assert from "node:assert/strict";
import {test} from "node:test";
import {packInFolder} from "./pack.js";
import {Project, glow} from "./project.js";
import {visit} from "./visit.js";

test("a texture opens at its top, and Back returns to the same place", async (t) => {
  const tab = await visit(t, packInFolder);
  const place = () => tab.page.evaluate(() => scrollY);
  await tab.page.$eval(".card:nth-child(30)", (card) => card.scrollIntoView({block: "center"}));
  const left = await place();
  assert.ok(left > 1000);
  const cards = await tab.cards();
  const {x, y} = await tab.box(".card:nth-child(30)");
  await tab.page.mouse.click(x, y);
  await tab.shows(cards[29]);
  assert.equal(await place(), 0);

  await tab.page.evaluate(() => scrollTo(0, 300));
  await tab.press("j");
  await tab.shows(cards[30]);
  assert.equal(await place(), 0);
  await tab.page.evaluate(() => history.back());
  await tab.showsSheet();
  assert.equal(await place(), left);
  await tab.reload();
  assert.equal(await place(), left);
});

test("a saved link finds its texture after another is added", async (t) => {
  const project = new Project({"art/m.tga": glow(), "art/z.tga": glow()});
  const flags = ["art", "-o", "review", "--method", "filter"];
  const tab = await visit(t, project.report(0, ...flags));
  const link = await tab.page.$eval(".card a[title='art/m.tga']", ({href}) => href);
  project.write({"art/a.tga": glow(), "art/sub/m.tga": glow()});
  const address = project.report(0, ...flags);

  const later = await visit(t, link);
  assert.equal(await later.text("#name"), "art/m.tga");
  await later.go(`${address}#/art/gone.tga`);
  await later.showsSheet();
  assert.equal(await later.text("#lost"), "This report has no art/gone.tga.");
});

test("Ctrl-click opens a texture in a new tab", async (t) => {
  const tab = await visit(t, packInFolder);
  await tab.page.keyboard.down("Control");
  await tab.page.click(".card:nth-child(2) .pair");
  await tab.page.keyboard.up("Control");
  const opened = await tab.context.waitForTarget((target) => target.url().endsWith("#/art/lit.tga"), {timeout: 180_000});
  await (await opened.page()).waitForFunction(() => document.title.startsWith("art/lit.tga"), {polling: 20});
  assert.equal(await tab.page.title(), "sunbake report");
});

test("J and K follow the order that is shown", async (t) => {
  const tab = await visit(t, packInFolder);
  await tab.page.select("#folder", "art/many");
  await tab.page.select("#order", "most");
  await tab.press("j", "j", "j");
  await tab.shows("art/many/x.tga");
  assert.equal(await tab.text("#position"), "3 of 26");
  await tab.press("k", "k", "k");
  await tab.shows("art/many/z.tga");
  await tab.press("Escape");
  await tab.showsSheet();
  assert.equal(await tab.page.evaluate(() => document.activeElement.getAttribute("title")), "art/many/z.tga");
});

test("a source that cannot be read says why", async (t) => {
  const tab = await visit(t, packInFolder, "art/broken.tga");
  assert.match(await tab.text("#notices"), /art\/broken.tga: .*empty/);
  await tab.press(" ", "+", "p", "j");
  await tab.shows("art/lit.tga");
});
