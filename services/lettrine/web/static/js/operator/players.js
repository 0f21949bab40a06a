// Finding players, and the rows in which they are listed.

import { byId, element } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { operator } from "../net/operator.js";
import { about } from "../site/rows.js";
import { bidiIsolate, formatDate, formatMoment, t, tn } from "../text/translate.js";
import { addressOf, joined, showList } from "./parts.js";

/** @import { ModeratedPlayer } from "../net/operator.js" */

onSubmit("find", showPlayers);

export function showPlayers() {
  const name = byId("wanted-name", HTMLInputElement).value.trim();
  const mark = byId("wanted-mark", HTMLSelectElement).value;
  const page = async (/** @type {number} */ after) => {
    const { players, next } = await operator.players({ name, mark, after });
    return { rows: players.map(playerRow), next };
  };
  return showList("found", page, t("No player was found."));
}

/** @param {ModeratedPlayer} player */
export function playerRow(player) {
  return element(
    "a",
    { class: "row", href: addressOf("player", player.id) },
    about(markedName(player), describePlayer(player)),
  );
}

/** @param {ModeratedPlayer} player */
export function markedName(player) {
  const marks = [
    player.operator && t("operator"),
    player.banned && t("banned"),
    isMuted(player) && t("muted"),
    player.unrated && t("out of the ratings"),
  ];
  const kind = player.operator ? "tag" : "tag loss";
  return [
    element("span", { class: "name" }, bidiIsolate(player.name)),
    ...marks.flatMap((mark) => (mark ? [" ", element("span", { class: kind }, mark)] : [])),
  ];
}

/** @param {ModeratedPlayer} player */
export function describePlayer(player) {
  const { account, signed_up_at, muted_until, open_reports, rerating } = player;
  return joined(
    account && signed_up_at
      ? t("Account since {date}", { date: formatDate(signed_up_at) })
      : account
        ? t("Member")
        : t("Guest"),
    open_reports && tn("{n} report to deal with", "{n} reports to deal with", open_reports),
    isMuted(player) && t("Can write again {when}", { when: formatMoment(muted_until ?? 0) }),
    rerating && t("The ratings are being worked out again"),
  );
}

/** @param {ModeratedPlayer} player */
export function isMuted({ muted_until }) {
  return (muted_until ?? 0) > Date.now();
}
