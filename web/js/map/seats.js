// Where each token is drawn, so that all who share squares can be seen and picked.

import { state } from "../state.js";

/**
 * A token's place, in squares.
 * @typedef {object} Seat
 * @property {Pair} centre
 * @property {number} side
 * @property {number} layer the smaller lie on top of the larger, and a rider on its mount
 * @property {boolean} cramped there is no room for its name
 * @property {boolean} [ridden]
 */

/**
 * Creatures on the same squares divide them.
 * @param {Token} token
 * @param {number} count how many they are
 * @param {number} place its place among them
 * @returns {Seat}
 */
function onGround({ body_at: [x, y], body_width, size }, count, place) {
  const across = Math.ceil(Math.sqrt(count));
  const cell = body_width / across;
  const [column, row] = count === 2 ? [place, place] : [place % across, Math.floor(place / across)];
  const small = body_width === 1 && state.catalog.sizes.indexOf(size) < state.catalog.sizes.indexOf("small");
  return {
    centre: [x + (column + 0.5) * cell, y + (row + 0.5) * cell],
    side: count === 2 ? cell * 1.16 : count > 1 ? cell * 0.96 : small ? 0.6 : cell - 0.12,
    layer: 200 - 2 * body_width,
    cramped: count > 1,
  };
}

/**
 * Riders sit in a row across the upper half of their mount.
 * @param {Seat} mount
 * @param {number} count
 * @param {number} place
 * @returns {Seat}
 */
function inSaddle({ centre: [x, y], side: room, layer }, count, place) {
  const side = Math.min(room * (room > 1 ? 0.46 : 0.62), room / count);
  const centre = /** @type {Pair} */ ([x + (place - (count - 1) / 2) * side, y - room * (room > 1 ? 0.24 : 0.3)]);
  return { centre, side, layer: layer + 1, cramped: count > 1 || room <= 1 };
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** The seat of each token, by its name. */
export function seats() {
  const { tokens } = state.board;
  const riders = grouped(tokens, ({ rides }) => rides ?? "");
  /** @type {Map<string, Seat>} */
  const all = new Map();
  for (const group of grouped(riders.get("") ?? [], (token) => [token.body_at, token.body_width].join()).values()) {
    group.forEach((token, place) => {
      const [seat, carried] = [onGround(token, group.length, place), riders.get(token.name) ?? []];
      all.set(token.name, { ...seat, ridden: carried.length > 0 });
      carried.forEach((rider, place) => all.set(rider.name, inSaddle(seat, carried.length, place)));
    });
  }
  return all;
}

/**
 * How wide a label on each item may be before it meets the next one along the same line of the grid.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Pair} placeOf the middle of its label
 * @param {number} most in squares
 */
export function elbowRoom(items, placeOf, most) {
  /** @type {Map<T, number>} */
  const rooms = new Map();
  for (const row of grouped(items, (item) => String(Math.round(placeOf(item)[1]))).values()) {
    const along = [...new Set(row.map((item) => placeOf(item)[0]))].sort((a, b) => a - b);
    for (const item of row) {
      const index = along.indexOf(placeOf(item)[0]);
      const [before = -Infinity, here, after = Infinity] = [along[index - 1], along[index], along[index + 1]];
      rooms.set(item, Math.min(most, here - before, after - here));
    }
  }
  return rooms;
}
