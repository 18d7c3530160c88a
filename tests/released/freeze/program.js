// Writes the program's schemas and commands to frozen/, one definition or command to a line.

import { writeFileSync } from "node:fs";
import { SCHEMAS, commands, schema } from "../program.js";

const UNCHECKED = ["$schema", "title", "description", "default", "format", "minimum", "maximum"];

/** A key of the schema's own is dropped. A property that has the same name stays. */
function bare(value, isSchema = true) {
  if (Array.isArray(value)) return value.map((item) => bare(item));
  if (typeof value !== "object" || value === null) return value;
  const kept = Object.entries(value).filter(([key]) => !(isSchema && UNCHECKED.includes(key)));
  const names = (key) => isSchema && ["properties", "definitions"].includes(key);
  return Object.fromEntries(kept.map(([key, inner]) => [key, bare(inner, !names(key))]));
}

function lines(object, depth) {
  if (depth === 0 || typeof object !== "object") return JSON.stringify(object);
  if (Array.isArray(object)) return `[\n${object.map((item) => lines(item, depth - 1)).join(",\n")}\n]`;
  const entries = Object.entries(object).map(([key, value]) => `${JSON.stringify(key)}: ${lines(value, depth - 1)}`);
  return `{\n${entries.join(",\n")}\n}`;
}

const write = (name, text) => writeFileSync(`tests/released/frozen/${name}.json`, `${text}\n`);
for (const name of SCHEMAS) write(name, lines(bare(schema(name)), 2));
write("commands", lines(commands(), 1));
