// Drawing on a canvas in map coordinates, with the theme's colours.

import { byId } from "../dom.js";
import { state } from "../state.js";
import { toMap } from "./camera.js";

/** @type {Map<string, string>} */
const colours = new Map();

/** @param {string} name one of the theme's variables */
function colour(name) {
  const key = `${state.theme} ${name}`;
  if (!colours.has(key)) colours.set(key, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
  return colours.get(key) ?? "";
}

export class Pen {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    /** Squares to a pixel. */
    this.pixel = 1 / state.camera.scale;
    /** The corners of what is in view. */
    this.from = toMap([0, 0]);
    this.to = toMap(state.frame);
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
   * @param {{ dashes?: number[], opacity?: number, cap?: CanvasLineCap }} [style]
   */
  lines(paint, width, lines, { dashes = [], opacity = 1, cap = "round" } = {}) {
    const { context } = this;
    const style = { strokeStyle: colour(paint), lineWidth: Math.max(width, this.pixel), globalAlpha: opacity };
    Object.assign(context, style, { lineCap: cap, lineJoin: "round" }).setLineDash(dashes);
    context.beginPath();
    for (const line of lines) line.forEach(([x, y], index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
    context.stroke();
  }

  /**
   * @param {string} paint
   * @param {Pair[]} squares
   */
  squares(paint, squares, opacity = 1) {
    this.fill(paint, (path) => this.visible(squares).forEach(([x, y]) => path.rect(x, y, 1, 1)), opacity);
  }

  /**
   * Draws the edge round some squares.
   * @param {string} paint
   * @param {Pair[]} squares
   * @param {number[]} [dashes]
   */
  outline(paint, squares, dashes) {
    const inside = new Set(squares.map(([x, y]) => x * 4096 + y));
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
   * Centred text, on a pill if that has a colour.
   * @param {string} text
   * @param {Pair} at
   * @param {{ size?: number, paint?: string, pill?: string }} [style] `size` is in pixels
   */
  text(text, [x, y], { size = 12, paint = "ink", pill } = {}) {
    const { context } = this;
    context.save();
    context.transform(this.pixel, 0, 0, this.pixel, x, y);
    Object.assign(context, {
      font: `600 ${size}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    if (pill) {
      const width = Math.max(context.measureText(text).width + size, size * 1.7);
      this.fill(pill, (path) => path.roundRect(-width / 2, -size * 0.85, width, size * 1.7, size));
    }
    Object.assign(context, { fillStyle: colour(paint), globalAlpha: 1 }).fillText(text, 0, 1);
    context.restore();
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
