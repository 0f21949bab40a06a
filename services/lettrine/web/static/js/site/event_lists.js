// The lists of coming and past events: the server's tournaments, or a club's tournaments and evenings.

import { element } from "../dom/elements.js";
import { roomPath } from "../net/rooms.js";
import { tournamentPath } from "../net/tournaments.js";
import { describeWinners, shortLexiconName } from "../text/narration.js";
import { displayName } from "../text/players.js";
import { formatName } from "../text/tournaments.js";
import { formatDate, formatMoment, t, tn } from "../text/translate.js";
import { showPagedRows } from "./paged_rows.js";
import { about } from "./rows.js";

/** @import { ListedEvent, ListedEvents } from "../net/tournaments.js" */

/** @param {(when: string, after: number) => Promise<ListedEvents>} list */
export function showEvents(list) {
  const emptyTexts = { coming: t("Nothing is planned yet."), past: t("No results yet.") };
  return Promise.all(
    Object.entries(emptyTexts).map(([when, emptyText]) => {
      const page = async (/** @type {number} */ after) => {
        const { events, next } = await list(when, after);
        return { rows: events.map(eventRow), next };
      };
      return showPagedRows(when, page, emptyText);
    }),
  );
}

/** @param {ListedEvent} event */
export function eventRow(event) {
  const { id, status, starts_at, players, winners } = event;
  const details = [
    status === "finished" ? formatDate(event.at) : starts_at && formatMoment(starts_at),
    event.format && formatName(event.format),
    shortLexiconName(event.lexicon),
    event.over_the_board && t("Over the board"),
    event.rated && t("Rated games"),
    event.private && event.format && t("Private tournament"),
    players !== null && tn("{n} player", "{n} players", players),
  ];
  const aside =
    status === "playing"
      ? element("span", { class: "pill" }, t("Under way"))
      : element("small", {}, winners.length ? describeWinners(winners.map(displayName)) : "");
  return element(
    "a",
    { class: "row", href: event.kind === "tournament" ? tournamentPath(id) : roomPath(id) },
    about(
      [element("bdi", { class: "title" }, event.name ?? t("Duplicate evening"))],
      details.filter(Boolean).join(" · "),
    ),
    element("span", { class: "aside" }, aside),
  );
}
