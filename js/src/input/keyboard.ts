/** Playing by keys alone, with words for a screen reader. The rules panel lists the keys. */

import { consult } from "../controls/messages.ts";
import { inLesson } from "../controls/toolbar.ts";
import type { View } from "../elements/view.ts";
import { COLUMNS } from "../generated/wire.ts";
import { cardOf, cardsOf, type Pile } from "../model/encoding.ts";
import type { Table } from "../table/table.ts";
import { closeOrLeave } from "./escape.ts";
import { inField, isShortcut } from "./host-keys.ts";

/** As in a suit, the jack, the queen and the king stand for 11, 12 and 13. */
const COLUMN_KEYS = "1234567890jqk";

export function listenToKeys(view: View, table: Table, root: HTMLElement): () => void {
  const { state, texts, pen } = view;
  const { hand } = table;

  /** These work wherever the focus is on the board, but in a field. */
  const commands: Record<string, () => void> = {
    ...Object.fromEntries(COLUMNS.map((pile, at) => [COLUMN_KEYS[at], () => useColumn(pile)])),
    w: () => use("waste"),
    d: () => use("stock"),
    f: sendHome,
    z: () => state.act({ do: "undo" }),
    y: () => state.act({ do: "redo" }),
    h: () => consult(view, { do: "hint" }),
    n: () => consult(view, { do: "nudge" }),
    a: () => inLesson(view)() || consult(view, { do: "ask" }), // a lesson has a goal of its own
    p: playHint,
    r: readPile,
    m: () => pen.take(!pen.taken),
    delete: wipe,
    backspace: wipe,
    ",": () => state.replay.seek(state.step - 1),
    ".": () => state.replay.seek(state.step + 1),
    "?": () => (view.get("panel") === "rules" ? state.set("panel", null) : view.openPanel("rules")),
  };
  const arrows: Record<string, () => void> = {
    arrowleft: () => tour(-1),
    arrowright: () => tour(1),
    arrowup: () => read(table.focus.depth + 1),
    arrowdown: () => read(table.focus.depth - 1),
    home: () => read(Infinity),
    end: () => read(0),
  };

  /** Keys that wait, since W or F means a card that Python has not yet turned up. */
  const typed: (() => void)[] = [];
  let busy = false;

  root.addEventListener("pointerdown", () => root.classList.add("ft-pointing"), true);
  root.addEventListener("keydown", (event) => {
    if (isShortcut(event)) return;
    root.classList.remove("ft-pointing");
    event.stopPropagation();
    if (event.key === "Escape" && !event.repeat) {
      event.preventDefault();
      typed.length = 0;
      closeOrLeave(view, hand);
    }
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    typed.push(command);
    carryOut();
  });
  state.views.add(carryOut);
  // Enter, Space and a screen reader's own click all arrive as a click with no count.
  table.element.addEventListener("click", (event) => {
    const pile = (event.target as Element).closest<HTMLElement>("[data-pile]")?.dataset.pile;
    if (!pile || event.detail || event.shiftKey || event.ctrlKey || event.metaKey) return;
    use(pile as Pile, pile === table.focus.pile ? table.focus.depth : 0);
    view.draw();
  });
  return () => state.views.delete(carryOut);

  function carryOut(): void {
    const drawing = () => state.link.pending.some(({ command }) => command.do === "draw");
    const needsWaste = (command: () => void) =>
      command === commands.w ||
      (command === sendHome && ["stock", "waste"].includes(table.focus.pile));
    while (!busy && typed.length && !(needsWaste(typed[0]) && drawing())) {
      busy = true; // a command redraws the board, which comes back here
      try {
        typed.shift()?.();
        view.draw();
      } finally {
        busy = false;
      }
    }
  }

  function commandFor(event: KeyboardEvent): (() => void) | undefined {
    const [key, target] = [event.key.toLowerCase(), event.target as Element];
    if (inField(event)) return undefined;
    if (event.ctrlKey || event.metaKey) return commands[event.shiftKey ? "y" : key];
    return (target.matches("[data-pile]") && arrows[key]) || commands[key];
  }

  function tour(by: number): void {
    const piles = table.tour;
    table.moveFocus(piles[(piles.indexOf(table.focus.pile) + by + piles.length) % piles.length]);
  }

  function read(wanted: number): void {
    const cards = cardsOf(state.scene.piles, table.focus.pile);
    const depth = Math.max(0, Math.min(wanted, cards.length - 1));
    const card = cards.at(-1 - depth);
    table.focus.depth = depth;
    if (card === undefined) return;
    const values = { card: texts.spoken(cardOf(card)), place: depth + 1, count: cards.length };
    view.announce(texts.say("reading", values));
  }

  function readPile(): void {
    const cards = cardsOf(state.scene.piles, table.focus.pile).map((card) =>
      texts.spoken(cardOf(card)),
    );
    const pile = texts.pile(table.focus.pile);
    if (cards.length)
      view.announce(texts.say("from_top", { pile, cards: cards.reverse().join(", ") }));
  }

  function useColumn(pile: Pile): void {
    if (table.tour.includes(pile)) use(pile);
  }

  /** Picks up from a pile, or puts down on it. */
  function use(pile: Pile, depth = 0): void {
    state.replay.stop();
    table.moveFocus(pile);
    const index = cardsOf(state.scene.piles, pile).length - 1 - depth;
    const { held } = hand;
    if (pen.taken) pen.pick(pile, index);
    else if (pile === "stock") hand.draw();
    else if (held && held.pile !== pile) hand.dropWhatFits(pile);
    else if (held && (!depth || held.cards.length === depth + 1)) hand.putBack();
    else if (hand.lift(pile, index)) {
      const card = texts.spoken(cardOf(cardsOf(state.scene.piles, pile)[index]));
      const targets = hand.targets.map((target) => texts.pile(target)).join(", ");
      const key = targets ? "lifted" : state.settled ? "lifted_in_vain" : "lifted_unsure";
      view.announce(texts.say(key, { card, targets }));
    }
  }

  function sendHome(): void {
    const { pile } = table.focus;
    if (pen.taken) pen.pickHome();
    else if (hand.held) hand.drop("f1");
    else if (pile === "stock")
      hand.sendHome("waste"); // the card just drawn
    else hand.sendHome(pile);
  }

  function wipe(): void {
    if (pen.taken) pen.wipe();
  }

  function playHint(): void {
    const { plan } = state.frame;
    if (plan?.line) state.act({ do: "follow", line: plan.part || plan.line });
    else view.tell(texts.say("no_hint"));
  }
}
