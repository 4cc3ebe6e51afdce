/**
 * Fits the board to its place, and brings a new board into sight.
 *
 * Sizes flow one way. The host limits the board, the controls and the words take their part of it,
 * and the cards fit what is left. So nothing is pushed out, and no size depends on itself.
 */

import { watch } from "./elements/dom.ts";
import { boxesAround, heightFor, isFullScreen, sightOf } from "./elements/sight.ts";
import type { View } from "./elements/view.ts";
import { OPEN } from "./generated/wire.ts";
import { cardSize, overlap } from "./table/geometry.ts";
import type { Table } from "./table/table.ts";

type Layout = "narrow" | "wide" | "low";

/** All are in pixels. A box that is lower than this scrolls. */
const LOWEST = 220;
/** From this width a panel lies beside the table. */
const WIDE = 620;
/** The least height that each layout can share with a panel. Below it, the panel is added on. */
const SHARES = { narrow: 510, low: 320, wide: 0 };
/** What the other parts usually take. A layout is chosen before they can be measured in it. */
const USUAL = { toolbar: 40, under: { narrow: 102, wide: 85 }, lesson: 90 };
/** A board that shows less is not what the player is looking at. */
const GLIMPSE = 80;
/** The square pixels that a letter of a comment takes, and the height of a row of buttons. */
const [LETTER, BUTTONS] = [125, 52];

export function fitToHost(view: View, table: Table): () => void {
  const { root, parent, state } = view;
  const part = (name: string) => root.querySelector(`.ft-${name}`) as HTMLElement;
  const tall = (name: string) => parseFloat(getComputedStyle(part(name)).height) || 0;
  const least = (name: string) => parseFloat(getComputedStyle(part(name)).minHeight);
  const watched = new Set<Element>();
  let height = 0; // or 0, when the host must be measured again
  let place = 0;
  let revealed = !(state.live || state.options.inNotebook);
  let request = 0;

  function measureHost(): void {
    height = Math.max(LOWEST, heightFor(root));
    for (const box of boxesAround(root).filter((each) => !watched.has(each))) {
      watched.add(box);
      hostSizes.observe(box);
      hostStyles.observe(box, { attributeFilter: ["style"] });
    }
  }

  function fit(): void {
    if (!root.offsetWidth) return;
    if (!height) measureHost();
    const { lesson, rules } = state.frame;
    const heading = lesson?.title ? USUAL.lesson : 0;
    const layout = layoutFor(root.clientWidth, height, heading, rules.columns);
    // The guide is for reading, so it does not squeeze in under the table.
    const needsRoom = layout !== "wide" && view.get("panel") === "guide";
    const shares = height - heading >= SHARES[layout] && !needsRoom;
    root.dataset.layout = layout;
    root.toggleAttribute("data-panel-added", !shares);
    root.style.setProperty("--aside", `${asideWidth(root.clientWidth)}px`);
    // The head of an added panel stays within the height, to show where the panel is.
    const peek = shares ? 0 : Math.min(tall("panel-head"), height - LOWEST);
    root.style.setProperty("--peek", `${peek}px`);
    root.style.setProperty("--height", `${height - peek}px`);
    const width = part("felt").clientWidth;
    root.style.setProperty("--width", `${width}px`);
    const body = height - (root.offsetHeight - root.clientHeight) - tall("toolbar");
    if (layout === "low") table.resize({ width, room: body, limit: body, free: body });
    else {
      const panel = layout === "narrow" && shares && view.get("panel") ? least("panel") : 0;
      let stage = body - peek - tall("lesson") - tall("tally") - tall("timeline") - panel;
      const room = stage - least("bar");
      if (!state.live && !isFullScreen(root)) {
        stage = Math.min(stage, Math.ceil(cardSize(width, room, rules.columns).table + bar(width)));
      }
      const limit = stage - least("bar") - tall("warnings");
      root.style.setProperty("--stage", `${stage}px`);
      table.resize({ width, room, limit, free: stage - tall("warnings") - tall("bar") });
    }
    if (!isFullScreen(root)) place = root.offsetHeight;
    if (!revealed) requestAnimationFrame(() => reveal(root));
    revealed = true;
  }

  /** A replay has room for its longest comment from the start, so that its buttons hold still. */
  function bar(width: number): number {
    const { tokens } = state.history.game;
    const comments = tokens.filter((token) => typeof token === "string");
    const letters = comments.reduce((most, { length }) => Math.max(most, length), 0);
    const wanted = (letters * LETTER) / width + (tokens.includes(OPEN) ? BUTTONS : 0);
    return Math.max(least("bar"), Math.min(wanted, height / 4));
  }

  // A frame later, since changing a size inside an observer's call is reported as an error.
  function fitSoon(): void {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(fit);
  }

  /** The page may have scrolled down to an added panel, so it comes back when that is closed. */
  function panelChanged(panel: unknown): void {
    fitSoon();
    if (panel || !root.matches("[data-panel-added]:focus-within")) return;
    requestAnimationFrame(() => root.scrollIntoView({ block: "nearest" }));
  }

  function hostChanged(): void {
    height = 0;
    fitSoon();
  }

  const hostSizes = new ResizeObserver(hostChanged);
  const hostStyles = new MutationObserver(hostChanged);
  const ownSizes = new ResizeObserver(fitSoon);
  for (const name of ["toolbar", "lesson", "felt", "warnings", "bar", "tally", "panel-head"]) {
    ownSizes.observe(part(name));
  }
  watch(root, () => state.frame.rules.columns, fitSoon);
  watch(root, () => view.get("panel"), panelChanged);
  addEventListener("resize", hostChanged);
  root.addEventListener("fullscreenchange", () => {
    // The notebook keeps the board's place while the board has the screen.
    parent.style.gridTemplateRows = isFullScreen(root) ? `${place}px` : "";
    hostChanged();
    view.draw();
  });
  view.fit = fit;
  fit();
  return () => {
    for (const observer of [hostSizes, hostStyles, ownSizes]) observer.disconnect();
    cancelAnimationFrame(request);
    removeEventListener("resize", hostChanged);
  };
}

/** A low board has its words and its timeline beside the table, if that gives larger cards. */
function layoutFor(width: number, height: number, heading: number, columns: number): Layout {
  const body = height - USUAL.toolbar;
  const upright = width < WIDE ? "narrow" : "wide";
  const usual = cardSize(width, body - heading - USUAL.under[upright], columns);
  const low = cardSize(width - asideWidth(width), body, columns);
  return usual.compact && low.width > usual.width ? "low" : upright;
}

function asideWidth(width: number): number {
  return Math.round(Math.max(244, Math.min(0.42 * width, 400)));
}

/** Scrolls to a board that the window cuts off, unless that would take another out of sight. */
function reveal(root: HTMLElement): void {
  const [box, sight] = [root.getBoundingClientRect(), sightOf(root)];
  const boards = [...document.querySelectorAll(".ft-board, .ft-replay")];
  const places = boards.map((board) => board.getBoundingClientRect());
  // Those with the same top are this one, and those beside it.
  if (places.some((other) => overlap(other, sight) && other.top !== box.top)) return;
  // When a cell is run again, the browser holds the next cell still, so the board grows upwards.
  if (box.bottom > sight.y - GLIMPSE && box.top < sight.y + sight.height - GLIMPSE) {
    root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}
