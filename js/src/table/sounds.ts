/** Quiet sounds, made from a few short tones. */

import { cardsHome } from "../model/encoding.ts";
import type { State } from "../model/state.ts";

/** A pitch in hertz, which falls to a share of itself, from a start and for a time in seconds. */
type Tone = [pitch: number, fall: number, start: number, length: number];

const VOLUME = 0.06;
const SOUNDS: Record<string, Tone[]> = {
  place: [[260, 0.4, 0, 0.07]],
  draw: [[900, 0.3, 0, 0.05]],
  home: [
    [659, 1, 0, 0.12],
    [988, 1, 0.06, 0.2],
  ],
  refused: [
    [165, 0.9, 0, 0.09],
    [139, 0.9, 0.1, 0.14],
  ],
  won: [523, 659, 784, 1047].map((pitch, index) => [pitch, 1, 0.13 * index, 0.5]),
};

export class Sounds {
  #context: AudioContext | null = null;
  #last: ReturnType<Sounds["now"]>;

  constructor(private readonly state: State) {
    this.#last = this.now();
  }

  /** After each change. Of a board's views, only one is `heard`. */
  follow(heard: boolean): void {
    const [was, now] = [this.#last, this.now()];
    this.#last = now;
    if (!heard || !now.on || this.state.replay.mode === "scrub") return;
    if (!was.on) this.#play("home");
    else if (now.refusal && now.refusal !== was.refusal) this.#play("refused");
    else if (now.home > was.home) this.#play(now.home === 104 ? "won" : "home");
    else if (now.stock < was.stock) this.#play("draw");
    else if (now.counts !== was.counts) this.#play("place");
  }

  close(): void {
    this.#context?.close();
  }

  private now() {
    const { model, scene, refusal } = this.state;
    const home = cardsHome(scene.piles);
    const counts = String(Object.values(scene.piles).map((pile) => pile.length));
    return { on: model.get("sound"), refusal, home, counts, stock: scene.stock };
  }

  #play(name: string): void {
    // Before the first click a browser holds sounds back, and would then play them all at once.
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext();
    const context = this.#context;
    context.resume();
    for (const [pitch, fall, start, length] of SOUNDS[name]) {
      const [from, to] = [context.currentTime + start, context.currentTime + start + length];
      const [tone, volume] = [context.createOscillator(), context.createGain()];
      tone.type = "triangle";
      tone.frequency.setValueAtTime(pitch, from).exponentialRampToValueAtTime(pitch * fall, to);
      volume.gain.setValueAtTime(0, from).linearRampToValueAtTime(VOLUME, from + 0.005);
      volume.gain.exponentialRampToValueAtTime(VOLUME / 100, to);
      tone.connect(volume).connect(context.destination);
      tone.start(from);
      tone.stop(to);
    }
  }
}
