import { call } from "./api.js";

/** @import { Language, Tile } from "../model/events.js" */
/** @import { WeighedTurn } from "./analyses.js" */

/**
 * @typedef {object} Outcome
 * @property {boolean} solved
 * @property {Tile[]} tiles none for giving up
 * @property {number} score
 * @property {WeighedTurn} answer
 * @property {string[]} themes
 * @property {number} lead
 * @property {string | null} game
 * @property {boolean} rated
 * @property {{ before: number, after: number }} rating
 */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {Language} language
 * @property {string} lexicon
 * @property {string[]} board
 * @property {string} rack
 * @property {number} rating
 * @property {Outcome | null} outcome of the reader's first try
 */

/** @typedef {{ language: Language, rating: number, provisional: boolean, tried: number, solved: number }} SolverRating */

/** @param {string} id */
export function puzzlePath(id) {
  return `/puzzles/${encodeURIComponent(id)}`;
}

export const puzzles = {
  /** @type {(id: string) => Promise<Puzzle>} */
  show: (id) => call(puzzlePath(id)),
  /** @type {(language: string) => Promise<Puzzle>} */
  daily: (language) => call(`/puzzles/daily?language=${language}`),
  /** @type {(wish: { language: string, theme: string, common: boolean }) => Promise<Puzzle>} */
  next: ({ language, theme, common }) =>
    call(`/puzzles/next?${new URLSearchParams({ language, common: `${common}`, ...(theme && { theme }) })}`),
  /** @type {(id: string, attempt: { id: string, tiles: Tile[] }) => Promise<Outcome>} */
  attempt: (id, attempt) => call(`${puzzlePath(id)}/attempts`, attempt),
  /** @type {() => Promise<SolverRating[]>} */
  ratings: async () => (await call("/me/puzzles")).ratings,
};
