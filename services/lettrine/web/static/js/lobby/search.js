import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { asRefusal, gamePath, orNothing } from "../net/api.js";
import { channel } from "../net/channel.js";
import { queue } from "../net/queue.js";
import { load, withRetries } from "../net/retry.js";
import { summarizeTerms } from "../site/rows.js";
import { formatTime } from "../text/clocks.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";

/** @import { Pool, Ticket } from "../net/queue.js" */

const TICK_MS = 1000;
const BOT_OFFER_MS = 15_000;
/** After this long with no news, ask: the channel may be dead without having closed. */
const SILENCE_MS = 10_000;

/** Waiting in the queue, for as long as the dialog is open. */
export class Search {
  #dialog = byId("search-dialog", HTMLDialogElement);
  /** @type {Pool | null} null unless we hold a ticket that is ours to give up */
  #pool = null;
  /** Counts the waits, so that one that is over is followed no further. */
  #round = 0;
  #wake = () => {};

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
    channel.onChange(() => channel.ticket && this.#wake());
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
      let toldAt = performance.now();
      while (ticket.status === "waiting") {
        this.#show({ ...ticket, waited_ms: ticket.waited_ms + performance.now() - toldAt });
        if (!channel.ticket) await this.#tick();
        const news = round === this.#round ? await newsOfTicket(performance.now() - toldAt) : null;
        if (round !== this.#round) return;
        if (news) [ticket, toldAt] = [news, performance.now()];
      }
      this.#pool = null;
      if (ticket.game) location.assign(gamePath(ticket.game));
      else this.#fail(t("You are no longer in the queue. Choose a game again."));
    } catch (error) {
      this.#pool = null;
      this.#fail(explain(asRefusal(error)));
    }
  }

  /** @returns {Promise<void>} after a second, or as soon as the channel has news */
  #tick() {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, TICK_MS);
    });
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

/**
 * The server is asked only when the channel cannot tell. Its "idle" may be an earlier ticket's.
 * @param {number} silentMs since the last news
 * @returns {Promise<Ticket | null>}
 */
async function newsOfTicket(silentMs) {
  const told = channel.ticket;
  channel.ticket = null;
  if (told && told !== "missed" && told.status !== "idle") return told;
  const cannotTell = channel.down || !channel.loaded || !channel.me || silentMs >= SILENCE_MS;
  return told || cannotTell ? load(queue.poll) : null;
}
