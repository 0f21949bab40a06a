import { remember, remembered } from "../storage/games.js";
import { api } from "./api.js";
import { randomToken } from "./random.js";

/**
 * Join a game. The commitment is saved before the nonce exists, and every retry sends the same
 * nonce: a server that could make us draw a second one could choose between two deals.
 * @param {string} id
 * @param {string} commitment
 */
export function takeSeat(id, commitment) {
  let { nonce } = remembered(id);
  if (!nonce) {
    remember(id, { commitment });
    nonce = randomToken();
    remember(id, { nonce });
  }
  return api.join(id, nonce);
}
