import { evolve, withNames } from "../model/game.js";
import { api, asRefusal, gamePath } from "./api.js";
import { EventSocket } from "./event_socket.js";
import { withRetries } from "./retry.js";
import { noteServerTime, setServerTime } from "./time.js";

/** @import { GameEvent, View } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */
/** @import { TableFrame } from "../model/table.js" */
/** @import { Me } from "./api.js" */

/**
 * @typedef {object} Follower
 * @property {(me: Me | null) => void} identified comes before any game
 * @property {(game: Game, newEvent: GameEvent | null) => void} changed `newEvent` is null for the first showing
 * @property {(connected: boolean) => void} connection
 * @property {(frame: TableFrame) => void} table
 * @property {() => void} missing
 */

/**
 * Follow a game. Its past is folded in silence, so that a page starts from the present.
 * @param {string} id
 * @param {Follower} follower
 * @returns {EventSocket}
 */
export function follow(id, follower) {
  /** @type {Game | null} */
  let game = null;
  /** @type {View} */
  let present;

  const socket = new EventSocket(() => `${gamePath(id)}/live?table=1`, {
    event(event) {
      game = evolve(game, event);
      if (event.type === "game_created")
        game = {
          ...withNames(game, present.players),
          tournament: present.tournament,
          joinBy: present.join_by,
        };
      noteServerTime(event.at);
      if (game.version >= present.version)
        follower.changed(game, game.version > present.version ? event : null);
      // After a finished game, its players still chat and offer a rematch.
      if (game.status === "aborted") socket.close();
    },
    resync: start,
    connection: follower.connection,
    other: (frame) =>
      ["table", "presence", "chat", "rematch", "call_off", "proposed_word"].includes(frame.type) &&
      follower.table(frame),
    missing: follower.missing,
  });

  async function start() {
    try {
      const [me, view] = await withRetries(
        () => Promise.all([api.me(), timedView(id)]),
        () => follower.connection(false),
      );
      present = view;
      follower.identified(me);
      socket.connect();
    } catch (error) {
      asRefusal(error);
      follower.missing();
    }
  }

  start();
  return socket;
}

/** @param {string} id */
async function timedView(id) {
  const view = await api.view(id);
  if (view.clock) setServerTime(view.clock.at);
  return view;
}
