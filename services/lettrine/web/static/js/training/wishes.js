// The form that chooses a drill, and remembers how far the player has got through each list.

import { byId } from "../dom/elements.js";
import { restoreCheck, restoreMenu } from "../lobby/choices.js";
import { prefer, preferred } from "../storage/preferences.js";

/** These go through their questions in order. */
const RANKED = ["probability", "short"];

export class Wishes {
  #lexicon;
  #kinds = [...byId("wishes").querySelectorAll("input")].filter(({ name }) => name === "kind");
  #rank = byId("rank", HTMLInputElement);

  /** @param {HTMLSelectElement} lexicon */
  constructor(lexicon) {
    this.#lexicon = lexicon;
    for (const id of ["drill-length", "short-length"]) restoreMenu(id);
    restoreCheck("timed", true);
    this.choose(preferred("drill") ?? "");
    lexicon.addEventListener("change", () => this.#follow());
    byId("wishes").addEventListener("change", ({ target }) => target !== this.#rank && this.#follow());
  }

  /** @returns {Record<string, string>} as the API takes it */
  get wish() {
    const kind = this.#kinds.find(({ checked }) => checked)?.value ?? "probability";
    if (kind === "missed" || kind === "due") return { kind };
    const length = byId(kind === "short" ? "short-length" : "drill-length", HTMLSelectElement).value;
    return RANKED.includes(kind)
      ? { kind, length, after: `${this.#rank.valueAsNumber - 1}` }
      : { kind, length };
  }

  /** @param {string} kind */
  choose(kind) {
    for (const radio of this.#kinds) radio.checked ||= radio.value === kind;
    this.#follow();
  }

  /** @param {number | null} after where the next drill of this kind starts; null at the end of its list */
  advance(after) {
    if (!RANKED.includes(this.wish.kind)) return;
    this.#rank.value = `${(after ?? 0) + 1}`;
    prefer(this.#progress, this.#rank.value);
  }

  get #progress() {
    const { kind, length } = this.wish;
    return `rank.${this.#lexicon.value}.${kind}.${length}`;
  }

  #follow() {
    const { kind, length } = this.wish;
    prefer("drill", kind);
    byId("drill-length-field").hidden = !length || kind === "short";
    byId("short-length-field").hidden = kind !== "short";
    byId("rank-field").hidden = this.#rank.disabled = !RANKED.includes(kind);
    this.#rank.value = preferred(this.#progress) ?? "1";
  }
}
