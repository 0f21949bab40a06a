import { t } from "../text/translate.js";
import { copy } from "./clipboard.js";

const NOTICE_MS = 2000;

/**
 * @param {HTMLElement} button
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyOnPress(button, field) {
  const label = button.textContent;
  button.onclick = async () => {
    if (!(await copy(field))) return;
    button.focus();
    button.textContent = t("Copied");
    setTimeout(() => button.replaceChildren(label), NOTICE_MS);
  };
}
