// What the operator's views are made of.

import { byId, element } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { keepingFocus } from "../dom/patch.js";
import { showRows } from "../site/rows.js";
import { bidiIsolate } from "../text/translate.js";

/**
 * Fill a list, which `#more-{id}` lengthens. A failure is not tried again, so that the health stays in reach.
 * @param {string} id
 * @param {(after: number) => Promise<{ rows: HTMLElement[], next: number | null }>} page
 * @param {string} emptyText
 */
export async function showList(id, page, emptyText) {
  /** @type {HTMLElement[]} */
  const shown = [];
  /** @param {number} after */
  async function add(after) {
    const { rows, next } = await page(after);
    shown.push(...rows);
    keepingFocus(() => {
      // Rows that look the same may stand for other things, so none is kept.
      byId(id).replaceChildren();
      showRows(byId(id), shown, emptyText);
      byId(`more-${id}`).hidden = next === null;
    });
    onPress(`more-${id}`, () => add(next ?? 0));
  }
  await add(0);
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} request
 * @param {Record<string, string>} [attributes]
 */
export function button(label, request, attributes = {}) {
  const made = element("button", { type: "button", class: "button", ...attributes }, label);
  made.onclick = () => attempt(made, request);
  return made;
}

/**
 * @param {"report" | "player"} view
 * @param {string} id
 */
export function addressOf(view, id) {
  return `#${new URLSearchParams({ [view]: id })}`;
}

/**
 * @param {string} id
 * @param {string | null} name
 */
export function playerLink(id, name) {
  return element("a", { class: "name", href: addressOf("player", id) }, bidiIsolate(name ?? id));
}

/**
 * @param {string} href
 * @param {string} label
 */
export function link(href, label) {
  return element("a", { class: "link", href }, label);
}

/** @param {(string | number | false | null | undefined)[]} facts those that are empty are left out */
export function joined(...facts) {
  return facts.filter(Boolean).join(" · ");
}
