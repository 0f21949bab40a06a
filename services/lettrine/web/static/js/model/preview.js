// The server's scoring, repeated for the preview. tests/vectors/scores.json holds both to the same results.

import { CENTRE, letterAt, onBoard, sameSquare, step, withTiles } from "./squares.js";

/** @import { Square, Tile, WordScore } from "./events.js" */

/**
 * `bonuses` are by the number of tiles laid.
 * @typedef {{ premiums: string[], values: Record<string, number>, bonuses: Record<number, number> }} Scoring
 */
/** @typedef {{ words: WordScore[], bonus: number, total: number }} Preview */

/** @type {Record<string, number>} */
const LETTER_FACTORS = { d: 2, t: 3 };
/** @type {Record<string, number>} */
const WORD_FACTORS = { D: 2, T: 3 };

/**
 * What a move would score if its words are good, the main word first.
 * @param {string[]} board
 * @param {Tile[]} tiles
 * @param {Scoring} scoring
 * @returns {Preview | null} null if the tiles make no move; only the server says why
 */
export function preview(board, tiles, scoring) {
  if (!tiles.length || tiles.some((tile) => !onBoard(tile) || letterAt(board, tile))) return null;
  const after = withTiles(board, tiles);
  const across = tiles.every((tile) => tile.row === tiles[0].row);
  const main = run(after, tiles[0], across);
  if (main.squares.filter((square) => !letterAt(board, square)).length !== tiles.length) return null;

  const runs = [main, ...tiles.map((tile) => run(after, tile, !across))].filter(
    ({ squares }) => squares.length > 1,
  );
  const opening = !letterAt(board, CENTRE);
  const covered = runs.flatMap(({ squares }) => squares);
  if (!covered.some((square) => (opening ? sameSquare(square, CENTRE) : letterAt(board, square))))
    return null;

  const words = runs.map(({ squares, across }) => ({
    word: squares.map((square) => letterAt(after, square)).join(""),
    ...squares[0],
    across,
    score: scoreWord(board, after, squares, scoring),
  }));
  const bonus = scoring.bonuses[tiles.length] ?? 0;
  return { words, bonus, total: words.reduce((sum, word) => sum + word.score, bonus) };
}

/**
 * The unbroken run of tiles through a square.
 * @param {string[]} board
 * @param {Square} through
 * @param {boolean} across
 */
function run(board, through, across) {
  let square = { row: through.row, col: through.col };
  while (letterAt(board, step(square, across, -1))) square = step(square, across, -1);
  const squares = [];
  for (; letterAt(board, square); square = step(square, across)) squares.push(square);
  return { squares, across };
}

/**
 * @param {string[]} before
 * @param {string[]} after
 * @param {Square[]} squares
 * @param {Scoring} scoring
 */
function scoreWord(before, after, squares, { premiums, values }) {
  let sum = 0;
  let factor = 1;
  for (const square of squares) {
    const premium = letterAt(before, square) ? "" : letterAt(premiums, square);
    // A blank is in lower case, so it has no entry in `values`.
    sum += (values[letterAt(after, square)] ?? 0) * (LETTER_FACTORS[premium] ?? 1);
    factor *= WORD_FACTORS[premium] ?? 1;
  }
  return sum * factor;
}
