import { announce } from "../dom/announce.js";
import { byId, element, svgElement } from "../dom/elements.js";
import { attempt } from "../dom/forms.js";
import { loadStyle } from "../dom/styles.js";
import { api } from "../net/api.js";
import { channel } from "../net/channel.js";
import { joinAndOpen } from "../net/seat.js";
import { nameplate } from "../panels/nameplate.js";
import { describeBonus } from "../text/narration.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";
import { callInTitle, describeTimeToJoin, ringForRound } from "./round_call.js";
import { summarizeTerms } from "./rows.js";

/** @import { View } from "../model/events.js" */

/** A press that was meant for what was there a moment ago must not answer an offer. */
const GUARD_MS = 500;
const TICK_MS = 500;

/** The notice comes only once its style has, so that nothing jumps. */
export async function createOfferNotice() {
  await loadStyle("offer_notice");
  return new OfferNotice();
}

/** A bar over the page. It shows one offer at a time, since a phone has room for no more. */
export class OfferNotice {
  /** @type {View[]} */
  #offers = [];
  /** @type {View | undefined} */
  #current;
  /** @type {Set<string>} */
  #announced = new Set();
  /** @type {Set<string>} */
  #dismissed = new Set();
  /** @type {HTMLElement | null} where the focus goes back to */
  #focusBefore = null;
  #guard = 0;
  #ticker = 0;

