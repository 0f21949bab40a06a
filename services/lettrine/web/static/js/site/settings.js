import { restoreCheck } from "../lobby/choices.js";
import { enableNotificationSwitch } from "../notifications/switch.js";
import { enableSound } from "../play/alerts.js";

/** Bring to life the fields of `settings/fields.html`. */
export function enableSettings() {
  enableSound();
  enableNotificationSwitch();
  restoreCheck("zoom", true);
}
