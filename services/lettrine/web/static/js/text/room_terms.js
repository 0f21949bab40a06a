// A duplicate room's terms and figures, as lists and pages write them.

import { formatDuration } from "./clocks.js";
import { shortLexiconName } from "./narration.js";
import { language, t } from "./translate.js";

/** @import { RoomTerms } from "../duplicate/room.js" */

const percents = new Intl.NumberFormat(language, {
  style: "percent",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** @param {number} percent never rounded up to 100, which means that every top was found */
export function formatPercent(percent) {
  return percents.format((percent < 100 ? Math.min(percent, 99.9) : percent) / 100);
}

/** @param {RoomTerms & { day: string | null }} room */
export function roomTitle({ day, topping }) {
  return day ? t("Game of the day") : topping ? t("Topping") : t("Duplicate");
}

/** @param {RoomTerms & { seeded?: boolean, from_sheet?: boolean }} room */
export function describeRoomTerms(room) {
  const { lexicon, seconds } = room;
  return [
    shortLexiconName(lexicon),
    { standard: "", "7sur8": t("7 of 8"), "7et8": t("7 and 8") }[room.variant ?? "standard"],
    room.joker && t("Joker game"),
    seconds && t("{span} a round", { span: formatDuration(seconds) }),
    seconds === null && !room.topping && t("No clock"),
    room.checked && t("Words checked at once"),
    room.private && t("Private"),
    room.from_sheet ? t("From a sheet") : room.seeded && t("Its creator chose the order of the tiles"),
  ]
    .filter(Boolean)
    .join(" · ");
}
