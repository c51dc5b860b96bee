//! What names suggest. The last word of a name says most: `weapon_name` is a name, and `name_length` a number.

use footlight::Value;

use crate::data::number;

const COLORS: &str = "#e8a33d|#5fb3e6|#7bc86c|#e0685a|#b48ee0";
const FRACTIONS: [f64; 5] = [0.7, 0.45, 0.9, 0.25, 0.6];

/// Words, and the texts that they suggest with `|` between them.
const TEXTS: [(&str, &str); 22] = [
    (
        "player user username nick nickname author sender speaker character hero friend member owner pilot killer victim score leader",
        "Ranger|Mira|Tobias|Kestrel|Juno",
    ),
    (
        "item weapon inventory loot equipment product recipe gun tool bag shop",
        "Iron Sword|Health Potion|Oak Shield|Silver Key|Longbow",
    ),
    (
        "map level zone area location region place world stage server room",
        "Old Harbour|Ember Mines|Frost Peak|Sunken Library|The Citadel",
    ),
    ("enemy monster target boss invader unit npc", "Cave Troll|Wisp|Bandit|Stone Golem|Wyvern"),
    (
        "quest objective mission task goal achievement",
        "Find the lost key|Light the beacon|Reach the gate|Rescue the smith|Map the caves",
    ),
    ("skill ability spell perk buff effect upgrade", "Fireball|Quick Step|Iron Skin|Second Wind|Frost Nova"),
    (
        "message msg chat notify notification notice log line toast hint tip subtitle dialog dialogue centerprint prompt tooltip caption",
        "You found a secret area|The gate is now open|Mira joined the game|Checkpoint reached|Supplies are running low",
    ),
    (
        "description desc details summary info body story lore bio content",
        "A worn relic from the old kingdom.|Restores a little of what was lost.|Found deep beneath the harbour.|Light, and sharper than it looks.|Nobody knows who made it.",
    ),
    ("error warning", "The connection was lost"),
    ("status state", "Ready|Waiting|Playing|Away|Done"),
    ("time timer clock duration elapsed remaining playtime", "12:34|3:07|48:10|0:59|27:45"),
    ("date timestamp", "12 March|9 March|28 February|14 February|3 January"),
    ("key hotkey shortcut button", "W|A|S|D|Space"),
    ("action command control keybind binding", "Move forward|Jump|Crouch|Reload|Use"),
    ("color colour tint", COLORS),
    ("resolution", "1920x1080|1280x720|2560x1440|3440x1440|3840x2160"),
    ("quality difficulty preset rarity", "Medium|Low|High|Ultra|Custom"),
    ("team faction", "Red|Blue|Green|Gold|Grey"),
    ("language locale", "English|Deutsch|Español|Français|Italiano"),
    ("version", "1.4.2"),
    ("address ip host url", "example.org"),
    ("prefix", "Say:"),
];

/// Words, and the numbers that they suggest for five rows.
const NUMBERS: [(&str, [f64; 5]); 14] = [
    (
        "health hp life mana mp stamina energy shield armor armour fuel charge percent percentage pct progress",
        [75., 40., 90., 25., 60.],
    ),
    ("score points xp exp experience", [12500., 9800., 7450., 5200., 3100.]),
    ("gold money coin credit cash currency balance", [1250., 480., 2200., 75., 640.]),
    ("price cost", [120., 45., 300., 15., 80.]),
    ("ammo bullet shell nail rocket cell arrow clip magazine damage", [24., 8., 50., 12., 36.]),
    ("level lvl wave round stage rank tier day turn", [7., 5., 4., 3., 2.]),
    (
        "count num amount quantity qty kill frag death assist secret monster stack lives size length",
        [5., 3., 12., 1., 8.],
    ),
    ("id index idx number no slot position pos page", [1., 2., 3., 4., 5.]),
    ("ping latency fps speed fov distance angle weight age x y z", [60., 32., 48., 90., 75.]),
    ("width", [1920., 1280., 2560., 3440., 3840.]),
    ("height", [1080., 720., 1440., 1440., 2160.]),
    ("ratio fraction alpha opacity volume scale sensitivity gamma", FRACTIONS),
    ("second cooldown countdown", [42., 17., 15., 30., 53.]),
    ("minute hour", [12., 3., 8., 1., 20.]),
];

/// Words that only say that a value is a text, and leave it to the others to say which.
const GENERIC: &str = "name title label text string str display value current selected";
const CEILING: &str = "max maximum total capacity limit";
const POSITIVE: &str =
    "has can show visible shown enabled owned unlocked alive available ready loadable valid open online connected";
