/** For tests/records/links: reads a JSON list of hashes, and writes each one's game or error. */

import { readFileSync } from "node:fs";
import { findLink, isLink } from "../../site/link/address.ts";
import { BadLink } from "../../site/link/coding.ts";
import { unpack } from "../../site/link/unpacking.ts";

const results = [];
for (const hash of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    results.push(isLink(hash) ? await unpack(findLink(hash).digits) : "no link");
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    results.push(error.reason);
  }
}
console.log(JSON.stringify(results));
