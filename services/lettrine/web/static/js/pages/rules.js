import "../dom/loaded.js";
import { identify } from "../site/navigation.js";

identify();
