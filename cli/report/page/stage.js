// Source, plain filter and bake, in three panes that share one camera.
/** @import {Area, Blend, Patch, Point, Wrap} from "./data.js" */
/** @import {Sight} from "./pane.js" */
/** @import {Filter} from "./resample.js" */
/** @import {Scene} from "./scene.js" */
import {Camera} from "./camera.js";
import {errorNotice, find} from "./dom.js";
import {onDrag, onZoom} from "./gestures.js";
import {lookFor} from "./paint.js";
import {Pane} from "./pane.js";
import {filters} from "./resample.js";
import {Wipe} from "./wipe.js";

/**
 * @typedef {object} Shot
 * @property {Scene} scene
 * @property {Area} [cell] To be shown alone, in the middle.
 * @property {number} [milliseconds] That it stays, if it is a frame. Its draft may take most of that.
 *
 * @typedef {object} Staging The user's choices.
 * @property {boolean} isBeside
 * @property {boolean} isTiled
 * @property {boolean} outlinesCells
 * @property {string} sampling A key of `filters`, for the source.
 * @property {string} ground
 * @property {Blend | null} blend Null for the texture's own.
 * @property {number} stops
 * @property {number} level
 */

const cropColour = "#ffc85766";
const cellColour = "#6ba6ffcc";
/** @type {{x: Wrap, y: Wrap}} */
export const noWrap = {x: "clamp", y: "clamp"};

/**
 * @param {Area} area
 * @returns {Area}
 */
const threeByThree = ({x, y, width, height}) => ({x: x - width, y: y - height, width: 3 * width, height: 3 * height});

/**
 * @param {Area} a
 * @param {Area} b
 * @returns {Area}
 */
function overlapOf(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return {x, y, width: right - x, height: bottom - y};
}

/**
 * @param {Wrap} wrap
 * @returns {Wrap}
 */
const tiling = (wrap) => (wrap === "mirror" ? wrap : "repeat");

/**
 * @param {Scene} scene
 * @param {Staging} staging
 */
export const lookOf = ({bake}, {stops, ground, blend}) => lookFor(bake, {stops, ground, blend: blend ?? bake.blend});

export class Stage {
  element = find("div", "stage");
  #camera = new Camera();
  #wipe = new Wipe(this.element);
  #panes = [...this.element.querySelectorAll("canvas")].map((canvas) => new Pane(canvas));
  #staging;
  /** @type {Shot | null} */
  #shot = null;
  /** @type {Promise<void> | null} */
  #nextDraft = null;
  #turn = 0;  // Goes up with each change, so that work on an older picture is dropped.

