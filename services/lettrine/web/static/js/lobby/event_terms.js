// The fields that a club's form and a tournament's have in common.

import { byId } from "../dom/elements.js";
import { rulesOf } from "./terms.js";

/** @import { Rules } from "../model/events.js" */

/** @param {{ lexicon: string, rules: Rules }} terms */
export function fillRules({ lexicon, rules }) {
  const lexicons = byId("lexicon", HTMLSelectElement);
  if ([...lexicons.options].some(({ value }) => value === lexicon)) lexicons.value = lexicon;
  byId("preset", HTMLSelectElement).value = rules.seven_tile_bonus ? "club" : "classic";
  const challenge = byId("challenge", HTMLSelectElement);
  challenge.value = rules.challenge ?? "";
  challenge.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {Record<string, string>} fields a form's */
export function readRules({ lexicon, preset, challenge }) {
  return { lexicon, rules: rulesOf(preset, challenge) };
}

/** @param {FormDataEntryValue | null | undefined} value a date-and-time field's, in the reader's time zone */
export function readMoment(value) {
  return value ? new Date(`${value}`).getTime() : null;
}

/** @param {HTMLInputElement} field to be held to the coming year */
export function limitToComingYear(field) {
  const local = (/** @type {Date} */ date) =>
    new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
  field.min = local(new Date());
  field.max = local(new Date(Date.now() + 365 * 24 * 3600 * 1000));
}
