/** Where to put a remark, so that it is near what it speaks of and covers none of it. */

import { type Box, overlap, type Point } from "./geometry.ts";

const GAP = 8;

/** Near the first of `subjects`, within `bounds`, and off the `others` where that costs little. */
export function beside(
  subjects: Box[],
  others: Box[],
  { width, height }: { width: number; height: number },
  bounds: Box,
): Point {
  const [first] = subjects;
  const middle = {
    x: first.x + (first.width - width) / 2,
    y: first.y + (first.height - height) / 2,
  };
  const boxes = [...subjects, ...others];
  const xs = [middle.x, first.x - width - GAP, first.x + first.width + GAP];
  const ys = [
    middle.y,
    ...boxes.flatMap((box) => [box.y + box.height + GAP, box.y - height - GAP]),
  ];
  const within = (at: number, from: number, room: number) =>
    Math.round(Math.max(from + GAP / 2, Math.min(at, from + room - GAP / 2)));
  const spots = xs.flatMap((x) =>
    ys.map((y) => ({
      x: within(x, bounds.x, bounds.width - width),
      y: within(y, bounds.y, bounds.height - height),
    })),
  );
  const covered = (spot: Point, some: Box[]) =>
    some.reduce((sum, box) => sum + overlap({ ...spot, width, height }, box), 0);
  const cost = (spot: Point) =>
    1_000 * covered(spot, subjects) +
    Math.sqrt(covered(spot, others)) +
    Math.hypot(spot.x - middle.x, spot.y - middle.y);
  return spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best));
}
