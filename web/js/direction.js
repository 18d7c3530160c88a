// Keeping a name from reordering the text around it.

const LEFTWARD = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const GAP = String.raw`(?:(?!${LEFTWARD})[^\p{L}\p{N}])*`;
/** The last letter of an Arabic or Hebrew name, if a number or a second such name comes next. */
const NAME_END = new RegExp(String.raw`${LEFTWARD}(?=${GAP}(?:\d|[,.:;(·]${GAP}${LEFTWARD}))`, "gu");

/**
 * The text without controls of direction, and with a left-to-right mark after each name that would draw what follows
 * to its left.
 * @param {string} text
 */
export function inOrder(text) {
  return text.replace(/\p{Bidi_Control}/gu, "").replace(NAME_END, "$&\u200e");
}
