import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { asRefusal, gamePath, orNothing } from "../net/api.js";
import { queue } from "../net/queue.js";
import { load, pause, withRetries } from "../net/retry.js";
import { summarizeTerms } from "../site/rows.js";
import { formatTime } from "../text/clocks.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";

/** @import { Pool, Ticket } from "../net/queue.js" */

const POLL_MS = 1000;
const BOT_OFFER_MS = 15_000;

/** Waiting in the queue, for as long as the dialog is open. */
export class Search {
  #dialog = byId("search-dialog", HTMLDialogElement);
  /** @type {Pool | null} null unless we hold a ticket that is ours to give up */
  #pool = null;
  /** Counts the waits, so that the polls of one that is over end with it. */
  #round = 0;

  /** @param {(pool: Pool) => Promise<void>} playBot starts a game like the pool's, against a house bot */
  constructor(playBot) {
    onPress("take-bot", async () => {
      const pool = this.#pool;
      if (!pool || (await this.#leave())) return;
      try {
        await playBot(pool);
      } catch (error) {
        this.#fail(explain(asRefusal(error)));
      }
    });
    this.#dialog.addEventListener("close", () => this.#leave());
    // A ticket left behind would be matched, and cost somebody their wait.
    addEventListener("pagehide", () => {
      this.#leave();
      this.#dialog.close();
    });
  }

  get waiting() {
    return this.#dialog.open;
  }

  /** @param {Ticket} ticket */
  async follow(ticket) {
    const round = ++this.#round;
    byId("problem").textContent = "";
    try {
      while (ticket.status === "waiting") {
        this.#show(ticket);
        await pause(POLL_MS);
        if (round === this.#round) ticket = await load(queue.poll);
        if (round !== this.#round) return;
      }
      this.#pool = null;
      if (ticket.game) location.assign(gamePath(ticket.game));
      else this.#fail(t("You are no longer in the queue. Choose a game again."));
    } catch (error) {
      this.#pool = null;
      this.#fail(explain(asRefusal(error)));
    }
  }

  /** @param {Ticket} ticket */
  #show({ pool, waited_ms }) {
    const long = waited_ms >= BOT_OFFER_MS;
    const news = long
      ? t("Nobody yet. You can keep waiting, or play an unrated game against a bot.")
      : t("The game starts as soon as somebody else chooses the same.");
    this.#pool = pool;
    byId("waited").textContent = formatTime(waited_ms - (waited_ms % 1000));
    byId("search-terms").textContent = pool && summarizeTerms(pool, pool.clock);
    if (byId("search-news").textContent !== news) byId("search-news").textContent = news;
    byId("take-bot", HTMLButtonElement).disabled = !long;
    if (!this.#dialog.open) showDialog("search-dialog");
  }

  /** @returns whether it came too late, in which case we are on our way to the game */
  async #leave() {
    if (!this.#pool) return false;
    this.#pool = null;
    const round = ++this.#round;
    // A retry must not give up a later ticket.
    const leave = async () => (round === this.#round ? queue.leave() : null);
    const ticket = await withRetries(leave).catch(orNothing);
    if (ticket?.game) location.assign(gamePath(ticket.game));
    return Boolean(ticket?.game);
  }

  /** @param {string} why */
  #fail(why) {
    this.#dialog.close();
    byId("problem").textContent = why;
  }
}
