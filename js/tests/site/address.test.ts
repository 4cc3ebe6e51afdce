import { expect, test } from "vitest";
import { lessonIn } from "../../site/address.ts";

test("an address names a lesson, also among other parameters", () => {
  expect(lessonIn("?lesson=spaces")).toBe("spaces");
  expect(lessonIn("?from=mail&lesson=low-cards")).toBe("low-cards");
});

test.each(["", "?lesson=", "?lesson=it's", "?lesson=a%27b", "?lesson=a%0A"])(
  "no lesson is named by %j",
  (query) => expect(lessonIn(query)).toBeUndefined(),
);
