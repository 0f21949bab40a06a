// A board is one string a row: `.` is an empty square, and lower case a blank.

/** @import { Square, Tile } from "./events.js" */

export const SIZE = 15;
export const CENTRE = { row: 7, col: 7 };
export const EMPTY = ".";
export const EMPTY_BOARD = Array.from({ length: SIZE }, () => EMPTY.repeat(SIZE));

/** @param {Square} square */
export function onBoard({ row, col }) {
  return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

/**
 * @param {string[]} board
 * @param {Square} square
 * @returns {string} nothing for a square that is empty or off the board
 */
export function letterAt(board, square) {
  return onBoard(square) ? board[square.row][square.col].replace(EMPTY, "") : "";
}

/**
 * @param {Square | null} a
 * @param {Square | null} b
 */
export function sameSquare(a, b) {
  return a !== null && b !== null && a.row === b.row && a.col === b.col;
}

/**
 * @param {Square} square
 * @param {boolean} across
 * @param {number} [distance]
 * @returns {Square}
 */
export function step({ row, col }, across, distance = 1) {
  return across ? { row, col: col + distance } : { row: row + distance, col };
}

/**
 * @param {string[]} board
 * @param {Tile[]} tiles
 */
export function withTiles(board, tiles) {
  const rows = board.map((row) => [...row]);
  for (const { row, col, letter, blank } of tiles) rows[row][col] = blank ? letter.toLowerCase() : letter;
  return rows.map((row) => row.join(""));
}
