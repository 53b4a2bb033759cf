// A phone.
/** @import {Tab} from "./visit.js" */
import assert from "node:assert/strict";
import {test} from "node:test";
import {packInFolder} from "./pack.js";
import {visit} from "./visit.js";

const phone = {width: 360, height: 740, deviceScaleFactor: 2, hasTouch: true};

/**
 * @param {Tab} tab
 * @param {string} selector
 */
async function tap(tab, selector) {
  await tab.page.$eval(selector, (found) => found.scrollIntoView({block: "center"}));
  const {x, y} = await tab.box(selector);
  await tab.page.touchscreen.tap(x, y);
}

test("every view fits a phone", async (t) => {
  const tab = await visit(t, packInFolder, "", phone);
  /** @param {string} name */
  const assertFits = async (name) => {
    assert.ok((await tab.page.evaluate(() => document.documentElement.scrollWidth)) <= phone.width, name);
    await tab.screenshot(`phone-${name}`);
  };
  await assertFits("sheet");
  await tap(tab, ".card:nth-child(2) .pair");
  await tab.shows("art/lit.tga");
  await tab.page.$eval("#position", (position) => (position.textContent = "1000 of 1000"));  // as in a large pack
  await assertFits("texture");
  await tap(tab, "#marking [value=round]");
  await tap(tab, "#open-marks");
  await tab.until(() => document.querySelector("dialog").open);
  assert.match(await tab.text("#entries"), /mark = "round"/);
  await assertFits("marks");
});

test("a second finger starts a pinch, though both land on the dividers", async (t) => {
  const tab = await visit(t, packInFolder, "art/disc.tga", phone);
  const fitted = await tab.zoom();
  const [left, right] = [await tab.box(".divider"), await tab.box(".divider + .divider")];
  const fingers = [await tab.page.touchscreen.touchStart(left.x, left.y), await tab.page.touchscreen.touchStart(right.x, right.y)];
  const gap = right.x - left.x;
  await fingers[0].move(left.x - gap / 2, left.y);
  await fingers[1].move(right.x + gap / 2, right.y);
  for (const finger of fingers) await finger.end();
  await tab.until((wanted) => parseFloat(document.getElementById("status").textContent) > Number(wanted), 1.9 * fitted);
  assert.deepEqual(await tab.box(".divider"), left);
});

test("fingers pinch, drag and press the zoom buttons", async (t) => {
  const tab = await visit(t, packInFolder, "art/disc.tga", phone);
  const fitted = await tab.zoom();
  /** @param {number} times */
  const assertZoom = (times) =>
    tab.until((wanted) => Math.abs(parseFloat(document.getElementById("status").textContent) / Number(wanted) - 1) < 0.01, times * fitted);
  const {x, y} = await tab.box("#stage");
  const fingers = [await tab.page.touchscreen.touchStart(x, y - 30), await tab.page.touchscreen.touchStart(x, y + 30)];
  await fingers[0].move(x, y - 60);
  await fingers[1].move(x, y + 60);
  for (const finger of fingers) await finger.end();
  await assertZoom(2);

  await tap(tab, "#zoom-out");
  await assertZoom(Math.SQRT2);
  await tap(tab, "#zoom-fit");
  await assertZoom(1);

  const before = (await tab.redAcross(2)).findIndex(Boolean);
  const middle = await tab.box("#stage");
  const finger = await tab.page.touchscreen.touchStart(middle.x - 120, middle.y);
  await finger.move(middle.x - 80, middle.y);
  await finger.end();
  assert.equal((await tab.redAcross(2)).findIndex(Boolean), before + 80);
});
