/** The comments, arrows and rings that people put on a position. */

import type { Mark } from "../generated/wire.ts";
import { lineTo, type Node, spell } from "./history.ts";
import type { State } from "./state.ts";

/** The place of a comment or a mark: the moves that lead to it. */
export function placeOf(state: State, node = state.scene.node): { game: number; line: string } {
  return { game: state.frame.game, line: spell(lineTo(node).slice(1)) };
}

/** The moves of a side game are not in the record, unless it is a variation that is being read. */
export function takesNotes({ frame: { side }, step }: State): boolean {
  return !side || (side.canKeep && !(side.wouldAdd && step > side.fork));
}

/** With what Python has not yet answered for. */
export function commentShown(state: State, node: Node = state.scene.node): string {
  let { comment } = node;
  for (const { command } of state.link.pending) {
    if (command.do === "comment" && command.line === placeOf(state, node).line) {
      comment = command.text;
    }
  }
  return comment;
}

/** With those that Python has not yet answered for. */
export function marksShown(state: State): Mark[] {
  let { marks } = state.scene.node;
  for (const { command } of state.link.pending) {
    if (command.do === "mark" && command.line === placeOf(state).line) {
      marks = toggled(marks, command.mark);
    }
  }
  return marks;
}

/** With one mark more, or without it if it is there. A mark with no spots wipes them all. */
export function toggled(marks: Mark[], mark: Mark): Mark[] {
  const others = marks.filter((each) => String(each) !== String(mark));
  if (!mark.length) return [];
  return others.length < marks.length ? others : [...marks, mark];
}
