// The dialog that hands the marks over as manifest entries.
/** @import {Summary, Texture} from "./data.js" */
/** @import {Marks} from "./marks.js" */
import {button, element, find} from "./dom.js";
import {markButtons} from "./mark_buttons.js";
import {counted, markNames} from "./words.js";

const home = "Put it in the folder where sunbake report was run, since its paths start there.";

export class MarksDialog {
  #dialog = find("dialog", "marks");
  #text = find("textarea", "entries");
  #whole = find("input", "whole-manifest");
  #status = find("p", "marks-status");
  #summary;
  #marks;

  /**
   * @param {Summary} summary
   * @param {Marks} marks
   * @param {() => Texture[]} shown Those that the contact sheet shows.
   */
  constructor(summary, marks, shown) {
    this.#summary = summary;
    this.#marks = marks;
    // One click must not undo an hour's marking.
    const unmarked = () => shown().filter((texture) => !marks.of(texture));
    const all = markButtons((mark) => [markNames[mark]], (mark) => marks.set(unmarked(), mark));
    all.append(button(() => marks.set(shown(), null), "Remove their marks"));
    for (const id of ["undo", "undo-in-dialog"]) find("button", id).onclick = () => marks.undo();
    find("div", "mark-all").append(all);
    find("label", "whole-choice").hidden = summary.textures.some(({marking}) => marking?.manifest);

    find("button", "open-marks").onclick = () => {
      find("span", "shown-count").textContent = counted(shown().length, "texture");
      this.#dialog.showModal();
      this.#fill();
    };
    find("button", "copy-entries").onclick = () => this.#copy();
    find("button", "save-entries").onclick = () => this.#save();
    find("button", "close-marks").onclick = () => this.#dialog.close();
    this.#whole.onchange = () => this.#fill();
    marks.addEventListener("change", () => this.#fill());
    this.#fill();
  }

  #fill() {
    const entries = [...this.#marks.entries(this.#dialog.open)];
    const sections = entries.map(([manifest, texts]) =>
      (manifest ? `\n# For the end of ${manifest}\n` : "") + [...texts].join(""));
    this.#text.value = (this.#whole.checked ? `# ${home}\n${this.#summary.manifest}` : "") + sections.join("");
    find("span", "mark-count").textContent = `${this.#marks.count}`;
    find("button", "undo").hidden = find("button", "undo-in-dialog").disabled = !this.#marks.canUndo;
    find("button", "copy-entries").disabled = find("button", "save-entries").disabled = !this.#text.value;
    find("p", "marks-lost").hidden = this.#marks.areKept;
    this.#status.textContent = "";
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#text.value);
      this.#status.textContent = "Copied.";
    } catch {
      this.#text.select();
      this.#status.textContent = "The browser would not copy it. It is selected: press Ctrl-C.";
    }
  }

  #save() {
    const download = this.#whole.checked ? "sunbake.toml" : "marks.toml";
    const href = URL.createObjectURL(new Blob([this.#text.value], {type: "application/toml"}));
    element("a", {href, download}).click();
    this.#status.textContent = `It is among your downloads, as ${download}. ` +
      (this.#whole.checked ? home : "Add its lines to the end of your manifest.");
  }
}
