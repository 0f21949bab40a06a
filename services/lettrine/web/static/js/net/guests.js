// Acting for the guests who share this device. Each has a token, and none touches the browser's own sign-in.

import { evolve } from "../model/game.js";
import { call, gamePath } from "./api.js";
import { randomToken } from "./random.js";
import { load } from "./retry.js";

/** @import { Turn } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

export const guests = {
  /** @type {(names: string[], credentials: RequestCredentials) => Promise<string[]>} gives their tokens */
  create: (names, credentials) =>
    Promise.all(names.map(async (name) => (await call("/guests", { name }, "POST", { credentials })).token)),
  /** @type {(token: string, id: string, nonce: string) => Promise<unknown>} */
  join: (token, id, nonce) => persist(token, `${gamePath(id)}/join`, { nonce }),
  /** @type {(token: string, id: string) => Promise<Game>} the game as that guest knows it */
  game: async (token, id) => (await persist(token, `${gamePath(id)}/events`)).events.reduce(evolve, null),
  /** @type {(token: string, id: string) => Promise<unknown>} */
  callOff: (token, id) => persist(token, `${gamePath(id)}/call-off`, {}),
  /** @type {(token: string, id: string, word: string) => Promise<unknown>} */
  proposeWord: (token, id, word) => persist(token, `${gamePath(id)}/words`, { word }),
  /** @type {(token: string, id: string, turn: Turn, number: number) => Promise<void>} */
  take: (token, id, turn, number) =>
    persist(token, `${gamePath(id)}/turns`, { ...turn, id: randomToken(), turn: number }),
};

/**
 * @param {string} token
 * @param {string} path
 * @param {object} [body]
 */
function persist(token, path, body) {
  const headers = { Authorization: `Bearer ${token}` };
  return load(() => call(path, body, undefined, { credentials: "omit", headers }));
}
