import { call, playerPath } from "./api.js";

/** @import { Clock, Rating, RatingChange, Result, Rules } from "../model/events.js" */
/** @import { Me } from "./api.js" */

/** @typedef {Rating & { games: number }} LexiconRating */
/** @typedef {Me & { counts: Record<"games" | "wins" | "draws" | "losses", number>, ratings: Record<string, LexiconRating> }} Profile */
/** @typedef {Rating & { at: number }} RatingPoint */
/** @typedef {LexiconRating & { rank: number, id: string, name: string }} Ranked */
/** @typedef {{ games: number, average_score: number | null, bingos_a_game: number | null, best_move: { word: string, score: number, game: string } | null }} Statistics */
/** @typedef {{ id: string, name: string, wins: number, draws: number, losses: number, spread: number }} HeadToHead */

/**
 * @typedef {object} PastGame
 * @property {string} id
 * @property {string} lexicon
 * @property {Rules} rules
 * @property {Clock | null} time_control
 * @property {boolean} rated
 * @property {boolean} private
 * @property {number} ended_at
 * @property {(Me & { score: number, rating: RatingChange | null })[]} players
 * @property {Result | null} result
 */

const segment = encodeURIComponent;

export const accounts = {
  /** @type {(name: string, password: string) => Promise<unknown>} */
  signUp: (name, password) => call("/accounts", { name, password }),
  /** @type {(name: string, password: string) => Promise<unknown>} */
  signIn: (name, password) => call("/sessions", { name, password }),
  /** @type {() => Promise<void>} */
  signOut: () => call("/sessions", undefined, "DELETE"),
  /** @type {(old: string, chosen: string) => Promise<void>} */
  changePassword: (old, chosen) => call("/me/password", { old, new: chosen }, "PUT"),
  /** @type {(password?: string) => Promise<void>} */
  erase: (password) => call("/me", { password }, "DELETE"),
  /** @type {() => Promise<Me[]>} */
  blocks: async () => (await call("/me/blocks")).players,
  /** @type {(id: string, blocked: boolean) => Promise<void>} */
  setBlock: (id, blocked) => call(`/me/blocks/${segment(id)}`, undefined, blocked ? "PUT" : "DELETE"),
  /** @type {(id: string) => Promise<Profile>} */
  profile: (id) => call(playerPath(id)),
  /** @type {(id: string) => Promise<Statistics>} */
  statistics: (id) => call(`${playerPath(id)}/statistics`),
  /** @type {(id: string, after: number) => Promise<{ opponents: HeadToHead[], next: number | null }>} */
  opponents: (id, after) => call(`${playerPath(id)}/opponents?after=${after}&limit=5`),
  /** @type {(id: string, opponent: string) => Promise<HeadToHead[]>} none if they have never met */
  headToHead: async (id, opponent) =>
    (await call(`${playerPath(id)}/opponents?opponent=${segment(opponent)}`)).opponents,
  /** @type {(id: string, before: string) => Promise<{ games: PastGame[], next: string | null }>} */
  history: (id, before) => call(`${playerPath(id)}/games?before=${segment(before)}`),
  /** @type {(id: string, lexicon: string) => Promise<RatingPoint[]>} */
  ratingPoints: async (id, lexicon) => (await call(`${playerPath(id)}/ratings/${segment(lexicon)}`)).points,
  /** @type {(lexicon: string, after: number) => Promise<{ players: Ranked[], next: number | null }>} */
  leaders: (lexicon, after) => call(`/leaderboards/${segment(lexicon)}?after=${after}`),
};
