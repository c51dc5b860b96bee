// The benchmark's documents: one screen with a scrolling list, whose rows are each of several kinds of content.

export interface Kind {
  /** Rules beside those of the screen. */
  sheet: string;
  /** One row. `name`, `text` and `price` are markup: words, or bindings. */
  row(index: number, name: string, text: string, price: string): string;
  /** What the rows stand in, if the list itself won't do. */
  around?: [string, string];
  /** How many words a row's text has. */
  words: number;
  isChinese?: boolean;
  /** RmlUi can't show it. */
  needsFootlight?: boolean;
}

const nest = (depth: number, inside: string): string =>
  depth === 0 ? inside : `<div class="${["pad", "across", "down"][depth % 3]}">${nest(depth - 1, inside)}</div>`;

const CONTROLS = [
  `<input type="range" min="0" max="100" value="40"/>`,
  `<input type="checkbox" checked/>`,
  `<select><option>Low</option><option selected>Medium</option><option>High</option></select>`,
  `<input type="text" value="Player"/>`,
  `<button>Rebind</button><button>Clear</button>`,
];

const PARAGRAPH: Omit<Kind, "words"> = {
  sheet: ".row { margin: 6px 0 } .row b { font-weight: bold } .row i { font-style: italic; color: #fc8 }",
  row: (_, name, text, price) => `<p class="row"><b>${name}</b> ${text} <i>${price}</i></p>`,
};

export const KINDS: Record<string, Kind> = {
  list: {
    sheet: `.row { display: flex; align-items: center; gap: 10px; padding: 5px; border-bottom: 1px #345 }
      .icon { flex: none; width: 28px; height: 28px; border-radius: 14px; background-color: #587 }
      .about { flex: 1 } .name { font-weight: bold } .text { font-size: 12px } .price { width: 60px; text-align: right }`,
    row: (_, name, text, price) =>
      `<div class="row"><div class="icon"></div><div class="about"><div class="name">${name}</div>` +
      `<div class="text">${text}</div></div><div class="price">${price}</div><button>Take</button></div>`,
    words: 9,
  },
  table: {
    sheet: `table { display: table; width: 100% } tr { display: table-row } tr:nth-child(odd) { background-color: #223 }
      td { display: table-cell; padding: 4px 8px } td.rank { width: 40px } td.text { width: 50% }`,
    row: (index, name, text, price) =>
      `<tr class="row"><td class="rank">${index}</td><td>${name}</td><td class="text">${text}</td><td>${price}</td></tr>`,
    around: ["<table>", "</table>"],
    words: 6,
  },
  floats: {
    sheet: `.row { float: left; width: 190px; height: 90px; margin: 4px; padding: 4px; border: 1px #456 }
      .icon { float: left; width: 32px; height: 32px; margin-right: 6px; background-color: #865 }
      .price { float: right; color: #fc8 } .text { font-size: 12px }`,
    row: (_, name, text, price) =>
      `<div class="row"><div class="icon"></div><div class="price">${price}</div>${name}<div class="text">${text}</div></div>`,
    words: 7,
  },
  nests: {
    sheet: `.pad { padding: 1px 2px; border-left: 1px #456 } .across { display: flex } .across > div { flex: 1 }
      .down { display: flex; flex-direction: column }`,
    row: (_, name, text, price) =>
      `<div class="row">${nest(12, `<div>${name}</div><div>${text}</div><div>${price}</div>`)}</div>`,
    words: 5,
  },
  text: { ...PARAGRAPH, words: 120 },
  // RmlUi breaks Chinese only by `word-break`.
  chinese: { ...PARAGRAPH, sheet: `${PARAGRAPH.sheet} p { word-break: break-all }`, words: 60, isChinese: true },
  options: {
    sheet: `.row { display: flex; align-items: center; padding: 6px 12px; transition: background-color 0.1s }
      label { display: block; flex: 1 } .text { font-size: 11px; color: #89a } .price { width: 50px }
      .control { display: flex; width: 240px; gap: 6px } input, select { height: 22px; background-color: #234 }
      input.range, input.text, select { width: 200px } input.checkbox { width: 22px } input:checked { background-color: #6c8 }
      sliderbar { width: 12px; background-color: #ccd } selectarrow { width: 20px; background-color: #567 }
      option { display: block } selectbox { background-color: #123 }`,
    row: (index, name, text, price) =>
      `<div class="row"><label><div>${name}</div><div class="text">${text}</div></label>` +
      `<div class="price">${price}</div><div class="control">${CONTROLS[index % CONTROLS.length]}</div></div>`,
    words: 8,
  },
  grid: {
    sheet: `.cells { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 6px }
      .row { display: grid; grid-template-columns: 1fr auto; padding: 6px; border: 1px #456 }
      .text { grid-column: span 2; font-size: 12px }`,
    row: (_, name, text, price) =>
      `<div class="row"><div>${name}</div><div>${price}</div><div class="text">${text}</div></div>`,
    around: [`<div class="cells">`, "</div>"],
    words: 7,
    needsFootlight: true,
  },
};

