import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { canClaim, remainingMs } from "../model/clock.js";
import { serverNow } from "../net/time.js";
import { formatTime } from "../text/clocks.js";
import { t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

const LOW_MS = 30_000;
const LIVE_TICK_MS = 200;
const SLOW_TICK_MS = 10_000;

/** All that time alone changes: the clocks on the players' cards, and the right to claim a game. */
export class Clocks {
  #timer = 0;
  /** The state of the reader's own clock, so that each change of it is spoken once. */
  #spoken = "";

  /**
   * @param {Game} game
   * @param {number | null} mine the reader's seat
   */
  show(game, mine) {
    clearTimeout(this.#timer);
    const now = serverNow();
    for (const [seat, card] of [...byId("players").children].entries()) {
      const face = card.querySelector(".clock");
      const ms = remainingMs(game, seat, now);
      if (!face || ms === null) continue;
      const state = ms < 0 ? "overtime" : ms < LOW_MS ? "low" : "";
      if (face.textContent !== formatTime(ms)) face.textContent = formatTime(ms);
      face.setAttribute("data-state", state);
      if (seat === mine && game.toMove === mine) this.#warn(state);
    }
    const claimable = canClaim(game, mine, now);
    byId("claim").hidden = !claimable;
    byId("play").hidden = claimable;
    if (game.status !== "playing") return;
    const tick = game.setup.time_control?.base_seconds ? LIVE_TICK_MS : SLOW_TICK_MS;
    this.#timer = setTimeout(() => this.show(game, mine), tick);
  }

  /** @param {string} state */
  #warn(state) {
    if (state === this.#spoken) return;
    this.#spoken = state;
    if (state === "low") announce(t("You have less than 30 seconds left."));
    if (state === "overtime") announce(t("You are in overtime, which costs points."));
  }
}
