// Reading words off the board as it is shown, with any tiles that are only being tried.

import { onBoard, SIZE, step } from "../model/squares.js";

/** @import { Position } from "../board/board.js" */
/** @import { Square } from "../model/events.js" */

const SQUARES = Array.from({ length: SIZE * SIZE }, (_, at) => ({
  row: Math.floor(at / SIZE),
  col: at % SIZE,
}));

/**
 * @param {Position["square"]} shown
 * @returns {Square[]} those of the tiles being tried, or else of the last move
 */
export function markedSquares(shown) {
  const tried = SQUARES.filter((square) => shown(square).tile?.kind === "trial");
  return tried.length ? tried : SQUARES.filter((square) => shown(square).tile?.kind);
}

/**
 * @param {Position["square"]} shown
 * @param {Square[]} squares
 * @returns {string[]} the longest first
 */
export function wordsThrough(shown, squares) {
  const letterOn = (/** @type {Square} */ square) => (onBoard(square) && shown(square).tile?.letter) || "";
  const words = squares.filter(letterOn).flatMap((square) =>
    [true, false].map((across) => {
      let [at, word] = [square, ""];
      while (letterOn(step(at, across, -1))) at = step(at, across, -1);
      for (; letterOn(at); at = step(at, across)) word += letterOn(at);
      return word;
    }),
  );
  return words.filter((word) => word.length > 1).sort((a, b) => b.length - a.length);
}
