// Writes src/protocol.ts from the protocol's JSON Schema.
import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

function adjust(_, node) {
  // The server shows cards as plain strings, so a move's card is one too, not a list of fifty.
  if (node?.enum?.includes("whot-20")) return { type: "string" };
  // Any game's table, event or move: the schema lists no fields, and the page may look for some.
  const open = node?.type === "object" && !node.properties && !node.additionalProperties;
  return open ? { ...node, additionalProperties: true } : node;
}

const schema = JSON.parse(await readFile("../../docs/protocol.schema.json", "utf8"), adjust);
const types = await compile(schema, "Protocol", {
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
  bannerComment: "// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.",
  style: { printWidth: 100 },
});
await writeFile("src/protocol.ts", types);
