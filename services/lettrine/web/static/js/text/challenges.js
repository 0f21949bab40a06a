// Challenges in words. None of these texts says which word was wrong, since the ruling does not.

import { POINTS_A_WORD } from "../model/challenges.js";
import { formatList, t } from "./translate.js";

/** @import { Challenged, ChallengeRule } from "../model/events.js" */

/**
 * @param {ChallengeRule | "void" | undefined} rule
 * @returns {string[]} its name, for a list of terms; nothing if words cannot be challenged
 */
export function challengeTerms(rule) {
  if (!rule || rule === "void") return [];
  const names = {
    single: t("Single challenge"),
    double: t("Double challenge"),
    five: t("Five-point challenge"),
    fisf: t("Penalty challenge"),
  };
  return [names[rule]];
}

/**
 * @param {ChallengeRule} rule
 * @param {number} words how many are named
 * @param {string} name the mover's
 * @param {boolean} wentOut whether the move did
 */
export function describeCost(rule, words, name, wentOut) {
  const values = { name, n: POINTS_A_WORD * words };
  const cost = {
    single: () => t("If every word chosen is valid, it costs you nothing."),
    double: () => t("If every word chosen is valid, you lose your turn."),
    five: () => t("If every word chosen is valid, {name} gains {n} points.", values),
    fisf: () => t("If every word chosen is valid, you lose {n} points.", values),
  }[wentOut && rule === "double" ? "single" : rule]();
  return wentOut ? `${cost} ${t("The game then ends.")}` : cost;
}

/**
 * @param {Challenged} challenge
 * @param {string} name the challenger's
 * @param {string} mover
 */
export function describeChallenge({ words, withdrawal, bonus, penalty, turn_lost }, name, mover) {
  const values = { name, mover, words: formatList(words), n: bonus || penalty };
  if (withdrawal) {
    const ruling = t("{name} challenged {words}: the move is withdrawn.", values);
    return `${ruling} ${describeReturned(withdrawal.returned)}`.trim();
  }
  if (bonus) return t("{name} challenged {words}: the move stands, and {mover} gains {n} points.", values);
  if (penalty) return t("{name} challenged {words} and loses {n} points: the move stands.", values);
  if (turn_lost) return t("{name} challenged {words} and loses a turn: the move stands.", values);
  return t("{name} challenged {words}: the move stands.", values);
}

/** @param {string} returned the tiles that were drawn after a withdrawn move */
export function describeReturned(returned) {
  return returned && t("Back in the bag: {tiles}.", { tiles: [...returned].sort().join("\u00a0") });
}
