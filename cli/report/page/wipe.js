// How the stage is shared among its three panes. Each is painted whole and only clipped here, so
// moving a wipe paints nothing.
import {clamp} from "./camera.js";

/** @type {Record<string, number>} */
const wipeSteps = {ArrowLeft: -0.02, ArrowDown: -0.02, ArrowRight: 0.02, ArrowUp: 0.02, Home: -1, End: 1};

export class Wipe {
  /** Of the stage's width. The plain filter starts as a strip just wide enough for its name. */
  #shares = [-1, 1].map((side) => 0.5 + side * Math.min(0.11, 44 / innerWidth));
  #isBeside = false;
  #stage;
  #dividers;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#dividers = /** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll(".divider"));
    this.#dividers.forEach((divider, i) => {
      divider.addEventListener("keydown", (event) => {
        if (!(event.key in wipeSteps) || event.altKey) return;
        event.preventDefault();
        this.#move(i, this.#shares[i] + wipeSteps[event.key]);
      });
    });
    this.#show();
  }

  /** Side by side, each pane has a third to itself. */
  get isBeside() {
    return this.#isBeside;
  }

  set isBeside(isBeside) {
    this.#isBeside = isBeside;
    this.#show();
  }

  /**
   * Gives whether the handle is one of its own.
   * @param {EventTarget | null} handle
   * @param {number} x In the window.
   */
  drag(handle, x) {
    const index = [...this.#dividers].findIndex((divider) => divider === handle);
    const {left, width} = this.#stage.getBoundingClientRect();
    if (index >= 0) this.#move(index, (x - left) / width);
    return index >= 0;
  }

  /**
   * One divider pushes the other along, so that any two panes can meet.
   * @param {number} moved
   * @param {number} share
   */
  #move(moved, share) {
    const to = clamp(share, 0, 1);
    const [first, second] = this.#shares;
    this.#shares = moved === 0 ? [to, Math.max(to, second)] : [Math.min(to, first), to];
    this.#show();
  }

  #show() {
    this.#stage.classList.toggle("beside", this.#isBeside);
    (this.#isBeside ? [1 / 3, 2 / 3] : this.#shares).forEach((share, i) => {
      this.#stage.style.setProperty(`--wipe-${i}`, `${100 * share}%`);
      this.#dividers[i].tabIndex = this.#isBeside ? -1 : 0;
      this.#dividers[i].setAttribute("aria-valuenow", `${Math.round(100 * share)}`);
    });
  }
}
