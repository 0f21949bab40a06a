import { call, download, PREFIX, playerPath, upload } from "./api.js";

/** @import { OwnAnswer, Placing, RoomEvent, RoomTerms, RoomView, SentAnswer, Standing } from "../duplicate/room.js" */
/** @import { Report } from "./api.js" */

/** @typedef {RoomTerms & { seed?: string, sheet?: string }} NewRoom */
/** @typedef {{ players: Standing[], next: number | null }} Standings */
/** @typedef {Standings & { day: string, ends_at: number, room: RoomView | null }} Daily */
/** @typedef {{ id: string, name: string, answer: OwnAnswer | null }} PaperPlayer */

/**
 * @typedef {RoomTerms & Placing & {
 *   id: string, day: string | null, ended_at: number, complete: boolean,
 *   rounds: number, players: number, topping_ms: number | null
 * }} PastRoom
 */

const segment = encodeURIComponent;

/** @param {string} id */
export function roomPath(id) {
  return `/duplicates/${segment(id)}`;
}

/**
 * @param {string} id
 * @param {string} file such as `log` or `qr.svg`
 */
export function roomFile(id, file) {
  return `${PREFIX}${roomPath(id)}/${file}`;
}

/** @param {Record<string, string | number | null>} fields those that are empty are left out */
function query(fields) {
  return new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])),
  );
}

export const rooms = {
  /** @type {(terms: NewRoom) => Promise<RoomView>} */
  create: (terms) => call("/duplicates", terms),
  /** @type {(id: string) => Promise<RoomView>} */
  view: (id) => call(roomPath(id)),
  /** @type {(id: string, nonce?: string) => Promise<RoomView>} */
  join: (id, nonce) => call(`${roomPath(id)}/join`, { nonce }),
  /** @type {(id: string, order: "start" | "pause" | "resume" | "end") => Promise<RoomView>} */
  // A pause is also sent by a page that is closing.
  order: (id, order) => call(`${roomPath(id)}/${order}`, {}, "POST", { keepalive: order === "pause" }),
  /** @type {(id: string, round: number) => Promise<RoomView>} */
  close: (id, round) => call(`${roomPath(id)}/close`, { round }),
  /** @type {(id: string, answer: SentAnswer & { player: string }) => Promise<OwnAnswer>} */
  answerFor: (id, answer) => call(`${roomPath(id)}/answers`, answer),
  /** @type {(id: string) => Promise<PaperPlayer[]>} */
  paperPlayers: async (id) => (await call(`${roomPath(id)}/paper-players`)).players,
  /** @type {(id: string, request: { id: string, name: string }) => Promise<PaperPlayer>} */
  addPaperPlayer: (id, request) => call(`${roomPath(id)}/paper-players`, request),
  /** @type {(id: string, after: number | null) => Promise<Standings>} */
  standings: (id, after) => call(`${roomPath(id)}/standings?${query({ after, limit: "100" })}`),
  /** @type {(id: string, after: number) => Promise<RoomEvent[]>} */
  events: async (id, after) => (await call(`${roomPath(id)}/events?after=${after}`)).events,
  /** @type {(id: string) => Promise<Uint8Array>} */
  log: (id) => download(roomFile(id, "log")),
  /** @type {(id: string) => Promise<Report | null>} */
  audit: async (id) => (await call(`${roomPath(id)}/audit`)).report,
  /** @type {(file: Uint8Array<ArrayBuffer>, terms: RoomTerms) => Promise<{ sheet: string, rounds: number, top_total: number }>} */
  readSheet: (file, { lexicon, variant = "standard", joker = false }) =>
    upload(`/duplicate-sheets?${query({ lexicon, variant, joker: `${joker}` })}`, file),
  /** @type {(lexicon: string, after: number | null) => Promise<Daily>} */
  daily: (lexicon, after) => call(`/daily-duplicates/${segment(lexicon)}?${query({ after })}`),
  /** @type {(lexicon: string) => Promise<RoomView>} */
  playDaily: (lexicon) => call(`/daily-duplicates/${segment(lexicon)}`, {}),
  /** @type {() => Promise<RoomView[]>} */
  unfinished: async () => (await call("/me/duplicates")).rooms,
  /** @type {(player: string, before: string | null) => Promise<{ rooms: PastRoom[], next: string | null }>} */
  history: (player, before) => call(`${playerPath(player)}/duplicates?${query({ before })}`),
};
