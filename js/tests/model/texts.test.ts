import { expect, test } from "vitest";
import { label, Texts } from "../../src/model/texts.ts";

test("a card is named in the board's language, and labelled alike in all", () => {
  expect(new Texts(() => "en").card("QS")).toBe("queen of spades");
  expect(new Texts(() => "nb").card("TH")).toBe("hjerter 10");
  expect(label("TH")).toBe("10♥");
});

test("a foundation is named by its suit", () => {
  const texts = new Texts(() => "en");
  expect(texts.pile("f2")).toContain("clubs");
  expect(texts.pile("f3")).toContain("spades");
});
