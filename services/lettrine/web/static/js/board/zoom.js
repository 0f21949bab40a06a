import { byId } from "../dom/elements.js";

/** @import { Square } from "../model/events.js" */

/** Squares of this many pixels or more are left as they are. */
const EASY_SQUARE = 32;
/** How many squares stay in view around the last tile laid, for the next to go on. */
const MARGIN = 1.5;
const ZOOM_MS = 200;

/** Enlarges a small board around the tiles that a finger lays, until the move is played or taken back. */
export class Zoom {
  #board = byId("board");
  #button = byId("zoom-out");
  #setting = byId("zoom", HTMLInputElement);
  /** Whether the player has asked for the whole board during this move. */
  #declined = false;

  /** @param {() => void} onDeclined the button is about to go, and would take the focus with it */
  constructor(onDeclined) {
    const decline = () => {
      this.reset();
      this.#declined = true;
    };
    this.#button.onclick = () => {
      onDeclined();
      decline();
    };
    // The arrow keys would walk out of sight.
    this.#board.addEventListener("keydown", decline);
    this.#setting.addEventListener("change", () => this.reset());
    matchMedia("(orientation: portrait)").addEventListener("change", () => this.reset());
  }

  /** @param {Square} square on which a tile has just been laid */
  follow({ row, col }) {
    const cell = this.#board.querySelector(`[data-row="${row}"][data-col="${col}"]`);
    if (!cell) return;
    const zoomed = this.#board.classList.contains("zoomed");
    if (zoomed) this.#reveal(cell, prefersStill() ? "auto" : "smooth");
    else if (this.#wanted(cell)) this.#enlarge(cell);
  }

  /** Show the whole board, until another tile is laid. */
  reset() {
    this.#declined = false;
    this.#board.classList.remove("zoomed");
    this.#button.hidden = true;
  }

  /** @param {Element} cell */
  #wanted(cell) {
    const small = cell.clientWidth < EASY_SQUARE && matchMedia("(pointer: coarse)").matches;
    return small && this.#setting.checked && !this.#declined;
  }

  /** @param {Element} cell it stays under the finger, unless it would be too near an edge */
  #enlarge(cell) {
    const before = cell.getBoundingClientRect();
    this.#board.classList.add("zoomed");
    this.#button.hidden = false;
    const after = cell.getBoundingClientRect();
    const growth = (after.width - before.width) / 2;
    this.#board.scrollBy(after.x - before.x + growth, after.y - before.y + growth);
    this.#reveal(cell, "auto");
    if (prefersStill()) return;
    const { scrollLeft, scrollTop } = this.#board;
    const whole = `translate(${scrollLeft}px, ${scrollTop}px) scale(${before.width / after.width})`;
    const steps = { transform: [whole, "none"], transformOrigin: ["0 0", "0 0"] };
    cell.closest(".grid")?.animate(steps, { duration: ZOOM_MS, easing: "ease-out" });
  }

  /**
   * @param {Element} cell
   * @param {ScrollBehavior} behavior
   */
  #reveal(cell, behavior) {
    const [view, box] = [this.#board.getBoundingClientRect(), cell.getBoundingClientRect()];
    const margin = MARGIN * box.width;
    /** @type {(before: number, after: number) => number} from the room on either side */
    const way = (before, after) => Math.min(before - margin, 0) || Math.max(margin - after, 0);
    this.#board.scrollBy({
      left: way(box.left - view.left, view.right - box.right),
      top: way(box.top - view.top, view.bottom - box.bottom),
      behavior,
    });
  }
}

function prefersStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
