// Writes the package's README from docs/embedding.md. A link to a file that the package lacks becomes that file's name.

import { readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

const FILE_LINK = /\[([^\]]+)\]\((?!#|https?:)([^)#]+)[^)]*\)/g;

const LICENCE = `
## Licence

[MIT](LICENSE-MIT) or [Apache-2.0](LICENSE-APACHE), as you choose. [licences.txt](licences.txt) has the notices of the
code that is compiled into the engine.
`;

const manual = readFileSync("docs/embedding.md", "utf8").replace(FILE_LINK, (_, words, address) => {
  const file = `\`${posix.join("docs", address)}\``;
  return words === file ? `${file} in Armspan's source` : `${words} (${file} in Armspan's source)`;
});
writeFileSync("dist/package/README.md", manual + LICENCE);
