// The fields for a clock and for a challenge rule, which several of the lobby's forms have.

import { byId } from "../dom/elements.js";
import { prefer, preferred } from "../storage/preferences.js";

/** @import { ChallengeRule, Clock, Rules } from "../model/events.js" */

/** Keep each menu's explanation, and the fields of a custom clock, in step with what is chosen. */
export function enableTerms() {
  for (const menu of document.querySelectorAll("select")) {
    const follow = { challenge: explainRule, clock: showClockFields }[menu.name];
    if (!follow) continue;
    menu.addEventListener("change", () => follow(menu));
    // A browser may restore a form's choices, and says nothing of it.
    addEventListener("pageshow", () => follow(menu));
    follow(menu);
  }
  for (const field of document.querySelectorAll("input")) {
    if (!field.closest(".custom-clock")) continue;
    field.value = preferred(`clock-${field.name}`) ?? field.value;
    field.onchange = () => field.validity.valid && prefer(`clock-${field.name}`, field.value);
  }
}

/**
 * Words can be challenged only in a game of two.
 * @param {string} id a challenge menu's
 * @param {() => number} seats reads how many its form asks for
 */
export function offerToTwoOnly(id, seats) {
  const menu = byId(id, HTMLSelectElement);
  const follow = () => {
    menu.disabled = seats() > 2;
    explainRule(menu);
  };
  menu.form?.addEventListener("input", follow);
  follow();
}

/**
 * @param {string} preset `classic` or `club`
 * @param {string | undefined} challenge a menu's value
 * @returns {Rules}
 */
export function rulesOf(preset, challenge) {
  const rules = JSON.parse(document.querySelector("[data-classic]")?.getAttribute(`data-${preset}`) ?? "");
  return challenge ? { ...rules, challenge: /** @type {ChallengeRule} */ (challenge) } : rules;
}

/**
 * @param {Record<string, string>} fields a form's
 * @returns {Clock | null}
 */
export function clockOf({ clock, minutes, increment, overtime, days }) {
  if (clock === "days") return { days_per_turn: Number(days) };
  if (clock !== "live") return JSON.parse(clock);
  return {
    base_seconds: 60 * Number(minutes),
    increment_seconds: Number(increment),
    overtime_seconds: 60 * Number(overtime),
  };
}

/** @param {HTMLSelectElement} menu */
function explainRule(menu) {
  const { meaning = "" } = (menu.disabled ? menu : menu.selectedOptions[0]).dataset;
  const line = byId(`${menu.id}-meaning`);
  if (line.textContent !== meaning) line.textContent = meaning;
}

/** @param {HTMLSelectElement} menu */
function showClockFields(menu) {
  document.getElementById(`${menu.id}-claim`)?.toggleAttribute("hidden", menu.value !== "null");
  for (const kind of ["live", "days"]) {
    const fields = byId(`${menu.id}-${kind}`, HTMLFieldSetElement);
    fields.hidden = fields.disabled = menu.value !== kind;
  }
}
