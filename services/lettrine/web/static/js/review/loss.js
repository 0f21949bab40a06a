// What a turn loses beside the best. A simulation plays for the win, so more value can still be a loss.

/** @import { Method, WeighedTurn } from "../net/analyses.js" */
/** @import { ReviewedTurn } from "../net/reviews.js" */

/** The least that the review ever counts for a whole chance of winning, which is with a nearly empty bag. */
const LEAST_POINTS_A_WIN = 85;
/** What the rounding of three figures to tenths can add up to. */
const ROUNDING = 0.15;

/**
 * Whether a turn's cost is that of the chances that it lost, and so more than its value shows.
 * @param {ReviewedTurn} turn
 */
export function costIsInChances({ choices: [best], played, equity_lost }) {
  if (!played || best.win_chance <= played.win_chance) return false;
  return (equity_lost ?? 0) > Math.max(best.equity - played.equity, 0) + ROUNDING;
}

/**
 * The loss of a try, in points, on the scale of the reviewed turn's own.
 * @param {ReviewedTurn} turn
 * @param {WeighedTurn} tried
 * @param {WeighedTurn} best weighed together with `tried`
 * @param {Method | null} method
 */
export function lossOf(turn, tried, best, method) {
  const chances = method === "simulation" ? (best.win_chance - tried.win_chance) * pointsAWin(turn) : 0;
  return Math.max(best.equity - tried.equity, chances, 0);
}

/** @param {ReviewedTurn} turn gives the review's own rate, if its cost is in chances */
function pointsAWin(turn) {
  const { choices, played, equity_lost } = turn;
  if (!played || !costIsInChances(turn)) return LEAST_POINTS_A_WIN;
  return (equity_lost ?? 0) / (choices[0].win_chance - played.win_chance);
}
