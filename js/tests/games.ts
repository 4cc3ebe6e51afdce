/** Games and frames as Python sends them, and a stand-in for the widget's model. */

import { FACE_UP, type Frame, type GameData, PILES, type Piles } from "../src/generated/wire.ts";
import type { Pile } from "../src/model/encoding.ts";
import type { Model, Traits } from "../src/model/link.ts";
import { State } from "../src/model/state.ts";

export function piles(given: Partial<Piles> = {}): Piles {
  return { ...Object.fromEntries(FACE_UP.map((pile) => [pile, []])), ...given } as Piles;
}

export function code(card: number, from: Pile, to: Pile, joined = false): number {
  const base = PILES.length;
  return ((card * base + PILES.indexOf(from)) * base + PILES.indexOf(to)) * 2 + Number(joined);
}

export const START = piles({ 1: [10, 8], 2: [12] });

export function game(...tokens: GameData["tokens"]): GameData {
  const end = tokens.filter((token) => typeof token === "number" && token >= 0).length;
  return { start: START, stock: 3, title: "", tokens, end, ending: "playing" };
}

export function connect(data: GameData, first: Partial<Frame> = {}) {
  const frame = {
    revision: 0,
    author: null,
    answered: {},
    step: 0,
    piles: START,
    stock: 3,
    game: 0,
    seconds: 0,
    interruptions: 0,
  };
  const traits = {
    _frame: { ...frame, ...first },
    _game_data: data,
    speed: 1,
    language: "en",
  } as Traits;
  const listeners = new Map<string, () => void>();
  const sent: unknown[] = [];
  const model: Model = {
    get: (name) => traits[name],
    set: (name, value) => Object.assign(traits, { [name]: value }),
    on: (event, listener) => listeners.set(event, listener),
    save_changes() {},
    send: (message) => sent.push(message),
  };
  const answer = (changes: Partial<Frame>) => {
    traits._frame = { ...traits._frame, ...changes };
    listeners.get("change:_frame")?.();
  };
  return { state: new State(model, true), model, sent, answer };
}