  /** @param {() => Staging} staging */
  constructor(staging) {
    this.#staging = staging;
    onDrag(this.element, ({to, by, zoom, handle}) => {
      if (this.#wipe.drag(handle, to.x)) return;
      this.drag(by);
      if (zoom !== 1) this.zoomBy(zoom, to);
    });
    onZoom(this.element, (factor, at) => this.zoomBy(factor, at));
    new ResizeObserver(() => this.redraw()).observe(this.element);
  }

  /** Empty and busy, until there is something to show. */
  clear() {
    this.#shot = null;
    this.#turn++;
    for (const pane of this.#panes) pane.clear();
    this.element.ariaBusy = "true";
    this.element.classList.add("empty");
  }

  /**
   * Leaves the camera as it is. Resolves once a draft is on show.
   * @param {Shot} shot
   */
  show(shot) {
    this.#shot = shot;
    return this.redraw();
  }

  /** Fits the picture, its tiles, or the largest of its cells. */
  survey() {
    if (!this.#shot) return;
    const {scene: {whole, gallery: {cells}}, cell} = this.#shot;
    /** @param {"width" | "height"} side */
    const longest = (side) => cells.reduce((most, area) => Math.max(most, area[side]), 0);
    const [width, height] = [longest("width"), longest("height")];
    const uncut = this.#staging().isTiled ? threeByThree(whole) : whole;
    this.#camera.survey(cell ? {x: -width / 2, y: -height / 2, width, height} : uncut);
    this.redraw();
  }

  /** @param {Area} [area] Without it, all that there is. */
  frame(area) {
    this.#camera.frame(this.#shot?.cell ? undefined : area);
    this.redraw();
  }

  /** @param {Point} pixels */
  drag(pixels) {
    this.#camera.drag(pixels);
    this.redraw();
  }

  /**
   * @param {number} factor
   * @param {Point} [at] In the window.
   */
  zoomBy(factor, at) {
    const {left, top} = this.element.getBoundingClientRect();
    this.#camera.zoomBy(factor, at && {x: (at.x - left) % this.#camera.room.width, y: at.y - top});
    this.redraw();
  }

  /** In the next frame, however often it is asked for. */
  redraw() {
    this.#turn++;
    this.element.ariaBusy = "true";
    this.#nextDraft ??= new Promise(requestAnimationFrame)
      .then(() => {
        this.#nextDraft = null;
        return this.#draw();
      })
      .catch((error) => find("div", "notices").append(errorNotice(error)));
    return this.#nextDraft;
  }

  async #draw() {
    const {clientWidth, clientHeight} = this.element;
    if (!this.#shot || clientWidth === 0) return;
    const [turn, shot, staging] = [this.#turn, this.#shot, this.#staging()];
    const {isBeside, sampling, level} = staging;
    this.#camera.room = {width: clientWidth / (isBeside ? 3 : 1), height: clientHeight};
    const {source} = shot.scene.gallery;
    const {patches, shrunk} = shot.scene.bakeAt(level, this.#camera.zoom * devicePixelRatio);
    const sights = await Promise.all([
      this.#sightOf(shot, staging, source, filters[sampling]),
      this.#sightOf(shot, staging, source, filters.catmullRom),
      this.#sightOf(shot, staging, patches, level === 0 ? filters.bilinear : filters.nearest),
    ]);
    if (turn !== this.#turn) return;

    this.#wipe.isBeside = isBeside;
    this.element.classList.remove("empty");
    const draftMilliseconds = shot.milliseconds && shot.milliseconds / (this.#panes.length + 1);
    Promise.all(this.#panes.map((pane, i) => pane.show(sights[i], draftMilliseconds))).then(() => {
      if (turn === this.#turn) this.element.ariaBusy = "false";
    });

    find("span", "bake-name").textContent = level === 0 ? "Bake" : `Bake, level ${level}`;
    find("span", "status").textContent = [
      `${Number(this.#camera.zoom.toPrecision(3))} pixels a source texel`,
      shrunk > 1 && `bake shown at 1/${shrunk}${patches.length > 1 ? ", and in full in the frames" : ""}`,
      source.length > 1 && "source reduced outside the frames",
    ].filter(Boolean).join(" · ");
  }

  /**
   * @param {Shot} shot
   * @param {Staging} staging
   * @param {Patch[]} patches The first is the whole picture.
   * @param {Filter} filter
   * @returns {Promise<Sight>}
   */
  async #sightOf({scene, cell}, staging, patches, filter) {
    const pictures = await Promise.all(patches.map(({picture}) => scene.picture(picture)));
    const origin = cell ? {x: cell.x + cell.width / 2, y: cell.y + cell.height / 2} : {x: 0, y: 0};
    /** @param {Area} area */
    const place = (area) => this.#camera.place({...area, x: area.x - origin.x, y: area.y - origin.y});
    const {wrap} = scene.bake;
    const layers = patches.map(({area}, i) => {
      const isTiled = i === 0 && staging.isTiled && !cell;
      return {
        picture: pictures[i],
        place: place(area),
        clip: place(isTiled ? threeByThree(area) : overlapOf(area, cell ?? area)),
        wrap: isTiled ? {x: tiling(wrap.x), y: tiling(wrap.y)} : i === 0 ? wrap : noWrap,
        filter,
      };
    });
    const outlines = cell ? [] : [
      ...layers.slice(1).map(({clip}) => ({area: clip, colour: cropColour})),
      ...(staging.outlinesCells ? scene.gallery.cells : []).map((area) => ({area: place(area), colour: cellColour})),
    ];
    return {size: this.#camera.room, layers, look: lookOf(scene, staging), outlines};
  }
}
