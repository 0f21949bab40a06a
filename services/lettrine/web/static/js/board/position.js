// From a game to what the board shows and speaks.

import { coordinates, squareName } from "../model/notation.js";
import { CENTRE, letterAt, sameSquare, step, withTiles } from "../model/squares.js";
import { t } from "../text/translate.js";

/** @import { Setup, Square, Start, Tile } from "../model/events.js" */
/** @import { Preview } from "../model/preview.js" */
/** @import { Layout, Position } from "./board.js" */
/** @import { TileLook } from "./tile.js" */

/** @typedef {Pick<Setup, "board" | "language"> & { tiles: Pick<Setup["tiles"], "values"> }} BoardSetup */
/** @typedef {{ tiles: Tile[], cursor: Start | null, preview: Preview | null }} Trial */

/**
 * Marks and coordinates belong to the board, so they follow the game's language and not the page's.
 * @type {Record<string, Record<string, string>>}
 */
const MARKS = {
  en: { T: "TW", D: "DW", t: "TL", d: "DL" },
  fr: { T: "MT", D: "MD", t: "LT", d: "LD" },
};

/** @type {Record<string, string>} */
const PREMIUM_NAMES = {
  T: t("triple word"),
  D: t("double word"),
  t: t("triple letter"),
  d: t("double letter"),
};

/**
 * @param {BoardSetup} setup
 * @returns {Layout}
 */
export function layoutOf({ board, language }) {
  const names = board.map((_, index) => coordinates({ row: index, col: index }, language));
  return {
    label: t("Board"),
    rows: names.map(([row]) => row),
    columns: names.map(([, column]) => column),
    square(square) {
      const premium = letterAt(board, square);
      return { premium, mark: sameSquare(square, CENTRE) ? "centre" : (MARKS[language][premium] ?? "") };
    },
  };
}

/**
 * @param {{ setup: BoardSetup, board: string[] }} game
 * @param {Square[]} last the squares of the last move
 * @param {Trial} [trial] what the player is trying on top of it
 * @returns {Position}
 */
export function positionOf(
  game,
  last,
  { tiles, cursor, preview } = { tiles: [], cursor: null, preview: null },
) {
  const main = preview?.words[0];
  return {
    square: squaresOf(game.setup, withTiles(game.board, tiles), (square) => {
      if (!letterAt(game.board, square)) return "trial";
      return last.some((tile) => sameSquare(tile, square)) ? "last" : undefined;
    }),
    cursor,
    badge: main ? badgeOn(main, `${preview.total}`) : null,
  };
}

/**
 * @param {BoardSetup} setup
 * @param {string[]} board every tile to show
 * @param {(square: Square) => TileLook["kind"]} kindAt
 * @returns {Position["square"]}
 */
export function squaresOf(setup, board, kindAt) {
  return (square) => {
    const sign = letterAt(board, square);
    const letter = sign.toUpperCase();
    const value = setup.tiles.values[sign] ?? 0;
    const tile = sign ? { letter, blank: sign !== letter, value, kind: kindAt(square) } : null;
    return { tile, label: speak(setup, square, tile) };
  };
}

/**
 * @param {Start & { word: string }} word
 * @param {string} text
 */
export function badgeOn(word, text) {
  return { ...step(word, word.across, word.word.length - 1), text };
}

/**
 * @param {BoardSetup} setup
 * @param {Square} square
 * @param {TileLook | null} tile
 */
function speak(setup, square, tile) {
  const trial = tile?.kind === "trial";
  return [
    squareName(square, setup.language),
    tile?.letter,
    tile?.blank && t("blank"),
    trial && t("not played yet"),
    tile?.kind === "withdrawn" && t("withdrawn"),
    !tile && sameSquare(square, CENTRE) && t("centre"),
    (!tile || trial) && PREMIUM_NAMES[letterAt(setup.board, square)],
  ]
    .filter(Boolean)
    .join(", ");
}
