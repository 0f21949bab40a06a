// The offer of notifications: a button in the place of Play, while the wait may be long. It is made until answered.

import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { prefer, preferred } from "../storage/preferences.js";
import { t } from "../text/translate.js";
import { wantsNotifications } from "./push.js";
import { askPermission, describeObstacle, subscribeAndDescribe } from "./switch.js";

/** @param {() => void} onGone to move the focus, which was on the button */
export function offerNotifications(onGone) {
  const offer = byId("notify-me");
  const refresh = () => {
    offer.hidden = preferred("notification") !== null;
  };
  refresh();
  byId("settings-dialog").addEventListener("close", refresh);
  offer.onclick = async () => {
    const obstacle = describeObstacle();
    say(
      obstacle ?? t("This device can tell you when it is your turn, even when Lettrine is closed."),
      !obstacle,
    );
    const declined = (await showDialog("notify-dialog")) === "no";
    if (declined && !wantsNotifications()) prefer("notification", "false");
    refresh();
    if (offer.hidden) onGone();
  };
  onPress("allow-notifications", async () => {
    await askPermission();
    const refused = describeObstacle() ?? t("You can turn notifications on later, in the settings.");
    say(wantsNotifications() ? await subscribeAndDescribe() : refused, false);
    byId("notify-done").focus();
  });
}

/**
 * @param {string} text
 * @param {boolean} asking whether a choice is still to be made
 */
function say(text, asking) {
  byId("notify-news").textContent = text;
  byId("notify-choice").hidden = !asking;
  byId("notify-done").hidden = asking;
}
