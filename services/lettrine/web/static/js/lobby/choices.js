// The lobby's controls that are remembered from one visit to the next.

import { byId, element } from "../dom/elements.js";
import { prefer, preferred } from "../storage/preferences.js";
import { lexiconName } from "../text/narration.js";
import { language } from "../text/translate.js";

/** @import { Level } from "../model/events.js" */
/** @import { Lexicon } from "../net/api.js" */

/** @returns {() => Level} reads the level that is chosen */
export function restoreLevel() {
  const radios = [...document.querySelectorAll("input")].filter(({ name }) => name === "level");
  for (const radio of radios) {
    if (radio.value === preferred("level")) radio.checked = true;
    radio.onchange = () => prefer("level", radio.value);
  }
  return () => /** @type {Level} */ (radios.find(({ checked }) => checked)?.value);
}

/** The bonus for seven tiles is one choice, whichever form it is made in. */
export function restoreRules() {
  const radios = [...document.querySelectorAll("input")].filter(({ name }) => name === "rules");
  const choose = (/** @type {string} */ preset) => {
    for (const radio of radios) if (radio.value === preset && !radio.disabled) radio.checked = true;
  };
  choose(preferred("club-rules") === "true" ? "club" : "classic");
  for (const radio of radios) {
    radio.onchange = () => {
      prefer("club-rules", `${radio.value === "club"}`);
      choose(radio.value);
    };
  }
}

/**
 * @param {string} id a checkbox's
 * @param {boolean} atFirst
 */
export function restoreCheck(id, atFirst) {
  const box = byId(id, HTMLInputElement);
  box.disabled = false;
  box.checked = (preferred(id) ?? `${atFirst}`) === "true";
  box.addEventListener("change", () => prefer(id, `${box.checked}`));
}

/** @param {string} id a menu's */
export function restoreMenu(id) {
  const menu = byId(id, HTMLSelectElement);
  if ([...menu.options].some(({ value }) => value === preferred(id))) menu.value = preferred(id) ?? "";
  menu.addEventListener("change", () => prefer(id, menu.value));
}

/**
 * Fill the `#lexicon` menu. A newcomer gets the lexicon of the page's language.
 * @param {Lexicon[]} lexicons
 */
export function restoreLexicon(lexicons) {
  const menu = byId("lexicon", HTMLSelectElement);
  const names = lexicons.map(({ name }) => name);
  menu.replaceChildren(...lexicons.map((each) => element("option", { value: each.name }, lexiconName(each))));
  menu.value = [preferred("lexicon") ?? "", language].find((name) => names.includes(name)) ?? names[0];
  menu.addEventListener("change", () => prefer("lexicon", menu.value));
  return menu;
}
