// The tokens of a pass-and-play game. Safari erases local storage after seven days without a visit,
// so the server is asked to put a copy in a cookie. The evidence of a fair bag has no such copy:
// what the server could rewrite would prove nothing.

import { asRefusal, callAddress, gamePath } from "../net/api.js";
import { load } from "../net/retry.js";
import { remember, remembered } from "./games.js";

/** @type {Map<string, boolean>} by game, whether this page last asked for a copy or for its end */
const asked = new Map();

/**
 * @param {string} id a game's
 * @returns {Promise<string[] | undefined>} by seat, if its players share this device
 */
export async function sharedSeats(id) {
  const saved = remembered(id);
  // A nonce with no tokens is that of an ordinary game, which need not wait for an answer.
  if (saved.tokens || saved.nonce) return saved.tokens;
  const copy = await load(() => callAddress(addressOf(id), undefined, "GET")).catch(ignoreRefusal);
  if (!copy?.tokens.length) return undefined;
  remember(id, { tokens: copy.tokens });
  return copy.tokens;
}

/**
 * Keep the copy of a game's tokens while it is under way, and no longer: a browser holds few cookies.
 * @param {string} id of any game
 * @param {string} status its own
 */
export async function copySharedSeats(id, status) {
  const wanted = status === "waiting" || status === "playing";
  const { tokens } = remembered(id);
  if (!tokens || asked.get(id) === wanted) return;
  asked.set(id, wanted);
  try {
    await callAddress(addressOf(id), wanted ? { tokens } : undefined, wanted ? "PUT" : "DELETE");
  } catch (error) {
    ignoreRefusal(error);
    asked.delete(id);
  }
}

/** @param {string} id */
function addressOf(id) {
  return `${gamePath(id)}/seats`;
}

/** @param {unknown} error */
function ignoreRefusal(error) {
  asRefusal(error);
}
