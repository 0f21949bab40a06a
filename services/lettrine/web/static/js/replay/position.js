// From a step of a sheet to what the board shows and speaks.

import { badgeOn, squaresOf } from "../board/position.js";
import { entryAt, snapshotAt } from "../model/sheet.js";
import { sameSquare, withTiles } from "../model/squares.js";
import { formatScore } from "../text/translate.js";

/** @import { Position } from "../board/board.js" */
/** @import { Square } from "../model/events.js" */
/** @import { Sheet } from "../model/sheet.js" */

/** @param {Sheet} sheet */
export function setupOf({ premiums, language, tiles }) {
  return { board: premiums, language, tiles };
}

/** @param {Sheet} sheet */
export function wordTermsOf({ lexicon, language, house_words }) {
  return { lexicon: lexicon ?? language, language, houseWords: house_words };
}

/** @param {Sheet} sheet */
export function scoringOf({ premiums, tiles, seven_tile_bonus }) {
  return { premiums, values: tiles.values, bonuses: { 7: seven_tile_bonus } };
}

/**
 * The step's own move is marked. A withdrawn one is still seen, faintly, at the step that takes it back.
 * @param {Sheet} sheet
 * @param {number} step
 * @returns {Position}
 */
export function positionAt(sheet, step) {
  const entry = entryAt(sheet, step);
  const tiles = entry?.play?.tiles ?? [];
  const kind = entry?.kind === "withdrawal" ? "withdrawn" : "last";
  return {
    square: squaresOf(setupOf(sheet), withTiles(snapshotAt(sheet, step).board, tiles), (square) =>
      tiles.some((tile) => sameSquare(tile, square)) ? kind : undefined,
    ),
    cursor: null,
    badge: entry?.play ? badgeOn(entry.play, formatScore(entry.score)) : null,
  };
}

/**
 * @param {Sheet} sheet
 * @param {number} step
 * @param {Square} square
 * @returns {number} the step that laid the tile now on that square; `step` itself if it is empty
 */
export function stepThatPlaced(sheet, step, square) {
  for (let earlier = step; earlier > 0; earlier--) {
    const entry = entryAt(sheet, earlier);
    if (!entry?.play?.tiles.some((tile) => sameSquare(tile, square))) continue;
    return entry.kind === "move" ? earlier : step;
  }
  return step;
}
