// The parts of the Fairness pane that a game and a duplicate room share.

import { byId, element } from "../dom/elements.js";
import { orNothing } from "../net/api.js";
import { backoffMs } from "../net/retry.js";
import { describeOutcome, describeReport } from "../text/findings.js";

/** @import { Outcome } from "../fairness/checks.js" */
/** @import { Report } from "../net/api.js" */

/**
 * @param {string} verdict
 * @param {{ title: string, meaning: string }} words
 */
export function showVerdict(verdict, { title, meaning }) {
  byId("replay").dataset.verdict = verdict;
  byId("finding").textContent = title;
  byId("meaning").textContent = meaning;
}

/**
 * @param {Record<string, Outcome>} checks
 * @param {Record<string, Record<Outcome["state"], string>>} sentences by check
 */
export function showChecks(checks, sentences) {
  const failedFirst = Object.entries(checks).sort(
    ([, a], [, b]) => Number(b.state === "failed") - Number(a.state === "failed"),
  );
  byId("checks").replaceChildren(
    ...failedFirst.map(([check, outcome]) =>
      element(
        "li",
        { "data-check": check, "data-state": outcome.state },
        describeOutcome(sentences[check], outcome),
      ),
    ),
  );
}

/**
 * Show the server's own audit, which is its word and no more. A worker makes it soon after the end.
 * @param {() => Promise<Report | null>} fetchReport
 * @param {boolean} [challenges] whether words could be challenged
 */
export async function awaitReport(fetchReport, challenges = false, asked = 0) {
  const report = await fetchReport().catch(orNothing);
  if (!report)
    return void setTimeout(() => awaitReport(fetchReport, challenges, asked + 1), backoffMs(asked));
  const line = byId("report");
  line.dataset.state = { verified: "passed", incomplete: "unchecked", failed: "failed" }[report.verdict];
  line.textContent = describeReport(report, challenges);
}
