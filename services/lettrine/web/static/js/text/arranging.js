// What a screen reader is told as tiles are tried, since the focus has already left their squares.

import { squareName } from "../model/notation.js";
import { sameSquare } from "../model/squares.js";
import { t, tn } from "./translate.js";

/** @import { Language, Start, Tile } from "../model/events.js" */

/** @typedef {{ tiles: Tile[], cursor: Start | null }} Arrangement */

/**
 * @param {Arrangement} before
 * @param {Arrangement} after
 * @param {Language} language the game's
 * @returns {string} nothing if there is no change to tell
 */
export function describeTileChanges(before, after, language) {
  const placed = after.tiles.filter((tile) =>
    before.tiles.every((old) => !sameSquare(old, tile) || old.letter !== tile.letter),
  );
  if (placed.length) return placed.map((tile) => describePlacedTile(tile, language)).join(", ");
  const recalled = before.tiles.length - after.tiles.length;
  if (recalled > 0) return tn("{n} tile taken back", "{n} tiles taken back", recalled);
  if (!after.cursor || after.cursor.across === before.cursor?.across) return "";
  return after.cursor.across ? t("Across") : t("Down");
}

/**
 * @param {Tile} tile
 * @param {Language} language
 */
function describePlacedTile(tile, language) {
  const word = tile.blank ? `${tile.letter} (${t("blank")})` : tile.letter;
  return t("{word} at {square}", { word, square: squareName(tile, language) });
}
