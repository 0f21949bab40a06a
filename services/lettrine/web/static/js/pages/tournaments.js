import "../dom/loaded.js";
import { byId } from "../dom/elements.js";
import { restoreLexicon } from "../lobby/choices.js";
import { api } from "../net/api.js";
import { load } from "../net/retry.js";
import { tournaments } from "../net/tournaments.js";
import { showEvents } from "../site/event_lists.js";
import { identify } from "../site/navigation.js";
import { returnAfterSigningIn } from "../site/returning.js";
import { enableCreation } from "../tournaments/creation.js";

const [me, lexicons] = await Promise.all([identify(), load(api.lexicons), showEvents(tournaments.list)]);
restoreLexicon(lexicons);
returnAfterSigningIn();
if (me?.account) await enableCreation(me);
else byId("needs-account").hidden = false;
