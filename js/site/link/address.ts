/** Finds a game's digits in the hash of an address, as ft_widget/records/links/address.py does. */

import { LINK } from "../../src/generated/wire.ts";
import { BASE, BadLink } from "./coding.ts";

const [LENGTH, CHECK] = [3, 5]; // how many digits each takes

/** Is the hash meant as a link to a game? It may be cut off anywhere. */
export function isLink(hash: string): boolean {
  return /^#(g(a(m(e\d*)?)?)?-?$|game\d)/i.test(bare(hash));
}

/** The hash of the link alone, and the digits that hold its game. */
export function findLink(hash: string): { hash: string; digits: string } {
  const [, version, rest] = bare(hash).match(/^#game(\d+)-(.*)/i) ?? [];
  if (!version) throw new BadLink(/^#[a-z]+\d*$/i.test(bare(hash)) ? "cut_off" : "damaged");
  if (+version !== LINK.version) throw new BadLink(+version > LINK.version ? "newer" : "damaged");
  const text = rest.replace(/[#-]/g, "");
  const length = remainder(text.slice(0, LENGTH));
  if (text.length < LENGTH + length) throw new BadLink("cut_off");
  if (length > LINK.letters) throw new BadLink("too_large");
  const sealed = text.slice(0, LENGTH + length);
  const digits = sealed.slice(LENGTH, -CHECK);
  if (remainder(digits) !== remainder(sealed.slice(-CHECK))) throw new BadLink("damaged");
  return { hash: `#game${LINK.version}-${sealed}`, digits };
}

/** As it was before a mail or the source of a web page escaped it. */
export function unescaped(hash: string): string {
  return hash
    .replace(/%(?:25)?([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/â\x80[\x90-\x95]/g, "-") // the UTF-8 of other dashes
    .replace(/&(amp;)+/g, "&");
}

/** Without the line breaks, quotation marks and escapes that a link picks up on its way. */
function bare(hash: string): string {
  return unescaped(hash).replace(/[^#0-9A-Za-z-]+/g, "");
}

function remainder(digits: string): number {
  return [...digits].reduce((sum, it) => (sum * BASE + LINK.digits.indexOf(it)) % LINK.prime, 0);
}
