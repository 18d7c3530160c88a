// Looking things up on the board, and choosing who is selected.

import { state, update } from "./state.js";

/** @param {string | null} name */
export function tokenOf(name) {
  return state.board.tokens.find((token) => token.name === name);
}

/** @param {string | null} name */
export function creatureOf(name) {
  return state.board.encounter.creature.find((creature) => creature.name === name);
}

/**
 * Whether a creature, or its mount, has one of these traits.
 * @param {string | null} name
 * @param {NonNullable<Creature["traits"]>} traits
 */
export function hasTrait(name, traits) {
  const own = [name, tokenOf(name)?.rides ?? null].flatMap((it) => creatureOf(it)?.traits ?? []);
  return traits.some((trait) => own.includes(trait));
}

/** Whether to offer the selected creature an attack in the middle of its move. */
export function strikesInPassing() {
  return state.target !== null && hasTrait(state.selected, ["spring_attack", "flyby_attack"]);
}

/** Whether anything on the map bears on who sees whom. */
export function hasScenery() {
  const { light = "normal", lights = [], zones = [] } = state.board.encounter.map;
  return light === "dim" || light === "dark" || lights.length > 0 || zones.length > 0;
}

/**
 * The one that does the moving: its mount, or itself.
 * @param {Token} token
 */
export function carrierOf(token) {
  return tokenOf(token.rides) ?? token;
}

/** @param {string} name */
export function problemsOf(name) {
  return state.board.problems.filter((problem) => problem.creatures.includes(name));
}

/**
 * Whether to offer it room: it is squeezed, or out of place under an effect, or the engine has advice on its size.
 * @param {string} name
 */
export function lacksRoom(name) {
  const token = tokenOf(name);
  return (
    Boolean(token && !token.rides && token.body_width < token.width) ||
    (problemsOf(name).length > 0 && Boolean(creatureOf(name)?.effects?.length)) ||
    state.board.advice.some(({ rule, creatures }) => rule === "size-change" && creatures.includes(name))
  );
}

/** The creatures that a list has room for: everyone, or in a great crowd the first few hundred and those who are chosen. */
export function listed() {
  return state.board.tokens.filter(
    ({ name }, index) => index < 300 || name === state.selected || name === state.target,
  );
}

/**
 * @param {Token} own
 * @param {Token} other
 */
export function opposed(own, other) {
  return !own.allegiances.some((it) => other.allegiances.includes(it));
}

/**
 * @param {Pair} first
 * @param {Pair} second
 */
export function samePlace(first, second) {
  return first[0] === second[0] && first[1] === second[1];
}

/**
 * @param {string | null} selected
 * @param {string | null} [target]
 */
export function select(selected, target = null) {
  const isSame = selected === state.selected;
  const aim = isSame ? { with: state.aim.with } : {};
  const gait = isSame ? state.gait : "walk";
  update({
    selected,
    target,
    aim,
    gait,
    strikes: false,
    picked: null,
    plan: null,
    moved: null,
    tool: "select",
    stroke: [],
    marked: null,
    cursor: null,
  });
}

/**
 * What a click on a creature means. A foe becomes the target, and a second click on it takes its turn.
 * @param {string} name
 * @param {boolean} asTarget whatever its side
 */
export function choose(name, asTarget) {
  const [own, other] = [tokenOf(state.selected), tokenOf(name)];
  if (!own || !other || own === other) return select(name);
  if (name === state.target) return select(name, own.name);
  if (asTarget || opposed(own, other)) return select(own.name, name);
  return select(name);
}
