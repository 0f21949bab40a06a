// The front page's cards for the game of the day and for a board in play.

import { byId } from "../dom/elements.js";
import { EMPTY } from "../model/squares.js";
import { gamePath, orNothing } from "../net/api.js";
import { roomPath, rooms } from "../net/rooms.js";
import { boardPicture } from "../site/board_picture.js";
import { points } from "../text/narration.js";
import { displayName, shownName } from "../text/players.js";
import { formatScore, t } from "../text/translate.js";

/** @import { View } from "../model/events.js" */

let wantedLexicon = "";
/** @type {View | null | undefined} null while the lesson is shown */
let shownGame;

/**
 * If the server cannot say, the card still leads to the page of duplicate.
 * @param {string} lexicon
 * @param {boolean} account whether the reader has one
 */
export async function showDailyGame(lexicon, account) {
  wantedLexicon = lexicon;
  const daily = await rooms.daily(lexicon, null).catch(orNothing);
  if (wantedLexicon !== lexicon) return;
  const [room, leader] = [daily?.room, daily?.players[0]];
  const resume = room?.status === "finished" ? t("See your game") : t("Resume your game");
  byId("daily-date").dataset.letter = `${new Date(daily?.day ?? Date.now()).getUTCDate()}`;
  byId("daily-game", HTMLAnchorElement).href = room ? roomPath(room.id) : "/duplicates#daily";
  byId("daily-step").textContent = room ? resume : account ? t("Play today’s game") : t("Needs an account");
  byId("daily-leader").textContent = leader
    ? t("{name} leads with {points}.", { name: shownName(leader.name), points: points(leader.total) })
    : t("The same letters for everybody.");
}

/**
 * Show the fullest board, and stay with it while its game lasts. With none, show the game that teaches the rules.
 * @param {View[]} games
 */
export function showBoardInPlay(games) {
  const [fullest = null] = games.filter(countTiles).sort((a, b) => countTiles(b) - countTiles(a));
  const game = games.find(({ id }) => id === shownGame?.id) ?? fullest;
  if (shownGame !== undefined && game?.hash === shownGame?.hash) return;
  shownGame = game;
  const card = byId("in-play", HTMLAnchorElement);
  card.href = game ? gamePath(game.id) : "/rules";
  byId("in-play-board").replaceChildren(boardPicture(game?.board ?? JSON.parse(card.dataset.lesson ?? "")));
  byId("in-play-title").textContent = game ? t("A game in play") : t("How to play");
  byId("in-play-step").textContent = game ? t("Watch") : t("Read the rules");
  byId("in-play-players").textContent = game
    ? game.players.map((player) => `${displayName(player)} ${formatScore(player.score)}`).join(" – ")
    : t("Learn the game in five moves.");
}

/** @param {View} game */
function countTiles({ board }) {
  return board.join("").replaceAll(EMPTY, "").length;
}
