import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { auditCommand } from "../fairness/command.js";
import { verify } from "../fairness/verify.js";
import { remembered } from "../storage/games.js";
import { describeHouseWords } from "../text/entries.js";
import { CHECKS, VERDICTS } from "../text/findings.js";
import { t } from "../text/translate.js";
import { showChecks, showVerdict } from "./findings.js";
import { showLuck } from "./luck.js";

/** @import { Sheet } from "../model/sheet.js" */

/**
 * Check a log against what this browser saved of its game, and show what that proves.
 * @param {Sheet} sheet
 * @param {{ game: string, log: Uint8Array, source: string }} record `source` is its address or file name
 */
export function showFindings(sheet, { game, log, source }) {
  const saved = remembered(game);
  const { verdict, checks, draws, seat, houseWords } = verify(log, game, saved);
  showVerdict(verdict, VERDICTS[verdict]);
  showChecks(checks, CHECKS);
  showHouseWords(houseWords);
  showLuck(sheet, draws);
  byId("command", HTMLTextAreaElement).value = auditCommand(source, saved, seat);
  announce(VERDICTS[verdict].title);
  return verdict;
}

/** @param {string} fileName of a GCG file, which records no draws */
export function showNoFindings(fileName) {
  showVerdict("gcg", {
    title: t("The draws could not be checked"),
    meaning: t("A GCG file does not record the bag. The command below checks its moves and scores."),
  });
  showHouseWords([]);
  byId("command", HTMLTextAreaElement).value = auditCommand(fileName, {}, null);
}

/** @param {string[]} words */
function showHouseWords(words) {
  byId("house-words").hidden = !words.length;
  byId("house-words").textContent = `${describeHouseWords(words)}.`;
}
