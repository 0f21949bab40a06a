// What a word means, as elements. A sense is only ever text.

import { element } from "../dom/elements.js";
import { loadStyle } from "../dom/styles.js";
import { asRefusal } from "../net/api.js";
import { lexicons } from "../net/words.js";
import { t } from "../text/translate.js";

/** @import { CheckedWord, Sense } from "../net/words.js" */
/** @import { WordTerms } from "./asking.js" */

const styled = loadStyle("senses");

/**
 * A file may name a list that the server lacks, and a club's is closed to a spectator. The list of its
 * language then gives the senses, and `valid` is true for want of knowing.
 * @param {string} word
 * @param {WordTerms} terms
 * @returns {Promise<CheckedWord>}
 */
export async function lookUp(word, { lexicon, language }) {
  await styled;
  try {
    return await lexicons.check(lexicon, word);
  } catch (error) {
    if (asRefusal(error).code !== "not_found") throw error;
    return { ...(await lexicons.check(language, word)), valid: true };
  }
}

/** @param {string} word */
export function describeHouseWord(word) {
  return t("{word} is a house word: the players accepted it for this game.", { word });
}

/**
 * @param {CheckedWord} checked
 * @param {string} language the lexicon's
 * @param {number} [most]
 */
export function listSenses({ entries, indexing }, language, most) {
  if (entries.length) {
    const items = entries.slice(0, most).map((sense) => writeSense(sense, language));
    return element("ol", { class: "senses" }, ...items);
  }
  const why = indexing
    ? t("The definitions are being prepared. Try again in a minute.")
    : t("We have no definition of this word.");
  return element("p", { class: "hint" }, why);
}

/**
 * @param {Sense} sense
 * @param {string} lang
 */
function writeSense({ spelling, lemma, definition, source, licence, link, derived }, lang) {
  const relation = derived ? t("seems to come from") : t("a form of");
  const origin = lemma === spelling ? [] : [`, ${relation} `, element("i", { lang, translate: "no" }, lemma)];
  return element(
    "li",
    {},
    element("p", {}, element("b", { lang, translate: "no" }, spelling), ...origin),
    element("p", { lang }, definition),
    element(
      "small",
      {},
      `${source} · ${licence} · `,
      element("a", { href: link, target: "_blank", rel: "noreferrer" }, t("See on Wiktionary")),
    ),
  );
}
