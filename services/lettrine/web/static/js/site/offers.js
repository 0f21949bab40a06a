import { channel } from "../net/channel.js";

/** @import { View } from "../model/events.js" */

/** @type {Promise<import("./offer_notice.js").OfferNotice> | undefined} */
let notice;

/**
 * Show a notice of each invitation, rematch or tournament game that waits for the player.
 * Its style loads with the first.
 * @param {(offer: View) => boolean} [shownElsewhere] whether the page has its own buttons for it
 * @returns {() => void} to call when `shownElsewhere` may give another answer
 */
export function noticeOffers(shownElsewhere = () => false) {
  const offers = () =>
    [...channel.games.values()].filter(
      (game) => (channel.isOffer(game) || channel.isCall(game)) && !shownElsewhere(game),
    );
  const refresh = async () => {
    if (offers().length) notice ??= import("./offer_notice.js").then((module) => module.createOfferNotice());
    (await notice)?.show(offers());
  };
  channel.onChange(refresh);
  return refresh;
}
