// What was done in the missing game's place: fonts, roots, data and classes. All of it can be saved as footlight.json.

import type { Diagnostic, Prototype, Toggle } from "footlight";
import { button, chip, empty, field, place, prose, section } from "../kit/controls.js";
import { fill, h, oncePerFrame } from "../kit/dom.js";
import { type IconName, icon } from "../kit/icons.js";
import { withOwnLineEnds } from "../project/line-ends.js";
import type { Workbench } from "../workbench.js";

/** A family's name has no case. */
const isFirstOfItsName = (family: string, index: number, all: string[]) =>
  all.findIndex((other) => other.toLowerCase() === family.toLowerCase()) === index;

const ICONS: Record<string, IconName> = { font: "font", root: "folder", data: "data", class: "sheet" };

/** Makes `text` an unsaved edit of the file at `path`, and gives that path. */
async function draft(bench: Workbench, path: string, text: string): Promise<string> {
  const workspace = bench.workspace.value;
  // What is written comes from the last version that could be read, and would replace an edit that is under way.
  if (bench.problems.value.some(({ severity, location }) => severity === "error" && location.file === path)) {
    throw new Error(`Mend the errors in ${path} first.`);
  }
  const { text: old = "" } = (await workspace?.readText(path)) ?? {};
  await workspace?.draft(path, withOwnLineEnds(old, text));
  return path;
}

const settingsFile = (prototype: Prototype) => prototype.settingsPath ?? "footlight.json";

/** Makes all that has been found and changed an unsaved edit of the project's settings, and gives that file's path. */
export function draftSettings(bench: Workbench, prototype: Prototype): Promise<string> {
  return draft(bench, settingsFile(prototype), prototype.serialize());
}

/**
 * A project with no settings gets them at once. Files that someone wrote get only unsaved edits, to be looked over:
 * these hold the data as it stands, which a click in the UI may have changed.
 */
async function saveSettings(bench: Workbench, prototype: Prototype): Promise<void> {
  const workspace = bench.workspace.value;
  if (!workspace) return;
  const data = prototype.serializeData();
  const settings = await draftSettings(bench, prototype);
  const paths = [settings];
  for (const { path, text } of data) paths.push(await draft(bench, path, text));
  if (!paths.some((path) => workspace.isOnDisk(path))) return bench.notify(await workspace.save(settings));
  const edited = paths.filter((path) => workspace.unsaved.value.includes(path));
  if (!edited[0]) return bench.notify(`${settings} holds all of this already.`);
  bench.openSource({ file: edited[0] });
  bench.notify(`Look over the unsaved edits of ${edited.join(" and ")}, and save them.`);
}

function classToggles(bench: Workbench, prototype: Prototype): HTMLElement[] {
  const set = ({ selector, class: name }: Toggle, isOn: boolean) => {
    for (const { prototype } of bench.previews.value) {
      const twins = prototype.toggles.filter((other) => other.selector === selector && other.class === name);
      for (const twin of twins) prototype.setToggle(twin, isOn);
    }
  };
  const { toggles } = prototype;
  return [...new Set(toggles.map(({ selector }) => selector))].map((selector) => {
    const chips = toggles
      .filter((toggle) => toggle.selector === selector)
      .map((toggle) => chip(toggle.class, toggle.enabled, (isOn) => set(toggle, isOn)));
    return h("div.toggles", { role: "group", ariaLabel: selector }, h("code", selector), h("div.chips", ...chips));
  });
}

export function addStandIn(bench: Workbench): void {
  const panel = bench.addPanel({ id: "stand-in", title: "Stand-in", dock: "side" });
  const [settings, notes, toggles] = [h("div.fields"), h("ul.notes"), h("div")];
  const content = h(
    "div.scroll",
    section("In the game's place", notes),
    section("Classes that the game would set", toggles),
    section("Settings", settings),
  );
  const note = (kind: string, { message, location }: Pick<Diagnostic, "message" | "location">) =>
    h(
      "li",
      icon(ICONS[kind] ?? "code"),
      h("div", prose(message), " ", location.line > 0 && place(location, () => bench.openSource(location))),
    );

  let shownToggles = "";
  const update = oncePerFrame(() => {
    const preview = bench.preview.value;
    if (!preview) return panel.setBadge("");
    const { prototype, ui } = preview;
    const missing = bench.problems.value.filter(({ code }) => code === "missing-font");
    const substitutes = missing.filter(
      (problem) => missing.find(({ message }) => message === problem.message) === problem,
    );
    const said = [
      ...substitutes.map((problem) => note("font", problem)),
      ...prototype.notes.map((found) => note(found.kind, found)),
    ];
    panel.setBadge(said.length > 0 ? String(said.length) : "");
    if (!panel.isShown.value) return;
    fill(notes, ...said, said.length === 0 && h("li.muted", "Nothing. The project brings all that it needs."));
    // Making the chips again would take the focus from the one that was just pressed.
    const names = JSON.stringify(prototype.toggles.map((toggle) => [toggle.selector, toggle.class]));
    if (names !== shownToggles || !toggles.contains(document.activeElement)) {
      const groups = classToggles(bench, prototype);
      fill(
        toggles,
        ...groups,
        groups.length === 0 && h("p.muted", "None. The markup sets every class that the sheets test."),
      );
    }
    shownToggles = names;
    const file = prototype.settingsPath;
    fill(
      settings,
      field("File", file ? place({ file, line: 0 }, () => bench.openSource({ file })) : h("span.muted", "None yet")),
      field("Target", h("code", ui.target)),
      field("Fonts", h("span", ui.fontFamilies.filter(isFirstOfItsName).join(", "))),
    );
  });
  const saving = button(
    "Save as footlight.json",
    () => bench.attempt(() => bench.preview.value && saveSettings(bench, bench.preview.value.prototype)),
    "download",
  );
  const foot = h("div.bar.foot", saving);
  bench.preview.during((preview, until) => {
    fill(
      panel.element,
      ...(preview ? [content, foot] : [empty("Open a document to see what stands in for its game.")]),
    );
    const stop = preview?.prototype.onChange(update);
    if (stop) until.addEventListener("abort", stop);
    preview?.reloaded.on(update, until);
    update();
  });
  bench.problems.watch(update);
  panel.isShown.watch(update);
}
