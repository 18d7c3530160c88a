// What a released schema let a client send is still taken, and what it let a client expect is still given.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SCHEMAS, frozen, schema } from "./program.js";

/**
 * Every place in a document, by a path such as `request(ask=move).path[]`, with the types and words that it may hold
 * and the keys that it must. References are followed, so a definition may be renamed or split.
 */
function places(name, root) {
  const found = new Map();
  function visit(node, path, within) {
    if (typeof node !== "object") return;
    if (!found.has(path)) found.set(path, { types: new Set(), words: new Set(), required: new Set() });
    const { types, words, required } = found.get(path);
    for (const type of [node.type ?? []].flat()) types.add(type);
    for (const word of node.enum ?? [node.const ?? []].flat()) words.add(word);
    for (const key of node.required ?? []) required.add(key);

    if (node.$ref && !within.includes(node.$ref)) {
      const target = node.$ref.split("/").slice(1);
      visit(
        target.reduce((outer, key) => outer[key], root),
        path,
        [...within, node.$ref],
      );
    }
    for (const part of node.allOf ?? []) visit(part, path, within);
    for (const choice of [...(node.anyOf ?? []), ...(node.oneOf ?? [])]) {
      const tag = Object.entries(choice.properties ?? {}).find(([, inner]) => inner.const !== undefined);
      visit(choice, tag ? `${path}(${tag[0]}=${tag[1].const})` : path, within);
    }
    for (const [key, inner] of Object.entries(node.properties ?? {})) visit(inner, `${path}.${key}`, within);
    for (const item of [node.items ?? []].flat()) visit(item, `${path}[]`, within);
    visit(node.additionalProperties, `${path}.*`, within);
  }
  visit(root, name, []);
  return found;
}

const lacking = (from, set) => [...from].filter((item) => !set.has(item));

/** A whole number is a number. */
const lackingTypes = (from, set) => lacking(from, set).filter((type) => !(type === "integer" && set.has("number")));

function breaks(then, now, isInput) {
  if (!now) return ["is gone"];
  const words = lacking(then.words, now.words).map((word) => `lost the word ${word}`);
  if (isInput) {
    const types = lackingTypes(then.types, now.types).map((type) => `no longer takes ${type}`);
    return [...words, ...types, ...lacking(now.required, then.required).map((key) => `now requires ${key}`)];
  }
  const types = lackingTypes(now.types, then.types).map((type) => `may now be ${type}`);
  return [...words, ...types, ...lacking(then.required, now.required).map((key) => `may now lack ${key}`)];
}

for (const name of SCHEMAS) {
  test(`the ${name} schema keeps every released key and word`, () => {
    const today = places(name, schema(name));
    const found = [...places(name, frozen(name))].flatMap(([path, then]) =>
      breaks(then, today.get(path), name !== "response").map((what) => `${path} ${what}`),
    );
    assert.deepEqual(found, []);
  });
}
