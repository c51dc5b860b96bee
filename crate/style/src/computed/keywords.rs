//! The keyword enums of computed styles, each with the words that name its variants in RCSS.

/// An enum whose variants are RCSS keywords, in the order of [`Keyword::NAMES`].
pub(crate) trait Keyword: Copy + Default + 'static {
    const NAMES: &'static [&'static str];
    const VARIANTS: &'static [Self];
}

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $first:ident $first_word:literal $(, $variant:ident $word:literal)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            #[doc = concat!("`", $first_word, "`")]
            #[default]
            $first,
            $(#[doc = concat!("`", $word, "`")] $variant,)*
        }

        impl Keyword for $name {
            const NAMES: &'static [&'static str] = &[$first_word $(, $word)*];
            const VARIANTS: &'static [Self] = &[Self::$first $(, Self::$variant)*];
        }
    )*};
}

keywords! {
    /// `display`
    Display {
        Inline "inline", None "none", Block "block", InlineBlock "inline-block", FlowRoot "flow-root", Flex "flex",
        InlineFlex "inline-flex", Table "table", InlineTable "inline-table", TableRow "table-row",
        TableRowGroup "table-row-group", TableColumn "table-column", TableColumnGroup "table-column-group",
        TableCell "table-cell", Grid "grid", InlineGrid "inline-grid"
    }
    /// `position`
    Position { Static "static", Relative "relative", Absolute "absolute", Fixed "fixed" }
    /// `float`
    Float { None "none", Left "left", Right "right" }
    /// `clear`
    Clear { None "none", Left "left", Right "right", Both "both" }
    /// `box-sizing`
    BoxSizing { ContentBox "content-box", BorderBox "border-box" }
    /// `overflow-x` and `overflow-y`
    Overflow { Visible "visible", Hidden "hidden", Auto "auto", Scroll "scroll" }
    /// `visibility`. It is not inherited, yet a hidden element hides its descendants.
    Visibility { Visible "visible", Hidden "hidden" }
    /// `flex-direction`
    FlexDirection { Row "row", RowReverse "row-reverse", Column "column", ColumnReverse "column-reverse" }
    /// `flex-wrap`
    FlexWrap { Nowrap "nowrap", Wrap "wrap", WrapReverse "wrap-reverse" }
    /// `align-items` and `justify-items`
    AlignItems {
        Normal "normal", Stretch "stretch", FlexStart "flex-start", FlexEnd "flex-end", Center "center",
        Baseline "baseline", Start "start", End "end"
    }
    /// `align-self` and `justify-self`: `auto`, and then the keywords of `align-items` in their order.
    AlignSelf {
        Auto "auto", Normal "normal", Stretch "stretch", FlexStart "flex-start", FlexEnd "flex-end", Center "center",
        Baseline "baseline", Start "start", End "end"
    }
    /// `align-content` and `justify-content`
    AlignContent {
        Normal "normal", Stretch "stretch", FlexStart "flex-start", FlexEnd "flex-end", Center "center",
        SpaceBetween "space-between", SpaceAround "space-around", SpaceEvenly "space-evenly", Start "start", End "end"
    }
    /// `font-style`
    FontStyle { Normal "normal", Italic "italic" }
    /// `font-kerning`
    FontKerning { Auto "auto", Normal "normal", None "none" }
    /// `text-align`. `justify` is accepted and lays out as `start`.
    TextAlign { Left "left", Right "right", Center "center", Justify "justify", Start "start", End "end" }
    /// `text-decoration`
    TextDecoration { None "none", Underline "underline", Overline "overline", LineThrough "line-through" }
    /// `text-transform`
    TextTransform { None "none", Capitalize "capitalize", Uppercase "uppercase", Lowercase "lowercase" }
    /// `white-space`
    WhiteSpace { Normal "normal", Pre "pre", Nowrap "nowrap", PreWrap "pre-wrap", PreLine "pre-line" }
    /// `word-break`
    WordBreak { Normal "normal", BreakAll "break-all", BreakWord "break-word" }
    /// `drag`
    Drag { None "none", Drag "drag", DragDrop "drag-drop", Block "block", Clone "clone" }
    /// `tab-index`
    TabIndex { None "none", Auto "auto" }
    /// `focus`
    Focus { Auto "auto", None "none" }
    /// `pointer-events`
    PointerEvents { Auto "auto", None "none" }
    /// `overscroll-behavior`
    OverscrollBehavior { Auto "auto", Contain "contain" }
    /// The part of a box that a decorator covers.
    PaintArea { PaddingBox "padding-box", BorderBox "border-box", ContentBox "content-box" }
    /// How a decorator's image is flipped.
    ImageOrientation {
        None "none", FlipHorizontal "flip-horizontal", FlipVertical "flip-vertical", Rotate180 "rotate-180"
    }
    /// How an image fills its paint area.
    ImageFit {
        Fill "fill", Contain "contain", Cover "cover", ScaleNone "scale-none", ScaleDown "scale-down", Repeat "repeat",
        RepeatX "repeat-x", RepeatY "repeat-y"
    }
    /// The side or corner of the box at which a radial gradient ends.
    RadialExtent {
        FarthestCorner "farthest-corner", ClosestSide "closest-side", FarthestSide "farthest-side",
        ClosestCorner "closest-corner"
    }
}

impl AlignSelf {
    /// The item's own alignment, or else the one that its container gives.
    #[inline]
    pub fn or(self, shared: AlignItems) -> AlignItems {
        (self as usize).checked_sub(1).map_or(shared, |index| AlignItems::VARIANTS[index])
    }
}

impl TextAlign {
    /// How much of a line's spare room lies to its left, in a paragraph that runs from right to left or does not.
    pub fn share(self, rtl: bool) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
            Self::Start | Self::Justify => f32::from(rtl),
            Self::End => f32::from(!rtl),
        }
    }
}
