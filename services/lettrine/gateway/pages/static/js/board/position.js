// From a game to what the board shows and speaks.

import { lastMove } from "../model/game.js";
import { coordinates, squareName } from "../model/notation.js";
import { CENTRE, letterAt, sameSquare, step, withTiles } from "../model/squares.js";
import { t } from "../text/translate.js";

/** @import { Setup, Square, Start, Tile } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Preview } from "../model/preview.js" */
/** @import { Layout, Position } from "./board.js" */
/** @import { TileLook } from "./tile.js" */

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
 * @param {Setup} setup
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
 * @param {Game} game
 * @param {Trial} [trial] what the player is trying on top of it
 * @returns {Position}
 */
export function positionOf(game, { tiles, cursor, preview } = { tiles: [], cursor: null, preview: null }) {
  const { setup } = game;
  const board = withTiles(game.board, tiles);
  const last = lastMove(game)?.tiles ?? [];

  /** @type {(square: Square) => TileLook | null} */
  const tileAt = (square) => {
    const sign = letterAt(board, square);
    if (!sign) return null;
    const letter = sign.toUpperCase();
    const isLast = last.some((tile) => sameSquare(tile, square));
    const kind = letterAt(game.board, square) ? (isLast ? "last" : undefined) : "trial";
    return { letter, blank: sign !== letter, value: setup.tiles.values[sign] ?? 0, kind };
  };

  const main = preview?.words[0];
  return {
    square(square) {
      const tile = tileAt(square);
      return { tile, label: speak(setup, square, tile) };
    },
    cursor,
    badge: main ? { ...step(main, main.across, main.word.length - 1), text: `${preview.total}` } : null,
  };
}

/**
 * @param {Setup} setup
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
    !tile && sameSquare(square, CENTRE) && t("centre"),
    (!tile || trial) && PREMIUM_NAMES[letterAt(setup.board, square)],
  ]
    .filter(Boolean)
    .join(", ");
}
