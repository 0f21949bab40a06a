import { asRefusal } from "../net/api.js";
import { explain } from "../text/refusals.js";
import { byId } from "./elements.js";

/**
 * Make a button's request, once at a time, and say in the form's `#problem` why it failed if it does.
 * @param {HTMLButtonElement} button
 * @param {() => Promise<unknown>} request
 */
export async function attempt(button, request) {
  byId("problem").textContent = "";
  button.disabled = true;
  try {
    await request();
  } catch (error) {
    byId("problem").textContent = explain(asRefusal(error));
  } finally {
    button.disabled = false;
  }
}
