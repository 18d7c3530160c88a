// What the program says of itself today, and what it said at the last release.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PROGRAM } from "../browser/harness.js";

export const SCHEMAS = ["encounter", "request", "response"];

export const run = (...words) => execFileSync(PROGRAM, words, { encoding: "utf8" });
export const schema = (name) => JSON.parse(run("schema", name));
export const frozen = (name) => JSON.parse(readFileSync(`tests/released/frozen/${name}.json`, "utf8"));

/** The entries of a help text, each on one line, under their headings. */
function entries(help) {
  const sections = help.replace(/\n {7,}/g, "  ").split("\n\n");
  return sections.flatMap((section) => {
    const [heading, ...lines] = section.trimEnd().split("\n");
    return lines.map((line) => ({ heading, line: line.trim() }));
  });
}

/** How many arguments and flags the usage line demands. A choice among flags is one. */
function demanded(help) {
  const usage = help.match(/^Usage: .*/m)[0];
  return usage.replace(/<--.*?>(\.\.\.)?>/g, "<CHOICE>").match(/ </g)?.length ?? 0;
}

/** Each way to write a flag or an argument, such as `--side _ _`, `--as walk` or `#2`, the second argument. */
function accepted(help) {
  let place = 0;
  return entries(help).flatMap(({ heading, line }) => {
    if (heading === "Commands:") return [];
    const [form] = line.split("  ");
    const names = heading === "Arguments:" ? [`#${++place}`] : (form.match(/(?<=^| )--?[\w-]+/g) ?? []);
    const values = heading === "Arguments:" ? "" : " _".repeat(form.match(/<.*?>/g)?.length ?? 0);
    const words = line.match(/\[possible\s+values:(.*?)\]/)?.[1].match(/[\w-]+/g) ?? [];
    const forms = [values, ...(form.includes("...") ? [" ..."] : []), ...words.map((word) => ` ${word}`)];
    if (form.includes(" [<")) forms.push("");
    return names.flatMap((name) => forms.map((rest) => name + rest));
  });
}

/** Every command, as its help describes it. Plain `armspan` is one. */
export function commands() {
  const help = run("-h");
  const names = entries(help).flatMap(({ heading, line }) => (heading === "Commands:" ? line.split(" ", 1) : []));
  const describe = (help) => ({ demands: demanded(help), accepts: accepted(help) });
  const own = (name) => (name === "help" ? run("help", "help") : run(name, "-h"));
  return Object.fromEntries([["armspan", describe(help)], ...names.map((name) => [name, describe(own(name))])]);
}
