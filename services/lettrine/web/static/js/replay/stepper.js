import { byId, closestToTarget } from "../dom/elements.js";
import { isShortcut } from "../text/letters.js";

/** The buttons, the slider and the keys that go through a game. It holds the one current step. */
export class Stepper {
  /** @type {(step: number) => void} */
  onStep = () => {};
  step = 0;
  #last = 0;
  #slider = byId("slider", HTMLInputElement);

  constructor() {
    /** @type {Record<string, () => number>} */
    const targets = {
      first: () => 0,
      previous: () => this.step - 1,
      next: () => this.step + 1,
      last: () => this.#last,
    };
    /** @type {Record<string, string>} */
    const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
    for (const [id, target] of Object.entries(targets)) byId(id).onclick = () => this.go(target());
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    document.addEventListener("keydown", (event) => {
      if (
        event.defaultPrevented ||
        isShortcut(event) ||
        closestToTarget(event, "input, select, textarea, dialog")
      )
        return;
      if (!Object.hasOwn(keys, event.key) || !this.#last || !this.#slider.offsetParent) return;
      event.preventDefault();
      this.go(targets[keys[event.key]]());
    });
  }

  /**
   * @param {number} last
   * @param {number} step
   */
  start(last, step) {
    this.#last = last;
    this.#slider.max = `${last}`;
    this.#arrive(step);
  }

  /** @param {number} step */
  go(step) {
    const within = Math.min(Math.max(step, 0), this.#last);
    if (within !== this.step) this.#arrive(within);
  }

  /** @param {string} text what a screen reader says of the current step */
  describe(text) {
    this.#slider.setAttribute("aria-valuetext", text);
  }

  get focused() {
    return document.activeElement === this.#slider;
  }

  focus() {
    this.#slider.focus({ preventScroll: true });
  }

  /** @param {number} step */
  #arrive(step) {
    this.step = step;
    this.#slider.value = `${step}`;
    // A button that is really disabled would drop the focus.
    for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", `${step === 0}`);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", `${step === this.#last}`);
    this.onStep(step);
  }
}
