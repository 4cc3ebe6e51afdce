import { expect, test } from "vitest";
import { lessonIn, pageIn, placeIn } from "../../site/address.ts";
import { preferredLanguage } from "../../site/words.ts";

const LESSONS = ["spaces", "low-cards"];

test("an address names a lesson, also among other parameters", () => {
  expect(lessonIn("?lesson=spaces", LESSONS)).toBe("spaces");
  expect(lessonIn("?from=mail&lesson=low-cards", LESSONS)).toBe("low-cards");
});

test.each(["", "?lesson=", "?lesson=it's", "?lesson=space"])("no lesson is named by %j", (query) =>
  expect(lessonIn(query, LESSONS)).toBeUndefined(),
);

test.each([
  ["", "play"],
  ["#course", "course"],
  ["#game1-abc", "shared"],
  ["#gam", "shared"],
  ["#game1-abc&step=3&play=k3", "play on"],
  ["#game1-abc&amp;step=3&amp;play=k3", "play on"],
  ["#top", "play"],
])("the hash %j opens %s", (hash, page) => expect(pageIn(hash)).toBe(page));

test.each([
  "&step=12&line=3-5+w-f",
  "&amp;step=12&amp;line=3-5+w-f).",
  "%26step%3D12%26line%3D3-5+w-f",
])("%j is a place in a game", (place) =>
  expect(placeIn(`#game1-abc${place}`)).toEqual({ step: 12, line: "3-5+w-f" }),
);

test.each([
  [["nb-NO", "en"], "nb"],
  [["sv", "nn"], "nb"],
  [["no"], "nb"],
  [["en-GB", "nb"], "en"],
  [["de"], "en"],
])("a browser with %j gets %s", (wanted, language) =>
  expect(preferredLanguage(wanted)).toBe(language),
);
