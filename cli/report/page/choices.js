// Rows of buttons of which one is pressed. Unlike radio buttons, they leave the arrow keys free.
import {setPressed} from "./dom.js";
import {Shelf} from "./shelf.js";

export class Choices {
  /**
   * The value of the pressed button of each name. A choice lasts over a reload.
   * @type {Record<string, string>}
   */
  values = {};
  #buttons;
  #onChange;
  #id;
  #shelf = new Shelf("sessionStorage");

  /**
   * @param {HTMLElement} holder Its named buttons are the choices.
   * @param {(name: string) => void} onChange
   */
  constructor(holder, onChange) {
    this.#buttons = [...holder.querySelectorAll("button")].filter(({name}) => name);
    this.#onChange = onChange;
    this.#id = holder.id;
    for (const control of this.#buttons) {
      this.values[control.name] ??= this.#chosen(control.name) ?? control.value;
      control.onclick = () => this.#choose(control);
    }
    this.#show();
  }

  /** @param {string} name */
  cycle(name) {
    const row = this.#buttons.filter((control) => control.name === name);
    this.#choose(row[(row.findIndex(({value}) => value === this.values[name]) + 1) % row.length]);
  }

  /**
   * Unless the user has chosen.
   * @param {string} name
   * @param {string} value
   */
  suggest(name, value) {
    this.values[name] = this.#chosen(name) ?? value;
    this.#show();
  }

  /** @param {string} name */
  #chosen(name) {
    return this.#shelf.get(`${this.#id} ${name}`);
  }

  /** @param {HTMLButtonElement} control */
  #choose({name, value}) {
    this.values[name] = value;
    this.#shelf.set(`${this.#id} ${name}`, value);
    this.#show();
    this.#onChange(name);
  }

  #show() {
    for (const control of this.#buttons) setPressed(control, this.values[control.name] === control.value);
  }
}
