import "../dom/loaded.js";
import { byId } from "../dom/elements.js";
import { api, asRefusal, gamePath, recordPath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { withRetries } from "../net/retry.js";
import { showFindings } from "../replay/fairness.js";
import { awaitReport } from "../replay/findings.js";
import { ReplayPage } from "../replay/page.js";
import { followDueGames } from "../site/due_games.js";
import { noticeOffers } from "../site/offers.js";

const id = decodeURIComponent(location.pathname.split("/")[2]);
const page = new ReplayPage();

byId("download-log", HTMLAnchorElement).href = recordPath(id, "log");
byId("download-gcg", HTMLAnchorElement).href = recordPath(id, "gcg");
byId("watch", HTMLAnchorElement).href = gamePath(id);
noticeOffers();
followDueGames();
withRetries(api.me).then((me) => channel.open(me));

try {
  const [sheet, log] = await withRetries(
    () => Promise.all([api.sheet(id), api.log(id)]),
    () => byId("offline").removeAttribute("hidden"),
  );
  page.show(sheet, { game: id });
  const verdict = showFindings(sheet, { game: id, log, source: location.origin + gamePath(id) });
  if (verdict === "failed") page.warn();
  awaitReport(() => api.audit(id), sheet.challenge !== "void");
} catch (error) {
  byId(asRefusal(error).code === "game_in_progress" ? "unfinished" : "missing").hidden = false;
  byId("replay").hidden = true;
}
byId("offline").hidden = true;
