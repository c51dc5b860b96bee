// The controls of the view: sizes, zoom, language, themes, comfort and backdrop.

import { kindOf } from "../../web/cli/kinds.js";
import { button, checkbox, chip, field, iconButton, select } from "../kit/controls.js";
import { type Child, fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { withPopover } from "../kit/popover.js";
import { spell } from "../shell/shortcuts.js";
import type { View, Workbench } from "../workbench.js";
import { OWN_PICTURE, PLAIN_BACKDROPS } from "./backdrop.js";
import { FILL, MAX_FRAMES, MAX_SIDE, PRESETS, parseSize } from "./sizes.js";
import type { Stage } from "./stage.js";

const ZOOMS = [0, 0.25, 0.5, 0.75, 1, 1.5, 2, 4];
const DP_RATIOS = [0, 0.75, 1, 1.25, 1.5, 2, 3];

const describeSize = (name: string) => (parseSize(name) ? name.replace("x", " × ") : "Fill the stage");

/** Gives a `<select>` new options only if they differ, since that closes its list. */
function offer(control: HTMLSelectElement, options: [string, string][], current: string): void {
  if (String(options) !== String(Array.from(control.options, ({ value, text }) => [value, text]))) {
    fill(control, ...options.map(([value, text]) => h("option", { value }, text)));
  }
  control.value = current;
}

function numberMenu(
  bench: Workbench,
  name: "zoom" | "dp",
  label: string,
  usual: number[],
  text: (value: number) => string,
) {
  const control = select(label, [], "" as string, (value) => bench.changeView({ [name]: Number(value) }));
  bench.view.watch((view) => {
    const values = [...new Set([...usual, view[name]])].sort((a, b) => a - b);
    offer(
      control,
      values.map((value) => [String(value), text(value)]),
      String(view[name]),
    );
  });
  return control;
}

function sizeMenu(bench: Workbench): HTMLElement {
  const label = h("span");
  bench.view.watch(({ sizes }) =>
    fill(label, sizes.length > 1 ? `${sizes.length} sizes` : describeSize(sizes[0] ?? FILL)),
  );
  const row = (name: string) => {
    const sizes = () => bench.view.value.sizes;
    const alone = h(
      "button.item",
      { type: "button" },
      h("span", describeSize(name)),
      h("small", PRESETS.get(name)?.label),
    );
    const beside = h("input", {
      type: "checkbox",
      checked: sizes().includes(name),
      title: "Side by side",
      ariaLabel: `${describeSize(name)} side by side`,
    });
    alone.onclick = () => show([name], alone);
    beside.onchange = () => {
      const next = beside.checked ? [...sizes(), name] : sizes().filter((other) => other !== name);
      if (next.length === 0 || next.length > MAX_FRAMES) beside.checked = !beside.checked;
      else bench.changeView({ sizes: next });
    };
    return h("div.size", alone, beside);
  };
  const show = (sizes: string[], from: HTMLElement) => {
    from.closest<HTMLElement>(".popover")?.hidePopover();
    bench.changeView({ sizes });
  };
  const custom = () => {
    const side = (ariaLabel: string) =>
      h("input", {
        type: "number",
        min: "1",
        max: String(MAX_SIDE),
        required: true,
        ariaLabel,
        placeholder: ariaLabel,
      });
    const [width, height] = [side("Width"), side("Height")];
    const form = h("form.custom-size", width, "×", height, h("button.button", "Show"));
    form.onsubmit = (event) => {
      event.preventDefault();
      show([`${width.valueAsNumber}x${height.valueAsNumber}`], form);
    };
    return form;
  };
  return withPopover(h("button.picker", { type: "button", title: "Size" }, label, icon("down")), () => [
    h("h2", "Size", h("small", "Side by side")),
    ...[...new Set([...PRESETS.keys(), FILL, ...bench.view.value.sizes])].map(row),
    custom(),
  ]);
}

function languageMenu(bench: Workbench): HTMLElement {
  const PSEUDO = "?";
  const control = select(
    "Language",
    [
      ["", "Language"],
      [PSEUDO, "Pseudo-locale"],
    ],
    "" as string,
    (language) => bench.changeView(language === PSEUDO ? { pseudo: true } : { language, pseudo: false }),
  );
  const names = new Intl.DisplayNames("en", { type: "language" });
  const nameOf = (code: string) => (/^[a-z]{2,3}(-([a-z]{4}|[a-z]{2}))?$/i.test(code) && names.of(code)) || code;
  bench.preview.during((preview, until) => {
    // The contact sheet has no preview, and keeps the last one's languages.
    if (!preview) return;
    const { translations } = preview.ui;
    let { language } = translations;
    const update = () => {
      const options = translations.languages.map((code): [string, string] => [code, nameOf(code)]);
      if (options.length === 0) options.push(["", "Text as written"]);
      offer(control, [...options, [PSEUDO, "Pseudo-locale"]], translations.pseudo ? PSEUDO : translations.language);
    };
    bench.view.watch(update, until);
    const stop = preview.prototype.onChange(() => {
      // A flow can change it too.
      if (translations.language !== language) bench.changeView({ language: translations.language });
      language = translations.language;
      update();
    });
    until.addEventListener("abort", stop);
  });
  return control;
}

/** The themes that the sheets in use ask about. */
async function findThemes(bench: Workbench): Promise<string[]> {
  const workspace = bench.workspace.value;
  const names = new Set(bench.view.value.themes);
  for (const path of workspace?.filesRead.filter((path) => ["sheet", "document"].includes(kindOf(path) ?? "")) ?? []) {
    const { text = "" } = (await workspace?.readText(path)) ?? {};
    for (const [, name = ""] of text.matchAll(/\(\s*theme\s*:\s*([\w-]+)/g)) names.add(name);
  }
  // Two have switches of their own.
  return [...names].filter((name) => name !== "reduce_motion" && name !== "reduce_flash").sort();
}

function conditions(bench: Workbench, stage: Stage): Child[] {
  const view = bench.view.value;
  const option = (label: string, name: "reduceMotion" | "reduceFlash") =>
    checkbox(label, view[name], (isOn) => bench.changeView({ [name]: isOn }));
  const themes = h("div.chips");
  const themeChip = (name: string) =>
    chip(name, view.themes.includes(name), (isOn) => {
      const others = bench.view.value.themes.filter((other) => other !== name);
      bench.changeView({ themes: isOn ? [...others, name] : others });
    });
  bench.attempt(async () => {
    const names = await findThemes(bench);
    fill(themes, ...names.map(themeChip), names.length === 0 && h("span.muted", "The sheets name none"));
  });

  const backdrop = select("Backdrop", [], "" as string, (name) => bench.changeView({ backdrop: name }));
  const pictures = bench.workspace.value?.files.value.filter((path) => /\.(png|jpe?g|webp)$/i.test(path)) ?? [];
  const listBackdrops = () => {
    const own: [string, string][] = stage.backdrop.own.value ? [[OWN_PICTURE, "Your picture"]] : [];
    offer(
      backdrop,
      [...Object.entries(PLAIN_BACKDROPS), ...own, ...pictures.map((path): [string, string] => [path, path])],
      bench.view.value.backdrop,
    );
  };
  const chooser = h("input", { type: "file", accept: "image/*" });
  chooser.onchange = () => {
    stage.backdrop.own.value = chooser.files?.[0];
    bench.changeView({ backdrop: OWN_PICTURE });
    listBackdrops();
  };
  listBackdrops();
  return [
    h("h2", "Conditions"),
    h(
      "div.fields",
      field("Themes", themes),
      field("Comfort", option("Reduce motion", "reduceMotion"), option("Reduce flash", "reduceFlash")),
      field(
        "Backdrop",
        backdrop,
        button("Picture…", () => chooser.click()),
      ),
    ),
  ];
}

export function addToolbar(bench: Workbench, stage: Stage): void {
  const command = (name: Parameters<typeof iconButton>[0], label: string, keys: string, run: () => unknown) => {
    const control = iconButton(name, label, () => bench.attempt(run));
    control.title += ` (${spell(keys)})`;
    bench.addShortcut(keys, label, run);
    return control;
  };
  const flip = (name: keyof View) => () => bench.changeView({ [name]: !bench.view.value[name] });
  const sheet = command("grid", "Contact sheet", "Alt+G", flip("contactSheet"));
  const mute = command("sound", "Mute", "Alt+M", flip("muted"));
  const more = iconButton("settings", "Themes, comfort and backdrop");
  bench.view.watch(({ contactSheet, muted, themes, reduceMotion, reduceFlash }) => {
    sheet.ariaPressed = String(contactSheet);
    mute.ariaPressed = String(muted);
    fill(mute, icon(muted ? "muted" : "sound"));
    more.classList.toggle("marked", themes.length > 0 || reduceMotion || reduceFlash);
  });
  bench.addShortcut("Alt+C", "Go to the preview", () => stage.focus());
  bench.layout.viewing.append(
    sheet,
    h("hr"),
    sizeMenu(bench),
    numberMenu(bench, "zoom", "Zoom", ZOOMS, (zoom) => (zoom ? `${Math.round(zoom * 100)}%` : "Fit")),
    numberMenu(bench, "dp", "dp ratio", DP_RATIOS, (dp) => `dp ${dp || "auto"}`),
    languageMenu(bench),
    withPopover(more, () => conditions(bench, stage)),
    h("hr"),
  );
  bench.layout.tools.append(
    command("restart", "Restart", "Alt+R", () => stage.restart()),
    mute,
    command("camera", "Save a PNG", "Alt+P", () => stage.savePictures()),
  );
}
