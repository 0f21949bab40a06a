import { DAY_MS } from "../model/clock.js";
import { t, tn } from "./translate.js";

/** @import { Clock } from "../model/events.js" */

const HOUR_MS = 3600 * 1000;

/**
 * What a clock reads. Seconds round up, so that it shows zero only once the time is spent.
 * @param {number} ms
 */
export function formatTime(ms) {
  const hours = Math.ceil(ms / HOUR_MS);
  const days = Math.floor(hours / 24);
  if (ms >= DAY_MS)
    return hours % 24 ? t("{days} d {hours} h", { days, hours: hours % 24 }) : t("{days} d", { days });
  const seconds = Math.ceil(Math.abs(ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  const padded = (/** @type {number} */ count) => `${count % 60}`.padStart(2, "0");
  const figures =
    minutes >= 60 ? `${Math.floor(minutes / 60)} h ${padded(minutes)}` : `${minutes}:${padded(seconds)}`;
  return ms < 0 ? `−${figures}` : figures;
}

/** @param {Clock | null} clock */
export function describeTimeControl(clock) {
  if (!clock) return t("No clock");
  const { base_seconds = 0, increment_seconds, days_per_turn } = clock;
  if (days_per_turn) return tn("{n} day a turn", "{n} days a turn", days_per_turn);
  return formatDuration(base_seconds) + (increment_seconds ? ` + ${formatDuration(increment_seconds)}` : "");
}

/** @param {number} seconds */
export function formatDuration(seconds) {
  return seconds % 60 ? `${seconds}\u00a0s` : `${seconds / 60}\u00a0min`;
}
