// What a check of the draws does and does not show, in a player's words.

import { t } from "./translate.js";

/** @import { Check, Outcome, Verdict } from "../fairness/verify.js" */
/** @import { Report } from "../net/api.js" */

/** @type {Record<Verdict, { title: string, meaning: string }>} */
export const VERDICTS = {
  proved: {
    title: t("The draws were fair"),
    meaning: t(
      "The order of the tiles follows from a secret number, the seed, and from a random number that your browser added once the server had sealed it. So the server could neither pick the draws nor change them.",
    ),
  },
  consistent: {
    title: t("No fault was found in the draws"),
    meaning: t(
      "The tiles came out in the order set by the game’s secret number, its seed. But only the browser that joined the game holds all that is needed to prove that the server did not choose the draws or rewrite the log.",
    ),
  },
  seeded: {
    title: t("Its creator chose the order of the tiles"),
    meaning: t(
      "Every tile follows from the seed in the log. But the game’s creator chose that seed and could know every draw, so this proves no fairness.",
    ),
  },
  aborted: {
    title: t("No tile was drawn"),
    meaning: t("No fault was found: the game was cancelled before the deal."),
  },
  unknown: {
    title: t("The draws could not be checked"),
    meaning: t("This log uses a kind of bag that this page does not know."),
  },
  failed: {
    title: t("This game fails the check"),
    meaning: t(
      "The log contradicts itself or what your browser saved, so do not trust its draws. Keep the log and the command below: they let anyone repeat the check.",
    ),
  },
};

/** @type {Record<Check, Record<Outcome["state"], string>>} */
export const CHECKS = {
  chain: {
    passed: t("The log is whole, each line sealed by the next."),
    failed: t("The log is cut or altered."),
    unchecked: "",
  },
  seed: {
    passed: t("The revealed seed fits the seal."),
    failed: t("The log reveals no seed that fits the seal."),
    unchecked: t("The seed could not be checked."),
  },
  draws: {
    passed: t("Every draw follows from the seed."),
    failed: t("A draw does not follow from the seed."),
    unchecked: t("The draws could not be checked"),
  },
  commitment: {
    passed: t("The seal is the one that you saved."),
    failed: t("The seal is not the one that you saved."),
    unchecked: t("No seal was saved in this browser."),
  },
  nonce: {
    passed: t("Your random number is in the log."),
    failed: t("Your random number was replaced."),
    unchecked: t("No random number came from this browser."),
  },
  racks: {
    passed: t("Your racks are the ones that you were shown."),
    failed: t("A rack is not the one that you were shown."),
    unchecked: t("No rack of yours could be compared."),
  },
  head: {
    passed: t("Nothing that you saw has been rewritten."),
    failed: t("The game has been rewritten since you saw it."),
    unchecked: t("No fingerprint of the game was saved in this browser."),
  },
};

/**
 * @param {Record<Outcome["state"], string>} sentences
 * @param {Outcome} outcome
 */
export function describeOutcome(sentences, { state, version }) {
  const said = sentences[state];
  return version ? `${said} ${t("See line {line} of the log.", { line: `${version}` })}` : said;
}

/**
 * @param {Report} report
 * @param {boolean} challenges whether the game had them, and so may hold words that nobody judged
 */
export function describeReport({ verdict, fault }, challenges) {
  if (verdict === "verified" && challenges)
    return t(
      "The server found every draw, ruling and score correct. Words that nobody challenged are not judged.",
    );
  if (verdict === "verified") return t("The server found every draw, word and score correct.");
  if (verdict === "incomplete") return t("The server found nothing wrong, but could not make every check.");
  const where = fault?.version ? t("See line {line} of the log.", { line: `${fault.version}` }) : "";
  return `${t("The server found a fault.")} ${where}`;
}
