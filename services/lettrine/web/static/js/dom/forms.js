import { asRefusal } from "../net/api.js";
import { returningLink } from "../site/returning.js";
import { explain, explainPolicy } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { byId } from "./elements.js";

/**
 * Make a button's request, once at a time, and say in the nearest `.problem` why it failed if it does.
 * @param {HTMLButtonElement} button
 * @param {() => Promise<unknown>} request
 * @param {Record<string, string>} [reasons] by code, what a refusal means here
 */
export async function attempt(button, request, reasons = {}) {
  // A button that is really disabled would drop the focus.
  if (button.getAttribute("aria-busy")) return;
  const problem = problemNear(button);
  problem.textContent = "";
  button.setAttribute("aria-busy", "true");
  try {
    await request();
  } catch (error) {
    const refusal = asRefusal(error);
    problem.textContent = explainPolicy(refusal) ?? reasons[refusal.code] ?? explain(refusal);
    if (refusal.about.sign_ups === "invitation")
      problem.append(" ", returningLink("/sign-up", t("I have an invitation")));
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/**
 * @param {string} id a button's
 * @param {() => Promise<unknown>} request
 * @param {Record<string, string>} [reasons]
 */
export function onPress(id, request, reasons) {
  const button = byId(id, HTMLButtonElement);
  button.onclick = () => attempt(button, request, reasons);
}

/**
 * @param {string} id of the button that submits a form
 * @param {(fields: Record<string, string>) => Promise<unknown>} request
 * @param {Record<string, string>} [reasons]
 */
export function onSubmit(id, request, reasons) {
  const button = byId(id, HTMLButtonElement);
  const form = /** @type {HTMLFormElement} */ (button.form);
  checkFields(button, (event) => {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    attempt(button, () => request(fields), reasons);
  });
  button.disabled = false;
}

/**
 * Stop a form that has a wrong field, and say why in its `.problem`. The browser's own bubble would be
 * in the browser's language, and would name no rule. A field's `data-rule` says what its `pattern` asks.
 * @param {HTMLButtonElement} button that submits the form
 * @param {(event: SubmitEvent) => void} [submit] called if every field is right
 */
export function checkFields(button, submit) {
  const form = /** @type {HTMLFormElement} */ (button.form);
  const problem = problemNear(button);
  const unmark = () => {
    const marked = form.querySelector("[aria-invalid]");
    marked?.removeAttribute("aria-invalid");
    if (marked) problem.textContent = "";
  };
  unmark();
  form.noValidate = true;
  form.oninput = unmark;
  form.onsubmit = (event) => {
    unmark();
    const wrong = form.querySelector(":is(input, textarea):invalid");
    if (!(wrong instanceof HTMLInputElement || wrong instanceof HTMLTextAreaElement)) return submit?.(event);
    event.preventDefault();
    problem.textContent = describeMistake(wrong);
    wrong.setAttribute("aria-invalid", "true");
    wrong.focus();
  };
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function describeMistake({ value, validity, validationMessage, minLength, dataset }) {
  if (validity.tooShort) return t("Use {n} characters or more.", { n: minLength });
  if (validity.tooLong) return t("That is too long.");
  if (!value.trim()) return t("Fill in this field.");
  return dataset.rule ?? validationMessage;
}

/**
 * @param {Element} start
 * @returns {Element}
 */
function problemNear(start) {
  const parent = start.parentElement;
  if (!parent) throw new Error("The page lacks a .problem");
  return parent.querySelector(":scope > .problem") ?? problemNear(parent);
}
