// The sound and the notification that a player can ask for, on their turn.

import { byId } from "../dom/elements.js";
import { prefer, preferred } from "../storage/preferences.js";
import { t } from "../text/translate.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;

/** @type {AudioContext | undefined} */
let audio;

export function enableAlerts() {
  const [sound, notification] = ["sound", "notification"].map((id) => byId(id, HTMLInputElement));
  sound.checked = preferred("sound") === "true";
  sound.onchange = () => {
    prefer("sound", `${sound.checked}`);
    if (sound.checked) chime();
  };
  // A browser lets a page start its audio only while the player is touching it.
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => sound.checked && wake());

  notification.checked =
    preferred("notification") === "true" && window.Notification?.permission === "granted";
  notification.onchange = async () => {
    const refused = notification.checked && (await window.Notification?.requestPermission()) !== "granted";
    if (refused) notification.checked = false;
    byId("notification-problem").textContent = refused
      ? t("Your browser does not allow notifications from this site.")
      : "";
    prefer("notification", `${notification.checked}`);
  };
}

/** @param {string} news what has just made it the reader's turn */
export function alertTurn(news) {
  if (byId("sound", HTMLInputElement).checked) chime();
  if (!byId("notification", HTMLInputElement).checked || document.hasFocus()) return;
  try {
    new Notification(t("Your turn"), { body: news, tag: location.pathname }).onclick = () => window.focus();
  } catch {
    // Android grants the permission, yet shows only a service worker's notifications.
  }
}

function wake() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

function chime() {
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
