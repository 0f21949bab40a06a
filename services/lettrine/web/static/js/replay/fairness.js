import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { auditCommand } from "../fairness/command.js";
import { verify } from "../fairness/verify.js";
import { remembered } from "../storage/games.js";
import { describeOutcome, describeReport, VERDICTS } from "../text/findings.js";
import { t } from "../text/translate.js";
import { showLuck } from "./luck.js";

/** @import { Check, Verdict } from "../fairness/verify.js" */
/** @import { Sheet } from "../model/sheet.js" */
/** @import { Report } from "../net/api.js" */

/**
 * Check a log against what this browser saved of its game, and show what that proves.
 * @param {Sheet} sheet
 * @param {{ game: string, log: Uint8Array, source: string }} record `source` is its address or file name
 */
export function showFindings(sheet, { game, log, source }) {
  const saved = remembered(game);
  const { verdict, checks, draws, seat } = verify(log, game, saved);
  const failedFirst = Object.entries(checks).sort(
    ([, a], [, b]) => Number(b.state === "failed") - Number(a.state === "failed"),
  );
  showVerdict(verdict, VERDICTS[verdict]);
  byId("checks").replaceChildren(
    ...failedFirst.map(([check, outcome]) =>
      element(
        "li",
        { "data-check": check, "data-state": outcome.state },
        describeOutcome(/** @type {Check} */ (check), outcome),
      ),
    ),
  );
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
  byId("command", HTMLTextAreaElement).value = auditCommand(fileName, {}, null);
}

/** @param {Report} report the server's, which is its word and no more */
export function showReport(report) {
  const line = byId("report");
  line.dataset.state = { verified: "passed", incomplete: "unchecked", failed: "failed" }[report.verdict];
  line.textContent = describeReport(report);
}

/**
 * @param {Verdict | "gcg"} verdict
 * @param {{ title: string, meaning: string }} words
 */
function showVerdict(verdict, { title, meaning }) {
  byId("replay").dataset.verdict = verdict;
  byId("finding").textContent = title;
  byId("meaning").textContent = meaning;
}
