import { Fault } from "./log.js";

/** @import { Line } from "./log.js" */

/** @typedef {{ version: number, seat: number, tile: string, bag: string }} Draw `bag` is sorted, and holds `tile` */
/** @typedef {{ draws: Draw[], racks: Map<number, string[]> }} Trail `racks` are by seat, after each version */

const RACK_SIZE = 7;

/**
 * Follow every tile between the bag and the racks, as the log tells it. Whether the seed agrees is not
 * asked here. Throw a Fault if a tile comes from where it is not, or if a draw is too long or too short.
 * @param {Line[]} lines
 * @returns {Trail}
 */
export function followTiles(lines) {
  const setup = lines[0].event;
  let bag = fullBag(setup.tiles.counts);
  /** @type {string[]} */
  let racks = [];
  /** @type {Trail} */
  const trail = { draws: [], racks: new Map() };
  const leavers = new Set();
  let version = 0;
  /** @type {Line["event"] | null} the move that a challenge could still withdraw */
  let open = null;

  /** @type {(seat: number, tiles: string, wanted: number) => void} */
  const draw = (seat, tiles, wanted) => {
    if (tiles.length !== wanted) throw new Fault(version);
    for (const tile of tiles) {
      trail.draws.push({ version, seat, tile, bag });
      bag = take(bag, tile, version);
      racks[seat] += tile;
    }
  };

  for (const { event } of lines) {
    const { seat } = event;
    version += 1;
    switch (event.type) {
      case "game_started":
        if (racks.length || event.racks.length !== setup.seats) throw new Fault(version);
        racks = event.racks.map(() => "");
        for (const dealt of racks.keys()) draw(dealt, event.racks[dealt], RACK_SIZE);
        break;
      case "moved":
        racks[seat] = take(racks[seat], event.tiles.map(faceOf), version);
        draw(seat, event.drawn, Math.min(event.tiles.length, bag.length));
        break;
      case "challenged":
        if (!open || !setup.rules.challenge || seat !== 1 - open.seat) throw new Fault(version);
        if (!event.withdrawal) break;
        if (!undoes(event.withdrawal, open)) throw new Fault(version);
        // The draws stay in the trail, since the draw counter does not go back.
        racks[open.seat] = take(racks[open.seat], open.drawn, version) + open.tiles.map(faceOf).join("");
        bag = sorted(bag + open.drawn);
        break;
      case "swapped":
        racks[seat] = take(racks[seat], event.tiles, version);
        draw(seat, event.drawn, event.tiles.length);
        bag = sorted(bag + event.tiles);
        break;
      case "resigned":
      case "forfeited":
        leavers.add(seat);
        if (racks.length - leavers.size < 2) break;
        if (bag) bag = sorted(bag + racks[seat]);
        racks[seat] = "";
    }
    if (!["clock_credited", "word_accepted"].includes(event.type))
      open = event.type === "moved" ? event : null;
    trail.racks.set(version, [...racks]);
  }
  return trail;
}

/**
 * Whether a withdrawal takes back exactly what a move laid, scored and drew. Its words are not judged.
 * @param {Line["event"]} withdrawal
 * @param {Line["event"]} move
 */
function undoes({ tiles, score, returned }, move) {
  return JSON.stringify([tiles, score, returned]) === JSON.stringify([move.tiles, move.score, move.drawn]);
}

/**
 * A blank's `?` comes before `A`.
 * @param {string} tiles
 */
export function sorted(tiles) {
  return [...tiles].sort().join("");
}

/** @param {{ letter: string, blank?: boolean }} tile */
export function faceOf({ letter, blank }) {
  return blank ? "?" : letter;
}

/**
 * @param {Record<string, number>} counts
 * @returns {string} sorted
 */
export function fullBag(counts) {
  return sorted(
    Object.entries(counts)
      .map(([tile, count]) => tile.repeat(count))
      .join(""),
  );
}

/**
 * Return `from`, in its order, less `tiles`. Throw a Fault if it lacks one.
 * @param {string} from
 * @param {Iterable<string>} tiles
 * @param {number} version the event to blame
 */
export function take(from, tiles, version) {
  return [...tiles].reduce((left, tile) => {
    if (tile.length !== 1 || !left.includes(tile)) throw new Fault(version);
    return left.replace(tile, "");
  }, from);
}
