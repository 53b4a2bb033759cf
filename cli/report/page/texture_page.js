// One texture: its stage, the controls of that, and its findings.
/** @import {Bake, Texture} from "./data.js" */
/** @import {Keys} from "./keys.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Reel} from "./player.js" */
/** @import {Staging} from "./stage.js" */
import {Choices} from "./choices.js";
import {loadGallery} from "./data.js";
import {showFindings, showHeading} from "./details.js";
import {button, element, errorNotice, find} from "./dom.js";
import {markButtons, markKeys, showMark} from "./mark_buttons.js";
import {MipStrip} from "./mip_strip.js";
import {Player} from "./player.js";
import {Scene} from "./scene.js";
import {framesWith, inReadingOrder} from "./sequences.js";
import {Stage, lookOf} from "./stage.js";
import {counted, markNames} from "./words.js";

const zoomStep = Math.SQRT2;

/** @param {Bake} bake */
const loadScene = async (bake) => new Scene(bake, await loadGallery(bake));

/**
 * Numbered frames, then cells in reading order, where there are any.
 * @param {Texture[]} frames
 * @param {Scene} scene
 * @returns {Reel[]}
 */
function reelsFor(frames, scene) {
  const cells = inReadingOrder(scene.gallery.cells);
  const reels = [{
    name: counted(frames.length, "frame"),
    frames: frames.flatMap((texture) => {
      const {title, bake} = texture;
      /** @type {Scene | undefined} */
      let held;
      return bake ? {name: title, texture, shot: async () => ({scene: (held ??= await loadScene(bake))})} : [];
    }),
  }, {
    name: counted(cells.length, "cell"),
    frames: cells.map((cell) => ({name: `cell at ${cell.x}, ${cell.y}`, shot: async () => ({scene, cell})})),
  }];
  return reels.filter((reel) => reel.frames.length > 1);
}

