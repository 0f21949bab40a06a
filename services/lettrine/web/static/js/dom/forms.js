import { asRefusal } from "../net/api.js";
import { explain } from "../text/refusals.js";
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
    problem.textContent = reasons[refusal.code] ?? explain(refusal);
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
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    attempt(button, () => request(fields), reasons);
  };
  button.disabled = false;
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
