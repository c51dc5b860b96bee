//! The one table of properties.
//!
//! A row gives the name, the computed field, the grammar and the function that computes the field from a value, the
//! initial value, what a change damages, and how it animates if not smoothly. Rows are computed in order, so
//! `font-size` is first.

use super::{Blend, Definition};
use crate::cascade::{Context, effects, fields, grid};
use crate::computed::*;
use crate::syntax::{self, Grammar, Types, functions};
use crate::{Damage, Value, content, timing};

const NUMBER: Grammar = Grammar::NUMBER;
const LENGTH: Grammar = Grammar::LENGTH;
const SIZE: Grammar = Grammar::LENGTH_PERCENTAGE;
const COLOR: Grammar = Grammar::COLOR;
const NAME: Grammar = Grammar::NAME;
const X: Grammar = Grammar::POSITION_X;
const Y: Grammar = Grammar::POSITION_Y;
const SIZE_AUTO: Grammar = Grammar::One(&["auto"], Types::LENGTH_PERCENTAGE);
const SIZE_NONE: Grammar = Grammar::One(&["none"], Types::LENGTH_PERCENTAGE);
const LENGTH_NONE: Grammar = Grammar::One(&["none"], Types::LENGTH);
const LENGTH_NORMAL: Grammar = Grammar::One(&["normal"], Types::LENGTH);
const NUMBER_AUTO: Grammar = Grammar::One(&["auto"], Types::NUMBER);
const COLOR_AUTO: Grammar = Grammar::One(&["auto"], Types::COLOUR);
const WEIGHT: Grammar = Grammar::One(&["normal", "bold"], Types::NUMBER);
const LINE_HEIGHT: Grammar = Grammar::One(&[], Types::LENGTH_PERCENTAGE.union(Types::NUMBER));
const CLIP: Grammar = Grammar::One(&["auto", "none", "always"], Types::NUMBER);
const TEXT_OVERFLOW: Grammar = Grammar::One(&["clip", "ellipsis"], Types::NAME);
const NAV: Grammar = Grammar::One(&["none", "auto", "horizontal", "vertical"], Types::ID);
const VERTICAL_ALIGN: Grammar = Grammar::One(
    &["baseline", "middle", "sub", "super", "text-top", "text-bottom", "top", "center", "bottom"],
    Types::LENGTH_PERCENTAGE,
);
const TRACKS: Grammar = Grammar::Custom(syntax::grid::template);
const AUTO_TRACKS: Grammar = Grammar::Custom(syntax::grid::auto_tracks);
const AREAS: Grammar = Grammar::Custom(syntax::grid::areas);
const LINE: Grammar = Grammar::Custom(syntax::grid::line);
const RATIO: Grammar = Grammar::Custom(syntax::grid::aspect_ratio);
const TRANSFORMS: Grammar = Grammar::Custom(functions::transforms);
const FILTERS: Grammar = Grammar::Custom(functions::filters);
const DECORATORS: Grammar = Grammar::Custom(functions::decorators);
const FONT_EFFECTS: Grammar = Grammar::Custom(functions::font_effects);
const SHADOWS: Grammar = Grammar::Custom(functions::box_shadows);
const TRANSITIONS: Grammar = Grammar::Custom(timing::transitions);
const ANIMATIONS: Grammar = Grammar::Custom(timing::animations);

const fn one_of<K: Keyword>() -> Grammar {
    Grammar::keywords(K::NAMES)
}

