/** The cards of a numbered deal, as ft_widget/engine/deals.py shuffles them. */

const FIRST_TWISTER_DEAL = 32_000n;

/** Each card's place in a sorted deck, in the order that they are dealt. */
export function shuffled(deal: bigint): number[] {
  const cards = Array.from({ length: 104 }, (_, at) => at % 52);
  const below = deal < FIRST_TWISTER_DEAL ? congruential(Number(deal)) : twister(deal);
  for (let i = 103; i > 0; i--) {
    const j = below(i + 1);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards.reverse();
}

function congruential(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (214013 * state + 2531011) % 2 ** 31;
    return (state >> 16) % count;
  };
}

/** Python's `random.Random(seed)`, for the first 227 words. A deal takes 206. */
function twister(seed: bigint): (count: number) => number {
  const key: number[] = [];
  for (let rest = seed; rest; rest >>= 32n) key.push(Number(rest % 2n ** 32n));
  const state = new Uint32Array(624);
  const mixed = (at: number, factor: number) =>
    Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let at = 1; at < 624; at++) state[at] = mixed(at, 1812433253) + at;
  for (let turn = 0; turn < 624 + 623; turn++) {
    const [at, word] = [1 + (turn % 623), turn % key.length];
    if (turn < 624) state[at] = (state[at] ^ mixed(at, 1664525)) + key[word] + word;
    else state[at] = (state[at] ^ mixed(at, 1566083941)) - at;
    if (at === 623) state[0] = state[623];
  }
  state[0] = 2 ** 31;

  let used = 0;
  const next = () => {
    const pair = (state[used] & 0x80000000) | (state[used + 1] & 0x7fffffff);
    let word = state[397 + used++] ^ (pair >>> 1) ^ (pair & 1 ? 0x9908b0df : 0);
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  };
  return (count) => Math.floor((((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53) * count);
}
