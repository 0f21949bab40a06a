// What can be challenged, and what came of it. The server alone knows which words are valid.

/** @import { Challenged, Rules, TurnEvent } from "./events.js" */
/** @import { Game } from "./game.js" */

export const POINTS_A_WORD = 5;

/**
 * Whether a game's players must do without the word checker and hints.
 * @param {{ rated?: boolean, rules: Rules }} terms
 */
export function isUnaided({ rated, rules }) {
  return Boolean(rated || rules.challenge);
}

/**
 * @param {Game} game
 * @returns {string[]} the words that the player on turn can challenge, the main one first
 */
export function challengeable({ setup, status, history }) {
  const last = history.at(-1);
  if (!setup.rules.challenge || status !== "playing" || last?.type !== "moved") return [];
  return [...new Set(last.words.map(({ word }) => word.toUpperCase()))];
}

/**
 * Whether the last move went out, so that the player on turn can only challenge it or accept it.
 * @param {Game} game
 */
export function awaitsAcceptance(game) {
  return challengeable(game).length > 0 && game.players.some(({ tiles }) => !tiles);
}

/**
 * Whether a skip is the acceptance of a move that went out.
 * @param {TurnEvent} skip
 */
export function isAcceptance({ rack_sizes }) {
  return rack_sizes.filter(Boolean).length === 1;
}

/**
 * @param {TurnEvent[]} history
 * @param {number} index a move's
 */
export function isWithdrawn(history, index) {
  const next = history[index + 1];
  return next?.type === "challenged" && Boolean(next.withdrawal);
}

/**
 * Whose score a challenge bears on, and by how much.
 * @param {Challenged} challenge
 */
export function stakeOf({ seat, withdrawal, bonus, penalty }) {
  if (withdrawal) return { seat: 1 - seat, points: -withdrawal.score };
  return bonus ? { seat: 1 - seat, points: bonus } : { seat, points: -penalty };
}
