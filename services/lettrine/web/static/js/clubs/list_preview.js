// What the server read of a list, for its organiser to accept or not.

import { element } from "../dom/elements.js";
import { bidiIsolate, t, tn } from "../text/translate.js";

/** @import { ListDraft, ReadWords } from "../net/clubs.js" */

/** @type {Record<string, string>} */
const REASONS = {
  heading: t("a title or a header row"),
  phrase: t("several words on one line"),
  in_a_cell: t("the rest of a quoted cell"),
  hyphen: t("a hyphen"),
  apostrophe: t("an apostrophe"),
  digit: t("a digit"),
  garbled: t("garbled accents, so save the file as UTF-8"),
  other_sign: t("a sign that no tile has"),
  too_short: t("a single letter"),
  too_long: t("over 15 letters"),
};

/**
 * @param {ListDraft} draft
 * @param {boolean} hasBase
 */
export function describeDraft({ lexicon, replaces, added, removed, read, read_to_remove }, hasBase) {
  const size = tn("The list will have {n} word.", "The list will have {n} words.", lexicon.words);
  const lines = [
    hasBase && t("New words: {added}. Words taken out: {removed}.", { added, removed }),
    replaces && tn("It replaces a list of {n} word.", "It replaces a list of {n} words.", replaces.words),
  ];
  return [
    element("p", {}, element("b", {}, size)),
    ...paragraphs(lines),
    ...describeReading(t("Words to add"), read),
    ...describeReading(t("Words to remove"), read_to_remove),
  ];
}

/**
 * @param {string} heading
 * @param {ReadWords | null} read
 */
function describeReading(heading, read) {
  if (!read) return [];
  const { words, sample, skipped, cut, repeats } = read;
  const examples = sample.join(", ") + (sample.length < words ? "…" : "");
  const losses = skipped.map(({ reason, lines, examples }) =>
    tn("{n} line skipped for {reason}: {examples}", "{n} lines skipped for {reason}: {examples}", lines, {
      reason: REASONS[reason] ?? reason,
      examples: examples.map(({ text }) => bidiIsolate(text)).join(", "),
    }),
  );
  return [
    element("h3", {}, heading),
    ...paragraphs([
      tn("{n} word read: {examples}", "{n} words read: {examples}", words, { examples }),
      cut &&
        tn("Only the first word of {n} line was taken.", "Only the first word of {n} lines was taken.", cut),
      repeats && tn("{n} repeat was merged.", "{n} repeats were merged.", repeats),
    ]),
    ...losses.map((loss) => element("p", { class: "loss" }, loss)),
  ];
}

/** @param {(string | false | 0 | null)[]} lines */
function paragraphs(lines) {
  return lines.flatMap((line) => (line ? [element("p", {}, line)] : []));
}
