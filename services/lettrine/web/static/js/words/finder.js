import { byId, element } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { load } from "../net/retry.js";
import { lexicons } from "../net/words.js";
import { contestInPlay } from "../site/aids_switch.js";
import { t, tn } from "../text/translate.js";

/** @import { Search } from "../net/words.js" */

/** The words of a search, by their length, a page at a time. */
export class Finder {
  /** @type {Search | null} the one whose words are shown or awaited */
  #search = null;

  clear() {
    this.#search = null;
    byId("results").hidden = true;
    byId("found").replaceChildren();
    byId("found-count").textContent = byId("more-problem").textContent = "";
  }

  /** @param {Search} search */
  async show(search) {
    this.clear();
    this.#search = search;
    await this.#addPage(search, 0);
  }

  /**
   * @param {Search} search
   * @param {number} after
   */
  async #addPage(search, after) {
    if (await contestInPlay()) return;
    const page = await load(() => lexicons.search(search, after)).catch((error) => {
      if (search === this.#search) throw error;
    });
    if (!page || search !== this.#search) return;
    const { words, next, total } = page;
    const buttons = words.map(addWord);
    byId("found-count").textContent = total
      ? tn(
          "{n} word found. Choose it to see what it means.",
          "{n} words found. Choose one to see what it means.",
          total,
        )
      : t("No word was found.");
    byId("results").hidden = !total;
    if (after) buttons[0]?.focus();
    byId("more").hidden = next === null;
    onPress("more", () => this.#addPage(search, next ?? 0));
  }
}

/** @param {string} word */
function addWord(word) {
  const id = `length-${word.length}`;
  if (!document.getElementById(id)) {
    const heading = element("h2", {}, t("{n} letters", { n: word.length }));
    byId("found").append(heading, element("ol", { id, class: "found-words", translate: "no" }));
  }
  const button = element("button", { type: "button", "data-define": word, "aria-haspopup": "dialog" }, word);
  byId(id).append(element("li", {}, button));
  return button;
}
