import { byId, element } from "../dom/elements.js";
import { orNothing } from "../net/api.js";
import { clubs, organises } from "../net/clubs.js";

/** @import { Me } from "../net/api.js" */
/** @import { Club } from "../net/clubs.js" */

/**
 * Offer, in an event's form, the clubs that the reader organises. The address may name one.
 * @param {Me | null} me
 * @param {(club: Club) => void} onChoice
 * @returns {Promise<boolean>} whether it named one
 */
export async function offerClubs(me, onChoice) {
  const mine = me?.account ? await clubs.mine().catch(orNothing) : [];
  const organised = (mine ?? []).filter(organises);
  const menu = byId("for-club", HTMLSelectElement);
  const named = new URLSearchParams(location.search).get("club");
  const follow = () => {
    const club = organised.find(({ id }) => id === menu.value);
    if (club) onChoice(club);
  };
  menu.append(...organised.map(({ id, name }) => element("option", { value: id }, name)));
  menu.value = organised.find(({ id }) => id === named)?.id ?? "";
  menu.addEventListener("change", follow);
  byId("club-fields").hidden = !organised.length;
  follow();
  return Boolean(menu.value);
}
