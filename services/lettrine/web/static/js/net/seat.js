import { remember, remembered } from "../storage/games.js";
import { api, gamePath } from "./api.js";
import { randomToken } from "./random.js";
import { withRetries } from "./retry.js";

/** @import { View } from "../model/events.js" */

/**
 * This browser's nonce for a game. The commitment is saved before the nonce exists, and every retry
 * sends the same one: a server that could make us draw a second one could choose between two deals.
 * @param {string} id
 * @param {string} commitment
 */
export function nonceFor(id, commitment) {
  let { nonce } = remembered(id);
  if (!nonce) {
    remember(id, { commitment });
    nonce = randomToken();
    remember(id, { nonce });
  }
  return nonce;
}

/**
 * @param {string} id
 * @param {string} commitment
 */
export function takeSeat(id, commitment) {
  return api.join(id, nonceFor(id, commitment));
}

/**
 * Join a game that we have just asked for, and go to its page.
 * @param {View} game
 */
export async function joinAndOpen({ id, commitment }) {
  await withRetries(() => takeSeat(id, commitment));
  location.assign(gamePath(id));
}