export class TexturePage {
  /** @type {Texture | null} */
  texture = null;
  /** @type {Scene | null} */
  #scene = null;
  #section = find("section", "texture");
  #exposure = find("input", "exposure");
  #choices = new Choices(find("div", "controls"), (name) => this.#restage(name === "tiles"));
  #stage = new Stage(() => this.#staging());
  #player = new Player(this.#stage, () => this.#showMark());
  #mips = new MipStrip(() => {
    this.#stage.redraw();
    this.#stage.element.scrollIntoView({block: "nearest"});
  });
  #textures;
  #marks;

  /**
   * @param {Texture[]} textures
   * @param {Marks} marks
   */
  constructor(textures, marks) {
    this.#textures = textures;
    this.#marks = marks;
    find("div", "marking").append(markButtons(
      (mark) => [markNames[mark], element("kbd", {}, markKeys[mark].toUpperCase())],
      (mark) => this.shown && marks.toggle(this.shown, mark)));
    marks.addEventListener("change", () => this.#showMark());
    this.#exposure.oninput = () => this.#restage();
    find("button", "zoom-in").onclick = () => this.#stage.zoomBy(zoomStep);
    find("button", "zoom-out").onclick = () => this.#stage.zoomBy(1 / zoomStep);
    find("button", "zoom-fit").onclick = () => this.#stage.frame();

    // One who points at a control still means the keys for the picture. One who tabs to it does not.
    const focusStage = () => this.#stage.element.focus({preventScroll: true});
    this.#section.addEventListener("click", ({target, detail}) => {
      if (detail > 0 && target instanceof Element && target.closest("button, input")) focusStage();
    });
    find("select", "rate").onchange = focusStage;
  }

  /** The texture on the stage, which may be another frame of the one that is open. */
  get shown() {
    return this.#player.texture ?? this.texture;
  }

  /** @param {Texture} texture */
  async open(texture) {
    if (texture === this.texture) return;
    this.close();
    this.texture = texture;
    this.#section.hidden = false;
    find("div", "baked").hidden = !texture.bake;
    showHeading(texture);
    this.#showMark();
    scrollTo(0, 0);
    (texture.bake ? this.#stage.element : find("h1", "name")).focus({preventScroll: true});
    try {
      const scene = texture.bake && (await loadScene(texture.bake));
      if (scene && texture === this.texture) this.#show(texture, scene);
    } catch (error) {
      if (texture !== this.texture) return;
      find("div", "notices").append(errorNotice(error));
      find("div", "baked").hidden = true;
    }
  }

  close() {
    this.texture = this.#scene = null;
    this.#section.hidden = find("div", "findings").hidden = true;
    this.#player.load(null, []);
    this.#stage.clear();
    find("div", "spots").replaceChildren();
  }

  /** @returns {Keys} */
  get keys() {
    /** @type {(x: number, y: number) => (event: KeyboardEvent) => void} */
    const pan = (x, y) => ({shiftKey}) => {
      const pixels = shiftKey ? 160 : 40;
      this.#stage.drag({x: -x * pixels, y: -y * pixels});
    };
    /** @param {string} name */
    const cycle = (name) => () => this.#choices.cycle(name);
    /** @param {number} stops */
    const expose = (stops) => () => {
      this.#exposure.valueAsNumber += stops;
      this.#restage();
    };
    /** @param {number} index */
    const spot = (index) => () => this.#stage.frame(this.#scene?.gallery.spots[index]?.area);
    return {
      "arrowleft": pan(-1, 0), "arrowright": pan(1, 0), "arrowup": pan(0, -1), "arrowdown": pan(0, 1),
      "v": cycle("layout"), "n": cycle("sampling"), "b": cycle("ground"),
      "a": cycle("blend"), "t": cycle("tiles"), "c": cycle("cells"),
      "[": expose(-1), "]": expose(1),
      "+": () => this.#stage.zoomBy(zoomStep),
      "=": () => this.#stage.zoomBy(zoomStep),
      "-": () => this.#stage.zoomBy(1 / zoomStep),
      "0": () => this.#stage.frame(), "1": spot(0), "2": spot(1), "3": spot(2),
      "w": () => this.#stage.frame(this.#scene?.worstPatch),
      " ": () => this.#player.toggle(),
      ",": () => this.#player.step(-1),
      ".": () => this.#player.step(1),
    };
  }

  /**
   * @param {Texture} texture
   * @param {Scene} scene
   */
  #show(texture, scene) {
    this.#scene = scene;
    const {gallery, worstPatch} = scene;
    find("div", "spots").replaceChildren(
      button(() => this.#stage.frame(), "Whole"),
      ...gallery.spots.map(({name, area}) => button(() => this.#stage.frame(area), name)),
      ...(worstPatch ? [button(() => this.#stage.frame(worstPatch), "Worst patch")] : []));
    // A narrow picture would lie wholly between the two handles.
    this.#choices.suggest("layout", 3 * scene.whole.width <= scene.whole.height ? "beside" : "wipe");
    this.#choices.suggest("ground", scene.bake.isDark ? "grey" : "dark");
    find("div", "cells-choice").hidden = gallery.cells.length === 0;
    find("span", "own-blend").textContent = scene.bake.blend;
    find("div", "findings").hidden = false;
    showFindings(gallery);
    this.#mips.fill(scene);
    this.#player.load({scene}, reelsFor(framesWith(texture, this.#textures), scene));
    this.#restage();
  }

  #showMark() {
    find("div", "marking").hidden = !this.shown?.marking;
    showMark(find("div", "marking"), this.shown && this.#marks.of(this.shown));
  }

  /** @returns {Staging} */
  #staging() {
    const {layout, tiles, cells, sampling, ground, blend} = this.#choices.values;
    return {
      isBeside: layout === "beside",
      isTiled: tiles === "tiled",
      outlinesCells: cells === "outlined",
      sampling,
      ground,
      blend: blend === "added" || blend === "blended" ? blend : null,
      stops: this.#exposure.valueAsNumber,
      level: this.#mips.level,
    };
  }

  #restage(refits = false) {
    find("output", "gain").textContent = `×${Number((2 ** this.#exposure.valueAsNumber).toPrecision(2))}`;
    if (refits) this.#stage.survey();
    this.#stage.redraw();
    if (this.#scene) this.#mips.draw(this.#scene, lookOf(this.#scene, this.#staging()));
  }
}
