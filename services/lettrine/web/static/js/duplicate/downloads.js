import { byId } from "../dom/elements.js";
import { roomFile } from "../net/rooms.js";
import { language } from "../text/translate.js";

/** @param {string} id a room's */
export function linkDownloads(id) {
  const files = { csv: `results.csv${language === "fr" ? "?dialect=fr" : ""}`, sheet: "sheet", log: "log" };
  for (const [name, file] of Object.entries(files))
    byId(`download-${name}`, HTMLAnchorElement).href = roomFile(id, file);
}
