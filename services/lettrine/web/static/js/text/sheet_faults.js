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
    /^a spreadsheet has put (?<text>.+) in place of the rack/,
    (parts) => t("A spreadsheet has put {text} in place of the rack. Format its column as text.", parts),
  ],
  [/is not a rack:/, () => t("Write a rack in letters, with ? for a blank.")],
  [
    /^the rack (?<rack>\S+) should have one blank/,
    (parts) => t("In a joker game, the rack {rack} needs one blank.", parts),
  ],
  [/^the rack (?<rack>\S+) has no top/, (parts) => t("The rack {rack} has no top.", parts)],
  [/is not a word:/, () => t("Write a word in letters, with a blank in brackets.")],
  [
    /^it is not clear which letter of (?<word>\S+) at/,
    (parts) => t("Put the blank of {word} in brackets.", parts),
  ],
  [
    /^(?<square>\S+) (?<word>\S+) runs off the board/,
    (parts) => t("{word} at {square} runs off the board.", parts),
  ],
  [
    /^(?<square>\S+) (?<word>\S+) does not fit: (?<taken>\S+) holds (?<letter>\w)/,
    (parts) => t("{word} at {square} does not fit: {taken} holds {letter}.", parts),
  ],
  [
    /^(?<word>\S+) at (?<square>\S+) is only a part of (?<whole>\w+)/,
    (parts) => t("{word} at {square} is only a part of {whole}. Write the whole word.", parts),
  ],
  [
    /^(?<word>\S+) at (?<square>\S+) cannot be played\. .*centre/,
    (parts) => t("{word} at {square} misses the centre square.", parts),
  ],
  [
    /^(?<word>\S+) at (?<square>\S+) cannot be played\. .*touch/,
    (parts) => t("{word} at {square} touches no tile on the board.", parts),
  ],
  [
    /^this row is numbered (?<written>\d+), where (?<due>\d+)/,
    (parts) => t("This row is numbered {written}, where {due} should come.", parts),
  ],
  [
    /^this total is not .* (?<total>\d+)$/,
    (parts) => t("The tops above this total add up to {total}.", parts),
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
