// Writes src/protocol.ts from the protocol's JSON Schema.
import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

// The server shows cards as plain strings, so a move's card is one too, not a list of fifty.
const plainCards = (_, node) => (node?.enum?.includes("whot-20") ? { type: "string" } : node);

const schema = JSON.parse(await readFile("../../docs/protocol.schema.json", "utf8"), plainCards);
const types = await compile(schema, "Protocol", {
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  bannerComment: "// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.",
  style: { printWidth: 100 },
});
await writeFile("src/protocol.ts", types);
