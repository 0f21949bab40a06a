import "../dom/loaded.js";
import { showNotificationSwitch } from "../notifications/switch.js";
import { identify } from "../site/navigation.js";
import { enableSettings } from "../site/settings.js";

enableSettings();
showNotificationSwitch();
identify();
