import { evolve } from "../model/game.js";
import { api, asRefusal } from "./api.js";
import { Live } from "./live.js";
import { persistently } from "./retry.js";

/** @import { GameEvent } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Me } from "./api.js" */

/**
 * @typedef {object} Follower
 * @property {(me: Me | null) => void} identified comes before any game
 * @property {(game: Game, news: GameEvent | null) => void} changed `news` is null for the first showing
 * @property {(connected: boolean) => void} connection
 * @property {() => void} missing
 */

/**
 * Follow a game. Its past is folded in silence, so that a page starts from the present.
 * @param {string} id
 * @param {Follower} follower
 * @returns {Live}
 */
export function follow(id, follower) {
  /** @type {Game | null} */
  let game = null;
  let present = 0;

  const live = new Live(id, {
    event(event) {
      game = evolve(game, event);
      if (game.version >= present) follower.changed(game, game.version > present ? event : null);
      if (game.status === "finished" || game.status === "aborted") live.close();
    },
    resync: start,
    connection: follower.connection,
    missing: follower.missing,
  });

  async function start() {
    try {
      const [me, view] = await persistently(
        () => Promise.all([api.me(), api.view(id)]),
        () => follower.connection(false),
      );
      present = view.version;
      follower.identified(me);
      live.connect();
    } catch (error) {
      asRefusal(error);
      follower.missing();
    }
  }

  start();
  return live;
}
