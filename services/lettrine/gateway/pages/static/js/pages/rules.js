import { identify } from "../site/navigation.js";

identify();
