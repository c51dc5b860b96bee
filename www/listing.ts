// What is in the served folder.

export interface Listing {
  name: string;
  files: string[];
  documents: string[];
  fonts: string[];
}

export async function fetchListing(): Promise<Listing> {
  const response = await fetch("project.json");
  if (!response.ok) throw new Error(`The folder can't be listed: ${await response.text()}`);
  const { name, files } = (await response.json()) as Pick<Listing, "name" | "files">;
  const huis = new Set(files.filter((path) => /\.hui$/i.test(path)).map(stem));
  // A .hui stands for the .rml that it generated.
  const documents = files.filter((path) => /\.hui$/i.test(path) || (/\.rml$/i.test(path) && !huis.has(stem(path))));
  return { name, files, documents, fonts: files.filter((path) => /\.(ttf|otf|ttc)$/i.test(path)) };
}

export function stem(path: string): string {
  return path.replace(/\.[^./]*$/, "");
}
