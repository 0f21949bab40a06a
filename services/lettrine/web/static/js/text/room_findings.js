// What a check of a duplicate room does and does not show, in a player's words.

import { CHECKS, VERDICTS } from "./findings.js";
import { t } from "./translate.js";

/** @import { RoomFindings, RoomVerdict } from "../fairness/room.js" */

/** @type {Record<RoomVerdict, { title: string, meaning: string }>} */
const ROOM_VERDICTS = {
  ...VERDICTS,
  proved: {
    title: t("The draws follow from the sealed seed"),
    meaning: t(
      "The server sealed its seed before your browser added a random number, and changed no draw after the start. It could still have picked among deals, by making up a last player or reordering those who joined. Your browser cannot tell whether each top was the best move.",
    ),
  },
  consistent: {
    title: VERDICTS.consistent.title,
    meaning: t(
      "Every rack follows from the seed in the log, and the scores add up. But only a browser that joined before the start can prove that the seed was sealed in advance.",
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
    meaning: t("No fault was found: the game ended before its first round."),
  },
};

/** With nobody else at the start, there is no player to make up and no order to change. */
const PROVED_ALONE = {
  title: VERDICTS.proved.title,
  meaning: t(
    "The server sealed its seed before your browser added a random number of its own, and every rack follows from them. So it could neither pick the draws nor change them. Your browser cannot tell whether each top was the best move.",
  ),
};

/** @param {RoomFindings} findings */
export function describeRoomVerdict({ verdict, starters }) {
  return verdict === "proved" && starters === 1 ? PROVED_ALONE : ROOM_VERDICTS[verdict];
}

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
