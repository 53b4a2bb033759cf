// The contact sheet.
import assert from "node:assert/strict";
import {test} from "node:test";
import {oddName, packInFolder, packInOneFile} from "./pack.js";
import {visit} from "./visit.js";

test("the sheet puts trouble first, and gives a warning a state of its own", async (t) => {
  const tab = await visit(t, packInFolder);
  assert.match(await tab.text("#headline"), /^39 textures 1 with errors 1 with warnings 37 passed /);
  assert.deepEqual((await tab.cards()).slice(0, 3), ["art/broken.tga", "art/lit.tga", "art/hard.tga"]);
  assert.equal(await tab.text(".card:nth-child(2) .badge"), "Warning");
  assert.match(await tab.text(".card:nth-child(2) .remark"), /border is lit/);
  await tab.until(() => document.images[0].naturalWidth > 0);
  await tab.screenshot("sheet");
});

test("the sheet can be searched, filtered and sorted, and a reload keeps that", async (t) => {
  const tab = await visit(t, packInFolder);
  /** @type {(menu: string, value: string) => Promise<string[]>} */
  const chosen = async (menu, value) => {
    await tab.page.select(menu, value);
    const cards = await tab.cards();
    await tab.page.click("#show-all");
    return cards;
  };
  assert.deepEqual(await chosen("#state", "warning"), ["art/lit.tga"]);
  assert.deepEqual(await chosen("#state", "lit-border"), ["art/lit.tga"]);
  assert.deepEqual(await chosen("#method", "cells"), ["art/sheet.tga"]);
  assert.deepEqual(await chosen("#folder", "art/b"), ["art/b/sun.tga"]);

  await tab.page.select("#order", "most");
  assert.equal((await tab.cards())[0], "art/hard.tga");
  await tab.page.select("#order", "name");
  await tab.press("/");
  await tab.page.keyboard.type("BOOM 1");
  assert.deepEqual(await tab.cards(), ["anim/boom1.tga as hd/boom1", "anim/boom10.tga as hd/boom10"]);
  await tab.reload();
  assert.equal(await tab.text("#shown"), "2 of 39 shown.");
  assert.equal(await tab.text("#order"), "name");
});

test("two sources of one name can be told apart", async (t) => {
  const tab = await visit(t, packInFolder);
  await tab.page.type("#search", "sun");
  const texts = await tab.page.$$eval(".card .folder", (folders) => folders.map((folder) => folder.textContent));
  assert.deepEqual(texts.sort(), ["art/a", "art/b"]);
  await tab.go(packInFolder, "art/b/sun.tga");
  assert.equal(await tab.text("#name"), "art/b/sun.tga");
});

for (const [kind, address] of Object.entries({"a folder": packInFolder, "one file": packInOneFile})) {
  test(`a file's name stays text in ${kind}`, async (t) => {
    const id = `art/${oddName}</script>.tga`;
    const tab = await visit(t, address);
    await tab.page.type("#search", "onerror");
    assert.deepEqual(await tab.cards(), [id]);
    await tab.page.click(".card .pair");
    await tab.shows(id);
    assert.equal(await tab.text("#name"), id);
    await tab.page.$eval("img#plot", (plot) => plot.decode());
    assert.equal(await tab.page.$("[onerror]"), null);
  });
}
