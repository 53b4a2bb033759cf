// What sunbake wrote for the page (entry.cpp and gallery.cpp), and fetching it as it is needed.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & Size} Area
 * @typedef {"error" | "fail" | "warning" | "pass"} State
 * @typedef {"original" | "plain" | "round"} Mark
 * @typedef {"added" | "blended"} Blend
 * @typedef {"clamp" | "repeat" | "mirror"} Wrap
 *
 * @typedef {object} Summary
 * @property {string} version
 * @property {string} manifest One that bakes the inputs of the command line.
 * @property {Texture[]} textures
 *
 * @typedef {object} Texture
 * @property {string} id The same in every report that has this texture.
 * @property {string} name Of its output.
 * @property {string} title
 * @property {string} folder
 * @property {State} state
 * @property {string[]} failures
 * @property {string} cause Of an error, without the path.
 * @property {{code: string, message: string, cause: string, isNote: boolean}[]} warnings
 * @property {string | null} redrawn Unknown of a bake that was read from its file.
 * @property {{manifest: string, key: string, entry: string, built: Mark | "none"} | null} marking
 *     The TOML entry that reaches this texture, and the mark that its manifest gives it already.
 * @property {Bake | null} bake
 *
 * @typedef {object} Bake
 * @property {string | null} file
 * @property {Size} sourceSize That it was baked from.
 * @property {Size} storedSize Of the source's file.
 * @property {number} videoBytes 0 if a pack leaves it out.
 * @property {boolean} isDark
 * @property {{rms: number, largest: number}} difference From its source, once shrunk back, of 255.
 * @property {Size} size
 * @property {string} pixel
 * @property {"ignore" | "straight" | "premultiplied" | "separate"} alpha
 * @property {"stored" | "srgb"} colorspace
 * @property {{x: Wrap, y: Wrap}} wrap
 * @property {Blend} blend What a game most likely does with it.
 * @property {number} change Of 255. The next four are shares.
 * @property {number} tolerance
 * @property {number} likeness
 * @property {number} unlikeness
 * @property {number} worstPatch
 * @property {LevelCheck[]} levels
 * @property {string} thumbnail
 * @property {string} gallery "#" and the id of an element, or the address of a script.
 *
 * @typedef {{error: number, rounding: number | null, passed: boolean}} LevelCheck
 * @typedef {{url: string, deep: boolean}} Packed A picture, as pictures.hpp describes it.
 * @typedef {{area: Area, picture: Packed}} Patch Its area is in source texels, as all are here.
 *
 * @typedef {object} Gallery
 * @property {Patch[]} source The whole, then any parts that are finer.
 * @property {{size: Size, picture: Packed | null}[]} levels
 * @property {Patch[]} crops Of level 0, if that has no picture.
 * @property {{name: string, area: Area}[]} spots
 * @property {Area} worstPatch
 * @property {Area[]} cells
 * @property {{url: string, gain: number, rms: number, largest: number}} difference
 * @property {string | null} plot
 * @property {{label: string, lines: string[]}[]} facts
 */

/**
 * The JSON in an element that a large page may not have reached yet.
 * @param {string} id
 * @returns {Promise<unknown>}
 */
async function elementData(id) {
  // An element is whole once something follows it.
  while (!document.getElementById(id)?.nextSibling && document.readyState === "loading") {
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  const holder = document.getElementById(id);
  if (!holder?.nextSibling) throw new Error("The report's file is cut short. Make it again.");
  return JSON.parse(holder.textContent);
}

/**
 * @param {string} src
 * @returns {Promise<unknown>}
 */
function scriptData(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), {src});
    script.onload = script.onerror = () => {
      script.remove();
      if ("gallery" in script) resolve(script.gallery);
      else reject(new Error(`${src} cannot be read. Keep the report's folder together, and reload.`));
    };
    document.head.append(script);
  });
}

export const loadSummary = () => /** @type {Promise<Summary>} */ (elementData("summary"));

/** @param {Bake} bake */
export function loadGallery({gallery}) {
  const data = gallery.startsWith("#") ? elementData(gallery.slice(1)) : scriptData(gallery);
  return /** @type {Promise<Gallery>} */ (data);
}
