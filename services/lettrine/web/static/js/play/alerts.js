// The sound and the notification that a player can ask for, on their turn.

import { byId } from "../dom/elements.js";
import { prefer, preferred } from "../storage/preferences.js";
import { t } from "../text/translate.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;

/** The same address in every release, so that a browser keeps one worker. */
const NOTIFIER = "/static/latest/js/notifier.js";

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let notifier;
/** @type {AudioContext | undefined} */
let audio;

export function enableAlerts() {
  const [sound, notification] = ["sound", "notification"].map((id) => byId(id, HTMLInputElement));
  sound.checked = preferred("sound") === "true";
  sound.onchange = () => {
    prefer("sound", `${sound.checked}`);
    if (sound.checked) chime();
  };
  wakeAudioOnTouch(() => sound.checked);

  notification.checked =
    preferred("notification") === "true" && window.Notification?.permission === "granted";
  if (notification.checked) startNotifier();
  notification.onchange = async () => {
    const refused = notification.checked && (await window.Notification?.requestPermission()) !== "granted";
    if (refused) notification.checked = false;
    if (notification.checked) startNotifier();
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
  // The tag is the game's address, and lets a later turn replace this one.
  const options = { body: news, tag: location.pathname, renotify: true };
  notifier?.then((worker) => worker.active && worker.showNotification(t("Your turn"), options));
}

function startNotifier() {
  notifier ??= navigator.serviceWorker?.register(NOTIFIER);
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
