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
  moves: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  analysis: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20",
  tracker: "M4 4h6v7H4zM14 4h6v7h-6zM4 14h6v7H4zM14 14h6v7h-6z",
  review: "M4 4v16h16M7 15l4-5 3 3 6-7",
  statistics: "M6 20v-7M12 20V5M18 20V10",
  record: "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  rules:
    "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17h0",
};
