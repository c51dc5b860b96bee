// What there is to choose from in the Motion panel, and which of it is chosen.

import type { Footlight, MotionId, Stage, Timeline, UiElement } from "footlight";
import { nameOf } from "../inspector/naming.js";
import { type Deck, liveDeck, lottieDeck, playedDeck, waitingDeck } from "./decks.js";

interface Subject {
  key: string;
  label: string;
  timeline?: Timeline;
  stage?: Stage;
  lottie?: UiElement;
}

const LIVE: Subject = { key: "live", label: "All animation" };

export class Subjects {
  readonly #ui: Footlight;
  /** A motion file that was opened alone. */
  asset: MotionId | undefined;
  all: Subject[] = [LIVE];
  #key = LIVE.key;
  /** The screen that the chosen timeline is to go to, once the user has named one. */
  #target: string | undefined;
  /** Whether the chosen timeline has yet to be run. */
  #isWaiting = false;
  /** The take as of the last look, to tell when another begins. */
  #take = 0;

  constructor(ui: Footlight) {
    this.#ui = ui;
  }

  get chosen(): Subject {
    return this.all.find(({ key }) => key === this.#key) ?? LIVE;
  }

  choose(key: string, target?: string): void {
    [this.#key, this.#target, this.#isWaiting] = [key, target, true];
  }

  /** Lists the timelines and Lotties anew. */
  survey(): void {
    const ui = this.#ui;
    const stages = ui.transport.stages.filter(({ document }) => ui.isVisible(document));
    const timelines = (motion: MotionId, stage?: Stage) =>
      ui.transport
        .timelines(motion)
        .filter(({ duration, tracks }) => duration > 0 || tracks.length > 0)
        .map((timeline) => {
          const owner = stage && stages.length > 1 ? ` · ${ui.getPath(stage.document)}` : "";
          return {
            key: `${stage?.document}:${timeline.name}`,
            label: timeline.name + owner,
            timeline,
            ...(stage && { stage }),
          };
        });
    const elements = ui.documents
      .filter((id) => ui.isVisible(id))
      .flatMap((id) => ui.body(id).querySelectorAll("lottie"));
    const lotties = elements.flatMap((lottie, index) => {
      const label = lottie.getAttribute("src")?.split("/").at(-1) ?? nameOf(ui.inspector.describe(lottie));
      return isAnimated(lottie) ? { key: `lottie ${index}`, label, lottie } : [];
    });
    const directed = stages.flatMap((stage) => timelines(stage.motion, stage));
    const alone = directed.length === 0 && this.asset !== undefined ? timelines(this.asset) : [];
    this.all = [LIVE, ...directed, ...alone, ...lotties];
  }

  /** The screens that the chosen timeline could go to, and the one that it would. */
  targets(): { names: string[]; target: string } {
    const { timeline, stage } = this.chosen;
    const current = this.#ui.transport.stages.find(({ document }) => document === stage?.document);
    if (!timeline || !current || !this.#isWaiting) return { names: [], target: "" };
    const names = current.screens.map(({ name }) => name).filter((name) => name !== current.stack.at(-1));
    const isNamed = (name: string) =>
      timeline.name.includes(name) || timeline.tracks.some(({ target }) => target === name);
    const needsOne = timeline.tracks.some(({ target }) => target.startsWith("$"));
    const likeliest = names.find(isNamed) ?? (needsOne ? (current.stack.at(-2) ?? names[0]) : undefined);
    return { names, target: this.#target ?? likeliest ?? "" };
  }

  /** The chosen subject as it now stands. A timeline that the UI starts becomes the chosen one. */
  deck(): Deck {
    const ui = this.#ui;
    const state = ui.transport.state;
    if (state && state.take !== this.#take && state.timeline) {
      [this.#key, this.#isWaiting] = [`${state.document}:${state.timeline.name}`, false];
    }
    this.#take = state?.take ?? 0;
    const { timeline, stage, lottie } = this.chosen;
    if (lottie && isAnimated(lottie)) return lottieDeck(ui, lottie);
    this.#isWaiting ||= !state?.timeline;
    if (!timeline) return liveDeck(ui);
    return state?.timeline && !this.#isWaiting
      ? playedDeck(ui, timeline)
      : waitingDeck(ui, timeline, stage, this.targets().target);
  }
}

/** Whether it still exists, and its file has been read. */
function isAnimated(element: UiElement): boolean {
  try {
    return Boolean(element.lottie.getState());
  } catch {
    return false;
  }
}