const NEGATIVE: &str = "hide hidden fading disabled locked dead error invalid empty paused loading";

/// What one row of a list with this English name is called.
fn singular(name: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("ss", "ss"), ("us", "us"), ("s", "")];
    endings.iter().find_map(|(many, one)| Some([name.strip_suffix(many)?, one].concat())).unwrap_or_else(|| name.into())
}

fn pick(samples: &str, variant: usize) -> Value {
    samples.split('|').cycle().nth(variant % 64).unwrap_or_default().into()
}

pub(super) fn color(row: usize) -> Value {
    pick(COLORS, row)
}

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word || Some(own) == word.strip_suffix('s'))
}

/// The words of a value's name, and of what it belongs to.
pub(super) struct Words {
    own: Vec<String>,
    owner: Vec<String>,
    row: Option<usize>,
    /// Which sample it takes: its row, or the number in a name such as `line_2`.
    variant: usize,
}

/// `maxHitPoints2` and `max_hit_points_2` have the same four words.
fn split(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        let starts_word =
            letter.is_uppercase() && previous.is_lowercase() || letter.is_numeric() != previous.is_numeric();
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if letter == '_' { ' ' } else { letter.to_ascii_lowercase() });
        previous = letter;
    }
    spaced.split_whitespace().map(String::from).collect()
}

impl Words {
    pub fn of(name: &str, owner: &str, row: Option<usize>) -> Self {
        let mut own = split(name);
        let numbered = own.iter().find_map(|word| word.parse().ok());
        own.retain(|word| !word.starts_with(char::is_numeric));
        Self { own, owner: split(owner), row, variant: row.or(numbered).unwrap_or(0) }
    }

    fn has(&self, words: &str) -> bool {
        self.own.iter().any(|word| lists(words, word))
    }

    pub fn is_count(&self) -> bool {
        self.has("count num total size length")
    }

    /// On or off as the name says; else on in one row of a list.
    pub fn flag(&self) -> bool {
        !self.has(NEGATIVE) && (self.has(POSITIVE) || self.row == Some(1))
    }

    pub fn fraction(&self) -> f64 {
        FRACTIONS[self.variant % FRACTIONS.len()]
    }

    fn number_for(&self, word: &str) -> Option<Value> {
        let (_, samples) = NUMBERS.iter().find(|(words, _)| lists(words, word))?;
        let greatest = samples.iter().copied().fold(0.0, f64::max);
        let limit = if greatest > 50.0 { 10_f64.powf(greatest.log10().ceil()) } else { (greatest * 2.0).floor() };
        Some(number(if self.has(CEILING) { limit } else { samples[self.variant % samples.len()] }))
    }

    fn text_for(&self, word: &str) -> Option<Value> {
        let (_, samples) = TEXTS.iter().find(|(words, _)| lists(words, word))?;
        Some(pick(samples, self.variant))
    }

    pub fn number(&self) -> Value {
        let suggested = self.own.iter().rev().find_map(|word| self.number_for(word));
        suggested.unwrap_or_else(|| if self.has(CEILING) { 100.into() } else { (12 + 7 * (self.variant % 64)).into() })
    }

    /// Failing all else, a text is its own name: "Game Title", or in a list "Mod 2".
    pub fn text(&self) -> Value {
        let telling = |words: &[String]| words.iter().filter(|word| !lists(GENERIC, word)).cloned().collect::<Vec<_>>();
        let subject = Some(telling(&self.own)).filter(|own| !own.is_empty()).unwrap_or_else(|| telling(&self.owner));
        subject.iter().rev().find_map(|word| self.text_for(word)).unwrap_or_else(|| {
            let words = if self.row.is_some() && !subject.is_empty() { &subject } else { &self.own };
            let capital =
                |word: &String| word.get(..1).unwrap_or_default().to_ascii_uppercase() + word.get(1..).unwrap_or(word);
            let name = words.iter().map(capital).collect::<Vec<_>>().join(" ");
            self.row.map_or_else(|| name.clone(), |row| format!("{} {}", singular(&name), row + 1)).into()
        })
    }

    /// The number or text that the name suggests, if it suggests either.
    pub fn any(&self) -> Option<Value> {
        if self.own.last().is_some_and(|last| lists("name title label text string str", last)) {
            return Some(self.text());
        }
        let suggested = self.own.iter().rev().find_map(|word| self.number_for(word).or_else(|| self.text_for(word)));
        suggested.or_else(|| (self.has(CEILING) || self.has("min value")).then(|| self.number()))
    }
}
