import "../dom/loaded.js";
import { identify } from "../site/navigation.js";
import { enableSettings } from "../site/settings.js";

enableSettings();
identify();
