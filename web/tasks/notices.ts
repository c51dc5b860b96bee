// Third-party notices, from what is really linked and bundled.

import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure } from "../cli/failure.js";
import { askCargo } from "./commands.js";
import { WASM_PACKAGES, WASM_TARGET } from "./setup.js";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";
/** Where the previewer's build lists the libraries in its bundle. */
const BUNDLED = "dist/site/libraries.json";
const RULE = "=".repeat(80);

interface Component {
  /** With its version. */
  name: string;
  licence: string;
  source?: string | null;
  texts: string[];
}

interface Crate {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  repository: string | null;
  /** `null` for our own. */
  source: string | null;
  manifest_path: string;
}

const read = (path: string) => readFileSync(path, "utf8").replaceAll("\r", "").trimEnd();

/** Some are published without their licence's text. MIT's is a standard one but for the holder's name. */
function standardText(name: string, licence: string, holder: string): string {
  if (!/\bMIT\b/.test(licence) || / AND /.test(licence)) throw new Failure(`${name} has no text for "${licence}".`);
  return read("LICENSE").replace(/^Copyright .*/m, () => `Copyright (c) ${holder}`);
}

function describeCrate({ name, version, license, authors, repository, manifest_path }: Crate): Component {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((file) => /^((un)?licen[cs]e|copying|copyright|notice)/i.test(file));
  const paths = files.sort().map((file) => join(folder, file));
  const texts = paths.filter((path) => statSync(path).isFile()).map(read);
  const licence = license ?? "see below";
  if (texts.length === 0) texts.push(standardText(name, licence, authors.join(", ") || `The ${name} authors`));
  return { name: `${name} ${version}`, licence, source: repository, texts };
}

/** Those that are linked into the wasm: not macros, and not what only builds or tests need. */
function crates(): Component[] {
  const graph = [...WASM_PACKAGES, "--target", WASM_TARGET, "--edges", "normal,no-proc-macro"];
  const lines = askCargo("tree", ...graph, "--prefix", "none").split("\n");
  const linked = new Set(lines.map((line) => line.split(" ", 2).join(" ")));
  const all: Crate[] = JSON.parse(
    askCargo("metadata", "--format-version", "1", "--filter-platform", WASM_TARGET),
  ).packages;
  const [name, licence] = ["The Rust standard library", "MIT OR Apache-2.0"];
  const texts = [standardText(name, licence, "The Rust Project Contributors")];
  return [
    { name, licence, source: "https://github.com/rust-lang/rust", texts },
    ...all.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`)).map(describeCrate),
  ];
}

function fonts(): Component[] {
  return [
    { name: "Open Sans", licence: "Apache-2.0", texts: [read("assets/fonts/LICENSE.txt")] },
    { name: "Noto Sans SC, a subset", licence: "OFL-1.1", texts: [read("assets/fonts/LICENSE-NotoSansSC.txt")] },
  ];
}

function libraries(): Component[] {
  const bundled: { name: string; version: string; identifier: string; text?: string }[] = JSON.parse(read(BUNDLED));
  return bundled.map(({ name, version, identifier, text }) => ({
    name: `${name} ${version}`,
    licence: identifier,
    texts: [text ?? standardText(name, identifier, `The ${name} authors`)],
  }));
}

/** Lists each group, and then gives each distinct text once, under the names of all that have it. */
function render(groups: Record<string, Component[]>): string {
  const line = ({ name, licence, source }: Component) => `- ${name} (${licence})${source ? ` ${source}` : ""}`;
  const lists = Object.entries(groups).map(([heading, group]) => `${heading}\n\n${group.map(line).join("\n")}`);
  const shared = new Map<string, { text: string; names: Set<string> }>();
  for (const { name, texts } of Object.values(groups).flat()) {
    for (const text of texts) {
      const key = text.replace(/\s/g, "");
      const { names } = shared.get(key) ?? { names: new Set<string>() };
      shared.set(key, { text, names: names.add(name) });
    }
  }
  const licences = [...shared.values()].map(
    ({ text, names }) => `${RULE}\n${[...names].join("\n")}\n${RULE}\n\n${text}`,
  );
  const preface = `Footlight includes the works listed below, whose licences follow the lists. The crates are used unchanged:
the source of each is at the address beside it, and on crates.io. Footlight's own licence is this:`;
  return `${["Third-party notices", preface, read("LICENSE"), ...lists, ...licences].join("\n\n")}\n`;
}

const runtime = () => ({ "In the wasm file": crates(), Fonts: fonts() });

/** For the sites that `footlight export` writes. */
export function writePlayerNotices(): void {
  writeFileSync(join("dist/player", NOTICES), render(runtime()));
}

/** For the previewer, which has all that the package has. */
export function writeSiteNotices(): void {
  writeFileSync(join("dist/site", NOTICES), render({ ...runtime(), "In the previewer": libraries() }));
  rmSync(BUNDLED);
}
