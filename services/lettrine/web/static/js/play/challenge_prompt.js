import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { awaitsAcceptance, challengeable } from "../model/challenges.js";
import { challengeTerms, describeCost } from "../text/challenges.js";
import { nameOf } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

/**
 * Ask which of the last move's words to challenge. All are chosen at first.
 * @param {Game} game
 * @returns {Promise<string[]>} none, if the player gives up
 */
export async function askChallenge(game) {
  const { rules, language } = game.setup;
  const rule = rules.challenge;
  if (!rule || game.toMove === null) return [];
  const mover = nameOf(game, 1 - game.toMove);
  const confirm = /** @type {HTMLButtonElement} */ (byId("challenge-dialog").querySelector("[value=yes]"));
  const boxes = challengeable(game).map((value) =>
    element("input", { type: "checkbox", value, checked: "" }),
  );
  const chosen = () => boxes.filter(({ checked }) => checked).map(({ value }) => value);
  const showCost = () => {
    const count = chosen().length;
    confirm.disabled = !count;
    byId("challenge-cost").textContent = count
      ? describeCost(rule, count, mover, awaitsAcceptance(game))
      : t("Choose at least one word.");
  };
  byId("challenge-rule").replaceChildren(...challengeTerms(rule));
  byId("challenge-words").replaceChildren(
    ...boxes.map((box) =>
      element("label", { class: "check" }, box, element("b", { lang: language, translate: "no" }, box.value)),
    ),
  );
  byId("challenge-words").onchange = showCost;
  showCost();
  return (await showDialog("challenge-dialog")) ? chosen() : [];
}
