/** The game as a tree of moves, to replay with no help from Python. */

import { CLOSE, type GameData, type Mark, OPEN, type Piles } from "../generated/wire.ts";
import { type CardId, type Move, notation, readMove } from "./encoding.ts";

export interface Node extends Move {
  parent: Node | null;
  step: number;
  comment: string;
  marks: Mark[];
  /** The first continues this line, and the others are variations. */
  children: Node[];
}

export class History {
  readonly root = node({ card: 0, count: 1, from: "stock", to: "waste", joined: false }, null);
  /** The line that Python shows. That of a side game may lie in a variation. */
  readonly main: Node[];

  constructor(readonly game: GameData) {
    const outer: Node[] = [];
    const nodes = [this.root];
    let last = this.root;
    for (const token of game.tokens) {
      if (typeof token === "string") {
        last.comment = token;
      } else if (Array.isArray(token)) {
        last.marks = token;
      } else if (token === OPEN) {
        outer.push(last);
        last = actionOf(last)[0].parent ?? this.root;
      } else if (token === CLOSE) {
        last = outer.pop() ?? this.root;
      } else {
        last = node(readMove(token), last);
        nodes.push(last);
      }
    }
    this.main = lineTo(nodes[game.end]);
  }

  /** The piles and the stock's count after `step` moves of a line. */
  replay(line: Node[], step: number): { piles: Piles; stock: number } {
    const moves = line.slice(1, step + 1);
    const draws = moves.filter((move) => move.from === "stock").length;
    return { piles: after(this.game.start, moves), stock: this.game.stock - draws };
  }

  /** How Python gets to a node: a step of the current line, and the moves from there. */
  route(target: Node): { step: number; line: string } {
    const line = lineTo(target);
    const shared = line.filter((each) => each === this.main[each.step]).length;
    return { step: shared - 1, line: spell(line.slice(shared)) };
  }

  /** A node of the tree that this one has replaced, or as far as its line can be followed. */
  find(old: Node): Node {
    return this.follow(0, spell(lineTo(old).slice(1)));
  }

  /** Where a route leads, or as far as it can be followed. */
  follow(step: number, line: string): Node {
    let at = this.main[Math.min(step, this.main.length - 1)] ?? this.root;
    for (const move of line.match(/[^ +]+/g) ?? []) {
      const next = at.children.find((child) => notation(child) === move);
      if (!next) break;
      at = next;
    }
    return at;
  }
}

/** The nodes from the start, which has no move, as far as this one. */
export function lineTo(last: Node): Node[] {
  const line: Node[] = [];
  for (let at: Node | null = last; at; at = at.parent) line.push(at);
  return line.reverse();
}

/** The whole line that a node lies on. */
export function lineThrough(middle: Node): Node[] {
  const line = lineTo(middle);
  for (let at = middle.children[0]; at; at = at.children[0]) line.push(at);
  return line;
}

/** Another move in place of the last one, or else in place of the one to come. */
export function nextVariation(node: Node): Node | undefined {
  return beside(actionOf(node)[0], 1) ?? node.children[1];
}

/** The line that is listed above the variation that a node lies in. */
export function previousVariation(node: Node): Node | undefined {
  return lineTo(node)
    .map((each) => beside(each, -1))
    .findLast(Boolean);
}

function beside(node: Node, by: 1 | -1): Node | undefined {
  const moves = node.parent?.children ?? [];
  return moves[moves.indexOf(node) + by];
}

export function spell(moves: Move[]): string {
  return moves.map((move) => (move.joined ? "+" : " ") + notation(move)).join("");
}

/** The moves of a node's action, as far as that node. */
export function actionOf(last: Node): Node[] {
  const moves = [last];
  while (moves[0].joined && moves[0].parent) moves.unshift(moves[0].parent);
  return moves;
}

/** Moves as a player makes them: the single moves that carry a run through spaces are one. */
export function gesturesOf(moves: Move[]): Move[] {
  const gestures: Move[] = [];
  for (let start = 0; start < moves.length; ) {
    let [gesture, end] = [moves[start], start + 1];
    const { card, from } = gesture;
    const trips = new Map<CardId, Pick<Move, "from" | "to">>();
    for (const [index, move] of moves.slice(start).entries()) {
      trips.set(move.card, { from: trips.get(move.card)?.from ?? move.from, to: move.to });
      const together = [...trips.values()].every((it) => it.from === from && it.to === move.to);
      // The top card leaves first and arrives last, and the highest leaves last.
      if (together && move.card === card && trips.size > 1 && move.count === 1) {
        gesture = { ...move, from, card: [...trips.keys()][trips.size - 1], count: trips.size };
        end = start + index + 1;
      }
    }
    gestures.push(gesture);
    start = end;
  }
  return gestures;
}

export function after(start: Piles, moves: Move[]): Piles {
  const piles = structuredClone(start);
  for (const { card, count, from, to } of moves) {
    piles[to].push(...(from === "stock" ? [card] : piles[from].splice(-count)));
  }
  return piles;
}

function node(move: Move, parent: Node | null): Node {
  const step = parent ? parent.step + 1 : 0;
  const made = { ...move, parent, step, comment: "", marks: [], children: [] };
  parent?.children.push(made);
  return made;
}
