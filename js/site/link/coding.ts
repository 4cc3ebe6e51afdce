/** Reads the choices that ft_widget/records/links/coding.py has written. */

import { LINK } from "../../src/generated/wire.ts";

export const BASE = LINK.digits.length;
const WIDTH = 7;

/** Why a link cannot be opened. Its message is the name of a text. */
export class BadLink extends Error {
  constructor(readonly reason: "cut_off" | "damaged" | "newer" | "too_large") {
    super(reason);
  }
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, it) => total + it, 0);
}

export class Decoder {
  private read = 0;
  private offset = 0;
  private range = 1;
  private readonly habits = new Map<string, number[]>();

  constructor(private readonly digits: string) {
    for (let shifts = 0; shifts < WIDTH; shifts++) this.shift();
  }

  /** One of so many that are equally likely. */
  number(count: number): number {
    const value = this.point(count);
    this.narrow(value, 1);
    return value;
  }

  choice(weights: number[]): number {
    const point = this.point(sum(weights));
    let [index, start] = [0, 0];
    while (start + weights[index] <= point) start += weights[index++];
    this.narrow(start, weights[index]);
    return index;
  }

  /** An answer grows likelier each time that it is given. */
  answer(question: string, answers = 2): number {
    const weights = this.habits.get(question) ?? Array(answers).fill(1);
    this.habits.set(question, weights);
    const index = this.choice(weights);
    weights[index] += 2;
    return index;
  }

  private point(total: number): number {
    this.range = Math.floor(this.range / total);
    const point = Math.floor(this.offset / this.range);
    if (point >= total) throw new BadLink("damaged");
    return point;
  }

  private narrow(start: number, size: number): void {
    this.offset -= this.range * start;
    this.range *= size;
    while (this.range < BASE ** (WIDTH - 1)) this.shift();
  }

  private shift(): void {
    if (this.read === this.digits.length + WIDTH - 1) throw new BadLink("damaged");
    this.offset = this.offset * BASE + LINK.digits.indexOf(this.digits[this.read++] ?? "0");
    this.range *= BASE;
  }
}
