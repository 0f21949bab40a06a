import { BLANK } from "./hand.js";
import { EMPTY } from "./squares.js";

/** @import { Setup } from "./events.js" */

/**
 * Count the tiles that are neither on the board nor on the reader's rack.
 * @param {{ setup: Pick<Setup, "tiles">, board: string[], rack: string }} game
 * @returns {Record<string, number>} by face
 */
export function unseenTiles({ setup, board, rack }) {
  const counts = { ...setup.tiles.counts };
  for (const sign of board.join("") + rack) {
    if (sign !== EMPTY) counts[sign === sign.toUpperCase() ? sign : BLANK]--;
  }
  return counts;
}
