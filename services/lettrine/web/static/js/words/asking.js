// The ways to ask what a word means. The dialog that answers is made with the first question.

import { byId, closestToTarget } from "../dom/elements.js";

/** @import { Board } from "../board/board.js" */
/** @import { Square } from "../model/events.js" */

/**
 * `off` says why the page's own game allows no look-up, if it does not.
 * @typedef {{ lexicon: string, language: string, houseWords?: string[], off?: string }} WordTerms
 */

/** A move in a list has a press of its own, so its word answers only once it is the chosen one. */
const WORD = "[data-define], :is([aria-current=step], [aria-current=true], [aria-pressed=true]) .main-word";
/** Less than when a tile is being laid, or most of a word's tiles would count for the squares beside it. */
const REACH = 0.12;

const dialog = () => import("./definitions.js");

/**
 * Define the words that the page writes out. `data-define` holds them, between spaces.
 * @param {() => WordTerms} terms
 */
export function defineWrittenWords(terms) {
  /** @param {MouseEvent} event */
  const onClick = async (event) => {
    const word = closestToTarget(event, WORD);
    if (!word) return;
    event.stopPropagation();
    (await dialog()).define((word.dataset.define ?? word.textContent).split(" "), terms());
  };
  document.addEventListener("click", onClick, { capture: true });
}

/**
 * Define the written words, those through a tile, and, from `#define-move`, those of the marked move.
 * @param {Board} board
 * @param {() => WordTerms} terms
 * @param {(square: Square) => boolean} [asks] false while a press there is part of making a move
 */
export function defineWords(board, terms, asks = () => true) {
  /** @param {Square} [square] */
  const define = async (square) => {
    const { shown } = board;
    (await dialog()).defineOnBoard(shown, square, terms());
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { detail, clientX, clientY } = event;
    const square = (detail && board.squareAt(clientX, clientY, REACH)) || board.squareOf(event);
    if (!square || !board.shown(square).tile || !asks(square) || terms().off) return;
    event.stopPropagation();
    define(square);
    board.focus(square);
    board.onPress(square);
  };
  defineWrittenWords(terms);
  byId("board").addEventListener("click", onClick, { capture: true });
  byId("board").addEventListener("keydown", ({ key }) => key === "." && define(board.focused));
  document.getElementById("define-move")?.addEventListener("click", () => define());
}
