// Drawing on a canvas in map coordinates, with the theme's colours. A map's picture may be of any colour, so over one
// each mark has an edge in the colour of the paper, and what is shaded is paled first.

import { inOrder } from "../direction.js";
import { byId, textScale } from "../dom.js";
import { state } from "../state.js";
import { toMap } from "./camera.js";
import { Labels } from "./labels.js";

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name one of the theme's variables, or a colour such as `#4c9a3f` */
function colour(name) {
  if (name.startsWith("#")) return name;
  const key = `${state.theme} ${name}`;
  if (!colours.has(key)) colours.set(key, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
  return colours.get(key) ?? "";
}

/** The longest that a label may be, in pixels. */
export const LONGEST = 280;

const keyOf = (/** @type {Pair} */ [x, y]) => x * 4096 + y;

export class Pen {
  /** @type {Set<number>} */
  #paled = new Set();
  /** @type {Labels | undefined} */
  #labels;

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    /** Squares to a pixel. */
    this.pixel = 1 / state.camera.scale;
    /** The corners of what is in view. */
    this.from = toMap([0, 0]);
    this.to = toMap(state.frame);
    /** Squares to a pixel of text, which follows the reader's size. */
    this.type = this.pixel * textScale();
    /** How far the edge of a mark stands out, in squares. */
    this.edge = state.picture ? 1.25 * this.pixel : 0;
  }

  /** @param {Pair[]} squares */
  visible(squares) {
    return squares.filter(([x, y]) => x + 1 > this.from[0] && y + 1 > this.from[1] && x < this.to[0] && y < this.to[1]);
  }

  /**
   * @param {string} paint
   * @param {(path: CanvasRenderingContext2D) => void} trace
   */
  fill(paint, trace, opacity = 1) {
    Object.assign(this.context, { fillStyle: colour(paint), globalAlpha: opacity }).beginPath();
    trace(this.context);
    this.context.fill();
  }

  /**
   * @param {string} paint
   * @param {number} width in squares, and never under a pixel
   * @param {Pair[][]} lines
   * @param {{ dashes?: number[], opacity?: number, cap?: CanvasLineCap, edge?: number }} [style]
   */
  lines(paint, width, lines, { dashes = [], opacity = 1, cap = "round", edge = this.edge } = {}) {
    const [{ context }, lineWidth] = [this, Math.max(width, this.pixel) + edge * 0.3];
    Object.assign(context, { globalAlpha: opacity, lineCap: cap, lineJoin: "round" }).beginPath();
    for (const line of lines) line.forEach(([x, y], index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
    if (edge && paint !== "paper") {
      Object.assign(context, { strokeStyle: colour("paper"), lineWidth: lineWidth + 2 * edge }).setLineDash([]);
      context.stroke();
    }
    Object.assign(context, { strokeStyle: colour(paint), lineWidth }).setLineDash(dashes);
    context.stroke();
  }

  /**
   * @param {string} paint
   * @param {Pair[]} squares
   */
  squares(paint, squares, opacity = 1) {
    this.pale(squares);
    this.fill(paint, (path) => this.visible(squares).forEach(([x, y]) => path.rect(x, y, 1, 1)), opacity);
  }

  /**
   * Quiets the picture in some squares, once only, and leaves the grid as it is.
   * @param {Pair[]} squares
   */
  pale(squares) {
    if (!this.edge) return;
    const fresh = this.visible(squares).filter((square) => !this.#paled.has(keyOf(square)));
    const inset = Math.min(this.pixel / 2, 0.03);
    for (const square of fresh) this.#paled.add(keyOf(square));
    this.fill(
      "ground",
      (path) => fresh.forEach(([x, y]) => path.rect(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset)),
      0.7,
    );
  }

  /**
   * Draws the edge round some squares.
   * @param {string} paint
   * @param {Pair[]} squares
   * @param {number[]} [dashes]
   */
  outline(paint, squares, dashes) {
    const inside = new Set(squares.map(keyOf));
    const edges = this.visible(squares).flatMap(([x, y]) => {
      const corners = box([x, y], [1, 1]);
      const across = [x * 4096 + y - 1, (x + 1) * 4096 + y, x * 4096 + y + 1, (x - 1) * 4096 + y];
      return across.flatMap((neighbour, side) => (inside.has(neighbour) ? [] : [corners.slice(side, side + 2)]));
    });
    this.lines(paint, 1.75 * this.pixel, edges, { dashes });
  }

  /**
   * @param {string} paint
   * @param {Pair} at
   * @param {number} radius
   */
  dot(paint, [x, y], radius) {
    if (this.edge) this.fill("paper", (path) => path.arc(x, y, radius + this.edge, 0, 2 * Math.PI));
    this.fill(paint, (path) => path.arc(x, y, radius, 0, 2 * Math.PI));
  }

  /**
   * @param {string} paint
   * @param {Pair} from
   * @param {Pair} to
   * @param {number} gap how far past `from` it begins, in squares
   */
  arrow(paint, from, to, gap) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const ahead = (/** @type {Pair} */ [x, y], /** @type {number} */ length, turn = 0) =>
      /** @type {Pair} */ ([x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn)]);
    const barb = -11 * this.pixel;
    const lines = [
      [ahead(from, gap), to],
      [ahead(to, barb, 0.5), to, ahead(to, barb, -0.5)],
    ];
    this.lines("paper", 6 * this.pixel, lines, { opacity: 0.7 });
    this.lines(paint, 3 * this.pixel, lines);
  }

  /**
   * How wide a text is on its pill, in squares.
   * @param {string} text
   * @param {number} size in pixels
   */
  measure(text, size) {
    this.context.font = `600 ${size}px system-ui, sans-serif`;
    return Math.max(this.context.measureText(text).width + size * 0.8, size * 1.6) * this.type;
  }

  /**
   * Centred text, on a pill if that has a colour. A pill gives way to initials and to other pills. With no room near
   * by, it stays where it was put, or is left out if it is `spare`.
   * @param {string} words
   * @param {Pair} at
   * @param {{ size?: number, paint?: string, pill?: string, spare?: boolean }} [style] `size` is in pixels
   */
  text(words, at, { size = 12, paint = "ink", pill, spare = false } = {}) {
    const [{ context, type: pixel }, text] = [this, this.#fitted(inOrder(words), size)];
    const [width, height] = [this.measure(text, size) / pixel, size * 1.6];
    const free = pill && (this.#labels ??= new Labels()).place(at, [width * pixel, height * pixel]);
    if (spare && !free) return;
    context.save();
    context.transform(pixel, 0, 0, pixel, ...(free || at));
    const edge = { strokeStyle: colour("paper"), lineWidth: pill ? 1 : 4, lineJoin: "round" };
    Object.assign(context, edge, { textAlign: "center", textBaseline: "middle", globalAlpha: 1 }).setLineDash([]);
    if (pill) this.fill(pill, (path) => path.roundRect(-width / 2, -height / 2, width, height, size));
    if (this.edge && pill) context.stroke();
    else if (this.edge) context.strokeText(text, 0, 1);
    Object.assign(context, { fillStyle: colour(paint) }).fillText(text, 0, 1);
    context.restore();
  }

  /**
   * @param {string} text
   * @param {number} size
   */
  #fitted(text, size) {
    const part = (LONGEST * this.type) / this.measure(text, size);
    return part >= 1 ? text : `${[...text].slice(0, [...text].length * part - 1).join("")}…`;
  }
}

/**
 * The closed line round a rectangle, clockwise from its top-left corner.
 * @param {Pair} at
 * @param {Pair} size
 * @returns {Pair[]}
 */
export function box([x, y], [width, height]) {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
    [x, y],
  ];
}

/**
 * @param {Pair} at
 * @returns {Pair}
 */
export function middle([x, y], width = 1) {
  return [x + width / 2, y + width / 2];
}

/**
 * Clears a canvas and sets it to the camera.
 * @param {string} id
 */
export function penFor(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  const [width, height] = state.frame.map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [x, y, scale] = [state.camera.x, state.camera.y, state.camera.scale].map((value) => value * devicePixelRatio);
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(scale, 0, 0, scale, x, y);
  return new Pen(context);
}
