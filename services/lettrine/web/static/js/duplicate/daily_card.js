import { byId, element } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { withRetries } from "../net/retry.js";
import { roomPath, rooms } from "../net/rooms.js";
import { language, t } from "../text/translate.js";
import { standingsTable } from "./tables.js";

/** @import { Me } from "../net/api.js" */
/** @import { Standing } from "./room.js" */

const times = new Intl.DateTimeFormat(language, { timeStyle: "short" });

/** The game of the day of one lexicon: the way in, and the standings of those who have finished it. */
export class DailyCard {
  #lexicon = "";
  #me;

  /** @param {Me | null} me */
  constructor(me) {
    this.#me = me;
    byId("daily-sign-up").hidden = Boolean(me?.account);
    onPress("play-daily", async () => location.assign(roomPath((await rooms.playDaily(this.#lexicon)).id)));
  }

  /** @param {string} lexicon */
  show(lexicon) {
    this.#lexicon = lexicon;
    // A request for another lexicon may still hold the button.
    byId("more").removeAttribute("aria-busy");
    attempt(byId("more", HTMLButtonElement), () => this.#load([], null));
  }

  /**
   * @param {Standing[]} shown
   * @param {number | null} after
   */
  async #load(shown, after) {
    const lexicon = this.#lexicon;
    const { players, next, room, ends_at } = await withRetries(() => rooms.daily(lexicon, after));
    if (lexicon !== this.#lexicon) return;
    const all = [...shown, ...players];
    const resume = room?.status === "finished" ? t("See your game") : t("Resume your game");
    byId("play-daily").textContent = room ? resume : t("Play today’s game");
    byId("play-daily").hidden = !this.#me?.account;
    byId("daily-end").textContent = t("It ends at midnight UTC, which is {time} for you.", {
      time: times.format(ends_at),
    });
    byId("standings").replaceChildren(
      all.length
        ? standingsTable(all, this.#me?.id)
        : element("p", { class: "hint" }, t("Nobody has finished it yet.")),
    );
    byId("more").hidden = next === null;
    onPress("more", () => this.#load(all, next));
  }
}
