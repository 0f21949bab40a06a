import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { attempt, onSubmit } from "../dom/forms.js";
import { about, summarizeTerms } from "../site/rows.js";
import { t, tn } from "../text/translate.js";
import { clockOf, rulesOf } from "./terms.js";

/** @import { Clock } from "../model/events.js" */
/** @import { Pool } from "../net/queue.js" */

const MOST_OTHERS = 3;

/** The one-click pools, and how many wait in each. */
export class Pools {
  #buttons = [...byId("pools").querySelectorAll("button")];
  #choose;

  /** @param {(pool: Pool) => Promise<void>} choose */
  constructor(choose) {
    this.#choose = choose;
    for (const button of this.#buttons) {
      button.onclick = () => attempt(button, () => choose(poolOf(button)));
      button.disabled = false;
    }
    byId("other-clock").onclick = () => showDialog("pool-dialog");
    byId("other-clock", HTMLButtonElement).disabled = false;
    onSubmit("enter-pool", (fields) => choose(poolWith(clockOf(fields))));
  }

  /**
   * @param {(Pool & { waiting: number })[]} sizes
   * @param {boolean} account whether the reader can play rated games
   * @returns {HTMLElement[]} rows for the other pools where the reader would find somebody
   */
  show(sizes, account) {
    const others = new Set(sizes);
    for (const button of this.#buttons) {
      const size = sizes.find((each) => samePool(each, poolOf(button)));
      if (size) others.delete(size);
      button.classList.toggle("awaited", size !== undefined);
      button
        .querySelector("small")
        ?.replaceChildren(size ? describeWaiting(size.waiting) : t("nobody waiting"));
    }
    return [...others]
      .filter(({ rated }) => account || !rated)
      .slice(0, MOST_OTHERS)
      .map((pool) => {
        const row = element(
          "button",
          { type: "button", class: "row" },
          about([describeWaiting(pool.waiting)], summarizeTerms(pool, pool.clock)),
          element("span", { class: "pill" }, t("Play")),
        );
        row.onclick = () => attempt(row, () => this.#choose(pool));
        return row;
      });
  }
}

/** @param {number} count */
function describeWaiting(count) {
  return tn("{n} player waiting", "{n} players waiting", count);
}

/**
 * @param {HTMLElement} button
 * @returns {Pool}
 */
function poolOf(button) {
  return poolWith(JSON.parse(button.dataset.clock ?? ""));
}

/**
 * @param {Clock | null} clock
 * @returns {Pool}
 */
function poolWith(clock) {
  const rated = byId("rated", HTMLInputElement).checked;
  return {
    lexicon: byId("lexicon", HTMLSelectElement).value,
    rules: rulesOf(rated ? "club" : "classic", byId("pool-challenge", HTMLSelectElement).value),
    clock,
    rated,
  };
}

/**
 * @param {Pool} a
 * @param {Pool} b
 */
function samePool(a, b) {
  const fields = (/** @type {Clock | Pool["rules"] | null} */ terms) =>
    `${Object.entries(terms ?? {}).sort()}`;
  const key = (/** @type {Pool} */ pool) =>
    `${[pool.lexicon, pool.rated, fields(pool.rules), fields(pool.clock)]}`;
  return key(a) === key(b);
}
