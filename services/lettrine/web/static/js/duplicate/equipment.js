// The board, the tiles and the variant of a room.

import { equipment, standardSetup } from "../model/equipment.js";
import { preview } from "../model/preview.js";

/** @import { BoardSetup } from "../board/position.js" */
/** @import { Tile } from "../model/events.js" */
/** @import { RoomView } from "./room.js" */

const { premiums, tiles, variants } = equipment;

/**
 * @param {RoomView} room
 * @returns {BoardSetup}
 */
export function setupOf({ language }) {
  return standardSetup(language);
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
