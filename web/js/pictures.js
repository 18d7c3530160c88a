// Saving the engine's pictures.

import { download } from "./download.js";
import { ask, notify } from "./engine.js";
import { state } from "./state.js";

/** The longest side, in pixels, at which a map's own picture is copied into a drawing. */
const LONGEST = 3200;

/**
 * @param {HTMLImageElement} image
 * @param {number} scale
 */
function painted(image, scale) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * scale,
    height: image.height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {string} svg
 * @param {string} name
 * @param {"svg" | "png"} format
 */
export async function downloadPicture(svg, name, format) {
  const file = new Blob([svg], { type: "image/svg+xml" });
  if (format === "svg") return download(file, `${name}.svg`);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode();
  painted(image, 2).toBlob((png) => png && download(png, `${name}.png`));
  URL.revokeObjectURL(image.src);
}

/**
 * The map, with the threat of the selected creature.
 * @param {"svg" | "png"} format
 */
export async function downloadMap(format) {
  const { selected, target, aim } = state;
  const backdrop = state.picture?.image;
  const image =
    backdrop &&
    painted(backdrop, Math.min(1, LONGEST / Math.max(backdrop.width, backdrop.height))).toDataURL("image/jpeg");
  const { svg, warnings } = await ask({
    ask: "draw",
    threat: selected ? [selected] : [],
    against: target,
    with: aim.with,
    image,
  });
  await downloadPicture(svg, "map", format);
  if (warnings.length > 0) notify(`Saved, but ${warnings.join("; ")}.`, true);
}
