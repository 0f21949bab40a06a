import { copyOnPress } from "../dom/copy_button.js";
import { byId } from "../dom/elements.js";
import { t } from "../text/translate.js";

/**
 * Fill the macro `recovery_code`.
 * @param {string} code
 * @param {string} name its account's
 */
export function showRecoveryCode(code, name) {
  const field = byId("recovery-code", HTMLTextAreaElement);
  field.value = code;
  copyOnPress(byId("copy-recovery-code"), field);
  const lines = [
    t("The recovery code of {name} on Lettrine:", { name }),
    code,
    t("If you forget your password, type it at {address}", { address: `${location.origin}/sign-in#forgot` }),
  ];
  const file = new Blob([`${lines.join("\n\n")}\n`], { type: "text/plain;charset=utf-8" });
  byId("save-recovery-code", HTMLAnchorElement).href = URL.createObjectURL(file);
}
