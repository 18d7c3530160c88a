// The npm package as its users get it: installed from the tarball, in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const folder = mkdtempSync(join(tmpdir(), "armspan-"));
after(() => rmSync(folder, { recursive: true }));

export const run = (program, ...flags) => execFileSync(program, flags, { cwd: folder, encoding: "utf8" });
export const tool = (name, flags) => run(resolve("node_modules/.bin", name), ...flags.split(" "));
export const write = (name, text) => writeFileSync(join(folder, name), text);

const tarball = readdirSync("dist").find((name) => name.endsWith(".tgz"));
write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", resolve("dist", tarball));

export const installed = createRequire(join(folder, "package.json"));
