import { restoreCheck } from "../lobby/choices.js";
import { enableAlerts } from "../play/alerts.js";

/** Bring to life the fields of `settings/fields.html`. */
export function enableSettings() {
  enableAlerts();
  restoreCheck("zoom", true);
}
