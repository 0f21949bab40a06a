// The sound and the notification that a player can ask for, on their turn.

import { byId } from "../dom/elements.js";
import { gamePath } from "../net/api.js";
import { notifier, wantsNotifications } from "../notifications/push.js";
import { prefer, preferred } from "../storage/preferences.js";
import { language, t } from "../text/translate.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;

/** @type {AudioContext | undefined} */
let audio;

export function enableSound() {
  const sound = byId("sound", HTMLInputElement);
  sound.checked = preferred("sound") === "true";
  sound.onchange = () => {
    prefer("sound", `${sound.checked}`);
    if (sound.checked) chime();
  };
  wakeAudioOnTouch(() => sound.checked);
}

/**
 * The server pushes nothing to a player whose game is open, so its page notifies them.
 * @param {string} game its id
 * @param {string} news what has just made it the reader's turn
 */
export async function alertTurn(game, news) {
  if (byId("sound", HTMLInputElement).checked) chime();
  if (!wantsNotifications() || document.hasFocus()) return;
  const options = { body: news, tag: tagOf(game), lang: language, renotify: true, data: gamePath(game) };
  (await notifier()).showNotification(t("Your turn"), options);
}

/**
 * Take a game's notification away whenever the reader comes to its page.
 * @param {string} game
 */
export function clearAlertsOnReturn(game) {
  const clear = async () => {
    if (!wantsNotifications() || !document.hasFocus()) return;
    for (const shown of await (await notifier()).getNotifications({ tag: tagOf(game) })) shown.close();
  };
  addEventListener("focus", clear);
  clear();
}

/**
 * It is that of the server's messages too, so that each replaces the last.
 * @param {string} game
 */
function tagOf(game) {
  return `game-${game}`;
}

/**
 * A browser lets a page start its audio only while the player is touching it.
 * @param {() => boolean} wanted
 */
export function wakeAudioOnTouch(wanted) {
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => wanted() && wake());
}

function wake() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

export function chime() {
  // Notes given to a page that may not sound yet would all ring at its first touch.
  if (!audio && !navigator.userActivation?.hasBeenActive) return;
  const context = wake();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  }
}
