// Typing, or pasting, the names of those who play over the board.

import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { asRefusal, Refusal } from "../net/api.js";
import { tournaments } from "../net/tournaments.js";
import { explain } from "../text/refusals.js";
import { bidiIsolate, t } from "../text/translate.js";

/** A name, then a rating after a tab, a comma or a semicolon; or after a space, if it has three digits or four. */
const LINE = /^(.*?)(?:\s*[\t,;]\s*(\d{1,4})|\s+(\d{3,4}))?$/;

/** @param {string} id the tournament's */
export function enableNameEntry(id) {
  const field = byId("names", HTMLTextAreaElement);
  /** @type {Set<string>} */
  const entered = new Set();
  /** @type {string[]} */
  const refused = [];
  /** Names go one after another, and the director may type the next meanwhile. */
  let sending = Promise.resolve();

  /** @param {string} line */
  async function enter(line) {
    const [, name, rating, bareRating] = LINE.exec(line) ?? [];
    try {
      if (!name) throw new Refusal({ code: "invalid_request" });
      const player = await tournaments.enterName(id, {
        name: name.replace(/\s+/g, " "),
        rating: Number(rating ?? bareRating ?? 0),
      });
      const values = { name: bidiIsolate(player.name) };
      const repeated =
        entered.has(player.id) && document.querySelector(`#standings [data-key="${player.id}"]`);
      byId("names-news").textContent = repeated
        ? t("{name} is entered already. Two players need two different names.", values)
        : t("{name} is entered.", values);
      entered.add(player.id);
    } catch (error) {
      byId("names-problem").append(`${bidiIsolate(line)} — ${explainFailure(asRefusal(error))}\n`);
      refused.push(line);
    }
  }

  onSubmit("add-names", async () => {
    const lines = field.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    field.value = byId("names-problem").textContent = "";
    field.focus();
    sending = sending.then(async () => {
      for (const line of lines) await enter(line);
      // They come back to be mended, unless another name is being typed.
      const again = refused.splice(0);
      if (!field.value) field.value = again.join("\n");
    });
  });
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.form?.requestSubmit();
  };
}

/** @param {Refusal} refusal */
function explainFailure(refusal) {
  /** @type {Record<string, string>} */
  const reasons = {
    invalid_request: t("A name has 1 to 32 characters."),
    game_full: t("This tournament is full."),
    game_in_progress: t("A round robin takes no new player once it has started."),
  };
  return reasons[refusal.code] ?? explain(refusal);
}
