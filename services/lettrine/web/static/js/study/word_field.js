import { positionOf } from "../board/position.js";
import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { parseStart, startName } from "../model/notation.js";
import { EMPTY, letterAt, onBoard, sameSquare, step } from "../model/squares.js";
import { Refusal } from "../net/api.js";
import { lettersOf, plain } from "../text/letters.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";

/** @import { Board } from "../board/board.js" */
/** @import { BoardSetup } from "../board/position.js" */
/** @import { Start, Tile } from "../model/events.js" */
/** @import { Preview } from "../model/preview.js" */

/** The fields `#square` and `#word`, for laying a word with no rack to take it from. */
export class WordField {
  /** @type {() => void} */
  onChange = () => {};
  /** Whether the board's presses and keys are for these fields. */
  open = false;
  #square = byId("square", HTMLInputElement);
  #word = byId("word", HTMLInputElement);
  #board;

  /**
   * @param {Board} board
   * @param {BoardSetup} setup
   */
  constructor(board, setup) {
    this.#board = board;
    this.setup = setup;
    for (const field of [this.#square, this.#word]) field.addEventListener("input", () => this.onChange());
    byId("board").addEventListener("keydown", (event) => {
      if (!this.open || (!lettersOf(event) && ![" ", "Enter", "("].includes(event.key))) return;
      if (event.key === " " || event.key === "Enter") {
        event.preventDefault();
        return board.onPress(board.focused);
      }
      if (!this.start) this.point({ ...board.focused, across: true });
      // The key goes on to type its letter in the field.
      this.focus();
    });
  }

  /** Take the board from any other use. */
  listen() {
    this.open = true;
    this.#board.onWalk = (square) => this.point({ ...square, across: this.start?.across ?? true });
    this.#board.onPress = (square) => {
      const { start } = this;
      const across = !(sameSquare(start, square) && start?.across);
      this.point({ ...square, across });
      announce(across ? t("Across") : t("Down"));
    };
  }

  get start() {
    return parseStart(this.#square.value.trim(), this.setup.language);
  }

  get empty() {
    return !this.#word.value.trim();
  }

  focus() {
    this.#word.focus({ preventScroll: true });
  }

  /** @param {Start} start */
  point(start) {
    this.#square.value = startName(start, this.setup.language);
    this.onChange();
  }

  /**
   * @param {string} square
   * @param {string} word with its blanks in lower case
   */
  fill(square = "", word = "") {
    this.#square.value = square;
    this.#word.value = word.replace(/[a-z]/g, (blank) => `(${blank.toUpperCase()})`);
  }

  /**
   * @param {string[]} board
   * @returns {{ tiles: Tile[], mistake: string }} the tiles that the board lacks, on free squares or not
   */
  read(board) {
    const { start } = this;
    const letters = readLetters(this.#word.value);
    const wrong = (/** @type {string} */ mistake) => ({ tiles: [], mistake });
    if (!start) return wrong(t("Press a square of the board, or type its name."));
    if (!letters) return wrong(t("Type a word, with any blank in brackets."));
    const all = letters.map((letter, index) => ({ ...step(start, start.across, index), ...letter }));
    if (!all.every(onBoard)) return wrong(explain(new Refusal({ code: "off_board" })));
    const tiles = all.filter((tile) => ![EMPTY, letterAt(board, tile).toUpperCase()].includes(tile.letter));
    return tiles.length ? { tiles, mistake: "" } : wrong(t("That word is already on the board."));
  }

  /**
   * Show a board with tiles being tried on it, over any that are in their way.
   * @param {string[]} board
   * @param {Tile[]} tiles
   * @param {Preview | null} [preview]
   */
  show(board, tiles, preview = null) {
    const cleared = withoutTiles(board, tiles);
    const trial = { tiles, cursor: this.open ? this.start : null, preview };
    this.#board.show(positionOf({ setup: this.setup, board: cleared }, [], trial));
  }
}

/**
 * @param {string[]} board
 * @param {{ row: number, col: number }[]} squares
 */
export function withoutTiles(board, squares) {
  return board.map((line, row) =>
    line.replace(/./g, (sign, col) =>
      squares.some((each) => sameSquare(each, { row, col })) ? EMPTY : sign,
    ),
  );
}

/**
 * Read a rack as it was typed.
 * @param {string} text
 */
export function readRack(text) {
  return plain(text).replace(/\s/g, "");
}

/**
 * A blank is in brackets, which need not be closed yet, or in lower case in a word that is mostly capitals.
 * @param {string} text
 * @returns {{ letter: string, blank: boolean }[] | null}
 */
function readLetters(text) {
  const signs = [...text.normalize().trim()];
  const isLower = (/** @type {string} */ sign) => sign !== sign.toUpperCase();
  const caseCounts = !text.includes("(") && signs.filter(isLower).length * 2 < signs.length;
  const letters = [];
  let bracketed = false;
  for (const sign of signs) {
    const blank = bracketed || (caseCounts && isLower(sign));
    if ("()".includes(sign)) bracketed = sign === "(";
    else letters.push(...[...plain(sign)].map((letter) => ({ letter, blank })));
  }
  return letters.length && letters.every(({ letter }) => /[A-Z.]/.test(letter)) ? letters : null;
}
