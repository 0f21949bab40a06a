import { call, playerPath } from "./api.js";

/** @import { Clock, Rating, RatingChange, Result, Rules, View } from "../model/events.js" */
/** @import { Me } from "./api.js" */

/** @typedef {Rating & { games: number }} LexiconRating */
/** @typedef {Me & { counts: Record<"games" | "wins" | "draws" | "losses", number>, ratings: Record<string, LexiconRating> }} Profile */
/** @typedef {Rating & { at: number }} RatingPoint */
/** @typedef {LexiconRating & { rank: number, id: string, name: string }} Ranked */
/** @typedef {{ games: number, average_score: number | null, bingos_a_game: number | null, best_move: { word: string, score: number, game: string } | null }} Statistics */
/** @typedef {{ id: string, name: string, wins: number, draws: number, losses: number, spread: number }} HeadToHead */
/** @typedef {{ code: string, link: string, expires_at: number, qr?: string[] }} OneTimeLink */
/** @typedef {{ id: string, name: string | null, last_used_at: number, current: boolean, notifications: boolean }} Device */
/** @typedef {"open" | "closed" | "invitation"} SignUpMode */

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
  /** @type {() => Promise<SignUpMode>} */
  signUpMode: async () => (await call("/sign-ups")).mode,
  /** @type {(name: string, password: string, invitation?: string) => Promise<string>} gives the recovery code */
  signUp: async (name, password, invitation) =>
    (await call("/accounts", { name, password, invitation })).recovery_code,
  /** @type {(name: string, password: string) => Promise<unknown>} */
  signIn: (name, password) => call("/sessions", { name, password }),
  /** @type {(code: string) => Promise<unknown>} */
  signInByCode: (code) => call("/sessions", { code }),
  /** @type {() => Promise<void>} */
  signOut: () => call("/sessions", undefined, "DELETE"),
  /** @type {(old: string | undefined, chosen: string) => Promise<void>} */
  changePassword: (old, chosen) => call("/me/password", { old, new: chosen }, "PUT"),
  /** @type {() => Promise<number | null>} */
  recoveryCodeExpiry: async () => (await call("/me/recovery-code")).expires_at,
  /** @type {(password: string) => Promise<string>} */
  newRecoveryCode: async (password) => (await call("/me/recovery-code", { password })).code,
  /** @type {() => Promise<OneTimeLink>} */
  linkDevice: () => call("/me/device-links", {}),
  /** @type {() => Promise<Device[]>} */
  devices: async () => (await call("/me/devices")).devices,
  /** @type {(id: string) => Promise<void>} */
  signOutDevice: (id) => call(`/me/devices/${segment(id)}`, undefined, "DELETE"),
  /** @type {() => Promise<View[]>} */
  unfinishedGames: async () => (await call("/me/games")).games,
  /** @type {(player: string, game: string | undefined, reason: string) => Promise<unknown>} */
  report: (player, game, reason) => call("/reports", { player, game, reason }),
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
