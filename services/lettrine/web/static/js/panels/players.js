import { element } from "../dom/elements.js";
import { describeLeaving } from "../text/narration.js";
import { formatRating } from "../text/players.js";
import { formatScore, t, tn } from "../text/translate.js";
import { nameplate } from "./nameplate.js";

/** @import { Rating } from "../model/events.js" */
/** @import { Game } from "../model/game.js" */

/**
 * The cards' clocks are left empty, for `Clocks` to fill.
 * @param {HTMLElement} list
 * @param {Game} game
 * @param {number | null} mine the reader's seat
 * @param {boolean[] | undefined} connected by seat, once it is known
 * @param {(Rating | undefined)[]} ratings by seat
 */
export function showPlayers(list, game, mine, connected, ratings) {
  const focused = [...list.children].findIndex((child) => child.contains(document.activeElement));
  list.dataset.seats = `${game.setup.seats}`;
  list.replaceChildren(
    ...Array.from({ length: game.setup.seats }, (_, seat) =>
      card(game, seat, mine, connected && (connected[seat] ?? false), ratings[seat]),
    ),
  );
  list.children[focused]?.querySelector("a")?.focus();
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number | null} mine
 * @param {boolean | undefined} connected
 * @param {Rating | undefined} rating
 */
function card(game, seat, mine, connected, rating) {
  const player = game.players[seat];
  if (!player)
    return element("li", { class: "player vacant" }, element("span", { class: "name" }, t("Free seat")));
  const notes = [
    seat === mine && t("you"),
    player.left && describeLeaving(player.left),
    // Racks are full until the bag is empty; from then on their sizes decide the game.
    game.status === "playing" &&
      !game.bag &&
      !player.left &&
      seat !== mine &&
      tn("{n} tile", "{n} tiles", player.tiles),
  ];
  const plate = nameplate(player, { linked: true });
  // A clock does not stop while its player reads a profile.
  if (game.status === "playing") plate.querySelector("a")?.setAttribute("target", "_blank");
  if (rating) plate.append(element("span", { class: "rating", title: t("Rating") }, formatRating(rating)));
  if (seat !== mine && !player.bot && connected !== undefined) plate.append(presence(connected));
  const made = element(
    "li",
    { class: "player", "aria-current": `${game.toMove === seat}` },
    plate,
    element("small", {}, notes.filter(Boolean).join(" · ")),
    element("b", { class: "score" }, formatScore(player.score)),
    ...(game.setup.time_control ? [element("span", { class: "clock", role: "timer" })] : []),
  );
  made.classList.toggle("awaited", !player.joined);
  made.classList.toggle("left", player.left !== null);
  made.classList.toggle("winner", game.ending?.result.winners.includes(seat) ?? false);
  return made;
}

/** @param {boolean} connected */
function presence(connected) {
  const label = connected ? t("connected") : t("not connected");
  return element("span", {
    class: "presence",
    "data-connected": `${connected}`,
    role: "img",
    "aria-label": label,
    title: label,
  });
}
