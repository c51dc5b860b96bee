//! Random documents and edits, kept as plain data from which the same state can be built afresh.

use fastrand::Rng;

/// Classes for every kind of box, and selectors that reach parents, siblings and positions.
pub const SHEET: &str = "
    body { display: block; width: 90%; height: 90%; font-family: Open Sans; font-size: 14px; color: white }
    div { display: block } div, span { background-color: #fff2 }
    scrollbarvertical { width: 8px } scrollbarhorizontal { height: 6px }
    sliderbar { min-width: 4px; min-height: 4px; background-color: gray } slidertrack { background-color: navy }
    .inline { display: inline } .atom { display: inline-block } .none { display: none } .unseen { visibility: hidden }
    .left { float: left; width: 30% } .right { float: right } .clear { clear: both }
    .row { display: flex; column-gap: 3px } .column { display: flex; flex-direction: column }
    .wrap { flex-wrap: wrap; align-items: center } .grow { flex: 1 1 20px }
    .grid { display: grid; grid-template-columns: auto 1fr; gap: 2px } .wide { grid-column: span 2; justify-self: end }
    .tiles { display: inline-grid; grid-template-columns: repeat(auto-fill, 30px) } .square { aspect-ratio: 1 }
    .table { display: table } .table > div { display: table-row } .table > div > div { display: table-cell }
    .relative { position: relative; left: 4px; top: -2.5px } .absolute { position: absolute; right: 10%; top: 7px }
    .static-spot { position: absolute } .fixed { position: fixed; left: 9px; bottom: 9px }
    .auto { overflow: auto; max-height: 60px } .scroll { overflow: scroll; height: 50px } .clip { overflow: hidden }
    .turned { transform: rotate(10deg) } .shifted { transform: translate(12px, 50%) }
    .faint { opacity: 0.5 } .front { z-index: 2 } .behind { z-index: -1 }
    .framed { border: 2px red; padding: 3px 2% } .round { border-radius: 6px } .spaced { margin: 5px 7.5px }
    .half { width: 50%; height: 50% } .narrow { width: 70px } .big { font-size: 1.3em } .centred { text-align: center }
    .nowrap { white-space: nowrap; text-overflow: ellipsis }
    .big span { color: yellow } .framed + div { padding-top: 4px } .round ~ span { text-decoration: underline }
    .spaced > :nth-child(odd) { margin-left: 6px } .narrow > :last-child { border-bottom: 1px blue }
    div:empty { min-height: 5px } div:hover { background-color: #0f04 } .framed:hover span { color: red }
    body { --size: 6px; --ink: olive } .themed { --size: 12%; --ink: teal } .derived { --twice: calc(var(--size) * 2) }
    .reader { padding: 1px var(--size); color: var(--ink) } .themed span { margin-left: var(--twice, 1px) }
    .looped { --size: var(--twice) } .bounded { width: clamp(30px, 50% - 1em, 20vw) }
    .marked::before { content: '* ' attr(class); color: var(--ink) } .marked:hover::before { color: red }
    .big > ::after { content: var(--label, none); display: block; height: var(--size); background-color: red }
    .auto::before { content: ''; display: block; height: 9px; background-color: blue }
    :is(.faint, .front + *) > :where(span, :first-child) { padding-right: 5px }
    :is(.round .reader, .clip:empty) + div::before { content: 'after one' }
    @media (max-width: 350px) { .framed { padding: 1px } }";

pub const CLASSES: &[&str] = &[
    "inline",
    "atom",
    "none",
    "unseen",
    "left",
    "right",
    "clear",
    "row",
    "column",
    "wrap",
    "grow",
    "grid",
    "wide",
    "tiles",
    "square",
    "table",
    "relative",
    "absolute",
    "static-spot",
    "fixed",
    "auto",
    "auto",
    "scroll",
    "clip",
    "turned",
    "shifted",
    "faint",
    "front",
    "behind",
    "framed",
    "round",
    "spaced",
    "half",
    "narrow",
    "big",
    "centred",
    "nowrap",
    "themed",
    "derived",
    "reader",
    "reader",
    "looped",
    "bounded",
    "marked",
    "marked",
];

pub const STYLES: &[(&str, &[&str])] = &[
    ("width", &["auto", "40px", "120.5px", "75%", "var(--twice)", "min(80%, 90px)"]),
    ("--size", &["2px", "1em", "red", "initial"]),
    ("--ink", &["aqua", "var(--unset)"]),
    ("--label", &["\"label\"", "none"]),
    ("height", &["auto", "12px", "90px", "40%"]),
    ("margin-top", &["-4px", "11px", "auto"]),
    ("padding-left", &["0px", "9px", "10%"]),
    ("left", &["0px", "33px"]),
    ("opacity", &["0", "0.25", "1"]),
    ("transform", &["none", "scale(0.5)", "translateY(-80px)"]),
    ("z-index", &["auto", "1"]),
    ("color", &["aqua", "lime"]),
    ("background-color", &["transparent", "purple"]),
    ("clip", &["always", "none", "1"]),
    ("display", &["block", "flex", "inline-flex", "inline-table"]),
    ("line-height", &["1", "25px"]),
    ("vertical-align", &["top", "middle", "3px"]),
];

const TEXTS: &[&str] = &["a", "two words", "some more words that will have to wrap", "unbreakablylongword", " padded "];

const LEAVES: &[&str] =
    &["<br/>", "<img src='dot.png'/>", "<img src='dot.png' class='half'/>", "<input type='range' value='30'/>"];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn random_text(rng: &mut Rng) -> &'static str {
    pick(rng, TEXTS)
}

#[derive(Clone, Debug)]
pub enum Content {
    Text(&'static str),
    /// The markup of an element that is never edited.
    Leaf(&'static str),
    Element(Element),
}

#[derive(Clone, Debug)]
pub struct Element {
    pub id: u32,
    pub tag: &'static str,
    pub classes: Vec<&'static str>,
    pub styles: Vec<(&'static str, &'static str)>,
    pub content: Vec<Content>,
}

impl Element {
    pub fn random(rng: &mut Rng, last_id: &mut u32, depth: u32) -> Self {
        *last_id += 1;
        let mut classes: Vec<_> = (0..rng.usize(..3)).map(|_| pick(rng, CLASSES)).collect();
        classes.dedup();
        let (id, tag) = (*last_id, pick(rng, &["div", "div", "div", "span"]));
        Self { id, tag, classes, styles: Vec::new(), content: random_content(rng, last_id, depth) }
    }

    /// A table, or a scrolling list that may be long enough for most of it to be culled.
    pub fn random_list(rng: &mut Rng, last_id: &mut u32) -> Self {
        let (class, rows, depth) = pick(rng, &[("table", 3, 1), ("auto", 5, 1), ("auto", 40, 0), ("scroll", 20, 0)]);
        let mut list = Self::random(rng, last_id, 0);
        list.content = (0..rows).map(|_| Content::Element(Self::random(rng, last_id, depth))).collect();
        Self { tag: "div", classes: vec![class], ..list }
    }

    pub fn rml(&self) -> String {
        let Self { id, tag, classes, styles, content } = self;
        let style: String = styles.iter().map(|(name, value)| format!("{name}: {value};")).collect();
        let attributes =
            [("class", classes.join(" ")), ("style", style)].into_iter().filter(|(_, text)| !text.is_empty());
        let attributes: String = attributes.map(|(name, text)| format!(" {name}='{text}'")).collect();
        format!("<{tag} id='e{id}'{attributes}>{}</{tag}>", content_rml(content))
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.content.iter().filter_map(|each| if let Content::Element(child) = each { Some(child) } else { None })
    }

    /// Its own id and those of its descendants, in document order.
    pub fn ids(&self) -> Vec<u32> {
        [self.id].into_iter().chain(self.children().flat_map(Self::ids)).collect()
    }

    pub fn find(&mut self, id: u32) -> Option<&mut Self> {
        if self.id == id {
            return Some(self);
        }
        self.content.iter_mut().find_map(|each| if let Content::Element(child) = each { child.find(id) } else { None })
    }

    /// Takes a descendant out. Markup would join two texts that this makes neighbours, so it is refused there.
    pub fn take(&mut self, id: u32) -> Option<Self> {
        let Some(index) =
            self.content.iter().position(|each| matches!(each, Content::Element(child) if child.id == id))
        else {
            let mut children = self.content.iter_mut();
            return children.find_map(|each| if let Content::Element(child) = each { child.take(id) } else { None });
        };
        if matches!(self.content[index.saturating_sub(1)..], [Content::Text(_), _, Content::Text(_), ..]) {
            return None;
        }
        if let Content::Element(taken) = self.content.remove(index) { Some(taken) } else { None }
    }
}

pub fn random_content(rng: &mut Rng, last_id: &mut u32, depth: u32) -> Vec<Content> {
    let mut content = Vec::new();
    for _ in 0..rng.usize(..if depth == 0 { 2 } else { 5 }) {
        let follows_text = matches!(content.last(), Some(Content::Text(_)));
        content.push(match depth == 0 || rng.u8(..4) == 0 && !follows_text {
            true => Content::Text(random_text(rng)),
            false if rng.u8(..6) == 0 => Content::Leaf(pick(rng, LEAVES)),
            false => Content::Element(Element::random(rng, last_id, depth - 1)),
        });
    }
    content
}

pub fn content_rml(content: &[Content]) -> String {
    let write = |each: &Content| match each {
        Content::Text(text) | Content::Leaf(text) => text.to_string(),
        Content::Element(element) => element.rml(),
    };
    content.iter().map(write).collect()
}
