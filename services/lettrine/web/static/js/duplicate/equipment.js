// The board, the tiles and the variants. They are the same in every room, so the page carries them.

import { byId } from "../dom/elements.js";
import { preview } from "../model/preview.js";

/** @import { BoardSetup } from "../board/position.js" */
/** @import { Language, Tile } from "../model/events.js" */
/** @import { RoomView, VariantName } from "./room.js" */

/**
 * @type {{
 *   premiums: string[],
 *   tiles: Record<Language, BoardSetup["tiles"]>,
 *   variants: Record<VariantName, { rack_size: number, most_laid: number, bonuses: Record<number, number> }>
 * }}
 */
const { premiums, tiles, variants } = JSON.parse(byId("equipment").textContent);

/**
 * @param {RoomView} room
 * @returns {BoardSetup}
 */
export function setupOf({ language }) {
  return { board: premiums, language, tiles: tiles[language] };
}

/** @param {RoomView} room */
export function variantOf({ variant }) {
  return variants[variant];
}

/**
 * What a move would score in the open round if its words are good.
 * @param {RoomView} room
 * @param {Tile[]} move
 */
export function previewIn(room, move) {
  const { bonuses, most_laid } = variantOf(room);
  if (move.length > most_laid) return null;
  return preview(room.board, move, { premiums, values: tiles[room.language].values, bonuses });
}
