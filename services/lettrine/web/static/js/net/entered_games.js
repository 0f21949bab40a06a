import { call } from "./api.js";

/** @import { Rules, Tile } from "../model/events.js" */
/** @import { Sheet } from "../model/sheet.js" */

/**
 * @typedef {object} EnteredTurn
 * @property {"move" | "swap" | "skip" | "withdrawal" | "challenge_bonus"} type
 * @property {Tile[] | string} [tiles]
 * @property {number} [count] of tiles swapped
 * @property {number} [points]
 * @property {string} [rack]
 * @property {string} note
 */

/**
 * @typedef {object} Transcript
 * @property {string} title
 * @property {string} lexicon
 * @property {Rules} rules
 * @property {string[]} players
 * @property {EnteredTurn[]} turns
 * @property {string[]} racks at the end, by seat
 * @property {number[]} penalties
 */

/** @typedef {Transcript & { id: string, saved_at: number, sheet: Sheet, bag: number, awaits_racks: boolean }} EnteredGame */
/** @typedef {{ id: string, title: string, lexicon: string, players: string[], scores: number[], turns: number, status: string, saved_at: number }} Listed */

/** @param {string} id */
export function enteredPath(id) {
  return `/entered-games/${encodeURIComponent(id)}`;
}

/** @param {string} id */
export function enteredGcgPath(id) {
  return `/me${enteredPath(id)}/gcg`;
}

export const enteredGames = {
  /** @type {(id: string) => Promise<EnteredGame>} */
  show: (id) => call(`/me${enteredPath(id)}`),
  /** @type {(id: string, game: Transcript) => Promise<EnteredGame>} */
  save: (id, { title, lexicon, rules, players, turns, racks, penalties }) =>
    call(`/me${enteredPath(id)}`, { title, lexicon, rules, players, turns, racks, penalties }, "PUT"),
  /** @type {(id: string) => Promise<void>} */
  erase: (id) => call(`/me${enteredPath(id)}`, undefined, "DELETE"),
  /** @type {(after: number) => Promise<{ games: Listed[], next: number | null }>} */
  list: (after) => call(`/me/entered-games?after=${after}`),
};
