import { expect, test } from "vitest";
import { Texts } from "../../src/model/texts.ts";

const [english, norwegian] = [new Texts(() => "en"), new Texts(() => "nb")];

test("a card is written and spoken as its language does", () => {
  expect([english.card("TH"), english.spoken("QS")]).toEqual(["10♥", "queen of spades"]);
  expect([norwegian.card("TH"), norwegian.spoken("QS")]).toEqual(["hjerter 10", "spar dame"]);
  expect(norwegian.say("covered", { card: norwegian.card("5C") })).toMatch(/^Kløver 5 er dekket/);
});

test("so are shares and fractions", () => {
  expect([english.percent(0), english.number(0.5)]).toEqual(["0%", "0.5"]);
  expect([norwegian.percent(0), norwegian.number(0.5)]).toEqual(["0\u00a0%", "0,5"]);
});

test("a foundation is named by its suit", () => {
  const texts = new Texts(() => "en");
  expect(texts.pile("f2")).toContain("clubs");
  expect(texts.pile("f3")).toContain("spades");
});
