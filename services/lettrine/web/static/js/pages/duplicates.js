import "../dom/loaded.js";
import { offerClubs } from "../clubs/club_menu.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { DailyCard } from "../duplicate/daily_card.js";
import { playAlone } from "../duplicate/joining.js";
import { SheetField } from "../duplicate/sheet_field.js";
import { restoreLexicon } from "../lobby/choices.js";
import { limitToComingYear, readMoment } from "../lobby/event_terms.js";
import { api } from "../net/api.js";
import { load } from "../net/retry.js";
import { roomPath, rooms } from "../net/rooms.js";
import { NameField } from "../panels/name.js";
import { identify } from "../site/navigation.js";
import { unfinishedRoomRows } from "../site/room_rows.js";
import { showRows } from "../site/rows.js";

/** @import { VariantName } from "../duplicate/room.js" */

const name = new NameField();
const [me, lexicons] = await Promise.all([identify(), load(api.lexicons)]);
const lexicon = restoreLexicon(lexicons);
const daily = new DailyCard(me);
const sheet = new SheetField(() => termsOf("club"));
name.setPlayer(me);

lexicon.addEventListener("change", () => {
  daily.show(lexicon.value);
  sheet.check();
});
daily.show(lexicon.value);

onSubmit("play-alone", async () => {
  await signIn();
  await playAlone(termsOf("alone"));
});
onSubmit("create", async ({ club, starts_at }) => {
  const given = await sheet.read();
  if (!given) return;
  await signIn();
  const announced = club ? { club, starts_at: readMoment(starts_at) } : {};
  location.assign(roomPath((await rooms.create({ ...termsOf("club"), ...given, ...announced })).id));
});

const clubMenu = byId("for-club", HTMLSelectElement);
const isForClub = await offerClubs(me, (club) => {
  if (lexicons.some(({ name }) => name === club.lexicon)) lexicon.value = club.lexicon;
  lexicon.dispatchEvent(new Event("change"));
  byId("for-members").hidden = !club.private;
});
clubMenu.addEventListener("change", askForStart);
askForStart();
if (isForClub) clubMenu.focus();

const rows = me ? await unfinishedRoomRows() : [];
showRows(byId("my-rooms"), rows, "");
byId("unfinished").hidden = !rows.length;

/** Only a club has a page on which to announce a start. */
function askForStart() {
  const fields = byId("announcing", HTMLFieldSetElement);
  fields.hidden = fields.disabled = !clubMenu.value;
  limitToComingYear(byId("starts-at", HTMLInputElement));
}

function signIn() {
  return name.signIn(byId("name", HTMLInputElement).value);
}

/** @param {string} form its id */
function termsOf(form) {
  const fields = new FormData(byId(form, HTMLFormElement));
  return {
    lexicon: lexicon.value,
    variant: /** @type {VariantName} */ (fields.get("variant")),
    seconds: Number(fields.get("seconds")) || null,
    pause_seconds: Number(fields.get("pause_seconds")),
    ...Object.fromEntries(["joker", "topping", "checked", "private"].map((term) => [term, fields.has(term)])),
  };
}
