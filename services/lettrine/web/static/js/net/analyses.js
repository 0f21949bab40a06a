import { asRefusal, call } from "./api.js";
import { pause, withRetries } from "./retry.js";

/** @import { Rules, Tile } from "../model/events.js" */

/** @typedef {"equity" | "simulation" | "endgame"} Method */
/** @typedef {{ type: "move" | "swap" | "skip", tiles: Tile[] | string }} Choice */
/** @typedef {Choice & { score: number, equity: number, win_chance: number, word: string, square: string, leave: string }} WeighedTurn */
/** @typedef {{ best: WeighedTurn[], spread: number | null, exact: boolean, method: Method, tried: WeighedTurn | null }} Advice */
/** @typedef {{ id: string, status: "running" | "done" | "failed", seconds: number, advice: Advice | null }} Analysis */

/**
 * @typedef {object} Question the mover's score comes first
 * @property {string} lexicon
 * @property {Rules} rules
 * @property {string[]} board
 * @property {string} rack
 * @property {number[]} scores
 * @property {string} [opponent_rack]
 * @property {Choice} [tried]
 * @property {number} [seconds] the length of the last step
 */

const POLL_MS = 400;

/**
 * Ask for an analysis, and give each of its states until it is done or has failed.
 * @param {Question} question
 * @returns {AsyncGenerator<Analysis>}
 */
export async function* followAnalysis(question) {
  /** @type {Analysis} */
  let analysis = await call("/analyses", question);
  yield analysis;
  while (analysis.status === "running") {
    await pause(POLL_MS);
    try {
      analysis = await withRetries(() => call(`/analyses/${encodeURIComponent(analysis.id)}`));
    } catch (error) {
      // Analyses are not durable, so a restart can lose one.
      if (asRefusal(error).code !== "not_found") throw error;
      analysis = await call("/analyses", question);
    }
    yield analysis;
  }
}
