import { closestToTarget, element } from "../dom/elements.js";
import { drawTile } from "./tile.js";

/** @import { Square, Start } from "../model/events.js" */
/** @import { TileLook } from "./tile.js" */

/**
 * What no move changes. The board is told every word that it shows or speaks.
 * @typedef {object} Layout
 * @property {string} label
 * @property {string[]} rows their names
 * @property {string[]} columns
 * @property {(square: Square) => { premium: string, mark: string }} square
 */

/**
 * @typedef {object} Position
 * @property {(square: Square) => { tile: TileLook | null, label: string }} square
 * @property {Start | null} cursor where the next tile will go
 * @property {(Square & { text: string }) | null} badge
 */

/** @type {Record<string, [number, number]>} */
const STRIDES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** How far into an occupied square, as a share of its width, a touch still counts for its free neighbour. */
const REACH = 0.35;

/** A grid of squares that shows tiles and reports where it is touched. It knows no rule. */
export class Board {
  /** @type {(square: Square) => void} */
  onPress = () => {};
  /** @type {(square: Square) => void} called when a key has moved the focus */
  onWalk = () => {};
  /** @type {Square} the grid's one stop for the Tab key */
  focused;
  /** @type {Position["square"]} what each square shows now */
  shown = () => ({ tile: null, label: "" });
  #root;
  #cells;
  #grid;
  #badge = element("span", { class: "badge", "aria-hidden": "true", hidden: "" });
  /** @type {WeakMap<HTMLElement, string>} */
  #drawn = new WeakMap();

  /**
   * @param {HTMLElement} root
   * @param {Layout} layout
   */
  constructor(root, layout) {
    const { rows, columns } = layout;
    this.#root = root;
    this.#cells = rows.map((_, row) =>
      columns.map((_, col) => {
        const data = { "data-row": `${row}`, "data-col": `${col}` };
        return element("div", { class: "square", role: "gridcell", tabindex: "-1", ...data });
      }),
    );
    const lines = this.#cells.map((cells) => element("div", { role: "row" }, ...cells));
    this.#grid = element("div", { class: "grid", role: "grid", "aria-label": layout.label }, ...lines);
    root.replaceChildren(this.#grid, this.#badge);
    this.label(layout);

    this.focused = { row: rows.length >> 1, col: columns.length >> 1 };
    this.#cell(this.focused).tabIndex = 0;
    this.#grid.addEventListener("keydown", (event) => this.walk(event));
    this.#grid.addEventListener("click", (event) => {
      // A click that no pointer made, such as a screen reader's, has no position to go by.
      const pressed = (event.detail && this.squareAt(event.clientX, event.clientY)) || this.squareOf(event);
      if (!pressed) return;
      this.focus(pressed);
      this.onPress(pressed);
    });
  }

  /** @param {Layout} layout of the same size, in another language perhaps */
  label({ rows, columns, square }) {
    this.#eachCell((cell, row, col) => Object.assign(cell.dataset, square({ row, col })));
    for (const old of this.#root.querySelectorAll(".ruler")) old.remove();
    this.#root.prepend(ruler("columns", columns), ruler("rows", rows));
  }

  /** @param {Position} position */
  show({ square, cursor, badge }) {
    this.shown = square;
    this.#eachCell((cell, row, col) => {
      const { tile, label } = square({ row, col });
      const arrow = cursor?.row === row && cursor.col === col ? (cursor.across ? "across" : "down") : "";
      const drawing = JSON.stringify([tile, label, arrow]);
      if (this.#drawn.get(cell) === drawing) return;
      this.#drawn.set(cell, drawing);
      cell.setAttribute("aria-label", label);
      cell.dataset.cursor = arrow;
      cell.replaceChildren(...(tile ? [drawTile(tile)] : []));
    });
    this.#badge.hidden = !badge;
    if (!badge) return;
    this.#badge.textContent = badge.text;
    this.#badge.style.setProperty("--row", `${badge.row}`);
    this.#badge.style.setProperty("--col", `${badge.col}`);
  }

  /**
   * @param {Square} square
   * @param {{ focusVisible?: boolean }} [ring] by default, the browser decides whether to draw one
   */
  focus({ row, col }, ring) {
    this.#cell(this.focused).tabIndex = -1;
    this.focused = { row, col };
    this.#cell(this.focused).tabIndex = 0;
    this.#cell(this.focused).focus({ preventScroll: true, ...ring });
  }

  /**
   * Move the focus, if this is a key that does so.
   * @param {KeyboardEvent} event
   */
  walk(event) {
    const stride = STRIDES[event.key];
    if (!stride || event.altKey || event.metaKey) return;
    event.preventDefault();
    const within = (/** @type {number} */ index) => Math.min(Math.max(index, 0), this.#cells.length - 1);
    this.focus({ row: within(this.focused.row + stride[0]), col: within(this.focused.col + stride[1]) });
    this.onWalk(this.focused);
  }

  /**
   * Light a square, and its row and column too, since a finger hides the square itself.
   * @param {Square | null} square
   */
  aim(square) {
    this.#eachCell((cell, row, col) => {
      cell.classList.toggle("in-line", square?.row === row || square?.col === col);
      cell.classList.toggle("aimed", square?.row === row && square.col === col);
    });
  }

  /**
   * @param {Event} event
   * @returns {Square | null}
   */
  squareOf(event) {
    const cell = closestToTarget(event, ".square");
    return cell && { row: Number(cell.dataset.row), col: Number(cell.dataset.col) };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} [reach]
   * @returns {Square | null} the square under a point of the window, or the free one that it just misses
   */
  squareAt(x, y, reach = REACH) {
    // An enlarged board has squares out of sight, under whatever is around it.
    const { left, right, top, bottom } = this.#root.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return null;
    const box = this.#grid.getBoundingClientRect();
    const down = ((y - box.top) / box.height) * this.#cells.length;
    const along = ((x - box.left) / box.width) * this.#cells.length;
    const [row, col] = [Math.floor(down), Math.floor(along)];
    if (!this.#cells[row]?.[col]) return null;
    const candidates = [
      { row, col, gap: 0 },
      { row: row - 1, col, gap: down - row },
      { row: row + 1, col, gap: row + 1 - down },
      { row, col: col - 1, gap: along - col },
      { row, col: col + 1, gap: col + 1 - along },
    ].filter((near) => near.gap < reach && this.#isFree(near));
    const [nearest = { row, col }] = candidates.sort((a, b) => a.gap - b.gap);
    return { row: nearest.row, col: nearest.col };
  }

  /** @param {Square} square */
  #isFree({ row, col }) {
    return this.#cells[row]?.[col]?.querySelector(".tile:not(.trial)") === null;
  }

  /** @param {Square} square */
  #cell({ row, col }) {
    return this.#cells[row][col];
  }

  /** @param {(cell: HTMLElement, row: number, col: number) => void} visit */
  #eachCell(visit) {
    for (const [row, cells] of this.#cells.entries()) {
      for (const [col, cell] of cells.entries()) visit(cell, row, col);
    }
  }
}

/**
 * @param {string} side
 * @param {string[]} names
 */
function ruler(side, names) {
  return element(
    "div",
    { class: `ruler ${side}`, "aria-hidden": "true" },
    ...names.map((name) => element("span", {}, name)),
  );
}
