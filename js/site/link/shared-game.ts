/** The game in the page's address: a replay with no Python, or a board on which to play on. */

import { links as en } from "../../../ft_widget/texts/languages/en.json";
import { links as nb } from "../../../ft_widget/texts/languages/nb.json";
import { h } from "../../src/elements/dom.ts";
import { mountReplay } from "../../src/exported-page.ts";
import { EXPORTED_SETTINGS, type Language } from "../../src/generated/wire.ts";
import { linkToStep } from "../../src/input/presenting.ts";
import { PLAY_ON, pageIn } from "../address.ts";
import type { Boards } from "../boards.ts";
import { type Choices, recall } from "../memory.ts";
import { say } from "../words.ts";
import { findLink } from "./address.ts";
import { BadLink } from "./coding.ts";
import { titleOf, traitsOf } from "./traits.ts";
import { type LinkedGame, unpack } from "./unpacking.ts";

const ERRORS = { en, nb };
const WIDE = 640; // pixels. On a narrower page the list of moves would lie below the window.

/** What it needs of the page around it. */
interface Frame {
  /** For the replay. */
  readonly element: HTMLElement;
  /** Stands above the board while the visitor plays on. */
  readonly note: HTMLElement;
  readonly boards: Boards;
  language(): Language;
  go(hash: string): void;
}

export class SharedGame {
  private replay?: ReturnType<typeof mountReplay>;
  private visits = 0;
  /** The name of the board that is shown. */
  private board = "";
  /** By board: why Python has not opened it. */
  private readonly refusals = new Map<string, string>();

  constructor(private readonly frame: Frame) {}

  /** Follows the address, which may have no game. */
  async show(): Promise<void> {
    const [visit, page] = [++this.visits, pageIn(location.hash)];
    this.replay?.close();
    this.replay = undefined;
    this.board = "";
    this.frame.element.replaceChildren();
    this.frame.note.hidden = page !== "play on";
    if (page !== "shared" && page !== "play on") return;
    try {
      const { hash, digits } = findLink(location.hash);
      const game = await unpack(digits);
      if (visit !== this.visits) return;
      const asked = new URLSearchParams(location.hash.slice(1));
      // A game that was shared at its end is watched from its start.
      const usual = game.step < game.length ? game.step : 0;
      const step = Number.parseInt(asked.get("step") ?? `${usual}`, 10) || 0;
      const line = asked.get("line")?.match(/^[\w /-]*/)?.[0] ?? "";
      const place = `&step=${Math.max(step, 0)}${line && `&line=${line.replaceAll(" ", "+")}`}`;
      if (page === "play on") this.playOn(game, hash, place);
      else this.watch(game, hash + place);
    } catch (error) {
      if (visit === this.visits) this.explain(this.wordsFor(error));
    }
  }

  refuse(board: string, cause: string): void {
    this.refusals.set(board, cause);
    if (board === this.board) this.explain(cause);
  }

  private watch(game: LinkedGame, hash: string): void {
    const { element, boards, go } = this.frame;
    const language = this.frame.language();
    history.replaceState(null, "", hash);
    const panel = innerWidth < WIDE ? null : "moves";
    const traits = {
      ...traitsOf(game, language),
      ...recall<Choices>("choices", {}),
      language,
      panel,
    } as const;
    const options = { isAlone: true, label: titleOf(game, language) };
    this.replay = mountReplay(traits, element.appendChild(h("div")), options);
    const { state } = this.replay;
    const onclick = () => {
      history.replaceState(null, "", linkToStep(state));
      go(location.hash + PLAY_ON);
    };
    const props = { type: "button", "data-action": "play_on_here", "data-primary": true, onclick };
    const playOn = h("button.ft-button", props, h("span", {}, say(language, "play_on")));
    element.querySelector(".ft-label")?.after(playOn);
    // What is chosen in its Settings holds for the whole page, as on the other boards.
    const chosen: Choices = { ...traits };
    state.views.add(() => {
      for (const name of EXPORTED_SETTINGS.filter((it) => state.model.get(it) !== chosen[it])) {
        const choice = { [name]: state.model.get(name) };
        Object.assign(chosen, choice);
        queueMicrotask(() => boards.choose(choice));
      }
    });
  }

  /** Each place in a link has a board of its own. The link's check stands for it in the name. */
  private playOn(game: LinkedGame, hash: string, place: string): void {
    const { note, boards } = this.frame;
    const name = `shared ${hash.slice(-5)}${place}`;
    const [link, asked, cause] = [
      hash + place,
      new URLSearchParams(place),
      this.refusals.get(name),
    ];
    const sight = traitsOf(
      game,
      this.frame.language(),
      Number(asked.get("step")),
      asked.get("line") ?? "",
    );
    this.board = name;
    note.querySelector("a")?.setAttribute("href", link);
    if (cause) this.explain(cause);
    else boards.show({ name, folder: "shared-games", sight, link });
  }

  private wordsFor(error: unknown): string {
    if (!(error instanceof BadLink)) throw error;
    const language = this.frame.language();
    const { reason } = error;
    return reason === "too_large"
      ? say(language, "link_too_large")
      : `${ERRORS[language][reason]}.`;
  }

  private explain(cause: string): void {
    const { element, note } = this.frame;
    const way = h("a", { href: "#play" }, say(this.frame.language(), "to_own_game"));
    element.replaceChildren(h("div.bad-link", {}, h("p", { role: "alert" }, cause), way));
    for (const part of [
      note,
      ...(element.parentElement?.querySelectorAll<HTMLElement>(":scope > section") ?? []),
    ]) {
      part.hidden = part !== element;
    }
  }
}
