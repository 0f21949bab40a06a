import { element } from "../dom/elements.js";
import { nameOf } from "../text/narration.js";
import { figure, t, tn } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

/**
 * @param {HTMLElement} list
 * @param {Game} game
 * @param {number | null} mine the reader's seat
 */
export function showPlayers(list, game, mine) {
  list.dataset.seats = `${game.setup.seats}`;
  list.replaceChildren(...Array.from({ length: game.setup.seats }, (_, seat) => card(game, seat, mine)));
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {number | null} mine
 */
function card(game, seat, mine) {
  const player = game.players[seat];
  if (!player)
    return element("li", { class: "player vacant" }, element("span", { class: "name" }, t("Free seat")));
  const notes = [
    seat === mine && t("you"),
    player.left && t("resigned"),
    // Racks are full until the bag is empty; from then on their sizes decide the game.
    game.status === "playing" &&
      !game.bag &&
      !player.left &&
      seat !== mine &&
      tn("{n} tile", "{n} tiles", player.tiles),
  ];
  const made = element(
    "li",
    { class: "player", "aria-current": `${game.toMove === seat}` },
    element("span", { class: "name" }, nameOf(game, seat)),
    element("small", {}, notes.filter(Boolean).join(" · ")),
    element("b", { class: "score" }, figure(player.score)),
  );
  made.classList.toggle("left", player.left);
  made.classList.toggle("winner", game.ending?.result.winners.includes(seat) ?? false);
  return made;
}
