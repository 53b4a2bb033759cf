// The overview: every texture before and after, filtered and sorted.
/** @import {Texture} from "./data.js" */
/** @import {Marks} from "./marks.js" */
import {cardFor} from "./card.js";
import {select} from "./catalogue.js";
import {Choices} from "./choices.js";
import {find, span} from "./dom.js";
import {Filters} from "./filters.js";
import {showMark} from "./mark_buttons.js";
import {Shelf} from "./shelf.js";
import {bytesText, counted} from "./words.js";

/** @param {Texture[]} textures */
function headlineFor(textures) {
  const wordings = {error: "with errors", fail: "failed", warning: "with warnings", pass: "passed"};
  const tallies = Object.entries(wordings).flatMap(([state, wording]) => {
    const count = textures.filter((texture) => texture.state === state).length;
    return count > 0 ? [" ", span(`tally ${state}`, `${count} ${wording}`)] : [];
  });
  const videoBytes = textures.reduce((sum, {bake}) => sum + (bake?.videoBytes ?? 0), 0);
  const memory = span("tally note", `${bytesText(videoBytes)} of video memory`);
  return [counted(textures.length, "texture"), ...tallies, " ", memory];
}

export class ContactSheet {
  /**
   * In the order of the sheet.
   * @type {Texture[]}
   */
  shown = [];
  #section = find("section", "overview");
  #list = find("ul", "cards");
  #shelf = new Shelf("sessionStorage");
  #isOpen = false;
  #textures;
  #marks;
  #cards;
  #filters;

  /**
   * @param {Texture[]} textures
   * @param {Marks} marks
   */
  constructor(textures, marks) {
    this.#textures = textures;
    this.#marks = marks;
    this.#cards = new Map(
      textures.map((texture) => [texture, cardFor(texture, (mark) => marks.toggle(texture, mark))]));
    this.#filters = new Filters(textures, this.#shelf, () => this.#refill());
    const looks = new Choices(this.#section, () => Object.assign(this.#list.dataset, looks.values));
    Object.assign(this.#list.dataset, looks.values);
    find("h1", "headline").replaceChildren(...headlineFor(textures));
    marks.addEventListener("change", () => this.#showMarks());
    addEventListener("pagehide", () => this.#notePlace());
    this.#showMarks();
    this.#refill();
  }

  /** The texture whose card has the focus. */
  get focused() {
    return this.shown.find((texture) => this.#cards.get(texture)?.card.contains(document.activeElement));
  }

  /** Likewise, if that card can be seen. */
  get focusedInView() {
    const {focused} = this;
    const box = focused && this.#cards.get(focused)?.card.getBoundingClientRect();
    return box && box.bottom > find("header", "bar").offsetHeight && box.top < innerHeight ? focused : undefined;
  }

  /**
   * Opens where it was left.
   * @param {Texture | null} last Its card takes the focus.
   */
  open(last) {
    if (this.#isOpen) return;
    this.#isOpen = true;
    this.#section.hidden = false;
    if (this.#filters.query.state === "marked") this.#refill();
    if (last) this.#cards.get(last)?.link.focus({preventScroll: true});
    scrollTo(0, Number(this.#shelf.get("place")));
  }

  close() {
    this.#notePlace();
    this.#isOpen = false;
    this.#section.hidden = true;
  }

  /** @param {Texture} texture */
  scrollToCard(texture) {
    this.#cards.get(texture)?.card.scrollIntoView({block: "nearest"});
  }

  #notePlace() {
    if (this.#isOpen) this.#shelf.set("place", `${scrollY}`);
  }

  #refill() {
    this.shown = select(this.#textures, this.#filters.query, (texture) => this.#marks.of(texture) !== null);
    const cards = document.createDocumentFragment();
    for (const texture of this.shown) cards.append(this.#cards.get(texture)?.card ?? "");
    this.#list.replaceChildren(cards);
    const isAll = this.shown.length === this.#textures.length;
    find("span", "shown").textContent = isAll ? "" : `${this.shown.length} of ${this.#textures.length} shown.`;
    find("button", "show-all").hidden = isAll;
  }

  #showMarks() {
    for (const [texture, {card}] of this.#cards) {
      const mark = this.#marks.of(texture);
      if (card.dataset.mark === (mark ?? "")) continue;
      card.dataset.mark = mark ?? "";
      showMark(card, mark);
    }
  }
}
