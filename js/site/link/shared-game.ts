/** The game in the page's address: a replay with no Python, or a board on which to play on. */

import { links as en } from "../../../ft_widget/texts/languages/en.json";
import { links as nb } from "../../../ft_widget/texts/languages/nb.json";
import { h } from "../../src/elements/dom.ts";
import { mountReplay } from "../../src/exported-page.ts";
import { EXPORTED_SETTINGS, type Language } from "../../src/generated/wire.ts";
import { linkToStep } from "../../src/input/presenting.ts";
import type { Traits } from "../../src/model/link.ts";
import { pageIn, placeIn, tryIn } from "../address.ts";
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
  /** The try that was begun last, in which nothing has been played before. */
  private newTry = "";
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
      // A game that was shared at its end, with no step, is watched from its start.
      const { step = game.step < game.length ? game.step : 0, line } = placeIn(location.hash);
      const link = `${hash}&step=${step}${line && `&line=${line}`}`;
      if (page === "shared") this.watch(game, link);
      else
        this.playOn(link, traitsOf(game, this.frame.language(), step, line.replaceAll("+", " ")));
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
    const label = `${say(language, "replay")}: ${titleOf(game, language)}`;
    const options = { isAlone: true, label };
    this.replay = mountReplay(traits, element.appendChild(h("div")), options);
    const { state } = this.replay;
    const onclick = () => {
      history.replaceState(null, "", linkToStep(state));
      this.newTry = Date.now().toString(36);
      go(`${location.hash}&play=${this.newTry}`);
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

  /** Each try has a board of its own, which its address comes back to. */
  private playOn(link: string, sight: Traits): void {
    const { note, boards } = this.frame;
    const tried = tryIn(location.hash);
    const name = `shared ${tried}`;
    const cause = this.refusals.get(name);
    this.board = name;
    note.querySelector("a")?.setAttribute("href", link);
    if (cause) this.explain(cause);
    else boards.show({ name, folder: "my-games", sight, link, isNew: tried === this.newTry });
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
