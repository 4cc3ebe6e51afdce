/** Where to put a remark, so that it is near what it speaks of and covers nothing in play. */

import { type Box, overlap, type Point } from "./geometry.ts";

const GAP = 8;

/** The place nearest to `subject` that is within `bounds` and off all that is `taken`, if any. */
export function beside(
  subject: Box,
  taken: Box[],
  { width, height }: { width: number; height: number },
  bounds: Box,
): Point | undefined {
  if (height > bounds.height - GAP) return undefined;
  const middle = {
    x: subject.x + (subject.width - width) / 2,
    y: subject.y + (subject.height - height) / 2,
  };
  const xs = [middle.x, ...taken.flatMap((box) => [box.x - width - GAP, box.x + box.width + GAP])];
  const ys = taken.map((box) => box.y + box.height + GAP);
  const within = (at: number, from: number, room: number) =>
    Math.round(Math.max(from + GAP / 2, Math.min(at, from + room - GAP / 2)));
  const spots = xs.flatMap((x) =>
    ys.map((y) => ({
      x: within(x, bounds.x, bounds.width - width),
      y: within(y, bounds.y, bounds.height - height),
    })),
  );
  const distance = ({ x, y }: Point) => Math.hypot(x - middle.x, y - middle.y);
  return spots
    .sort((a, b) => distance(a) - distance(b))
    .find((spot) => !taken.some((box) => overlap({ ...spot, width, height }, box)));
}
