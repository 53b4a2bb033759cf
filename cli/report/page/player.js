// Playing numbered frames, or the cells of a flipbook, on the stage.
/** @import {Texture} from "./data.js" */
/** @import {Shot, Stage} from "./stage.js" */
import {button, errorNotice, find, setPressed} from "./dom.js";

/**
 * @typedef {object} Reel
 * @property {string} name What its frames are: "8 cells".
 * @property {{name: string, texture?: Texture, shot: () => Promise<Shot>}[]} frames
 */

export class Player {
  /** @type {Texture | undefined} Whose frame is on show. */
  texture;
  #onFrame;
  #slider = find("input", "frame");
  #stage;
  /** @type {Shot | null} */
  #still = null;
  /** @type {Reel[]} */
  #reels = [];
  /** @type {Reel | null} */
  #reel = null;
  #isPlaying = false;
  #run = 0;  // Goes up with each command, which ends what the one before it was doing.

  /**
   * @param {Stage} stage
   * @param {() => void} onFrame
   */
  constructor(stage, onFrame) {
    this.#onFrame = onFrame;
    this.#stage = stage;
    this.#slider.oninput = () => this.#start(this.#reel, this.#slider.valueAsNumber, false);
    find("button", "stop").onclick = () => this.stop();
  }

  /**
   * @param {Shot | null} still What the stage shows when nothing is played.
   * @param {Reel[]} reels
   */
  load(still, reels) {
    this.#still = still;
    this.#reels = reels;
    find("div", "player").hidden = reels.length === 0;
    find("div", "reels").replaceChildren(
      ...reels.map((reel) => button(() => this.toggle(reel), `Play ${reel.name}`)));
    this.stop();
  }

  stop() {
    this.#run++;
    this.#reel = null;
    this.#isPlaying = false;
    this.texture = undefined;
    this.#onFrame();
    this.#showState();
    if (!this.#still) return;
    this.#stage.show(this.#still);
    this.#stage.survey();
  }

  /** @param {Reel} [reel] */
  toggle(reel = this.#reel ?? this.#reels[0]) {
    if (reel === this.#reel) this.#start(reel, this.#slider.valueAsNumber, !this.#isPlaying);
    else this.#start(reel, 0, true);
  }

  /** @param {number} frames */
  step(frames) {
    this.#start(this.#reel ?? this.#reels[0], this.#reel ? this.#slider.valueAsNumber + frames : 0, false);
  }

  /**
   * @param {Reel | null | undefined} reel
   * @param {number} first
   * @param {boolean} plays
   */
  async #start(reel, first, plays) {
    if (!reel) return;
    const run = ++this.#run;
    let isNew = reel !== this.#reel;
    this.#reel = reel;
    this.#isPlaying = plays;
    this.#showState();
    const {frames} = reel;
    try {
      for (let next = first + frames.length; run === this.#run; next++) {
        const milliseconds = 1000 / Number(find("select", "rate").value);
        const due = performance.now() + milliseconds;
        const index = (this.#slider.valueAsNumber = next % frames.length);
        const shot = await frames[index].shot();
        if (run !== this.#run) return;
        this.texture = frames[index].texture;
        this.#onFrame();
        find("span", "frame-name").textContent = `${index + 1} of ${frames.length}: ${frames[index].name}`;
        const shown = this.#stage.show(plays ? {...shot, milliseconds} : shot);
        if (isNew) this.#stage.survey();
        isNew = false;
        if (!plays) return;
        await shown;
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
      }
    } catch (error) {
      find("div", "notices").append(errorNotice(error));
      this.stop();
    }
  }

  #showState() {
    [...find("div", "reels").children].forEach((control, i) =>
      setPressed(control, this.#isPlaying && this.#reels[i] === this.#reel));
    find("div", "transport").hidden = !this.#reel;
    this.#slider.max = `${(this.#reel?.frames.length ?? 1) - 1}`;
  }
}
