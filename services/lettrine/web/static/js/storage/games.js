/** @import { SentAnswer } from "../duplicate/room.js" */
/** @import { HandTile } from "../model/hand.js" */

/**
 * What this browser keeps of a game that it plays: its own evidence of a fair bag, and the rack as arranged.
 * @typedef {object} SavedGame
 * @property {string} [commitment] as it was before we chose the nonce
 * @property {string} [nonce]
 * @property {boolean} [early] in a duplicate room, whether our nonce came before the start
 * @property {number} [seat]
 * @property {Record<number, string>} [racks] each rack that we were shown, by its event's version, or by its round
 * @property {{ version: number, hash: string }} [head] the last event that we were shown
 * @property {Record<number, HandTile[]>} [hands] by seat; in a duplicate room, by round
 * @property {string[]} [tokens] by seat, when the players share this device
 * @property {SentAnswer | null} [unacknowledged] in a duplicate room, an answer that may not have arrived
 * @property {string[]} [dismissedWords] proposed house words whose notice was closed
 * @property {boolean} [muted]
 * @property {number} [chatRead] the time of the last line of chat that was seen
 * @property {number} [touched]
 */

const PREFIX = "lettrine.game.";
const GAMES_KEPT = 200;

/**
 * Stands in, for the life of the page, when storage is forbidden or full.
 * @type {Map<string, SavedGame>}
 */
const unsaved = new Map();

/**
 * @param {string} id
 * @returns {SavedGame}
 */
export function remembered(id) {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {string} id
 * @param {SavedGame} changes
 * @returns {boolean} whether it will outlast the page
 */
export function remember(id, changes) {
  const before = remembered(id);
  const saved = { ...before, ...changes, touched: Date.now() };
  try {
    if (!before.touched) makeRoom();
    localStorage.setItem(PREFIX + id, JSON.stringify(saved));
    unsaved.delete(id);
  } catch {
    unsaved.set(id, saved);
  }
  return !unsaved.has(id);
}

function makeRoom() {
  const games = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ key, touched: remembered(key.slice(PREFIX.length)).touched ?? 0 }))
    .sort((a, b) => b.touched - a.touched);
  for (const { key } of games.slice(GAMES_KEPT - 1)) localStorage.removeItem(key);
}