  #sender = element("b");
  #terms = element("p", { class: "offer-terms" });
  #timeLeft = element("span", { role: "timer" });
  #problem = element("p", { class: "problem", role: "alert" });
  #next = button("offer-next", "link");
  #accept = button("offer-accept", "button primary", t("Accept"));
  #decline = button("offer-decline", "button", t("Decline"));
  #close = button(
    "offer-close",
    "icon-button",
    svgElement(
      "svg",
      { class: "icon", viewBox: "0 0 24 24" },
      svgElement("path", { d: "M6 6l12 12M18 6 6 18" }),
    ),
  );
  #root = element(
    "section",
    { class: "offer-notice", id: "offer", hidden: "" },
    element("div", {}, element("p", { class: "offer-sender" }, this.#sender, this.#next), this.#terms),
    this.#accept,
    this.#decline,
    this.#close,
    this.#problem,
  );

  constructor() {
    this.#close.title = t("Answer later");
    this.#close.setAttribute("aria-label", this.#close.title);
    this.#onAnswer(this.#accept, joinAndOpen);
    this.#onAnswer(this.#decline, async ({ id }) => channel.update(await api.abort(id)));
    this.#close.onclick = () => this.#dismiss();
    this.#next.onclick = () => this.#draw(this.#offers[(this.#position + 1) % this.#offers.length]);
    this.#root.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#dismiss();
    };
    this.#root.addEventListener("focusin", ({ relatedTarget: from }) => {
      if (from instanceof HTMLElement && !this.#root.contains(from)) this.#focusBefore = from;
    });
    byId("notices").append(this.#root);
  }

  /** @param {View[]} offers all that wait; the one that is shown stays, unless a tournament's game comes */
  show(offers) {
    this.#offers = offers
      .filter(({ id }) => !this.#dismissed.has(id))
      .sort((a, b) => Number(isRound(b)) - Number(isRound(a)) || a.at - b.at);
    const call = this.#offers.find((offer) => isRound(offer) && !this.#announced.has(offer.id));
    if (call) ringForRound();
    for (const offer of this.#offers.filter(({ id }) => !this.#announced.has(id))) {
      this.#announced.add(offer.id);
      const terms = isRound(offer)
        ? describeTimeToJoin(offer)
        : `${summarizeTerms(offer, offer.time_control)} · ${describeBonus(offer.rules.seven_tile_bonus)}`;
      announce(`${describeOffer(offer)}. ${terms}.`, "notice-announcements");
    }
    this.#draw(call ?? this.#offers[Math.max(this.#position, 0)]);
    clearInterval(this.#ticker);
    if (this.#offers.some(isRound)) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  #tick() {
    callInTitle(this.#offers.some(isRound));
    if (this.#current && isRound(this.#current))
      this.#timeLeft.textContent = describeTimeToJoin(this.#current);
  }

  get #position() {
    return this.#offers.findIndex(({ id }) => id === this.#current?.id);
  }

  /** @param {View | undefined} offer */
  #draw(offer) {
    const changed = offer?.id !== this.#current?.id;
    const count = this.#offers.length;
    this.#current = offer;
    // A hidden button would take the focus with it.
    if (!offer && this.#root.contains(document.activeElement))
      this.#focusBefore?.focus({ preventScroll: true });
    if (count === 1 && document.activeElement === this.#next) this.#close.focus();
    this.#root.hidden = !offer;
    if (!offer) return;

    const n = this.#position + 1;
    this.#next.hidden = count < 2;
    this.#next.textContent = `${n}/${count}\u00a0›`;
    this.#next.setAttribute("aria-label", t("{n}/{count}: show the next offer", { n, count }));
    if (!changed) return;

    this.#root.setAttribute("aria-label", describeOffer(offer));
    this.#sender.replaceChildren(nameplate(senderOf(offer)));
    this.#terms.replaceChildren(
      ...(isRound(offer)
        ? [element("b", {}, t("Your game is ready")), " · ", this.#timeLeft]
        : offerTerms(offer)),
    );
    this.#accept.textContent = isRound(offer) ? t("Play") : t("Accept");
    this.#decline.hidden = isRound(offer);
    this.#tick();
    this.#problem.textContent = "";
    if (this.#root.contains(document.activeElement)) announce(describeOffer(offer), "notice-announcements");
    this.#setGuarded(true);
    clearTimeout(this.#guard);
    this.#guard = setTimeout(() => this.#setGuarded(false), GUARD_MS);
  }

  /** @param {boolean} guarded */
  #setGuarded(guarded) {
    for (const answer of [this.#accept, this.#decline]) answer.setAttribute("aria-disabled", `${guarded}`);
  }

  #dismiss() {
    if (this.#current) this.#dismissed.add(this.#current.id);
    this.show(this.#offers);
  }

  /**
   * @param {HTMLButtonElement} answer
   * @param {(offer: View) => Promise<void>} request
   */
  #onAnswer(answer, request) {
    answer.onclick = () => {
      const offer = this.#current;
      if (!offer || answer.getAttribute("aria-disabled") === "true") return;
      attempt(answer, () => request(offer), { game_over: t("This game was cancelled") });
    };
  }
}

/**
 * @param {string} id
 * @param {string} classes
 * @param {(Node | string)[]} content
 */
function button(id, classes, ...content) {
  return element("button", { type: "button", id, class: classes }, ...content);
}

/** @param {View} offer */
function isRound({ origin }) {
  return origin === "tournament";
}

/** @param {View} offer */
function senderOf(offer) {
  const { players, creator } = offer;
  return players.find(({ id }) => (isRound(offer) ? id !== channel.me : id === creator)) ?? players[0];
}

/** @param {View} offer */
function offerTerms(offer) {
  // Room is short, and a rated game always has club rules.
  const bonus = !offer.rated && offer.rules.seven_tile_bonus;
  return [
    element("b", {}, offer.origin === "rematch" ? t("Rematch") : t("Invitation")),
    ` · ${summarizeTerms(offer, offer.time_control)}`,
    bonus ? ` · ${t("bonus {bonus}", { bonus }).replace(" ", "\u00a0")}` : "",
  ];
}

/** @param {View} offer */
function describeOffer(offer) {
  const name = displayName(senderOf(offer));
  if (isRound(offer)) return t("Your tournament game against {name} is ready", { name });
  return offer.origin === "rematch"
    ? t("{name} offers a rematch", { name })
    : t("{name} invites you to play", { name });
}
