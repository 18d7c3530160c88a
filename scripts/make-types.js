// Writes npm/request.d.ts, response.d.ts and store.d.ts from the schemas, which a test keeps equal to the Rust types.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

for (const name of ["request", "response", "store"]) {
  const schema = JSON.parse(readFileSync(`schemas/${name}.json`, "utf8"));
  const options = { additionalProperties: false, bannerComment: "// Generated from the Rust types." };
  writeFileSync(`npm/${name}.d.ts`, await compile(schema, name, options));
}
