/** Playing by keys alone, with words for a screen reader. The rules panel lists the keys. */

import { consult } from "../controls/messages.ts";
import { inLesson } from "../controls/toolbar.ts";
import type { View } from "../elements/view.ts";
import { COLUMNS, type Command } from "../generated/wire.ts";
import { COLUMN_KEYS, cardOf, cardsOf, type Pile } from "../model/encoding.ts";
import type { Needs } from "../model/inputs.ts";
import type { Table } from "../table/table.ts";
import { pressEscape } from "./escape.ts";
import { inField, isShortcut } from "./host-keys.ts";

const NAMES: Record<string, string> = {
  arrowleft: "←",
  arrowright: "→",
  arrowup: "↑",
  arrowdown: "↓",
};

type Action = [needs: Needs, run: () => void];

export function listenToKeys(view: View, table: Table, root: HTMLElement): void {
  const { state, texts, pen } = view;
  const { inputs, replay } = state;
  const { hand } = table;

  /** These work wherever the focus is on the board, but in a field. */
  const actions: Record<string, Action> = {
    ...Object.fromEntries(
      COLUMNS.map((pile, at) => [COLUMN_KEYS[at], ["frame", () => useKey(pile)]]),
    ),
    w: ["frame", () => useKey("waste")],
    d: ["frame", () => useKey("stock")],
    f: ["frame", sendHome],
    z: ["frame", () => state.act({ do: "undo" })],
    y: ["frame", () => state.act({ do: "redo" })],
    h: ["frame", () => ask({ do: "hint" })],
    n: ["frame", () => ask({ do: "nudge" })],
    a: ["frame", () => inLesson(view)() || ask({ do: "ask" })], // a lesson has a goal of its own
    p: ["hint", playHint],
    r: ["position", readPile],
    m: ["turn", () => pen.take(!pen.taken)],
    delete: ["position", wipe],
    backspace: ["position", wipe],
    ",": ["position", () => replay.stepBy(-1)],
    ".": ["position", () => replay.stepBy(1)],
    "?": ["turn", toggleHelp],
  };
  const arrows: Record<string, Action> = {
    arrowleft: ["turn", () => tour(-1)],
    arrowright: ["turn", () => tour(1)],
    arrowup: ["position", () => read(table.focus.depth + 1)],
    arrowdown: ["position", () => read(table.focus.depth - 1)],
    home: ["position", () => read(Infinity)],
    end: ["position", () => read(0)],
  };

  root.addEventListener("pointerdown", () => root.classList.add("ft-pointing"), true);
  root.addEventListener("keydown", (event) => {
    if (isShortcut(event)) return;
    root.classList.remove("ft-pointing");
    event.stopPropagation();
    if (event.key === "Escape" && !event.repeat) {
      event.preventDefault();
      pressEscape(view, hand);
    }
    const key = keyOf(event);
    const onPile = (event.target as Element).matches("[data-pile]");
    const action = (onPile && arrows[key]) || actions[key];
    // A replay has no hints, and nothing to undo.
    if (!action || inField(event) || (!state.live && /^[zyhnap]$/.test(key))) return;
    event.preventDefault();
    const mustWait = inputs.mustWait(action[0]);
    // A key that is held down goes no faster than Python, and so stops when it is let go.
    if (mustWait && event.repeat) return;
    // The arrows and Enter that may follow belong to the table.
    if (mustWait && !onPile && `${COLUMN_KEYS}wd`.includes(key)) view.focusTable();
    give(NAMES[key] ?? key[0].toUpperCase() + key.slice(1), action);
  });
  // Enter, Space and a screen reader's own click all arrive as a click with no count.
  table.element.addEventListener("click", (event) => {
    const pile = (event.target as Element).closest<HTMLElement>("[data-pile]")?.dataset.pile;
    if (!pile || event.detail || event.shiftKey || event.ctrlKey || event.metaKey) return;
    // The keys that wait may move the focus before this has its turn.
    const useFocused = () => use(table.focus.pile, table.focus.depth);
    give("Enter", ["frame", pile === table.focus.pile ? useFocused : () => use(pile as Pile)]);
  });

  function give(name: string, [needs, action]: Action): void {
    const run = () => {
      action();
      view.draw();
    };
    inputs.add({ name, needs, run });
  }

  /** The page scrolls to the answer, unless the player has left the board meanwhile. */
  function ask(command: Command): void {
    if (root.matches(":focus-within")) consult(view, command);
    else state.act(command);
  }

  function toggleHelp(): void {
    if (view.get("panel") === "rules") state.set("panel", null);
    else view.openPanel("rules");
  }

  function tour(by: number): void {
    const piles = table.tour;
    table.moveFocus(piles[(piles.indexOf(table.focus.pile) + by + piles.length) % piles.length]);
  }

  function read(wanted: number): void {
    const cards = cardsOf(state.piles, table.focus.pile);
    const depth = Math.max(0, Math.min(wanted, cards.length - 1));
    const card = cards.at(-1 - depth);
    table.focus.depth = depth;
    if (card === undefined) return;
    const values = { card: texts.spoken(cardOf(card)), place: depth + 1, count: cards.length };
    view.announce(texts.say("reading", values));
  }

  function readPile(): void {
    const cards = cardsOf(state.piles, table.focus.pile).map((card) => texts.spoken(cardOf(card)));
    const pile = texts.pile(table.focus.pile);
    if (cards.length)
      view.announce(texts.say("from_top", { pile, cards: cards.reverse().join(", ") }));
  }

  function useKey(pile: Pile): void {
    if (table.tour.includes(pile)) use(pile, 0, true);
  }

  /** Picks up from a pile, or puts down on it. */
  function use(pile: Pile, depth = 0, whole = false): void {
    table.moveFocus(pile);
    const index = cardsOf(state.piles, pile).length - 1 - depth;
    const { held } = hand;
    if (pen.taken) pen.pick(pile, index);
    else if (pile === "stock") hand.draw();
    else if (held && held.pile !== pile) hand.dropWhatFits(pile);
    else if (held && (!depth || held.cards.length === depth + 1)) hand.putBack();
    else if (hand.lift(pile, index, whole)) {
      const card = texts.spoken(cardOf(state.piles[pile][index]));
      const targets = hand
        .targetsOf(hand.held)
        .map((target) => texts.pile(target))
        .join(", ");
      view.announce(texts.say(targets ? "lifted" : "lifted_in_vain", { card, targets }));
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

/** Of the keys with Ctrl, only those of undo and redo come this far. */
function keyOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  return (ctrlKey || metaKey) && shiftKey ? "y" : key.toLowerCase();
}
