/** Outlines on a grid of 24. */

export const ICONS = {
  down: "m7 10 5 5 5-5",
  close: "m6 6 12 12M18 6 6 18",
  unfold: "m7 9 5-5 5 5M7 15l5 5 5-5",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
  hint: "M9.5 20.5h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  first: "M6 6v12M18 6l-8 6 8 6z",
  back: "m14 6-6 6 6 6",
  play: "M8 5v14l11-7z",
  pause: "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z",
  forward: "m10 6 6 6-6 6",
  last: "M18 6v12M6 6l8 6-8 6z",
  menu: "M4 6h16M4 12h16M4 18h16",
  settings:
    "M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6M10.3 3h3.4l.6 2.5 2.2 1.3L19 6l1.7 3-1.9 1.7v2.6l1.9 1.7-1.7 3-2.5-.8-2.2 1.3-.6 2.5h-3.4l-.6-2.5-2.2-1.3L5 18l-1.7-3 1.9-1.7v-2.6L3.3 9 5 6l2.5.8 2.2-1.3z",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  keys: "M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14.5h8",
};
