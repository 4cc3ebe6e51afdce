/** Reads what ft_widget/records/links/packing.py writes, into what board/encoding.py would send. */

import {
  AUTHORS,
  CLOSE,
  COLUMNS,
  FOUNDATIONS,
  type GameData,
  LINK,
  type Mark,
  OPEN,
  PILES,
  type RulesData,
} from "../../src/generated/wire.ts";
import { codeOf, isFoundation, type Move, type Pile } from "../../src/model/encoding.ts";
import { BadLink, Decoder, sum } from "./coding.ts";
import { shuffled } from "./deals.ts";
import { type Cards, moveReader, play } from "./moves.ts";

const END = 0xff; // of each text
/** The start counts as reached by a draw. */
const START: Move = { card: 0, count: 1, from: "stock", to: "waste", joined: false };

export type Rules = Omit<RulesData, "name" | "title">;

export interface LinkedGame {
  data: GameData;
  rules: Rules;
  /** Empty for a set position. */
  deal: string;
  step: number;
  /** Of its main line. */
  length: number;
  /** The solver or a strategy has a part in its main line. */
  assisted: boolean;
}

interface Node {
  move?: Move;
  cards: Cards;
  by: number;
  /** How many variations it lies in. */
  depth: number;
  notes: (string | Mark[])[];
  children: Node[];
}

export async function unpack(digits: string): Promise<LinkedGame> {
  const coder = new Decoder(digits);
  const take = await readTexts(coder);
  const [columns, depth] = [8 + coder.number(6), 3 + coder.number(3)];
  const rules = { columns, depth, runs: coder.number(2) > 0, acesHome: coder.number(2) > 0 };
  const deal = times(coder.number(21), () => coder.number(10)).join("");
  const cards = numbered(deal ? dealt(BigInt(deal), rules) : readPosition(coder, rules));
  coder.number(4); // the format of its record
  const tags = new Map<string, string>();
  while (coder.answer("tag")) tags.set(take(), take());

  const root: Node = { cards, by: 0, depth: 0, notes: [], children: [] };
  readTree(coder, root, rules, take);
  const line = [root];
  for (const node of line) line.push(...node.children.slice(0, 1));
  const last = line[line.length - 1];
  const [tokens, end] = tokensOf(root, last);
  const step = coder.number(line.length);
  const ending = LINK.endings[coder.number(LINK.endings.length)];
  const { stock, ...start } = cards;
  return {
    data: { start, stock: stock.length, title: tags.get("Title") ?? "", tokens, end, ending },
    rules,
    deal,
    step,
    length: line.length - 1,
    assisted: line.some(({ by }) => AUTHORS[by] === "solver" || AUTHORS[by] === "strategy"),
  };
}

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Gives a function that takes the next text. */
async function readTexts(coder: Decoder): Promise<() => string> {
  const packed = times(coder.number(2 ** 16), () => coder.number(256));
  const bytes = packed.length ? await inflate(packed) : new Uint8Array();
  let at = 0;
  return () => {
    const [start, end] = [at, bytes.indexOf(END, at)];
    if (end < 0) throw new BadLink("damaged");
    at = end + 1;
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(start, end));
  };
}

