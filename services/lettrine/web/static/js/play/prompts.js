// The dialogs in which a player is asked for something.

import { drawTile, lookOf } from "../board/tile.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onEnterAfterClick } from "../dom/enter.js";
import { checkFields } from "../dom/forms.js";
import { parseMove, startName } from "../model/notation.js";
import { lettersOf } from "../text/letters.js";
import { tileName } from "../text/narration.js";
import { t } from "../text/translate.js";

/** @import { Language } from "../model/events.js" */

/** @returns {Promise<string>} the letter that a blank is to stand for, or nothing */
export function askLetter() {
  const dialog = byId("blank-dialog", HTMLDialogElement);
  byId("alphabet").replaceChildren(
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) =>
      element(
        "button",
        { class: "slot", value: letter, "aria-label": letter },
        drawTile({ letter, value: 0, blank: true }),
      ),
    ),
  );
  dialog.onkeydown = (event) => {
    const letter = lettersOf(event);
    if (letter.length !== 1) return;
    event.preventDefault();
    dialog.close(letter);
  };
  return showDialog(dialog.id);
}

/**
 * @param {string[]} faces
 * @param {Record<string, number>} values
 * @returns {Promise<string>} the tiles to swap, or nothing
 */
export async function askSwap(faces, values) {
  const dialog = byId("swap-dialog");
  const confirm = /** @type {HTMLButtonElement} */ (dialog.querySelector("[value=yes]"));
  const buttons = faces.map((face) =>
    element(
      "button",
      { type: "button", class: "slot", value: face, "aria-label": tileName(face), "aria-pressed": "false" },
      drawTile(lookOf(face, values)),
    ),
  );
  const chosen = () => buttons.filter((button) => button.getAttribute("aria-pressed") === "true");
  const toggle = (/** @type {HTMLButtonElement} */ button) => {
    button.setAttribute("aria-pressed", `${!chosen().includes(button)}`);
    confirm.disabled = !chosen().length;
  };
  for (const button of buttons) {
    button.onclick = () => {
      toggle(button);
      // Safari gives a clicked button no focus.
      button.focus();
    };
    onEnterAfterClick(
      button,
      () => !confirm.disabled,
      () => confirm.click(),
    );
  }
  dialog.onkeydown = (event) => {
    const alike = buttons.filter((button) => button.value === (lettersOf(event) || event.key));
    const button = alike.find((candidate) => !chosen().includes(candidate)) ?? alike[0];
    if (!button) return;
    toggle(button);
    (confirm.disabled ? button : confirm).focus();
  };
  confirm.disabled = true;
  byId("swap-tiles").replaceChildren(...buttons);
  const agreed = await showDialog(dialog.id);
  return agreed ? chosen().reduce((tiles, button) => tiles + button.value, "") : "";
}

/**
 * @param {Language} language the game's
 * @param {string} draft
 */
export async function askWrittenMove(language, draft) {
  const input = byId("notation", HTMLInputElement);
  const [across, down] = [true, false].map((across) => startName({ row: 7, col: 3, across }, language));
  const word = { en: "HOUSE", fr: "MAISON" }[language];
  const hint = t("{across} {word} goes across and {down} {word} goes down.", { across, down, word });
  byId("notation-hint").textContent = hint;
  input.value = draft;
  input.setCustomValidity("");
  input.select();
  const unreadable = t("That is not a square followed by a word.");
  input.oninput = () => input.setCustomValidity(parseMove(input.value, language) ? "" : unreadable);
  checkFields(/** @type {HTMLButtonElement} */ (byId("notation-dialog").querySelector("[value=yes]")));
  const move = (await showDialog("notation-dialog")) ? parseMove(input.value, language) : null;
  return move && { move, text: input.value };
}
