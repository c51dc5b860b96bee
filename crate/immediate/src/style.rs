//! How windows and widgets look, and the stack of changes to that.

use std::mem::swap;
use std::ops::{Index, IndexMut};

use footlight_paint::{Color, Image};
use footlight_project::Atom;
use footlight_text::{FontId, Fonts};

use crate::Misuse;
use crate::pointer::Sense;

/// What has a [`Look`] of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Part {
    /// Its accent is the corner that scales it, and its text colour that of labels.
    Window,
    /// A title bar, which is active on the front window. Its accent is behind its buttons.
    Title,
    Scrollbar,
    Button,
    Option,
    Checkbox,
    Slider,
    Progress,
    Property,
    /// Active while it takes text. Its accent is the selection.
    Edit,
    /// Its accent is behind the items of its list, which has the window's look.
    Combo,
    Tree,
    Chart,
}

impl Part {
    pub(crate) const COUNT: usize = Self::Chart as usize + 1;
}

/// What covers a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    /// A colour, within the look's corners.
    Color(Color),
    /// An image, stretched.
    Image(Image),
}

/// A fill for each state of a widget.
#[derive(Clone, Debug, PartialEq)]
pub struct States {
    /// At rest.
    pub normal: Fill,
    /// Under the pointer.
    pub hover: Fill,
    /// Pressed.
    pub active: Fill,
}

impl States {
    /// Three colours.
    pub const fn colors(normal: Color, hover: Color, active: Color) -> Self {
        Self { normal: Fill::Color(normal), hover: Fill::Color(hover), active: Fill::Color(active) }
    }

    /// One colour for every state.
    pub const fn all(color: Color) -> Self {
        Self::colors(color, color, color)
    }

    pub(crate) fn under(&self, sense: Sense) -> &Fill {
        match sense {
            Sense { held: true, .. } => &self.active,
            Sense { hovered: true, .. } => &self.hover,
            _ => &self.normal,
        }
    }
}

/// The look of one [`Part`].
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The whole of it, or its track or box.
    pub background: States,
    /// What shows its value: a thumb, a mark, a bar or a line.
    pub accent: States,
    /// Of its text and its arrows.
    pub text: Color,
    /// One dp wide, around a background that is a colour.
    pub border: Color,
    /// Of its corners.
    pub radius: f32,
}

/// A face of the fonts that documents use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// With none, or one that is not loaded, the family that was loaded first.
    pub family: Option<Atom>,
    /// 400 is normal and 700 bold.
    pub weight: u16,
    /// In dp.
    pub size: f32,
}

impl Font {
    pub(crate) fn resolve(self, fonts: &Fonts, dp_ratio: f32) -> Option<FontId> {
        let size = (self.size * dp_ratio).round();
        let face =
            |family| [false, true].into_iter().find_map(|italic| fonts.resolve(family, self.weight, italic, size));
        self.family.and_then(face).or_else(|| face(Atom::new(fonts.families().next()?)))
    }
}

/// Distances, in dp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spacing {
    /// Between a window's edge and its rows.
    pub padding: f32,
    /// Between rows, and between columns.
    pub gap: f32,
    /// The height of a tree's heading, of a combo's items, and of a row that asks for 0.
    pub row_height: f32,
    /// How far a tree moves its content.
    pub indent: f32,
}

/// The whole style. Index it with a [`Part`] for that part's look.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// Of all text.
    pub font: Font,
    /// Of rows.
    pub spacing: Spacing,
    pub(crate) looks: [Look; Part::COUNT],
}

impl Style {
    /// Makes a change that no pop takes back.
    pub fn apply(&mut self, mut change: StyleChange) {
        change.trade(self);
    }
}

impl Index<Part> for Style {
    type Output = Look;

    fn index(&self, part: Part) -> &Look {
        &self.looks[part as usize]
    }
}

impl IndexMut<Part> for Style {
    fn index_mut(&mut self, part: Part) -> &mut Look {
        &mut self.looks[part as usize]
    }
}

/// What a push replaces.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum StyleChange {
    Look(Part, Look),
    Font(Font),
    Spacing(Spacing),
}

impl StyleChange {
    /// Applies the change, and becomes the one that undoes it.
    fn trade(&mut self, style: &mut Style) {
        match self {
            Self::Look(part, look) => swap(look, &mut style[*part]),
            Self::Font(font) => swap(font, &mut style.font),
            Self::Spacing(spacing) => swap(spacing, &mut style.spacing),
        }
    }
}

#[derive(Default)]
pub(crate) struct Styles {
    pub current: Style,
    undo: Vec<StyleChange>,
}

impl Styles {
    pub fn depth(&self) -> usize {
        self.undo.len()
    }

    pub fn push(&mut self, mut change: StyleChange) {
        change.trade(&mut self.current);
        self.undo.push(change);
    }

    /// Refuses to leave fewer than `floor` pushes.
    pub fn pop(&mut self, floor: usize) -> Result<(), Misuse> {
        let undo = if self.depth() > floor { self.undo.pop() } else { None };
        undo.map(|mut undo| undo.trade(&mut self.current)).ok_or(Misuse::Unbalanced)
    }

    pub fn unwind(&mut self, floor: usize) {
        while self.pop(floor).is_ok() {}
    }
}
