// Writes web/licences.txt, the notices that the program, the package and the one-file page carry.
// With `--check`, it only says whether that file is stale, which needs no tool but cargo.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const NOTICES = "web/licences.txt";
const PLATFORMS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-pc-windows-msvc",
  "aarch64-apple-darwin",
  "wasm32-unknown-unknown",
];
/** @type {Record<string, string>} the file of each licence that the tool does not find, by crate and licence */
const ODDLY_NAMED = { "encoding_rs BSD-3-Clause": "LICENSE-WHATWG" };
const RULE = `\n${"=".repeat(78)}\n`;

/** @typedef {{ license: string, text: string }} Licence */
/** @typedef {{ package_name: string, package_version: string, licenses: Licence[] }} Library */

const read = (/** @type {string} */ file) => readFileSync(file, "utf8").trimEnd();

/** Each crate that is linked into the program or the engine on some platform, as `NAME VERSION`. */
function linkedCrates() {
  const packages = ["--package=armspan", "--package=armspan-wasm"];
  const targets = PLATFORMS.map((platform) => `--target=${platform}`);
  const flags = ["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", ...packages, ...targets];
  const crates = new Set();
  for (const [, name, version] of execFileSync("cargo", flags, { encoding: "utf8" }).matchAll(/^(\S+) v(\S+)/gm)) {
    if (!name.startsWith("armspan")) crates.add(`${name} ${version}`);
  }
  return [...crates].sort();
}

function ownNotices() {
  const opening = `Armspan is under the MIT License or the Apache License 2.0, as you choose. Both follow.

It is built with Rust's standard library, copyright The Rust Project Contributors, which is under the same two licences.

The program carries Open Sans 1.10, digitised data copyright 2011 Google Corporation, under the Apache License 2.0.
That copy is changed: hinting is removed, and it is cut down to Latin, Greek and Cyrillic.

The one-file page carries the decoder of brotli.js, by Devon Govett, under the MIT License. Parts of that are copyright
2013 Google Inc., under the Apache License 2.0.

After those two licences come the notices of the Rust crates in the program. The npm package and the one-file page hold
only some of them. Each is used unchanged, and its source is in Rust's public registry under the name and version given.`;
  return [opening, read("LICENSE-MIT"), read("LICENSE-APACHE")].join(RULE) + RULE;
}

/** @returns {Library[]} */
function foundLibraries() {
  const flags = ["cargo-bundle-licenses", "--format=json", "--prefer=MIT,Apache-2.0"];
  // From wasm/, the tool reaches the engine's crates as well as the program's.
  const options = { cwd: "wasm", maxBuffer: Infinity, env: { ...process.env, RUST_LOG: "error" } };
  return JSON.parse(execFileSync("../scripts/tool", flags, options).toString()).third_party_libraries;
}

/**
 * @param {Library} library
 * @param {string} license
 */
function oddlyNamedText({ package_name, package_version }, license) {
  const file = ODDLY_NAMED[`${package_name} ${license}`];
  if (!file) throw new Error(`no text of ${license} was found in ${package_name}; name its file in ODDLY_NAMED`);
  const metadata = execFileSync("cargo", ["metadata", "--locked", "--format-version=1"], { maxBuffer: Infinity });
  for (const { name, version, manifest_path } of JSON.parse(metadata.toString()).packages) {
    if (name === package_name && version === package_version) return read(join(dirname(manifest_path), file));
  }
  throw new Error(`cargo does not know ${package_name}`);
}

/**
 * Each licence text once, under the crates that it covers.
 * @param {string[]} crates
 */
function crateNotices(crates) {
  /** @type {Map<string, string[]>} */
  const headings = new Map();
  for (const library of foundLibraries()) {
    const crate = `${library.package_name} ${library.package_version}`;
    if (!crates.includes(crate)) continue;
    for (const { license, text } of library.licenses) {
      const found = text === "NOT FOUND" ? oddlyNamedText(library, license) : text;
      const tidied = found.replace(/[ \t\r]+$/gm, "").replace(/^\n+|\n+$/g, "");
      headings.set(tidied, [...(headings.get(tidied) ?? []), `Crate ${crate}: ${license}`]);
    }
  }
  return [...headings].map(([text, lines]) => `${lines.join("\n")}\n\n${text}`).join(RULE);
}

/** @param {string[]} crates */
function isCurrent(crates) {
  const notices = readFileSync(NOTICES, "utf8");
  const named = new Set([...notices.matchAll(/^Crate (\S+ \S+):/gm)].map((line) => line[1]));
  return notices.startsWith(ownNotices()) && [...named].sort().join() === crates.join();
}

const crates = linkedCrates();
if (!process.argv.includes("--check")) writeFileSync(NOTICES, `${ownNotices()}${crateNotices(crates)}\n`);
if (!isCurrent(crates)) {
  console.error(`${NOTICES} is out of date; run \`node scripts/licences.js\``);
  process.exitCode = 1;
}
