import { remember, remembered } from "./games.js";

/** @import { Game } from "../model/game.js" */

/**
 * Note what a player was shown, to hold the game's log against it afterwards.
 * What was noted first stands: a server that later tells another story must not erase it.
 * @param {Game} game
 * @param {number} seat
 */
export function keepEvidence({ setup, racks, version, hash }, seat) {
  const known = remembered(setup.game);
  // Under a new name, one browser can take a second seat, whose racks are not the first one's.
  const same = seat === (known.seat ?? seat);
  remember(setup.game, {
    seat: known.seat ?? seat,
    commitment: known.commitment ?? setup.commitment,
    racks: { ...(same && racks), ...known.racks },
    head: known.head && known.head.version >= version ? known.head : { version, hash },
  });
}
