// The server says in English why it refuses a sheet. The faults that clubs meet most are said again here.

import { element } from "../dom/elements.js";
import { t } from "./translate.js";

/** @type {[RegExp, (parts: Record<string, string>) => string][]} */
const FAULTS = [
  [
    /^(?<word>\S+) at (?<square>\S+) scores (?<worth>\d+), not (?<written>\d+)/,
    (parts) => t("{word} at {square} scores {worth}, not {written}.", parts),
  ],
  [
    /^(?<word>\S+) at (?<square>\S+) needs (?<tiles>\S+), which the rack (?<rack>\S+) lacks/,
    (parts) => t("{word} at {square} needs {tiles}, which the rack {rack} lacks.", parts),
  ],
  [
    /^the rack (?<rack>\S+) has (?<count>\d+) tiles, and should have (?<due>\d+)/,
    (parts) => t("The rack {rack} has {count} tiles, and should have {due}.", parts),
  ],
  [
    /^the rack (?<rack>\S+) has \d+ of /,
    (parts) => t("The tiles that are left cannot make the rack {rack}.", parts),
  ],
  [
    /^the rack (?<rack>\S+) keeps (?<kept>\S+), but the last top left (?<leave>[A-Z?]+)/,
    (parts) => t("The rack {rack} keeps {kept}, but the last top left {leave}.", parts),
  ],
  [
    /^no round was found|: a row has a rack, a word/,
    () => t("A row needs a rack, a word, a square such as H4, and a score."),
  ],
];

/**
 * @param {string} detail the server's, such as `line 2: JOKER at H4 scores 58, not 60`
 * @returns {{ line: number, cause: Node | string }} `line` is 0 for a fault of the whole sheet
 */
export function explainSheet(detail) {
  const [, line = "0", english] = /^(?:line (\d+): )?(.*)/s.exec(detail) ?? [];
  const advice = english.includes("the whole sheet fits")
    ? ` ${t("The sheet fits other terms: check the lexicon, the variant and the joker.")}`
    : "";
  for (const [pattern, say] of FAULTS) {
    const found = pattern.exec(english);
    if (found) return { line: Number(line), cause: say(found.groups ?? {}) + advice };
  }
  return { line: Number(line), cause: element("span", { lang: "en" }, english) };
}
