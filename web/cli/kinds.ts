// The kinds of file that make a project. The preview server and the previewer's page share this table, so it must not
// import from Node.

const EXTENSIONS = {
  document: ["rml", "hui"],
  sheet: ["rcss", "css"],
  data: ["json"],
  svg: ["svg"],
  lottie: ["lottie"],
  image: ["png", "jpg", "jpeg", "webp", "tga"],
  font: ["ttf", "otf", "ttc", "otc", "woff", "woff2"],
  sound: ["wav", "ogg", "oga", "opus", "mp3", "m4a", "flac"],
};

export type FileKind = keyof typeof EXTENSIONS;

const KINDS = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, extensions]) => extensions.map((end) => [end, kind as FileKind] as const)),
);

/** How the name of an exported site's player begins. A site often lies in its project, whose fonts these are not. */
export const PLAYER_PREFIX = "footlight-player-";

/** Whether a file or folder of this name is no part of a project, as a dotfile or an installed package is not. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__MACOSX" || name.startsWith(PLAYER_PREFIX);
}

/** `undefined` for a file that is hidden, in a hidden folder, or of no kind that a project has. */
export function kindOf(path: string): FileKind | undefined {
  if (path.split(/[/\\]/).some(isHidden)) return undefined;
  return KINDS.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

/** Whether it is a project's file that is edited as text. Only these are ever written. */
export function isText(path: string): boolean {
  return ["document", "sheet", "data", "svg"].includes(kindOf(path) ?? "");
}
