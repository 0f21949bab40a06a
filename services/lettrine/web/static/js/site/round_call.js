// Getting the attention of a player whose tournament game is ready.

import { markTitle } from "../dom/title.js";
import { serverNow, syncTime } from "../net/time.js";
import { chime } from "../play/alerts.js";
import { preferred } from "../storage/preferences.js";
import { formatTime } from "../text/clocks.js";
import { t } from "../text/translate.js";

/** @import { View } from "../model/events.js" */

export function ringForRound() {
  syncTime();
  if (preferred("round-sound") !== "false") chime();
}

/** @param {boolean} called whether the tab's title should say so */
export function callInTitle(called) {
  markTitle("call", called ? `${t("Your game is ready")} ·` : "");
}

/** @param {View} game */
export function describeTimeToJoin({ join_by }) {
  return t("{time} left to join", { time: formatTime(Math.max((join_by ?? 0) - serverNow(), 0)) });
}
