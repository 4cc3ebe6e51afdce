import { expect, test } from "vitest";
import { lessonIn, pageIn } from "../../site/address.ts";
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
  ["#game1-abc&step=3&play", "play on"],
  ["#top", "play"],
])("the hash %j opens %s", (hash, page) => expect(pageIn(hash)).toBe(page));

test.each([
  [["nb-NO", "en"], "nb"],
  [["sv", "nn"], "nb"],
  [["no"], "nb"],
  [["en-GB", "nb"], "en"],
  [["de"], "en"],
])("a browser with %j gets %s", (wanted, language) =>
  expect(preferredLanguage(wanted)).toBe(language),
);
