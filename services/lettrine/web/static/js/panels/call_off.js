import { announce } from "../dom/announce.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { nameOf } from "../text/narration.js";
import { formatList, t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */
/** @import { CallOffOffer } from "../model/table.js" */

/** The notice covers other buttons, and a press that was meant for one of them must not agree. */
const GUARD_MS = 600;

/** Ending a game with no result: the offer, which is made beside resigning, and the notice of one. */
export class CallOff {
  /** The offers that the notice last told of, so that one that was closed stays so. */
  #told = "";
  #focusBoard;

  /**
   * @param {() => Promise<unknown>} send offers, or agrees
   * @param {() => void} focusBoard
   */
  constructor(send, focusBoard) {
    this.#focusBoard = focusBoard;
    const reasons = { forbidden: t("You cannot offer again to call off this game.") };
    onPress(
      "offer-call-off",
      () => send().then(() => byId("resign-dialog", HTMLDialogElement).close()),
      reasons,
    );
    onPress("agree-call-off", send, reasons);
    byId("close-call-off").onclick = () => this.#hide();
  }

  /**
   * @param {Game} game
   * @param {number | null} seat the reader's, while they play
   * @param {CallOffOffer | undefined} offer the latest, which may have lapsed
   */
  show(game, seat, offer) {
    const offers = seat !== null && offer && game.turn < offer.until_turn ? offer.seats : [];
    const own = seat !== null && offers.includes(seat);
    byId("call-off").hidden = game.setup.origin === "tournament";
    byId("offer-call-off").textContent =
      offers.length && !own ? t("Agree to call it off") : t("Offer to call it off");
    if (`${offers}` === this.#told) return;
    this.#told = `${offers}`;
    if (!offers.length) return this.#hide();
    const names = formatList(offers.map((offerer) => nameOf(game, offerer)));
    const news = own
      ? t("You offer to call off the game.")
      : t("Call off the game? Offered by {names}.", { names });
    if (own) this.#hide();
    byId("call-off-news").textContent = news;
    const agree = byId("agree-call-off", HTMLButtonElement);
    agree.hidden = own;
    agree.disabled = true;
    setTimeout(() => agree.removeAttribute("disabled"), GUARD_MS);
    byId("call-off-notice").hidden = false;
    announce(own ? news : `${news} ${t("To decline, play on.")}`, "notice-announcements");
  }

  #hide() {
    // A hidden button would take the focus with it.
    if (byId("call-off-notice").contains(document.activeElement)) this.#focusBoard();
    byId("call-off-notice").hidden = true;
  }
}
