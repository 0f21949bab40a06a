import { byId } from "../dom/elements.js";
import { nameplate } from "../panels/nameplate.js";
import { levelName } from "../text/players.js";

/** @import { Me } from "../net/api.js" */

/**
 * Head a page with a player's name, and its first letter on a tile.
 * @param {Me} player
 */
export function showProfileHeader(player) {
  const initial = /[\p{L}\p{N}]/u.exec(levelName(player) || player.name)?.[0] ?? "?";
  byId("initial").dataset.letter = [...initial.toUpperCase()][0];
  byId("who").replaceChildren(nameplate(player));
}
