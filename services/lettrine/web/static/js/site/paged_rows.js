import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { load } from "../net/retry.js";
import { showRows } from "./rows.js";

/**
 * Fill a list with its first page. The button `#more-{id}` adds each of the others.
 * @param {string} id
 * @param {(after: number) => Promise<{ rows: HTMLElement[], next: number | null }>} page
 * @param {string} emptyText
 */
export async function showPagedRows(id, page, emptyText) {
  /** @type {HTMLElement[]} */
  const shown = [];
  /** @param {number} after */
  async function add(after) {
    const { rows, next } = await load(() => page(after));
    shown.push(...rows);
    showRows(byId(id), shown, emptyText);
    if (after) rows[0]?.focus();
    byId(`more-${id}`).hidden = next === null;
    onPress(`more-${id}`, () => add(next ?? 0));
  }
  await add(0);
}
