import { byId } from "../dom/elements.js";

/** @import { Player } from "../model/game.js" */

/**
 * Offer to report a game's other players, from its menu and from its chat.
 * @param {string} game its id
 * @param {Player[]} players
 * @param {string} [me]
 */
export function offerReport(game, players, me) {
  const others = players.filter(({ id, bot }) => id !== me && !bot);
  for (const button of [byId("report"), byId("report-chat")]) {
    button.hidden = !others.length;
    button.onclick = async () => (await import("../site/report.js")).askForReport(others, { game });
  }
}
