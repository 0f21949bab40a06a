import { element } from "../dom/elements.js";
import { playerPath } from "../net/api.js";
import { isBot, levelName, shownName } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { Named } from "../model/events.js" */

/**
 * A player's name, with the label that a bot always wears.
 * @param {Named & { id: string }} player
 * @param {{ linked?: boolean, prefix?: string }} [options] `linked` leads to their profile
 */
export function nameplate(player, { linked = false, prefix = "" } = {}) {
  const text = prefix + (levelName(player) || shownName(player.name));
  return element(
    "span",
    { class: "nameplate" },
    linked
      ? element("a", { class: "name", href: playerPath(player.id) }, text)
      : element("span", { class: "name" }, text),
    ...(isBot(player) ? [" ", element("span", { class: "tag" }, t("bot"))] : []),
  );
}
