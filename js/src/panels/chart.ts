/** A small chart of figures from 0 to 100. */

import { h, type Props } from "../elements/dom.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, MARGIN] = [290, 112, 36, 5, 7];
const REACH = 12; // to each side of a dot, so that a finger finds it

export class Chart {
  /** `last` is the place at the right edge. */
  constructor(private readonly last: number) {}

  /** `points` are each a place and a figure. `marks` lie over the curve. */
  draw(
    points: number[][],
    write: (figure: number) => string,
    props: Props,
    ...marks: Element[]
  ): Element {
    const line = points.map(([place, figure]) => `${this.#x(place)} ${y(figure)}`).join("L");
    return h(
      "svg.ft-chart",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", ...props },
      ...[0, 50, 100].flatMap((figure) => [
        h("path.ft-grid", { d: `M${LEFT} ${y(figure)}H${WIDTH}` }),
        h("text", { x: LEFT - 6, y: y(figure) }, write(figure)),
      ]),
      h("path.ft-area", { d: line && `M${LEFT} ${y(0)}L${line}V${y(0)}Z` }),
      h("path.ft-curve", { d: line && `M${line}` }),
      ...marks,
    );
  }

  dot(kind: string, place: number, figure: number): Element {
    return h("circle", { "data-dot": kind, cx: this.#x(place), cy: y(figure), r: 3.5 });
  }

  cursor(place: () => number): Element {
    return h("path.ft-cursor", { d: () => `M${this.#x(place())} ${y(100)}V${y(0)}` });
  }

  /** The place that was clicked. A click near one of the `dots` means that dot. */
  placeOf({ clientX, currentTarget }: MouseEvent, dots: number[]): number {
    const box = (currentTarget as Element).getBoundingClientRect();
    const x = ((clientX - box.x) / box.width) * WIDTH;
    const distance = (place: number) => Math.abs(this.#x(place) - x);
    const near = dots.filter((place) => distance(place) <= REACH);
    const share = Math.max(0, Math.min(1, (x - LEFT) / (WIDTH - LEFT - RIGHT)));
    return near.sort((a, b) => distance(a) - distance(b))[0] ?? Math.round(this.last * share);
  }

  #x(place: number): number {
    return LEFT + ((WIDTH - LEFT - RIGHT) * Math.min(place, this.last)) / (this.last || 1);
  }
}

function y(figure: number): number {
  return MARGIN + (HEIGHT - 2 * MARGIN) * (1 - figure / 100);
}
