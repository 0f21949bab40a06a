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
 * @param {ReturnType<typeof lookAt>} firstLook
 * @returns {EventSocket}
 */
export function follow(id, follower, firstLook) {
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
    resync: () => start(lookAt(id, () => follower.connection(false))),
    connection: follower.connection,
    other: (frame) =>
      ["table", "presence", "chat", "rematch", "call_off", "proposed_word"].includes(frame.type) &&
      follower.table(frame),
    missing: follower.missing,
  });

  /** @param {ReturnType<typeof lookAt>} look */
  async function start(look) {
    const seen = await look;
    if (!seen) return follower.missing();
    present = seen.view;
    follower.identified(seen.me);
    socket.connect();
  }

  start(firstLook);
  return socket;
}

/**
 * Ask who the reader is and how a game stands, until the server answers.
 * @param {string} id
 * @param {() => void} onFailure
 * @returns {Promise<{ me: Me | null, view: View } | null>} null if there is no such game
 */
export async function lookAt(id, onFailure) {
  try {
    const [me, view] = await withRetries(() => Promise.all([api.me(), timedView(id)]), onFailure);
    return { me, view };
  } catch (error) {
    asRefusal(error);
    return null;
  }
}

/** @param {string} id */
async function timedView(id) {
  const view = await api.view(id);
  if (view.clock) setServerTime(view.clock.at);
  return view;
}
