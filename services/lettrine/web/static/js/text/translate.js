import { byId } from "../dom/elements.js";

/** @typedef {Record<string, string | number>} Values */

const NEAR_MS = 180 * 24 * 3600 * 1000;

export const language = document.documentElement.lang;

/** @type {Record<string, string[]>} */
const catalogue = JSON.parse(byId("catalogue").textContent);
const plurals = new Intl.PluralRules(language);
const lists = new Intl.ListFormat(language);
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
const days = new Intl.DateTimeFormat(language, { weekday: "short", day: "numeric", month: "short" });
const times = new Intl.DateTimeFormat(language, { timeStyle: "short" });
const numbers = new Intl.NumberFormat(language);

/**
 * Translate a text and fill its `{placeholders}`. The text must be a literal, for Babel to find it.
 * @param {string} text
 * @param {Values} [values]
 */
export function t(text, values = {}) {
  return fill(translations(text)?.[0] ?? text, values);
}

/**
 * Translate a text that depends on a count, which fills `{n}`.
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Values} [values]
 */
export function tn(one, many, n, values = {}) {
  const forms = translations(one) ?? [one, many];
  return fill(forms[plurals.select(n) === "one" ? 0 : 1], { n, ...values });
}

/** @param {number} score */
export function formatScore(score) {
  return `${score}`.replace("-", "−");
}

/** @param {number} change */
export function formatSigned(change) {
  return change > 0 ? `+${change}` : formatScore(change);
}

/** @param {number} at milliseconds since 1970 */
export function formatDate(at) {
  return dates.format(at);
}

/** @param {number} at a time, as it goes in a sentence: with its day unless that is today, and its year if it is far */
export function formatMoment(at) {
  const time = times.format(at);
  if (formatDate(at) === formatDate(Date.now())) return t("today at {time}", { time });
  const day = (Math.abs(at - Date.now()) < NEAR_MS ? days : dates).format(at);
  return t("on {day} at {time}", { day, time });
}

/** @param {string[]} items */
export function formatList(items) {
  return lists.format(items);
}

/**
 * Fence a player's text, so that its direction cannot reorder the sentence around it.
 * @param {string} text
 */
export function bidiIsolate(text) {
  return `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
}

/** @param {string} text */
function translations(text) {
  if (Object.hasOwn(catalogue, text)) return catalogue[text];
  if (language !== "en") console.error(`No translation of: ${text}`);
  return null;
}

/**
 * @param {string} text
 * @param {Values} values
 */
function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}
