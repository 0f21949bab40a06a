import { remember, remembered } from "./games.js";

/** @import { Game } from "../model/game.js" */

/**
 * Note what a player was shown, to hold the game's log against it afterwards.
 * What was noted first stands: a server that later tells another story must not erase it.
 * @param {Game} game
 */
export function keepEvidence({ setup, racks, version, hash }) {
  const known = remembered(setup.game);
  remember(setup.game, {
    commitment: known.commitment ?? setup.commitment,
    racks: { ...racks, ...known.racks },
    head: known.head && known.head.version >= version ? known.head : { version, hash },
  });
}
