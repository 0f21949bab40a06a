// The page's address names the step that it shows, as `#turn=12`, and `&review` follows if that is open.

import { stepName, stepNamed } from "../model/sheet.js";

/** @import { Sheet } from "../model/sheet.js" */

/** Browsers refuse a page that changes its address as fast as a key repeats. */
const SETTLE_MS = 200;
let settling = 0;

/** @param {Sheet} sheet */
export function stepInAddress(sheet) {
  return stepNamed(sheet, new URLSearchParams(location.hash.slice(1)).get("turn") ?? "");
}

/**
 * @param {Sheet} sheet
 * @param {number} step
 * @param {boolean} reviewing
 * @returns {string} the link to that step
 */
export function keepInAddress(sheet, step, reviewing) {
  return keepHash(`#turn=${stepName(sheet, step)}${reviewing ? "&review" : ""}`);
}

export function reviewInAddress() {
  return new URLSearchParams(location.hash.slice(1)).has("review");
}

/**
 * @param {string} hash
 * @returns {string} the page's link with that fragment
 */
export function keepHash(hash) {
  for (const link of document.querySelectorAll("a")) if (link.hreflang) link.hash = hash;
  clearTimeout(settling);
  settling = setTimeout(() => history.replaceState(null, "", hash), SETTLE_MS);
  return location.origin + location.pathname + hash;
}
