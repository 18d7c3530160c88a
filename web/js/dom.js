// Building elements. Text only ever becomes a text node, so nothing that a user wrote can turn into markup.

import { inOrder } from "./direction.js";

/** @type {WeakMap<Node, Record<string, unknown>>} */
const properties = new WeakMap();

/**
 * An element, such as `h("button.chip", { onclick }, "Prone")`.
 * @param {string} selector a tag and its classes
 * @param {Record<string, unknown> | null} [attributes]
 * @param {Child[]} children
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.append(...nodes(children));
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (/^(on.*|value|checked|style)$/.test(name)) own[name] = value ?? "";
    else if (name.startsWith("aria-") ? value !== undefined : value || value === 0)
      element.setAttribute(name, name === "title" ? inOrder(String(value)) : String(value));
  }
  element.classList.add(...classes);
  properties.set(element, own);
  Object.assign(element, own);
  return element;
}

/**
 * An absent child keeps its place as empty text, so that its siblings keep theirs.
 * @param {Child} child
 * @returns {Node[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return [child instanceof Node ? child : new Text(child || child === 0 ? inOrder(String(child)) : "")];
}

/**
 * A sentence of the engine's, with the words that it puts in backticks shown as code.
 * @param {string} text
 * @returns {Child[]}
 */
export function quoted(text) {
  return text.split(/\B`(.*?)`\B/).map((part, index) => (index % 2 ? h("code", null, part) : part));
}

/**
 * Makes the children of `parent` like `children`, in place, so that focus, scrolling and typing are undisturbed.
 * @param {Element} parent
 * @param {Child} children
 */
export function render(parent, children) {
  const [old, fresh] = [[...parent.childNodes], nodes(children)];
  old.slice(fresh.length).forEach((node) => node.remove());
  fresh.forEach((node, index) => (old[index] ? patch(old[index], node) : parent.append(node)));
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "style" || name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  render(old, [...fresh.childNodes]);
  const [was, is] = [properties.get(old) ?? {}, properties.get(fresh) ?? {}];
  for (const name of Object.keys({ ...was, ...is })) {
    const typing = name === "value" && old === document.activeElement && old instanceof HTMLInputElement;
    if (!typing && (name !== "style" || was.style !== is.style)) Reflect.set(old, name, is[name] ?? "");
  }
  properties.set(old, is);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Event} event on an input or a select */
export function fieldOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/**
 * A picture that the engine drew.
 * @param {string} svg
 */
export function drawing(svg) {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** The reader's size of text, as a multiple of the usual. */
export function textScale() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
}