export const SCREEN = `body { width: 100%; height: 100%; font-family: Open Sans; font-size: 15px; color: #dde }
  body, div, p { display: block } scrollbarvertical { width: 10px } scrollbarvertical sliderbar { background-color: #678 }
  #top { display: flex; height: 40px; gap: 12px; align-items: center } #bar { flex: 1; height: 10px }
  #fill { width: 50%; height: 100%; background-color: #d44 }
  #list { position: absolute; top: 40px; right: 0; bottom: 0; left: 0; overflow-y: auto }
  #list .row:hover { background-color: #346 } button { display: inline-block; padding: 3px 9px; background-color: #354 }
  @keyframes sway { from { transform: translateX(0px); opacity: 0.5 } to { transform: translateX(8px); opacity: 1 } }
  .moving .row { animation: 0.7s infinite alternate sway }`;

const SYLLABLES = "an bel cor dun el fyr gar hol in jor kel lum mor nar ost pel quin ros sil tor ul vey wyn".split(" ");
const HANZI = [..."山水风火剑盾王国夜星光影金木石药城路远行者古老森林守护力量魔法生命恢复攻击防御速度宝箱钥匙地图任务"];

/** Made-up words that depend only on `seed`. */
export function words(count: number, seed: number, isChinese = false): string {
  let state = Math.imul(seed + 1, 2654435761);
  const pick = (from: string[]) => {
    state = Math.imul(state, 1103515245) + 12345;
    return from[(state >>> 12) % from.length];
  };
  const word = (_: unknown, index: number) =>
    isChinese
      ? `${pick(HANZI)}${pick(HANZI)}${index % 7 === 6 ? "，" : ""}`
      : `${pick(SYLLABLES)}${index % 3 ? pick(SYLLABLES) : ""}`;
  return Array.from({ length: count }, word).join(isChinese ? "" : " ");
}

export function items(kind: Kind, rows: number, seed = 0) {
  return Array.from({ length: rows }, (_, index) => ({
    name: words(2, seed + index, kind.isChinese),
    text: words(kind.words, seed + rows + index, kind.isChinese),
    price: (index * 37) % 900,
  }));
}

export const wrapped = (kind: Kind, rows: string) => (kind.around ?? ["", ""]).join(rows);

/** The list's content. `stamp` goes after each price, so that no two frames are alike. */
export function content(kind: Kind, rows: number, seed = 0, stamp = ""): string {
  const all = items(kind, rows, seed).map(({ name, text, price }, index) => kind.row(index, name, text, price + stamp));
  return wrapped(kind, all.join("\n"));
}

export function paragraphs(kind: Kind, rows: number, seed: number, stamp: string): string {
  const paragraph = (_: unknown, index: number) => `<p>${index}${stamp} ${words(50, seed + index, kind.isChinese)}</p>`;
  return Array.from({ length: rows }, paragraph).join("\n");
}

export const body = (list: string, attributes = "") =>
  `<div id="top"><div id="bar"><div id="fill"></div></div><div id="score">0</div><div id="clock">0</div></div>\n` +
  `<div id="list"${attributes}>${list}</div>`;

export const page = (kind: Kind, list: string, attributes = "") =>
  `<rml><head><style>${SCREEN}\n${kind.sheet}</style></head><body>${body(list, attributes)}</body></rml>`;
