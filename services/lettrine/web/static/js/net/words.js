// A lexicon's words: their senses, the finder and the drills.

import { call } from "./api.js";

/** @typedef {{ spelling: string, lemma: string, definition: string, source: string, licence: string, link: string, derived: boolean }} Sense */
/** @typedef {{ word: string, valid: boolean, entries: Sense[], indexing?: boolean }} CheckedWord */
/** @typedef {{ lexicon: string, kind: string, letters: string }} Search */
/** @typedef {{ game: string, turn: number, word: string, score: number }} Miss */
/** @typedef {{ letters: string, words: string[], seconds: number, missed: Miss | null }} Question */
/** @typedef {{ questions: Question[], total: number, next: number | null, unreviewed: string[] }} Drill */
/** @typedef {{ id: string, letters: string, words: string[], milliseconds: number }} Answer */
/** @typedef {{ lexicon: string, cards: number, due: number, next_due: number }} Deck */

const segment = encodeURIComponent;

export const lexicons = {
  /** @type {(lexicon: string, word: string) => Promise<CheckedWord>} */
  check: (lexicon, word) => call(`/lexicons/${segment(lexicon)}/words/${segment(word)}`),
  /** @type {(lexicon: string) => Promise<string[]>} */
  twoLetterWords: async (lexicon) => (await call(`/lexicons/${segment(lexicon)}/two-letter-words`)).words,
  /** @type {(search: Search, after: number) => Promise<{ words: string[], next: number | null, total: number }>} */
  search: ({ lexicon, kind, letters }, after) =>
    call(`/lexicons/${segment(lexicon)}/search?${new URLSearchParams({ kind, letters })}&after=${after}`),
};

export const training = {
  /** @type {(lexicon: string, wish: Record<string, string>) => Promise<Drill>} */
  drill: (lexicon, wish) => call(`/lexicons/${segment(lexicon)}/drill?${new URLSearchParams(wish)}`),
  /** @type {(lexicon: string, answer: Answer) => Promise<unknown>} */
  answer: (lexicon, answer) => call(`/lexicons/${segment(lexicon)}/drill/answers`, answer),
  /** @type {() => Promise<Deck[]>} */
  decks: async () => (await call("/me/training")).decks,
  /** @type {(lexicon: string) => Promise<void>} */
  forget: (lexicon) => call(`/me/training/${segment(lexicon)}`, undefined, "DELETE"),
};
