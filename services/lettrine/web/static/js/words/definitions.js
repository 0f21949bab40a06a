// The one dialog that says what words mean, on every page.

import { showDialog } from "../dom/dialogs.js";
import { element, svgElement } from "../dom/elements.js";
import { loadStyle } from "../dom/styles.js";
import { asRefusal, Refusal } from "../net/api.js";
import { contestInPlay, explainContest, onAidsSwitched } from "../site/aids_switch.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { markedSquares, wordsThrough } from "./on_board.js";
import { describeHouseWord, listSenses, lookUp } from "./senses.js";

/** @import { Position } from "../board/board.js" */
/** @import { Square } from "../model/events.js" */
/** @import { WordTerms } from "./asking.js" */

const styled = loadStyle("senses");
const title = element("h2", { id: "definitions-title" });
const content = element("div", { id: "definitions", tabindex: "0", autofocus: "", "aria-live": "polite" });
const cross = svgElement("path", { d: "M6 6l12 12M18 6 6 18" });
const close = element(
  "button",
  { type: "button", class: "icon-button close", "data-close": "", "aria-label": t("Close") },
  svgElement("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, cross),
);
const dialog = element(
  "dialog",
  { id: "definitions-dialog", "aria-labelledby": title.id },
  element("form", { method: "dialog" }, title, content, close),
);
/** Counts what has been asked and said, so that a late answer is dropped. */
let shown = 0;

document.body.append(dialog);
onAidsSwitched((contest) => contest && dialog.open && say(...explainContest(contest)));

/**
 * @param {string[]} written in any case
 * @param {WordTerms} terms
 */
export async function define(written, terms) {
  const words = [...new Set(written.map((word) => word.toUpperCase()))];
  await styled;
  title.textContent = words.length === 1 ? words[0] : t("Definitions");
  if (!dialog.open) showDialog(dialog.id);
  if (terms.off) return say(terms.off);
  if (!words.length) return say(t("Choose a word on the board to see what it means."));
  say(t("Loading…"));
  const asked = shown;
  const contest = await contestInPlay();
  if (contest) return say(...explainContest(contest));
  const sections = await Promise.all(words.map((word) => describe(word, terms, words.length > 1)));
  if (asked === shown) content.replaceChildren(...sections);
}

/**
 * @param {Position["square"]} position
 * @param {Square | undefined} square by default, those of the move that is marked
 * @param {WordTerms} terms
 */
export function defineOnBoard(position, square, terms) {
  return define(wordsThrough(position, square ? [square] : markedSquares(position)), terms);
}

/** @param {(Node | string)[]} news */
function say(...news) {
  shown++;
  content.replaceChildren(element("p", { class: "hint" }, ...news));
}

/**
 * @param {string} word
 * @param {WordTerms} terms
 * @param {boolean} headed
 */
async function describe(word, terms, headed) {
  const section = element("section", {}, ...(headed ? [element("h3", { translate: "no" }, word)] : []));
  try {
    const checked = await lookUp(word, terms);
    const unknown = explain(new Refusal({ code: "invalid_words", words: [word] }));
    if (terms.houseWords?.includes(word))
      section.append(element("p", { class: "gain" }, describeHouseWord(word)));
    else if (!checked.valid) section.append(element("p", { class: "loss" }, unknown));
    section.append(listSenses(checked, terms.language));
  } catch (error) {
    section.append(element("p", { class: "problem" }, explain(asRefusal(error))));
  }
  return section;
}
