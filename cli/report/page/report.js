// Going between the contact sheet and its textures.
/** @import {Summary, Texture} from "./data.js" */
/** @import {Keys} from "./keys.js" */
import {idInAddress, linkTo} from "./address.js";
import {ContactSheet} from "./contact_sheet.js";
import {find} from "./dom.js";
import {focusSearch} from "./filters.js";
import {markKeys} from "./mark_buttons.js";
import {Marks, allMarks} from "./marks.js";
import {MarksDialog} from "./marks_dialog.js";
import {TexturePage} from "./texture_page.js";

export class Report {
  #byId;
  #marks;
  #sheet;
  #page;

  /** @param {Summary} summary */
  constructor(summary) {
    const {textures} = summary;
    this.#byId = new Map(textures.map((texture) => [texture.id, texture]));
    this.#marks = new Marks(textures);
    this.#sheet = new ContactSheet(textures, this.#marks);
    this.#page = new TexturePage(textures, this.#marks);
    new MarksDialog(summary, this.#marks, () => this.#sheet.shown);
    find("span", "version").textContent = summary.version;
    find("button", "previous").onclick = () => this.#step(-1);
    find("button", "next").onclick = () => this.#step(1);
    find("input", "search").addEventListener("keydown", ({key}) => {
      if (key === "Enter") this.#step(1);
    });
    history.scrollRestoration = "manual";
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /** @returns {Keys} */
  get keys() {
    const marking = allMarks.map((mark) => [markKeys[mark], () => {
      const texture = this.#page.shown ?? this.#sheet.focusedInView;
      if (texture) this.#marks.toggle(texture, mark);
    }]);
    return {
      ...(this.#page.texture && {...this.#page.keys, escape: () => this.#showSheet()}),
      ...Object.fromEntries(marking),
      "j": () => this.#step(1),
      "k": () => this.#step(-1),
      "o": () => this.#showSheet(),
      "z": () => this.#marks.undo(),
      "m": () => find("button", "open-marks").click(),
      "/": () => {
        this.#showSheet();
        focusSearch();
      },
    };
  }

  /** @param {1 | -1} way */
  #step(way) {
    const {shown} = this.#sheet;
    const from = this.#page.texture ?? this.#sheet.focused;
    const index = from ? shown.indexOf(from) : -1;
    const to = shown[index < 0 ? 0 : index + way];
    if (!to) return;
    // Steps replace one another, so that Back leads to the contact sheet however many were taken.
    if (this.#page.texture) location.replace(linkTo(to));
    else location.assign(linkTo(to));
    this.#followAddress();  // now, so that the next key finds it open
  }

  #showSheet() {
    const last = this.#page.texture;
    if (!last) return;
    location.assign(linkTo(null));
    this.#followAddress();
    this.#sheet.scrollToCard(last);
  }

  #followAddress() {
    const id = idInAddress();
    const texture = this.#byId.get(id);
    Object.assign(find("p", "lost"), {hidden: !id || !!texture, textContent: `This report has no ${id}.`});
    find("nav", "steps").hidden = !texture;
    document.title = texture ? `${texture.id} · sunbake report` : "sunbake report";
    if (texture) {
      this.#sheet.close();
      this.#page.open(texture);
      this.#showPosition(texture);
    } else {
      const last = this.#page.texture;
      this.#page.close();
      this.#sheet.open(last);
    }
  }

  /** @param {Texture} texture */
  #showPosition(texture) {
    const {shown} = this.#sheet;
    const index = shown.indexOf(texture);
    find("span", "position").textContent = index < 0 ? "filtered out" : `${index + 1} of ${shown.length}`;
    find("button", "previous").disabled = index <= 0;
    find("button", "next").disabled = index === shown.length - 1;
  }
}