macro_rules! properties {
    ($($style:ty, $inherited:literal, $apply:ident, $damage_of:ident {$(
        $id:ident $name:literal $($field:ident).+ $([$index:literal])?:
            $grammar:expr => $compute:path, $initial:literal, [$($damage:ident)*] $(, $blend:expr)?;
    )*})*) => {
        /// A property that is not a shorthand.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Property {
            $($(#[doc = concat!("`", $name, "`")] $id,)*)*
        }

        pub(super) const ALL: &[Property] = &[$($(Property::$id,)*)*];

        pub(super) static DEFINITIONS: [Definition; ALL.len()] = [$($(Definition {
            name: $name,
            grammar: $grammar,
            initial: $initial,
            inherited: $inherited,
            damage: Damage::empty()$(.union(Damage::$damage))*,
            blend: [$($blend,)? Blend::Smooth][0],
        },)*)*];

        $(
            /// Computes one field of `style`.
            pub(crate) fn $apply(style: &mut $style, property: Property, value: &Value, context: &Context) {
                match property {
                    $(Property::$id => style.$($field).+$([$index])? = $compute(value, context),)*
                    _ => {}
                }
            }

            /// The damage of every field that differs.
            pub(crate) fn $damage_of(old: &$style, new: &$style) -> Damage {
                let mut damage = Damage::empty();
                $(if old.$($field).+$([$index])? != new.$($field).+$([$index])? {
                    damage |= Damage::empty() $(| Damage::$damage)*;
                })*
                damage
            }
        )*
    };
}

use Blend::{Avoids, Never};
use effects::{box_shadows, decorators, filters, font_effects, masks, transforms};
use fields::*;

properties! {
    TextStyle, true, apply_inherited, inherited_damage {
        FontSize "font-size" font_size: SIZE => font_size, "12px", [LAYOUT PAINT];
        FontFamily "font-family" font_family: NAME => family, "", [LAYOUT PAINT], Never;
        FontStyle "font-style" font_style: one_of::<FontStyle>() => keyword, "normal", [LAYOUT PAINT];
        FontWeight "font-weight" font_weight: WEIGHT => weight, "normal", [LAYOUT PAINT];
        FontKerning "font-kerning" font_kerning: one_of::<FontKerning>() => keyword, "auto", [LAYOUT PAINT];
        LineHeight "line-height" line_height: LINE_HEIGHT => line_height, "1.2", [LAYOUT];
        LetterSpacing "letter-spacing" letter_spacing: LENGTH_NORMAL => scalar, "normal", [LAYOUT PAINT];
        WhiteSpace "white-space" white_space: one_of::<WhiteSpace>() => keyword, "normal", [LAYOUT];
        WordBreak "word-break" word_break: one_of::<WordBreak>() => keyword, "normal", [LAYOUT];
        TextAlign "text-align" text_align: one_of::<TextAlign>() => keyword, "start", [LAYOUT];
        TextTransform "text-transform" text_transform: one_of::<TextTransform>() => keyword, "none", [LAYOUT PAINT];
        TextDecoration "text-decoration" text_decoration: one_of::<TextDecoration>() => keyword, "none", [PAINT TEXT];
        Color "color" color: COLOR => color, "white", [PAINT TEXT_COLOR];
        FontEffect "font-effect" font_effect: FONT_EFFECTS => font_effects, "none", [LAYOUT PAINT], Never;
        CaretColor "caret-color" caret_color: COLOR_AUTO => optional_color, "auto", [PAINT];
        Cursor "cursor" cursor: NAME => name, "", [], Never;
        Focus "focus" focus: one_of::<Focus>() => keyword, "auto", [];
        PointerEvents "pointer-events" pointer_events:
            one_of::<PointerEvents>() => keyword, "auto", [STACKING];
    }

    ComputedStyle, false, apply_own, own_damage {
        Display "display" layout.display: one_of::<Display>() => keyword, "inline", [LAYOUT STACKING], Avoids("none");
        Position "position" layout.position: one_of::<Position>() => keyword, "static", [LAYOUT STACKING];
        Float "float" layout.float: one_of::<Float>() => keyword, "none", [LAYOUT STACKING];
        Clear "clear" layout.clear: one_of::<Clear>() => keyword, "none", [LAYOUT];
        BoxSizing "box-sizing" layout.box_sizing: one_of::<BoxSizing>() => keyword, "content-box", [LAYOUT];
        OverflowX "overflow-x" layout.overflow_x: one_of::<Overflow>() => keyword, "visible", [LAYOUT CLIP];
        OverflowY "overflow-y" layout.overflow_y: one_of::<Overflow>() => keyword, "visible", [LAYOUT CLIP];
        TextOverflow "text-overflow" layout.text_overflow: TEXT_OVERFLOW => text_overflow, "clip", [LAYOUT PAINT];
        Top "top" layout.inset.top: SIZE_AUTO => length, "auto", [LAYOUT];
        Right "right" layout.inset.right: SIZE_AUTO => length, "auto", [LAYOUT];
        Bottom "bottom" layout.inset.bottom: SIZE_AUTO => length, "auto", [LAYOUT];
        Left "left" layout.inset.left: SIZE_AUTO => length, "auto", [LAYOUT];
        MarginTop "margin-top" layout.margin.top: SIZE_AUTO => length, "0", [LAYOUT];
        MarginRight "margin-right" layout.margin.right: SIZE_AUTO => length, "0", [LAYOUT];
        MarginBottom "margin-bottom" layout.margin.bottom: SIZE_AUTO => length, "0", [LAYOUT];
        MarginLeft "margin-left" layout.margin.left: SIZE_AUTO => length, "0", [LAYOUT];
        PaddingTop "padding-top" layout.padding.top: SIZE => extent, "0", [LAYOUT];
        PaddingRight "padding-right" layout.padding.right: SIZE => extent, "0", [LAYOUT];
        PaddingBottom "padding-bottom" layout.padding.bottom: SIZE => extent, "0", [LAYOUT];
        PaddingLeft "padding-left" layout.padding.left: SIZE => extent, "0", [LAYOUT];
        BorderTopWidth "border-top-width" layout.border.top: LENGTH => border_width, "0", [LAYOUT PAINT];
        BorderRightWidth "border-right-width" layout.border.right: LENGTH => border_width, "0", [LAYOUT PAINT];
        BorderBottomWidth "border-bottom-width" layout.border.bottom: LENGTH => border_width, "0", [LAYOUT PAINT];
        BorderLeftWidth "border-left-width" layout.border.left: LENGTH => border_width, "0", [LAYOUT PAINT];
        Width "width" layout.width: SIZE_AUTO => length, "auto", [LAYOUT];
        Height "height" layout.height: SIZE_AUTO => length, "auto", [LAYOUT];
        MinWidth "min-width" layout.min_width: SIZE_AUTO => length, "0", [LAYOUT];
        MinHeight "min-height" layout.min_height: SIZE_AUTO => length, "0", [LAYOUT];
        MaxWidth "max-width" layout.max_width: SIZE_NONE => maximum, "none", [LAYOUT];
        MaxHeight "max-height" layout.max_height: SIZE_NONE => maximum, "none", [LAYOUT];
        VerticalAlign "vertical-align" layout.vertical_align: VERTICAL_ALIGN => vertical_align, "baseline", [LAYOUT];
        RowGap "row-gap" layout.row_gap: SIZE => extent, "0", [LAYOUT];
        ColumnGap "column-gap" layout.column_gap: SIZE => extent, "0", [LAYOUT];
        FlexDirection "flex-direction" layout.flex_direction: one_of::<FlexDirection>() => keyword, "row", [LAYOUT];
        FlexWrap "flex-wrap" layout.flex_wrap: one_of::<FlexWrap>() => keyword, "nowrap", [LAYOUT];
        FlexGrow "flex-grow" layout.flex_grow: NUMBER => scalar, "0", [LAYOUT];
        FlexShrink "flex-shrink" layout.flex_shrink: NUMBER => scalar, "1", [LAYOUT];
        FlexBasis "flex-basis" layout.flex_basis: SIZE_AUTO => length, "auto", [LAYOUT];
        AlignItems "align-items" layout.align_items: one_of::<AlignItems>() => keyword, "stretch", [LAYOUT];
        AlignSelf "align-self" layout.align_self: one_of::<AlignSelf>() => keyword, "auto", [LAYOUT];
        AlignContent "align-content" layout.align_content: one_of::<AlignContent>() => keyword, "stretch", [LAYOUT];
        JustifyContent "justify-content" layout.justify_content:
            one_of::<AlignContent>() => keyword, "flex-start", [LAYOUT];
        JustifyItems "justify-items" layout.grid.justify_items: one_of::<AlignItems>() => keyword, "normal", [LAYOUT];
        JustifySelf "justify-self" layout.grid.justify_self: one_of::<AlignSelf>() => keyword, "auto", [LAYOUT];
        GridTemplateColumns "grid-template-columns" layout.grid.template[0]: TRACKS => grid::template, "none", [LAYOUT];
        GridTemplateRows "grid-template-rows" layout.grid.template[1]: TRACKS => grid::template, "none", [LAYOUT];
        GridTemplateAreas "grid-template-areas" layout.grid.areas: AREAS => grid::areas, "none", [LAYOUT], Never;
        GridAutoColumns "grid-auto-columns" layout.grid.auto_tracks[0]:
            AUTO_TRACKS => grid::auto_tracks, "auto", [LAYOUT];
        GridAutoRows "grid-auto-rows" layout.grid.auto_tracks[1]: AUTO_TRACKS => grid::auto_tracks, "auto", [LAYOUT];
        GridAutoFlow "grid-auto-flow" layout.grid.flow: syntax::grid::AUTO_FLOW => grid::auto_flow, "row", [LAYOUT];
        GridColumnStart "grid-column-start" layout.grid.start[0]: LINE => grid::line, "auto", [LAYOUT], Never;
        GridColumnEnd "grid-column-end" layout.grid.end[0]: LINE => grid::line, "auto", [LAYOUT], Never;
        GridRowStart "grid-row-start" layout.grid.start[1]: LINE => grid::line, "auto", [LAYOUT], Never;
        GridRowEnd "grid-row-end" layout.grid.end[1]: LINE => grid::line, "auto", [LAYOUT], Never;
        AspectRatio "aspect-ratio" layout.aspect_ratio: RATIO => grid::aspect_ratio, "auto", [LAYOUT];
        ScrollbarMargin "scrollbar-margin" layout.scrollbar_margin: LENGTH => scalar, "0", [LAYOUT];

        BackgroundColor "background-color" paint.background_color: COLOR => color, "transparent", [PAINT];
        BorderTopColor "border-top-color" paint.border_color.top: COLOR => color, "black", [PAINT];
        BorderRightColor "border-right-color" paint.border_color.right: COLOR => color, "black", [PAINT];
        BorderBottomColor "border-bottom-color" paint.border_color.bottom: COLOR => color, "black", [PAINT];
        BorderLeftColor "border-left-color" paint.border_color.left: COLOR => color, "black", [PAINT];
        BorderTopLeftRadius "border-top-left-radius" paint.border_radius.top_left: LENGTH => radius, "0", [PAINT CLIP];
        BorderTopRightRadius "border-top-right-radius" paint.border_radius.top_right:
            LENGTH => radius, "0", [PAINT CLIP];
        BorderBottomRightRadius "border-bottom-right-radius" paint.border_radius.bottom_right:
            LENGTH => radius, "0", [PAINT CLIP];
        BorderBottomLeftRadius "border-bottom-left-radius" paint.border_radius.bottom_left:
            LENGTH => radius, "0", [PAINT CLIP];
        ImageColor "image-color" paint.image_color: COLOR => color, "white", [PAINT];
        Opacity "opacity" paint.opacity: NUMBER => optional_scalar, "1", [OPACITY];
        Visibility "visibility" paint.visibility:
            one_of::<Visibility>() => keyword, "visible", [VISIBILITY], Avoids("hidden");
        ZIndex "z-index" paint.z_index: NUMBER_AUTO => optional_scalar, "auto", [STACKING];
        Clip "clip" paint.clip: CLIP => clip, "auto", [CLIP];
        Decorator "decorator" paint.decorator: DECORATORS => decorators, "none", [PAINT];
        MaskImage "mask-image" paint.mask_image: DECORATORS => masks, "none", [PAINT];
        Filter "filter" paint.filter: FILTERS => filters, "none", [PAINT];
        BackdropFilter "backdrop-filter" paint.backdrop_filter: FILTERS => filters, "none", [PAINT];
        BoxShadow "box-shadow" paint.box_shadow: SHADOWS => box_shadows, "none", [PAINT], Never;
        FillImage "fill-image" paint.fill_image: NAME => image, "", [PAINT], Never;

        Transform "transform" transform.operations: TRANSFORMS => transforms, "none", [TRANSFORM];
        TransformOriginX "transform-origin-x" transform.origin[0]: X => length, "50%", [TRANSFORM];
        TransformOriginY "transform-origin-y" transform.origin[1]: Y => length, "50%", [TRANSFORM];
        TransformOriginZ "transform-origin-z" transform.origin_z: LENGTH => scalar, "0", [TRANSFORM];
        Perspective "perspective" transform.perspective: LENGTH_NONE => perspective, "none", [TRANSFORM];
        PerspectiveOriginX "perspective-origin-x" transform.perspective_origin[0]: X => length, "50%", [TRANSFORM];
        PerspectiveOriginY "perspective-origin-y" transform.perspective_origin[1]: Y => length, "50%", [TRANSFORM];

        Drag "drag" input.drag: one_of::<Drag>() => keyword, "none", [];
        TabIndex "tab-index" input.tab_index: one_of::<TabIndex>() => keyword, "none", [STACKING];
        OverscrollBehavior "overscroll-behavior" input.overscroll_behavior:
            one_of::<OverscrollBehavior>() => keyword, "auto", [];
        NavUp "nav-up" input.nav.top: NAV => nav, "none", [];
        NavRight "nav-right" input.nav.right: NAV => nav, "none", [];
        NavDown "nav-down" input.nav.bottom: NAV => nav, "none", [];
        NavLeft "nav-left" input.nav.left: NAV => nav, "none", [];

        Content "content" content: Grammar::Custom(content::parse) => content::compute, "none", [], Never;
        Transition "transition" transition: TRANSITIONS => transitions, "none", [], Never;
        Animation "animation" animation: ANIMATIONS => animations, "none", [], Never;
    }
}
