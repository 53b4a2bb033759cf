// The artist's marks, and the manifest entries that say the same.
/** @import {Mark, Texture} from "./data.js" */
import {Shelf} from "./shelf.js";
import {markNames} from "./words.js";

export const allMarks = /** @type {Mark[]} */ (Object.keys(markNames));

/**
 * Sends "change" when a mark changes, here or in another tab. A mark belongs to an entry, so the
 * frames of a GIF share theirs. Only those that differ from the manifest's are stored.
 */
export class Marks extends EventTarget {
  #shelf = new Shelf("localStorage");
  #textures;
  /** @type {Map<string, string | null>[]} What each change replaced. */
  #undone = [];

  /** @param {Texture[]} textures */
  constructor(textures) {
    super();
    this.#textures = textures;
    for (const {marking} of textures) {
      if (marking?.manifest && this.#shelf.get(`mark ${marking.key}`) === marking.built) {
        for (const kind of ["mark", "seen"]) this.#shelf.set(`${kind} ${marking.key}`, null);
      }
    }
    addEventListener("storage", () => this.dispatchEvent(new Event("change")));
  }

  get areKept() {
    return !this.#shelf.forgets;
  }

  get canUndo() {
    return this.#undone.length > 0;
  }

  /** @param {Texture} texture */
  of({marking}) {
    const word = marking && (this.#shelf.get(`mark ${marking.key}`) ?? marking.built);
    return allMarks.find((mark) => mark === word) ?? null;
  }

  /**
   * @param {Texture[]} textures
   * @param {Mark | null} mark
   */
  set(textures, mark) {
    const changed = textures.filter((texture) => this.of(texture) !== mark);
    const keys = changed.flatMap(({marking}) => (marking ? [`mark ${marking.key}`] : []));
    if (keys.length === 0) return;
    this.#undone.push(new Map(keys.map((key) => [key, this.#shelf.get(key)])));
    for (const key of keys) this.#shelf.set(key, mark ?? "none");
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Texture} texture
   * @param {Mark} mark
   */
  toggle(texture, mark) {
    this.set([texture], this.of(texture) === mark ? null : mark);
  }

  undo() {
    for (const [key, word] of this.#undone.pop() ?? []) this.#shelf.set(key, word);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The TOML of each entry that a manifest needs, by that manifest: "" if the report had none. One
   * that has been handed over is there for good, so that a mark which is taken off is undone too.
   * @param {boolean} isHandedOver
   */
  entries(isHandedOver) {
    /** @type {Map<string, Set<string>>} */
    const entries = new Map();
    for (const texture of this.#textures) {
      if (!texture.marking) continue;
      const {manifest, key, entry, built} = texture.marking;
      const mark = this.of(texture) ?? "none";
      const isSeen = this.#shelf.get(`seen ${key}`) !== null;
      if (mark === built && !isSeen) continue;
      if (isHandedOver && !isSeen) this.#shelf.set(`seen ${key}`, "yes");
      entries.set(manifest, (entries.get(manifest) ?? new Set()).add(`\n${entry}mark = "${mark}"\n`));
    }
    return entries;
  }

  get count() {
    return new Set(this.#textures.filter((texture) => this.of(texture)).map(({marking}) => marking?.key)).size;
  }
}
