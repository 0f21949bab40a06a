import { call, gamePath, playerPath, upload } from "./api.js";

/** @import { RoomView } from "../duplicate/room.js" */
/** @import { View } from "../model/events.js" */
/** @import { OneTimeLink, SignUpMode } from "./accounts.js" */
/** @import { ListDraft } from "./clubs.js" */
/** @import { ListedEvents } from "./tournaments.js" */

/** @typedef {{ next: number | null }} Paged */
/** @typedef {{ id: string, at: number, reporter: string, reporter_name: string, player: string, player_name: string, reported_as: string, game: string | null, reason: string, lines: number, closed_at: number | null }} PlayerReport */
/** @typedef {{ player: string, name: string, text: string, at: number }} ReportedLine */
/** @typedef {{ id: string, name: string, account: boolean, signed_up_at: number | null, operator: boolean, banned: boolean, muted_until: number | null, unrated: boolean, rerating: boolean, open_reports: number }} ModeratedPlayer */
/** @typedef {{ id: string, note: string, made_at: number, expires_at: number, used_by: string | null, used_by_name: string | null }} Invitation */
/** @typedef {{ at: number, file: string, size: number, problem: string | null }} Backup */
/** @typedef {{ version: string, playable: boolean, database: boolean, waiting: Record<string, number>, games_audited: number, audits_failed: number, requests_unavailable: number, last_backup: Backup | null, last_good_backup: Backup | null }} Health */
/** @typedef {{ id: string, at: number, stream: string, cause: string }} DeadLetter */
/** @typedef {{ at: number, kind: string, by: string | null, by_name: string | null, player: string | null, player_name: string | null, subject: string | null, detail: string, note: string }} Act */
/** @typedef {Paged & { rooms: RoomView[] }} Rooms */
/** @typedef {Record<string, string | number>} Query */

const segment = encodeURIComponent;

export const operator = {
  /** @type {(query: Query) => Promise<Paged & { reports: PlayerReport[] }>} */
  reports: (query) => list("reports", query),
  /** @type {(id: string) => Promise<PlayerReport & { chat: ReportedLine[] }>} */
  report: (id) => call(`/operator/reports/${segment(id)}`),
  /** @type {(id: string, note: string) => Promise<void>} */
  closeReport: (id, note) => call(`/operator/reports/${segment(id)}/close`, { note }),
  /** @type {(query: Query) => Promise<Paged & { players: ModeratedPlayer[] }>} */
  players: (query) => list("players", query),
  /** @type {(id: string) => Promise<ModeratedPlayer>} */
  player: (id) => call(`/operator${playerPath(id)}`),
  /** @type {(id: string, act: string, body: object) => Promise<ModeratedPlayer>} */
  moderate: (id, act, body) => call(`/operator${playerPath(id)}/${act}`, body),
  /** @type {(id: string, note: string) => Promise<OneTimeLink>} */
  giveLink: (id, note) => call(`/operator${playerPath(id)}/sign-in-link`, { note }),
  /** @type {(query: Query) => Promise<Paged & { count: number, players: ModeratedPlayer[] }>} */
  online: (query) => list("online", query),
  /** @type {(query: Query) => Promise<Paged & { games: View[] }>} */
  games: (query) => list("games", query),
  /** @type {(query: Query) => Promise<Rooms>} */
  rooms: (query) => list("duplicates", query),
  /** @type {(query: Query) => Promise<ListedEvents>} */
  tournaments: (query) => list("tournaments", query),
  /** @type {(id: string, loser: string | undefined, note: string) => Promise<View>} */
  endGame: (id, loser, note) => call(`/operator${gamePath(id)}/end`, { loser, note }),
  /** @type {(mode: SignUpMode) => Promise<unknown>} */
  setSignUps: (mode) => call("/operator/sign-ups", { mode }, "PUT"),
  /** @type {(query: Query) => Promise<Paged & { codes: Invitation[] }>} */
  invitations: (query) => list("invitation-codes", query),
  /** @type {(note: string) => Promise<OneTimeLink>} */
  invite: (note) => call("/operator/invitation-codes", { note }),
  /** @type {(id: string) => Promise<void>} */
  endInvitation: (id) => call(`/operator/invitation-codes/${segment(id)}`, undefined, "DELETE"),
  /** @type {(name: string, query: Record<string, string>, file: Uint8Array<ArrayBuffer>) => Promise<ListDraft>} */
  saveLexicon: (name, query, file) =>
    upload(`/operator/lexicons/${segment(name)}?${new URLSearchParams(query)}`, file, "PUT"),
  /** @type {() => Promise<Health>} */
  health: () => call("/operator/health"),
  /** @type {(query: Query) => Promise<Paged & { letters: DeadLetter[] }>} */
  deadLetters: (query) => list("dead-letters", query),
  /** @type {(id: string) => Promise<void>} */
  retryLetter: (id) => call(`/operator/dead-letters/${segment(id)}/retry`, {}),
  /** @type {(id: string) => Promise<void>} */
  dropLetter: (id) => call(`/operator/dead-letters/${segment(id)}`, undefined, "DELETE"),
  /** @type {(query: Query) => Promise<Paged & { acts: Act[] }>} */
  acts: (query) => list("acts", query),
};

/**
 * @param {string} name
 * @param {Query} query whose empty values are left out
 */
function list(name, query) {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  return call(`/operator/${name}?${new URLSearchParams(given)}`);
}