/** A browser takes no dictionary, so that goes first, as a block that is stored as it is. */
async function inflate(packed: number[]): Promise<Uint8Array> {
  const known = LINK.texts.flatMap((text) => [...new TextEncoder().encode(text), END]);
  const input = Uint8Array.from([0, known.length, 0, ~known.length, ~0, ...known, ...packed]);
  const stream = new Blob([input]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const [reader, bytes] = [stream.getReader(), new Uint8Array(known.length + LINK.text)];
  for (let size = 0; ; ) {
    const { value } = await reader.read().catch(() => Promise.reject(new BadLink("damaged")));
    if (!value) return bytes.subarray(known.length, size);
    if (size + value.length > bytes.length) throw new BadLink("too_large");
    bytes.set(value, size);
    size += value.length;
  }
}

/** The foundations' heights, and for the other piles each card's place in a sorted deck. */
interface Start {
  heights: number[];
  tableau: number[][];
  waste: number[];
  stock: number[];
}

function dealt(deal: bigint, { columns, depth, acesHome }: Rules): Start {
  if (!deal) throw new BadLink("damaged");
  const stock = shuffled(deal).filter((place) => !acesHome || place % 13);
  const rows = times(depth, () => stock.splice(0, columns));
  const tableau = times(columns, (column) => rows.map((row) => row[column]));
  return { heights: times(8, () => Number(acesHome)), tableau, waste: [], stock };
}

function readPosition(coder: Decoder, { columns }: Rules): Start {
  const pairs = times(4, () => {
    const higher = coder.number(14);
    return [higher, coder.number(higher + 1)];
  });
  const left = pairs.flatMap((pair) => times(13, (at) => pair.filter((it) => it <= at).length));
  const pile = () =>
    times(coder.number(sum(left) + 1), () => {
      const place = coder.choice(left);
      left[place]--;
      return place;
    });
  const start = {
    heights: pairs.flat(),
    tableau: times(columns, pile),
    waste: pile(),
    stock: pile(),
  };
  if (sum(left)) throw new BadLink("damaged");
  return start;
}

/** Of two twins, the one that is seen last gets the odd id. */
function numbered({ heights, tableau, waste, stock }: Start): Cards {
  const seen = times(52, () => 0);
  const cards = {} as Cards;
  const lay = (pile: Pile, places: number[] = []) => {
    cards[pile] = places.map((place) => 2 * place + seen[place]++);
  };
  for (const [at, pile] of FOUNDATIONS.entries()) {
    lay(
      pile,
      times(heights[at], (rank) => 13 * (at >> 1) + rank),
    );
  }
  for (const [at, pile] of COLUMNS.entries()) lay(pile, tableau[at]);
  lay("waste", waste);
  lay("stock", stock);
  cards.stock.reverse();
  return cards;
}

function readTree(coder: Decoder, root: Node, rules: Rules, take: () => string): void {
  const readMove = moveReader(coder, rules.columns);
  let count = 0;
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const { cards, notes, children, move: last = START } = node;
    if (coder.answer("comment")) notes.push(take());
    if (coder.answer("marks")) {
      take(); // as a record spells them
      notes.push(readMarks(coder, cards));
    }
    while (coder.answer(`more ${children.length > 0}`)) {
      const depth: number = node.depth + Number(children.length > 0);
      if (++count > LINK.moves || depth > LINK.nesting) throw new BadLink("too_large");
      const move = readMove(cards, last);
      const by = coder.answer(`by ${node.by}`, AUTHORS.length);
      children.push({ move, cards: play(cards, move), by, depth, notes: [], children: [] });
    }
    const [next, other] = children;
    if (next?.move && !other && !notes.length && next.by === node.by) {
      const question = `joined ${[last.joined, last.from === "stock", isFoundation(next.move.to)]}`;
      next.move.joined = coder.answer(question) > 0;
    }
    stack.push(...children.toReversed());
  }
}

function readMarks(coder: Decoder, cards: Cards): Mark[] {
  const spot = (): Mark[number] => {
    const [pile, place] = [PILES[coder.number(PILES.length)], coder.number(104)];
    if (place && place >= cards[pile].length) throw new BadLink("damaged");
    return [pile, place];
  };
  const marks: Mark[] = [];
  for (let spots = coder.answer("spots", 3); spots; spots = coder.answer("spots", 3)) {
    marks.push(times(spots, spot));
  }
  return marks;
}

/** In a record's order, and the place of the `last` node among the moves. */
function tokensOf(root: Node, last: Node): [GameData["tokens"], number] {
  const tokens: GameData["tokens"] = [...root.notes];
  let [count, end] = [0, 0];
  const write = ([first, ...others]: Node[]) => {
    for (let [node, variations] = [first, others]; node; ) {
      tokens.push(codeOf(node.move as Move), ...node.notes);
      count++;
      if (node === last) end = count;
      const [next, ...later] = node.children;
      // Variations come after the whole action that they replace.
      if (!next?.move?.joined) {
        for (const other of variations) {
          tokens.push(OPEN);
          write([other]);
          tokens.push(CLOSE);
        }
        variations = later;
      }
      node = next;
    }
  };
  write(root.children);
  return [tokens, end];
}
