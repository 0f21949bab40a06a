// The one switch for all that could help a player in a contest: checker, hints, review and analysis.

import { element } from "../dom/elements.js";
import { isUnaided } from "../model/challenges.js";
import { api, call, gamePath, orNothing } from "../net/api.js";
import { channel } from "../net/channel.js";
import { withRetries } from "../net/retry.js";
import { roomPath, rooms } from "../net/rooms.js";
import { t } from "../text/translate.js";

/** @import { RoomView } from "../duplicate/room.js" */
/** @import { View } from "../model/events.js" */

/** @typedef {{ kind: "rated" | "challenge" | "room", address: string }} Contest one of the reader's, in play */

/** @type {((contest: Contest | null) => void)[]} */
const listeners = [];
/** @type {View[]} stands in for the channel's games until those have come */
let listedGames = [];
/** @type {RoomView[]} */
let listedRooms = [];
/** @type {string | undefined} the address of the contest last told to the listeners; empty for none */
let told;

channel.onChange(() => told !== undefined && tell());
// The channel tells of games but not of rooms, so those are asked for again whenever the reader comes back.
addEventListener("focus", () => listeners.length && contestInPlay());
document.addEventListener("visibilitychange", () => !document.hidden && listeners.length && contestInPlay());

/**
 * Ask afresh. Every aid waits for this before it asks the server for anything.
 * @returns {Promise<Contest | null>} null if aids are allowed
 */
export async function contestInPlay() {
  if (!channel.me) channel.open(await withRetries(api.me));
  if (channel.me) {
    // While a service is down its games stand still, and what was last known of them holds.
    const live = channel.loaded && !channel.down;
    const [mine, unfinished] = await Promise.all([
      live ? undefined : call("/me/games").catch(orNothing),
      rooms.unfinished().catch(orNothing),
    ]);
    listedGames = mine?.games ?? listedGames;
    listedRooms = unfinished ?? listedRooms;
  }
  return tell();
}

/** @param {(contest: Contest | null) => void} listener told the first answer, and then each change */
export function onAidsSwitched(listener) {
  listeners.push(listener);
  if (told !== undefined) listener(current());
}

/**
 * Why aids are off, and the way to the game that turns them off.
 * @param {Contest} contest
 */
export function explainContest({ kind, address }) {
  const why = {
    rated: t("No help is offered while you have a rated game in play."),
    challenge: t("No help is offered while you have a game with challenges in play."),
    room: t("No help is offered while a round of your duplicate game is open."),
  }[kind];
  const here = address === location.pathname;
  return here ? [why] : [why, " ", element("a", { class: "link", href: address }, t("Go to the game"))];
}

/** @returns {Contest | null} */
function current() {
  const games = channel.loaded ? [...channel.games.values()] : listedGames;
  const game = games.find((each) => each.status === "playing" && isUnaided(each));
  if (game) return { kind: game.rated ? "rated" : "challenge", address: gamePath(game.id) };
  // A paused round is still open: its rack has been seen.
  const room = listedRooms.find(({ joined, stage }) => joined && stage === "open");
  return room ? { kind: "room", address: roomPath(room.id) } : null;
}

function tell() {
  const contest = current();
  if (told === (contest?.address ?? "")) return contest;
  told = contest?.address ?? "";
  for (const listener of listeners) listener(contest);
  return contest;
}
