// Clocks as a page shows them. The server alone judges time.

/** @import { Game } from "./game.js" */

export const DAY_MS = 24 * 3600 * 1000;
const ABANDONED_MS = 3 * DAY_MS;

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number} now the server's time
 * @returns {number | null} below zero in overtime; null with no clock
 */
export function remainingMs({ setup, clock, toMove }, seat, now) {
  const control = setup.time_control;
  if (!control) return null;
  if (!clock) return (control.base_seconds ?? 0) * 1000 + (control.days_per_turn ?? 0) * DAY_MS;
  const spent = toMove === seat ? Math.max(now - clock.at, 0) : 0;
  return Math.max(clock.remaining_ms[seat] - spent, -(control.overtime_seconds ?? 0) * 1000);
}

/**
 * Whether to offer a player the claim of a game whose turn has long been another's.
 * @param {Game} game
 * @param {number | null} seat
 * @param {number} now
 */
export function canClaim({ status, setup, players, toMove, since }, seat, now) {
  const waits = status === "playing" && seat !== null && !players[seat].left && toMove !== seat;
  return waits && !setup.time_control && now - since >= ABANDONED_MS;
}
