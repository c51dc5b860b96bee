// The fonts that come with Footlight. The core asks for them as files in a folder of their own.

export const HOST_FOLDER = ".footlight/";

/** Each address is written out, so that bundlers find and copy the file. */
function addressOf(path: string): URL | undefined {
  return {
    "fonts/OpenSans-Regular.ttf": new URL("../../../../assets/fonts/OpenSans-Regular.ttf", import.meta.url),
    "fonts/OpenSans-Italic.ttf": new URL("../../../../assets/fonts/OpenSans-Italic.ttf", import.meta.url),
    "fonts/OpenSans-Bold.ttf": new URL("../../../../assets/fonts/OpenSans-Bold.ttf", import.meta.url),
    "fonts/OpenSans-BoldItalic.ttf": new URL("../../../../assets/fonts/OpenSans-BoldItalic.ttf", import.meta.url),
    "fonts/NotoSansSC-Regular.otf": new URL("../../../../assets/fonts/NotoSansSC-Regular.otf", import.meta.url),
  }[path.slice(HOST_FOLDER.length)];
}

/** Every runtime of the page shares one download. One that failed is tried again. */
const downloads = new Map<string, Promise<Uint8Array>>();

async function download(address: URL): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function readHostFile(path: string): Promise<Uint8Array> | undefined {
  const address = addressOf(path);
  if (address && !downloads.has(path)) {
    const content = download(address);
    downloads.set(path, content);
    content.catch(() => downloads.delete(path));
  }
  return downloads.get(path);
}
