/** Drawing arrows and rings, whether by pointer or by key. */

import { FOUNDATIONS, type Mark, RANKS } from "../generated/wire.ts";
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
  private begunAt = "";
  private wiped = { at: "", marks: [] as Mark[] };

  constructor(private readonly view: Paper) {}

  take(taken: boolean): void {
    const { view } = this;
    view.state.replay.stop();
    [this.taken, this.draft] = [taken, []];
    view.focusTable();
    view.tell("");
  }

  /** The draft starts here, or else ends here. With no index, it is the pile's top card. */
  touch(pile: Pile, index = -1): void {
    const { state } = this.view;
    const count = pile === "stock" || isFoundation(pile) ? 0 : state.scene.piles[pile].length;
    const spot: Mark[number] = [pile, count && (index < 0 ? count - 1 : index)];
    const [tail = spot] = this.draft;
    this.draft = String(tail) === String(spot) ? [tail] : [tail, spot];
    this.begunAt = this.place;
  }

  /** By key: the first pile starts a mark, and the second ends it. */
  pick(pile: Pile, index = -1): void {
    const { state, texts } = this.view;
    const begun = this.draft.length > 0;
    this.touch(pile, index);
    if (begun) this.finish();
    else this.view.announce(texts.spot(this.draft[0], state.scene.piles));
  }

  /** Ends an arrow at a foundation of its card's suit that has not got so far. */
  pickHome(): void {
    const { piles } = this.view.state.scene;
    const [from, place] = this.draft[0] ?? ["stock", 0];
    if (from === "stock" || isFoundation(from) || !piles[from].length) return;
    const [rank, suit] = cardOf(piles[from][place]);
    const short = (pile: (typeof FOUNDATIONS)[number]) => piles[pile].length <= RANKS.indexOf(rank);
    this.pick(FOUNDATIONS.find((pile) => suitOf(pile) === suit && short(pile)) ?? from);
  }

  finish(): void {
    const { draft } = this;
    this.draft = [];
    if (draft.length) this.toggle(draft);
  }

  cancel(): void {
    this.draft = [];
    this.view.draw();
  }

  /** Undo is for moves, so what was wiped has a way back of its own. */
  get canRestore(): boolean {
    return !marksShown(this.view.state).length && this.wiped.at === this.place;
  }

  wipe(): void {
    const marks = marksShown(this.view.state);
    if (!marks.length) return;
    this.wiped = { at: this.place, marks };
    this.toggle([]);
  }

  restore(): void {
    for (const mark of this.wiped.marks) this.toggle(mark);
  }

  /** Drops a draft that was begun on another position. */
  check(): void {
    if (this.draft.length && this.begunAt !== this.place) this.draft = [];
  }

  /** A mark with no spots wipes them all. A page with no Python keeps them until it is closed. */
  private toggle(mark: Mark): void {
    const { view } = this;
    const { state, texts } = view;
    if (!takesNotes(state)) {
      view.tell(texts.say("no_marks_here"));
      return;
    }
    const marks = toggled(marksShown(state), mark);
    view.announce(marks.includes(mark) ? texts.mark(mark, state.scene.piles) : texts.say("wiped"));
    if (!state.live) state.scene.node.marks = marks;
    state.act({ do: "mark", ...placeOf(state), mark });
  }

  private get place(): string {
    return JSON.stringify(placeOf(this.view.state));
  }
}
