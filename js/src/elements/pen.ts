/** Drawing arrows and rings, whether by pointer or by key. */

import { FOUNDATIONS, type Mark, type Piles, RANKS } from "../generated/wire.ts";
import { cardOf, isFoundation, type Pile } from "../model/encoding.ts";
import { marksShown, placeOf, takesNotes, toggled } from "../model/marks.ts";
import type { State } from "../model/state.ts";
import { suitOf, type Texts } from "../model/texts.ts";

/** What a pen needs of its view. */
interface Paper {
  readonly state: State;
  readonly texts: Texts;
  announce(text: string): void;
  tell(text: string): void;
  draw(): void;
  focusTable(): void;
}

export class Pen {
  /** Fingers, keys and the left button draw, instead of moving cards. The right one always does. */
  taken = false;
  /** The mark that is being drawn. */
  draft: Mark = [];
  #begunAt = "";
  #wiped = { at: "", marks: [] as Mark[] };

  constructor(private readonly view: Paper) {}

  take(taken: boolean): void {
    const { view } = this;
    const run = () => {
      view.state.replay.stop();
      [this.taken, this.draft] = [taken, []];
      view.focusTable();
      view.tell("");
    };
    view.state.inputs.add({ name: view.texts.say("pen"), needs: "turn", run });
  }

  /** The draft starts here, or else ends here. With no index, it is the pile's top card. */
  touch(pile: Pile, index = -1, piles = this.view.state.piles): void {
    const spot = spotOf([pile, index], piles);
    const [tail = spot] = this.draft;
    this.draft = String(tail) === String(spot) ? [tail] : [tail, spot];
    this.#begunAt = this.#place;
  }

  /** By key: the first pile starts a mark, and the second ends it. */
  pick(pile: Pile, index = -1): void {
    const { state, texts } = this.view;
    const begun = this.draft.length > 0;
    this.touch(pile, index);
    if (begun) this.mark(...this.draft.splice(0));
    else this.view.announce(texts.spot(this.draft[0], state.piles));
  }

  /** Ends an arrow at a foundation of its card's suit that has not got so far. */
  pickHome(): void {
    const { piles } = this.view.state;
    const [from, place] = this.draft[0] ?? ["stock", 0];
    if (from === "stock" || isFoundation(from) || !piles[from].length) return;
    const [rank, suit] = cardOf(piles[from][place]);
    const short = (pile: (typeof FOUNDATIONS)[number]) => piles[pile].length <= RANKS.indexOf(rank);
    this.pick(FOUNDATIONS.find((pile) => suitOf(pile) === suit && short(pile)) ?? from);
  }

  /** Draws a ring or an arrow, or takes it away. */
  mark(...spots: Mark): void {
    const [tail, head = tail] = spots.map((spot) => spotOf(spot, this.view.state.piles));
    this.#toggle(String(tail) === String(head) ? [tail] : [tail, head]);
  }

  cancel(): void {
    this.draft = [];
    this.view.draw();
  }

  /** Undo is for moves, so what was wiped has a way back of its own. */
  get canRestore(): boolean {
    return !marksShown(this.view.state).length && this.#wiped.at === this.#place;
  }

  wipe(): void {
    const { state, texts } = this.view;
    const run = () => {
      const marks = marksShown(state);
      if (!marks.length) return;
      this.#wiped = { at: this.#place, marks };
      this.#toggle([]);
    };
    state.inputs.add({ name: texts.say("wipe"), needs: "position", run });
  }

  restore(): void {
    for (const mark of this.#wiped.marks) this.#toggle(mark);
  }

  /** Drops a draft that was begun on another position. */
  check(): void {
    if (this.draft.length && this.#begunAt !== this.#place) this.draft = [];
  }

  /** A mark with no spots wipes them all. A page with no Python keeps them until it is closed. */
  #toggle(mark: Mark): void {
    const { view } = this;
    const { state, texts } = view;
    if (!takesNotes(state)) {
      view.tell(texts.say("no_marks_here"));
      return;
    }
    const marks = toggled(marksShown(state), mark);
    view.announce(marks.includes(mark) ? texts.mark(mark, state.piles) : texts.say("wiped"));
    if (!state.live) state.scene.node.marks = marks;
    state.act({ do: "mark", ...placeOf(state), mark });
  }

  get #place(): string {
    return JSON.stringify(placeOf(this.view.state));
  }
}

/** A pile that shows one card or none has one spot. A place with no card means the top one. */
function spotOf([pile, index]: Mark[number], piles: Piles): Mark[number] {
  const count = pile === "stock" || isFoundation(pile) ? 0 : piles[pile].length;
  return [pile, count && (index < 0 || index >= count ? count - 1 : index)];
}
