/** @import { SavedGame } from "../storage/games.js" */

/**
 * The command that holds a log against what this browser saved.
 * @param {string} source a game's address, or a file's name
 * @param {SavedGame} saved
 * @param {number | null} seat
 */
export function auditCommand(source, { commitment, nonce, head }, seat) {
  const words = [
    source.startsWith("-") ? `./${source}` : source,
    ...(commitment ? ["--commitment", commitment] : []),
    ...(nonce && seat !== null ? ["--nonce", `${seat}=${nonce}`] : []),
    ...(head ? ["--head", head.hash] : []),
  ];
  return ["lettrine audit", ...words.map(quoted)].join(" ");
}

/**
 * A file's name and a server's hashes are other people's text, on its way to a shell.
 * @param {string} word
 */
function quoted(word) {
  return /^[\w./:=-]+$/.test(word) ? word : `'${word.replace(/\p{Cc}/gu, "").replaceAll("'", "'\\''")}'`;
}
