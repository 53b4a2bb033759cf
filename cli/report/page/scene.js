// One texture's pictures, each unpacked when it is first shown.
/** @import {Area, Bake, Gallery, Packed, Patch} from "./data.js" */
/** @import {Picture} from "./picture.js" */
import {unpack} from "./picture.js";

const patchMargin = 6;  // texels, so that what is around a patch shows too

export class Scene {
  bake;
  gallery;
  /** @type {Area} */
  whole;
  /** @type {Map<Packed, Promise<Picture>>} */
  #pictures = new Map();

  /**
   * @param {Bake} bake
   * @param {Gallery} gallery
   */
  constructor(bake, gallery) {
    this.bake = bake;
    this.gallery = gallery;
    this.whole = {x: 0, y: 0, ...bake.sourceSize};
  }

  /** Where the bake strays furthest from its source, if it does anywhere. */
  get worstPatch() {
    if (this.bake.worstPatch === 0) return undefined;
    const {x, y, width, height} = this.gallery.worstPatch;
    return {x: x - patchMargin, y: y - patchMargin, width: width + 2 * patchMargin, height: height + 2 * patchMargin};
  }

  /** @param {Packed} packed */
  picture(packed) {
    const picture = this.#pictures.get(packed) ?? unpack(packed, this.bake);
    this.#pictures.set(packed, picture);
    return picture;
  }

  /**
   * The bake as a GPU would pick it: the level asked for, or a smaller one when it is shown small.
   * `shrunk` is how many times smaller it is than that, if the report has no room for the level.
   * @param {number} level
   * @param {number} pixelsPerTexel Of the source.
   * @returns {{patches: Patch[], shrunk: number}}
   */
  bakeAt(level, pixelsPerTexel) {
    const {levels, crops} = this.gallery;
    /** @param {number} i */
    const isSharpEnough = (i) =>
      i < levels.length && levels[i].size.width >= this.whole.width * pixelsPerTexel &&
      levels[i].size.height >= this.whole.height * pixelsPerTexel;
    let wanted = Math.min(level, levels.length - 1);  // Another frame may have had more.
    while (isSharpEnough(wanted + 1)) wanted++;
    for (let held = wanted; ; held++) {
      const {picture} = levels[held];
      if (!picture) continue;
      const isShort = held > wanted;
      return {
        patches: [{area: this.whole, picture}, ...(isShort && level === 0 ? crops : [])],
        shrunk: isShort ? 2 ** (held - level) : 1,
      };
    }
  }
}
