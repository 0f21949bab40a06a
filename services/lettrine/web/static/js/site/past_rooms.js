import { byId } from "../dom/elements.js";
import { onPress } from "../dom/forms.js";
import { load } from "../net/retry.js";
import { rooms } from "../net/rooms.js";
import { formatPercent } from "../text/room_terms.js";
import { t, tn } from "../text/translate.js";
import { pastRoomRow } from "./room_rows.js";
import { showRows } from "./rows.js";
import { timeChart } from "./time_chart.js";

/** @import { PastRoom } from "../net/rooms.js" */

/** The chart's bounds are multiples of this, so that its middle line is a whole percent too. */
const STEP = 10;

/**
 * A profile's games of duplicate, and the chart of the percent in those that compare with each other.
 * @param {string} player
 * @param {PastRoom[]} [shown]
 * @param {string | null} [before] where the next page starts
 */
export async function showPastRooms(player, shown = [], before = null) {
  const { rooms: page, next } = await load(() => rooms.history(player, before));
  const all = [...shown, ...page];
  const rows = all.map(pastRoomRow);
  byId("past-rooms-card").hidden = !all.length;
  showRows(byId("past-rooms"), rows, "");
  if (shown.length) rows[shown.length]?.focus();
  byId("more-rooms").hidden = !next;
  onPress("more-rooms", () => showPastRooms(player, all, next));
  showPercents(all.filter(({ complete, topping, rounds }) => complete && !topping && rounds).reverse());
}

/** @param {PastRoom[]} played oldest first */
function showPercents(played) {
  byId("percent-card").hidden = !played.length;
  if (!played.length) return;
  const points = played.map(({ ended_at, percent }) => ({ at: ended_at, value: percent }));
  const [first, last] = [points[0], points[points.length - 1]].map(({ value }) => formatPercent(value));
  byId("mean-percent").textContent = formatPercent(
    points.reduce((sum, { value }) => sum + value, 0) / points.length,
  );
  byId("percent-basis").textContent = tn(
    "Percent of the top, in {n} whole game",
    "Mean percent of the top, over {n} whole games",
    points.length,
  );
  const label = t("Chart of the percent, from {first} to {last}", { first, last });
  byId("percent-chart").replaceChildren(timeChart(points, { label, step: STEP, margin: 0 }));
}
