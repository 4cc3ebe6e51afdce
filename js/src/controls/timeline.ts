/** The row under the table that moves through the game. */

import { button, picture } from "../elements/buttons.ts";
import { copyText } from "../elements/clipboard.ts";
import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { linkToStep } from "../input/presenting.ts";
import { shareButton } from "../panels/record.ts";
import { speedChoice } from "../panels/settings.ts";
import { clock } from "./clock.ts";

export function timeline(view: View): HTMLElement {
  const { state, texts } = view;
  const { replay } = state;
  // While a move waits there may be more steps. A short wait must not make the buttons blink.
  const towards = (hasRoom: () => boolean) => ({
    enabled: () => hasRoom() || state.inputs.mustWait("position"),
    "aria-disabled": () => !hasRoom() && !state.isKeptWaiting,
  });
  const behind = towards(() => state.step > 0);
  const ahead = towards(() => state.step < state.length);
  const playing = () => replay.mode === "replay";

  const { first = 0 } = state.options;
  // A finger sets the slider as it lands, before it is known whether it will scroll the page.
  let [landing, touched] = [false, -1];
  const slide = () => {
    const step = scrubber.valueAsNumber - first;
    if (landing) scrubber.valueAsNumber = state.place.step;
    else replay.scrub(step);
    [landing, touched] = [false, landing ? step : -1];
  };

  const scrubber: HTMLInputElement = h("input", {
    type: "range",
    "aria-label": texts.of("timeline"),
    "aria-valuetext": texts.of("step_of", () => state.place),
    min: first,
    max: () => state.place.length,
    value: () => state.place.step,
    style: () => `--played:${(100 * state.step) / (state.length || 1)}%`,
    oninput: slide,
    onchange: () => replay.stop(),
    onpointerdown: ({ pointerType }: PointerEvent) => {
      [landing, touched] = [pointerType === "touch", -1];
      if (!landing) replay.stop();
    },
    // No change is reported if it ends where it began.
    onpointerup: () => (touched < 0 ? replay.stop() : replay.seek(touched)),
    onlostpointercapture: () => {
      landing = false;
    },
  });

  return h(
    "div.ft-timeline",
    {},
    h(
      "div.ft-group",
      {},
      button(view, "first", () => replay.seek(0), { icon: "first", ...behind }),
      button(view, "back", () => replay.stepBy(-1), {
        icon: "back",
        repeats: true,
        ...behind,
      }),
      button(view, "play", () => replay.play(), {
        icon: "play",
        hidden: playing,
        enabled: () => state.length > 0,
      }),
      button(view, "pause", () => replay.stop(), { icon: "pause", hidden: () => !playing() }),
      button(view, "forward", () => replay.stepBy(1), {
        icon: "forward",
        repeats: true,
        ...ahead,
      }),
      button(view, "last", () => replay.seek(Infinity), { icon: "last", ...ahead }),
    ),
    scrubber,
    h("span.ft-step", {}, () => `${state.place.step} / ${state.place.length}`),
    speedChoice(view),
    clock(view),
    state.live ? keysSign(view) : linkButton(view),
    shareButton(view, "link"),
  );
}

function linkButton(view: View): HTMLElement {
  const copy = async () => {
    const copied = await copyText(linkToStep(view.state));
    view.tell(view.texts.say(copied ? "link_copied" : "link_by_hand"));
  };
  return button(view, "copy_link", copy, {
    icon: "link",
    hidden: top !== self || !view.state.options.isAlone,
  });
}

/** Off the board, the same keys add and delete the notebook's cells. */
function keysSign({ texts }: View): HTMLElement {
  return h(
    "span.ft-keys",
    { title: texts.of("keys_help") },
    picture("keys"),
    h("span", {}, texts.of("keys_on")),
    h("span", {}, texts.of("keys_off")),
  );
}
