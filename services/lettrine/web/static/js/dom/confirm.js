import { showDialog } from "./dialogs.js";
import { byId } from "./elements.js";

/**
 * Ask before something that is hard to undo.
 * @param {string} question
 * @param {string} consequence
 * @param {string} action the label of the button that agrees
 */
export async function confirmed(question, consequence, action) {
  byId("confirm-dialog-title").textContent = question;
  byId("confirm-consequence").textContent = consequence;
  byId("confirm-action").textContent = action;
  return (await showDialog("confirm-dialog")) === "yes";
}
