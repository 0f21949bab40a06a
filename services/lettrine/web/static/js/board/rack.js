import { closestToTarget, element } from "../dom/elements.js";
import { drawTile } from "./tile.js";

/** @import { TileLook } from "./tile.js" */

/** @typedef {{ tile: TileLook | null, label: string, selected: boolean }} Slot an empty one's tile is on the board */

/** A row of slots for tiles, which reports where it is touched. */
export class Rack {
  /** @type {(slot: number) => void} */
  onPress = () => {};
  /** @type {(from: number, to: number) => void} */
  onShift = () => {};
  #root;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** The rack's one stop for the Tab key. */
  #focused = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#walk(event));
    root.addEventListener("click", (event) => {
      const slot = this.slotOf(event);
      if (slot === null) return;
      this.#focus(slot);
      this.onPress(slot);
    });
  }

  /** @param {Slot[]} slots */
  show(slots) {
    for (const extra of this.#buttons.splice(slots.length)) extra.remove();
    if (this.#focused >= slots.length) this.#focused = 0;
    for (const [index, { tile, label, selected }] of slots.entries()) {
      this.#buttons[index] ??= this.#root.appendChild(element("button", { type: "button", class: "slot" }));
      const button = this.#buttons[index];
      button.tabIndex = index === this.#focused ? 0 : -1;
      button.setAttribute("aria-pressed", `${selected}`);
      if (button.getAttribute("aria-label") === label) continue;
      button.setAttribute("aria-label", label);
      button.replaceChildren(...(tile ? [drawTile(tile)] : []));
    }
  }

  /** @param {number | null} slot where a dragged tile would land */
  aim(slot) {
    for (const [index, button] of this.#buttons.entries()) button.classList.toggle("aimed", index === slot);
  }

  /** @param {Event} event */
  slotOf(event) {
    const pressed = closestToTarget(event, ".slot");
    return pressed instanceof HTMLButtonElement ? this.#buttons.indexOf(pressed) : null;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | null} the slot nearest to a point that is on the rack, or just off it
   */
  slotAt(x, y) {
    const { top, bottom, left, right, height } = this.#root.getBoundingClientRect();
    const slack = height / 2;
    if (y < top - slack || y > bottom + slack || x < left - slack || x > right + slack) return null;
    const slot = this.#buttons.findIndex((button) => x < button.getBoundingClientRect().right);
    return slot < 0 ? this.#buttons.length - 1 : slot;
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!stride || event.altKey || event.metaKey) return;
    event.preventDefault();
    const to = this.#focused + stride;
    if (!this.#buttons[to]) return;
    if (event.shiftKey) this.onShift(this.#focused, to);
    this.#focus(to);
  }

  /** @param {number} slot */
  #focus(slot) {
    this.#buttons[this.#focused].tabIndex = -1;
    this.#focused = slot;
    this.#buttons[slot].tabIndex = 0;
    this.#buttons[slot].focus({ preventScroll: true });
  }
}
