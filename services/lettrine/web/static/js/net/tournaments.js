import { call, saveFile } from "./api.js";

/** @import { Clock, Rules } from "../model/events.js" */

/** @typedef {"swiss" | "round_robin" | "arena"} Format */
/** @typedef {"waiting" | "playing" | "finished"} Status */
/** @typedef {{ type: "played", scores: number[], margin: number } | { type: "forfeit", absent: number[] } | { type: "bye" }} Outcome */
/** @typedef {{ number: number, round: number, players: string[], names: string[], first: number | null, game: string | null, outcome: Outcome | null }} Pairing one player has a bye */
/** @typedef {{ round: number, pairing: number, kind: "played" | "forfeit" | "bye" | "pending", opponent: string | null, margin: number | null, game?: string }} Cell */
/** @typedef {{ rank: number, id: string, name: string, wins: number, spread: number, games: number, rating: number, active: boolean, points: number | null, streak: number, results: Cell[] }} Standing */
/** @typedef {{ players: Standing[], next: number | null }} Standings */
/** @typedef {{ at: number, before: Pairing[], after: Pairing[] }} Correction */
/** @typedef {{ corrections: Correction[], next: number | null }} Corrections */
/** @typedef {{ tournament: Tournament, standings: Standings, pairings: Pairing[], corrections: Corrections }} Overview */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {Format} format
 * @property {Status} status
 * @property {number} round
 * @property {number | null} rounds
 * @property {string} director
 * @property {string | null} club
 * @property {string} lexicon
 * @property {Rules} rules
 * @property {Clock} clock
 * @property {boolean} rated
 * @property {boolean} private
 * @property {boolean} over_the_board
 * @property {number} cycles
 * @property {number} king_of_the_hill_rounds
 * @property {number | null} minutes
 * @property {number} no_show_minutes
 * @property {number | null} spread_cap
 * @property {number | null} starts_at
 * @property {number | null} ends_at
 * @property {number | null} finished_at
 * @property {"played" | "director" | "deserted" | "expired" | null} reason
 * @property {boolean} correctable
 * @property {number} players
 * @property {number} corrections
 * @property {number} version
 * @property {Standing | null} me
 */

/**
 * @typedef {object} ListedEvent a tournament, or a club's duplicate room
 * @property {string} id
 * @property {"tournament" | "duplicate"} kind
 * @property {string | null} name
 * @property {Format | null} format
 * @property {string} lexicon
 * @property {Status} status
 * @property {number | null} starts_at
 * @property {number} at
 * @property {boolean} private
 * @property {boolean} rated
 * @property {boolean} over_the_board
 * @property {number | null} players
 * @property {{ id: string, name: string }[]} winners
 */

/** @typedef {{ events: ListedEvent[], next: number | null }} ListedEvents */

/** @param {string} id */
export function tournamentPath(id) {
  return `/tournaments/${encodeURIComponent(id)}`;
}

export const tournaments = {
  /** @type {(when: string, after: number) => Promise<ListedEvents>} */
  list: (when, after) => call(`/tournaments?when=${when}&after=${after}`),
  /** @type {(terms: object) => Promise<Tournament>} */
  create: (terms) => call("/tournaments", terms),
  /** @type {(id: string) => Promise<Tournament>} */
  view: (id) => call(tournamentPath(id)),
  /** @type {(id: string, order: "join" | "withdraw" | "start" | "finish", player?: string) => Promise<Tournament>} */
  order: (id, order, player) => call(`${tournamentPath(id)}/${order}`, { player }),
  /** @type {(id: string, player: { name: string, rating: number }) => Promise<{ id: string, name: string }>} */
  enterName: (id, player) => call(`${tournamentPath(id)}/players`, player),
  /** @type {(id: string, result: { pairing: number, scores?: number[], absent?: string[] }) => Promise<Tournament>} */
  setResult: (id, result) => call(`${tournamentPath(id)}/results`, result),
  /** @type {(id: string, round: number, players: string[]) => Promise<Tournament>} */
  setPairing: (id, round, players) => call(`${tournamentPath(id)}/rounds/${round}/pairings`, { players }),
  /** @type {(id: string, round: number) => Promise<{ pairings: Pairing[], bye: string | null, bye_name: string }>} */
  round: (id, round) => call(`${tournamentPath(id)}/rounds/${round}`),
  /** @type {(id: string, after: number) => Promise<Standings>} */
  standings: (id, after) => call(`${tournamentPath(id)}/standings?after=${after}`),
  /** @type {(id: string, after: number) => Promise<Corrections>} */
  corrections: (id, after) => call(`${tournamentPath(id)}/corrections?after=${after}`),
  /** @type {(id: string, format: string) => Promise<void>} */
  save: (id, format) => saveFile(`${tournamentPath(id)}/export?format=${format}`),
};
