// Typing the scores of games that were played over the board.

import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { attempt } from "../dom/forms.js";
import { tournaments } from "../net/tournaments.js";
import { shownName } from "../text/players.js";
import { formatScore, t } from "../text/translate.js";

const [LOWEST, HIGHEST] = [-500, 2000];

/** @param {string} name its player's */
export function scoreField(name) {
  const label = t("Score of {name}", { name: shownName(name) });
  return element("input", {
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    "aria-label": label,
  });
}

/**
 * Enter goes from a pairing's first score to its second, then saves both and goes to the next pairing.
 * @param {string} id the tournament's
 * @param {() => void} onSaved
 * @returns {Set<number>} the pairings with scores that are typed and not yet saved, kept up to date
 */
export function enableScoreEntry(id, onSaved) {
  /** @type {Set<number>} */
  const drafts = new Set();
  const root = byId("pairings");
  root.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.form)) return;
    drafts.add(Number(target.form.dataset.pairing));
    target.removeAttribute("aria-invalid");
    target.form.querySelector(".problem")?.replaceChildren();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const scores = readScores(form);
    if (!scores) return;
    const pairing = Number(form.dataset.pairing);
    // At once, since the director types the next score without waiting for the server.
    const fields = [...root.querySelectorAll("input")];
    const here = fields.findIndex((field) => field.form === form);
    [...fields.slice(here), ...fields.slice(0, here)].find(({ value }) => !value)?.focus();
    attempt(/** @type {HTMLButtonElement} */ (form.querySelector("button")), async () => {
      await tournaments.setResult(id, { pairing, scores });
      drafts.delete(pairing);
      announce(t("Saved: {scores}", { scores: scores.map(formatScore).join(" – ") }));
      onSaved();
    });
  });
  return drafts;
}

/**
 * @param {HTMLFormElement} form
 * @returns {number[] | null} null if one is missing or wrong, and then it has the focus
 */
function readScores(form) {
  const fields = [...form.querySelectorAll("input")];
  const scores = fields.map(({ value }) => (/^\s*-?\d+\s*$/.test(value) ? Number(value) : Number.NaN));
  const wrong = fields.find((_, side) => !(scores[side] >= LOWEST && scores[side] <= HIGHEST));
  if (!wrong) return scores;
  wrong.focus();
  wrong.select();
  if (wrong.value) {
    const rule = t("Give a whole number from {least} to {most}.", { least: LOWEST, most: HIGHEST });
    wrong.setAttribute("aria-invalid", "true");
    form.querySelector(".problem")?.replaceChildren(rule);
  }
  return null;
}
