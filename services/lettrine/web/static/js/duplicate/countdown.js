import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { serverNow } from "../net/time.js";
import { chime, wakeAudioOnTouch } from "../play/alerts.js";
import { prefer, preferred } from "../storage/preferences.js";
import { formatTime } from "../text/clocks.js";
import { t } from "../text/translate.js";

/** @import { Room } from "./room.js" */

const TICK_MS = 200;
const SHORT_ROUND_SECONDS = 90;

/** The round's clock, by the server's time, with its alert and the button that silences it. */
export class Countdown {
  /** @type {(leftMs: number) => void} called at each tick of a running round */
  onTick = () => {};
  #timer = 0;
  #alertedRound = 0;
  #sound = preferred("room-sound") !== "false";

  constructor() {
    const button = byId("sound");
    button.setAttribute("aria-pressed", `${this.#sound}`);
    button.onclick = () => {
      this.#sound = !this.#sound;
      button.setAttribute("aria-pressed", `${this.#sound}`);
      prefer("room-sound", `${this.#sound}`);
      this.ring();
    };
    wakeAudioOnTouch(() => this.#sound);
  }

  ring() {
    if (this.#sound) chime();
  }

  /** @param {Room} room */
  show(room) {
    clearTimeout(this.#timer);
    const { ms, label, running } = readingOf(room, serverNow());
    const counting = room.stage === "open" && room.seconds !== null && ms !== null;
    const low = counting && ms <= 1000 * alertSeconds(room);
    const figures = ms === null ? "–" : formatTime(ms);
    if (byId("time").textContent !== figures) byId("time").textContent = figures;
    if (byId("time-label").textContent !== label) byId("time-label").textContent = label;
    byId("countdown").dataset.state =
      ms === null ? "none" : low ? "low" : room.stage === "open" && running ? "open" : "";
    if (!running) return;
    this.#timer = setTimeout(() => this.show(room), TICK_MS);
    if (low && this.#alertedRound !== room.round) {
      this.#alertedRound = room.round;
      this.ring();
      announce(t("{n} seconds left.", { n: Math.ceil(ms / 1000) }));
    }
    if (counting) this.onTick(ms);
  }

  describe() {
    const label = byId("time-label").textContent;
    return byId("countdown").dataset.state === "none" ? label : `${byId("time").textContent} ${label}`;
  }
}

/** @param {Room} room */
function alertSeconds({ seconds }) {
  const alert = (seconds ?? 0) > SHORT_ROUND_SECONDS ? 30 : 20;
  // A round that is no longer than its alert would be all alert.
  return (seconds ?? 0) > alert ? alert : 0;
}

/**
 * @param {Room} room
 * @param {number} now the server's time
 * @returns {{ ms: number | null, label: string, running?: boolean }}
 */
function readingOf(room, now) {
  const { stage, seconds, paused, deadline, opens_at, elapsed_ms } = room;
  const until = (/** @type {number} */ at) => Math.max(at - now, 0);
  if (stage === "over") return { ms: null, label: t("Finished") };
  if (stage === "collecting") return { ms: 0, label: t("left") };
  if (stage === "closing") return { ms: seconds && 0, label: t("Closed") };
  if (stage === "open" && seconds) {
    if (deadline === null) return { ms: Math.max(1000 * seconds - elapsed_ms, 0), label: t("Paused") };
    return { ms: Math.min(until(deadline), 1000 * seconds), label: t("left"), running: true };
  }
  if (stage === "open" && room.topping) {
    if (paused) return { ms: elapsed_ms, label: t("Paused") };
    return { ms: elapsed_ms + Math.max(now - room.now, 0), label: t("elapsed"), running: true };
  }
  if (paused) return { ms: null, label: t("Paused") };
  if (opens_at !== null && room.pause_seconds && room.rounds_closed) {
    return { ms: Math.min(until(opens_at), 1000 * room.pause_seconds), label: t("next rack"), running: true };
  }
  return seconds ? { ms: 1000 * seconds, label: t("a round") } : { ms: null, label: t("No clock") };
}
