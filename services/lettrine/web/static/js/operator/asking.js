// The dialog that comes before an act: what it will do, what it needs, and a note for the record.

import { showOneTimeLink } from "../codes/one_time_link.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { t } from "../text/translate.js";

/** @import { OneTimeLink } from "../net/accounts.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} consequence
 * @property {string} action the label of the button that agrees
 * @property {boolean} [harsh]
 * @property {boolean} [needsName]
 * @property {{ label: string, options: [string, string][] }} [choice] each option's value and label
 * @property {string} [noteLabel]
 * @property {Record<string, string>} [reasons] by code, what a refusal means here
 */

/**
 * Ask, and act if the operator agrees. A refusal shows in the dialog, which keeps what was typed.
 * @template Answer
 * @param {Question} question
 * @param {(fields: Record<string, string>) => Promise<Answer>} request given `note`, `name` and `choice`
 * @returns {Promise<{ answer: Answer } | null>} null if nothing was done
 */
export async function askThenAct(
  { title, consequence, action, harsh, needsName, choice, noteLabel, reasons },
  request,
) {
  const dialog = byId("act-dialog", HTMLDialogElement);
  dialog.querySelector("form")?.reset();
  byId("act-dialog-title").textContent = title;
  byId("act-consequence").textContent = consequence;
  byId("act-note-label").textContent = noteLabel ?? t("A note for the record (optional)");
  byId("act-choice-label").textContent = choice?.label ?? "";
  byId("act-choice").replaceChildren(
    ...(choice?.options ?? []).map(([value, label]) => element("option", { value }, label)),
  );
  useField("act-name", Boolean(needsName));
  useField("act-choice", Boolean(choice));
  byId("act").textContent = action;
  byId("act").className = `button ${harsh ? "danger" : "primary"}`;
  byId("act-problem").textContent = "";

  /** @type {Promise<Answer> | undefined} */
  let sent;
  onSubmit(
    "act",
    async (fields) => {
      sent = request(fields);
      await sent;
      dialog.close();
    },
    reasons,
  );
  await showDialog("act-dialog");
  // Closing the dialog does not call back a request that has gone.
  return (
    (await sent?.then(
      (answer) => ({ answer }),
      () => null,
    )) ?? null
  );
}

/**
 * @param {OneTimeLink} made
 * @param {string} purpose
 */
export function handOver(made, purpose) {
  showOneTimeLink(made);
  byId("link-purpose").textContent = `${purpose} ${t("It will not be shown again.")}`;
  showDialog("link-dialog");
}

/**
 * @param {string} id
 * @param {boolean} used
 */
function useField(id, used) {
  byId(id).toggleAttribute("disabled", !used);
  byId(id).parentElement?.toggleAttribute("hidden", !used);
}
