import { call, upload } from "./api.js";

/** @import { Rules } from "../model/events.js" */
/** @import { Lexicon } from "./api.js" */
/** @import { ListedEvents } from "./tournaments.js" */

/** @typedef {"owner" | "organiser" | "member" | "applicant"} Role */
/** @typedef {{ name: string, description: string, private: boolean, lexicon: string, rules: Rules, season_month: number }} ClubTerms */
/** @typedef {ClubTerms & { id: string, members: number, role: Role | null, applicants: number | null, code: string | null }} Club */
/** @typedef {{ id: string, name: string, role: Role, since: number }} Member */
/** @typedef {{ rank: number, id: string, name: string, events: number, games: number, wins: number | null, spread: number | null, percent: number | null }} SeasonLine */
/** @typedef {{ season: number, starts_at: number, ends_at: number, players: SeasonLine[], next: number | null }} SeasonTable */
/** @typedef {{ reason: string, lines: number, examples: { line: number, text: string }[] }} Skipped */
/** @typedef {{ words: number, sample: string[], skipped: Skipped[], cut: number, repeats: number }} ReadWords */
/** @typedef {{ lexicon: Lexicon, replaces: Lexicon | null, added: number, removed: number, read: ReadWords | null, read_to_remove: ReadWords | null }} ListDraft */

const segment = encodeURIComponent;

/** @param {string} id */
export function clubPath(id) {
  return `/clubs/${segment(id)}`;
}

/** @param {Club} club */
export function organises({ role }) {
  return role === "owner" || role === "organiser";
}

export const clubs = {
  /** @type {(after: number) => Promise<{ clubs: Club[], next: number | null }>} */
  list: (after) => call(`/clubs?after=${after}`),
  /** @type {() => Promise<Club[]>} */
  mine: async () => (await call("/me/clubs")).clubs,
  /** @type {(terms: ClubTerms) => Promise<Club>} */
  create: (terms) => call("/clubs", terms),
  /** @type {(id: string, code?: string | null) => Promise<Club>} */
  view: (id, code) => call(clubPath(id) + (code ? `?code=${segment(code)}` : "")),
  /** @type {(id: string, terms: Partial<ClubTerms>) => Promise<Club>} */
  change: (id, terms) => call(clubPath(id), terms, "PATCH"),
  /** @type {(id: string) => Promise<Club>} */
  renewCode: (id) => call(`${clubPath(id)}/code`, {}),
  /** @type {(id: string) => Promise<void>} */
  erase: (id) => call(clubPath(id), undefined, "DELETE"),
  /** @type {(id: string, code: string | null) => Promise<Club>} */
  join: (id, code) => call(`${clubPath(id)}/join`, { code }),
  /** @type {(id: string, after: number) => Promise<{ members: Member[], next: number | null }>} */
  members: (id, after) => call(`${clubPath(id)}/members?after=${after}`),
  /** @type {(id: string, player: string, role: string) => Promise<void>} */
  setRole: (id, player, role) => call(`${clubPath(id)}/members/${segment(player)}`, { role }, "PUT"),
  /** @type {(id: string, player: string) => Promise<void>} */
  remove: (id, player) => call(`${clubPath(id)}/members/${segment(player)}`, undefined, "DELETE"),
  /** @type {(id: string) => Promise<Lexicon[]>} */
  lists: async (id) => (await call(`${clubPath(id)}/lexicons`)).lexicons,
  /** @type {(id: string, name: string, query: Record<string, string>, file: Uint8Array<ArrayBuffer>) => Promise<ListDraft>} */
  saveList: (id, name, query, file) =>
    upload(`${clubPath(id)}/lexicons/${segment(name)}?${new URLSearchParams(query)}`, file, "PUT"),
  /** @type {(id: string, name: string) => Promise<void>} */
  removeList: (id, name) => call(`${clubPath(id)}/lexicons/${segment(name)}`, undefined, "DELETE"),
  /** @type {(id: string, when: string, after: number) => Promise<ListedEvents>} */
  events: (id, when, after) => call(`${clubPath(id)}/events?when=${when}&after=${after}`),
  /** @type {(id: string, kind: string, season: number | null, after: number) => Promise<SeasonTable>} */
  table: (id, kind, season, after) =>
    call(`${clubPath(id)}/table?kind=${kind}&after=${after}${season ? `&season=${season}` : ""}`),
};
