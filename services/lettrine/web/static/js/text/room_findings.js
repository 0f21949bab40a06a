// What a check of a duplicate room does and does not show, in a player's words.

import { CHECKS, VERDICTS } from "./findings.js";
import { t } from "./translate.js";

/** @import { RoomVerdict } from "../fairness/room.js" */

/** @type {Record<RoomVerdict, { title: string, meaning: string }>} */
export const ROOM_VERDICTS = {
  ...VERDICTS,
  consistent: {
    title: VERDICTS.consistent.title,
    meaning: t(
      "Every rack follows from the seed in the log, and the scores add up. But only a browser that joined before the start can prove that the server did not choose the draws.",
    ),
  },
  daily: {
    title: VERDICTS.consistent.title,
    meaning: t(
      "Every rack follows from the day’s seed, and the scores add up. That game is the same for everybody, so no player adds a random number, and nothing proves that the server did not choose it.",
    ),
  },
  sheet: {
    title: t("The racks came from a sheet"),
    meaning: t(
      "The scores add up. But the racks and tops were taken as the sheet gave them, so this proves nothing about the draws.",
    ),
  },
  aborted: {
    title: VERDICTS.aborted.title,
    meaning: t("The log is consistent, and the game ended before its first round."),
  },
};

export const ROOM_CHECKS = {
  ...CHECKS,
  draws: { ...CHECKS.draws, passed: t("Every draw follows from the seed, rejected racks included.") },
  scores: {
    passed: t("Every top, answer and solo has the right score."),
    failed: t("A move or a score is wrong."),
    unchecked: t("The scores could not be checked."),
  },
  nonce: { ...CHECKS.nonce, unchecked: t("No random number from this browser had a part in the draws.") },
};
