//! Units, colours, shorthands and inheritance.

use std::rc::Rc;

use footlight_paint::{Color, Edges, Vec2};
use footlight_project::{Atom, Diagnostics, Location, ProjectPath};
use footlight_style::*;
use footlight_text::Fonts;

use crate::{child, computed, reprinted};

#[test]
fn every_initial_value_reads_back_as_itself() {
    for property in PropertySet::ALL.iter() {
        let text = property.initial().to_string();
        let has_none = matches!(property, Property::FontFamily | Property::Cursor | Property::FillImage);
        assert_eq!(text.is_empty(), has_none, "{}", property.name());
        if !has_none {
            assert_eq!(reprinted(property.name(), &text), Ok(text));
        }
    }
    let initial = ComputedStyle::default();
    assert_eq!((initial.layout.display, initial.layout.flex_shrink), (Display::Inline, 1.0));
    assert_eq!((initial.text.color, initial.text.line_height.px), (Color::WHITE, 12.0 * 1.2));
}

#[test]
fn each_unit_resolves_to_pixels() {
    let units = Units { root_font_size: 20.0, dp_ratio: 2.0, viewport: Vec2::new(800.0, 600.0), ..Units::default() };
    let lengths = [("3px", 3), ("3DP", 6), ("2em", 60), ("2rem", 40), ("10vw", 80), ("10vh", 60), ("0", 0)];
    let inches = ["1in", "2.54cm", "25.4mm", "72pt", "6pc"].map(|length| (length, 192));
    for (text, pixels) in lengths.into_iter().chain(inches) {
        let block = format!("width: {text}; font-size: 15dp");
        let declarations =
            Declarations::parse(&block, Location::default(), Default::default(), &mut Diagnostics::default());
        let environment = Environment { units, is_root: false, fonts: &Fonts::default(), rules: None };
        let parent = ComputedStyle::default().text;
        let width = ComputedStyle::compute(&[&declarations], &parent, &parent, environment).layout.width;
        assert!((width.resolve(0.0).unwrap() - pixels as f32).abs() < 1e-3, "{text} is {width:?}");
    }
}

#[test]
fn colours_are_read_in_every_form() {
    for (text, expected) in [
        ("Orange", "#ffa500"),
        ("#f808", "#ff880088"),
        ("#3366CC80", "#3366cc80"),
        ("rgb(300, 30, -9)", "#ff1e00"),
        ("rgba(20%, 80%, 40%, 50%)", "#33cc667f"),
        ("rgba(1, 2, 3, 0.5)", "#01020300"),
        ("hsl(120, 100%, 50%)", "#00ff00"),
        ("hsla(-120, 100%, 50%, 0.5)", "#0000ff7f"),
        ("lab(50 none 0 / 50%)", "#7676767f"),
        ("lch(50% 0 90)", "#767676"),
        ("oklab(50% 0 0)", "#636363"),
        ("oklch(0.5 0 0 / 1)", "#636363"),
    ] {
        assert_eq!(reprinted("color", text).as_deref(), Ok(expected), "{text}");
    }
    for red in ["lab(53% 80 67)", "lch(53% 105 40)", "oklab(63% 0.225 0.126)", "oklch(63% 0.258 29)"] {
        let Color { r, g, b, .. } = computed(&format!("color: {red}")).text.color;
        assert!(r > 250 && g < 10 && b < 10, "{red} is {r} {g} {b}");
    }
    for bad in [
        "#12",
        "#ggg",
        "rgb(1 2 3)",
        "hsl(1, 2, 3)",
        "lab(1, 2, 3)",
        "rgb(1, 2)",
        "rgb(1, 2, 3, 4)",
        "cornflowerblue",
        "rgb(1, 2, 3",
    ] {
        assert!(reprinted("color", bad).is_err(), "{bad}");
    }
}

#[test]
fn a_refusal_says_what_was_expected() {
    let expected = "in `width: 50`: expected a length with its unit or a percentage or `auto`; did you mean `50dp`?";
    assert_eq!(reprinted("width", "50"), Err(expected.into()));
    assert!(reprinted("Width", "5px").unwrap_err().contains("lower case"));
    assert!(reprinted("width", "5px !important").unwrap_err().contains("no `!important`"));
    assert!(reprinted("border", "1px solid red").unwrap_err().contains("`solid` does not belong"));
    assert!(reprinted("transition", "width 2min").unwrap_err().contains("`2min`"));
}

#[test]
fn shorthands_share_out_their_words() {
    let layout = computed("margin: 1px 2px 3px; overflow: hidden; gap: 1px 2px; flex-flow: wrap").layout;
    assert_eq!(layout.margin, Edges::from([1.0, 2.0, 3.0, 2.0].map(Length::Px)));
    assert_eq!((layout.overflow_y, layout.column_gap), (Overflow::Hidden, Length::Px(2.0)));
    assert_eq!(layout.flex_wrap, FlexWrap::Wrap);

    let text = computed("font: italic bold 20px 'Open Sans'").text;
    assert_eq!((text.font_style, text.font_weight, text.font_size), (FontStyle::Italic, 700, 20.0));
    assert_eq!(text.font_family, Atom::new("open sans"));
    assert_eq!(computed("font-family: Open Sans").text.font_family, text.font_family);

    for (flex, expected) in [("2", "2 1 0px"), ("none", "0 0 auto"), ("auto", "1 1 auto"), ("2 30%", "2 1 30%")] {
        assert_eq!(reprinted("flex", flex).as_deref(), Ok(expected));
    }
    assert_eq!(computed("transform-origin: top").transform.origin, [0.5, 0.0].map(Length::Percent));
    assert!(reprinted("transform-origin", "top right").is_err());
    assert_eq!(computed("nav: auto; nav-up: #back").input.nav.top, Nav::Id(Atom::new("back")));
}

#[test]
fn a_shorthand_keeps_what_it_does_not_name_and_what_came_before_an_error() {
    let style = computed("border: 3px red; border: blue; padding: 1px oops");
    assert_eq!((style.layout.border.left, style.paint.border_color.left), (3.0, Color::rgb(0, 0, 255)));
    assert_eq!((style.layout.padding.top, style.layout.padding.right), (Length::Px(1.0), Length::ZERO));
}

#[test]
fn a_forgotten_semicolon_keeps_the_first_number_with_the_last_unit() {
    assert_eq!(computed("width: 50px height: 20%").layout.width, Length::Percent(0.5));
    assert_eq!(computed("width: 50 px").layout.width, Length::Px(50.0));
}

#[test]
fn a_negative_maximum_is_none() {
    assert_eq!(computed("max-width: -1px").layout.max_width, Length::Auto);
}

#[test]
fn borders_and_radii_are_whole_pixels() {
    let style = computed("border-width: 0.2px 1.4px 1.5px -1px; border-radius: 2.9px");
    assert_eq!(style.layout.border.to_array(), [1.0, 1.0, 2.0, 0.0]);
    assert_eq!(style.paint.border_radius.top_left, 2.0);
}

#[test]
fn line_height_is_inherited_as_a_factor_unless_it_is_a_length() {
    for (height, expected) in [("1.5", 60.0), ("150%", 60.0), ("1.5em", 30.0)] {
        let parent = computed(&format!("line-height: {height}; font-size: 20px"));
        assert_eq!(child(&parent, "font-size: 200%").text.line_height.px, expected, "{height}");
    }
    assert_eq!(computed("vertical-align: 50%; line-height: 8px").layout.vertical_align, VerticalAlign::Length(4.0));
}

#[test]
fn a_child_that_changes_nothing_inherited_shares_its_parents_text_style() {
    let parent = computed("color: red; opacity: 0.5; width: 1px");
    let plain = child(&parent, "color: #f00; height: 1px");
    assert!(Rc::ptr_eq(&plain.text, &parent.text));
    assert_eq!((plain.paint.opacity, plain.layout.width), (None, Length::Auto));
}

#[test]
fn damage_follows_the_property() {
    for (block, damage) in [
        ("cursor: hand", Damage::empty()),
        ("color: red", Damage::PAINT | Damage::TEXT_COLOR),
        ("width: 1px", Damage::LAYOUT),
        ("opacity: 0.5", Damage::OPACITY),
        ("clip: none", Damage::CLIP),
        ("z-index: 1", Damage::STACKING),
        ("transform: scale(2)", Damage::TRANSFORM | Damage::LAYOUT),
        ("filter: blur(1px)", Damage::PAINT | Damage::STACKING | Damage::LAYOUT),
    ] {
        assert_eq!(computed("").damage(&computed(block)), damage, "{block}");
    }
    assert_eq!(computed("transform: scale(2)").damage(&computed("transform: scale(3)")), Damage::TRANSFORM);
}

#[test]
fn printed_values_read_back_the_same() {
    for (name, text) in [
        ("margin", "1px auto"),
        ("border", "2dp #ff0000"),
        ("width", "33.3%"),
        ("font-family", "\"A \\\"B\\\"; C\""),
        ("transform", "translate(1px, -50%) scale(2)"),
        ("transition", "width height 0.5s 0.1s cubic-out"),
        ("animation", "1s 0s linear-in-out infinite alternate spin"),
        ("decorator", "image(../a.png cover left top) border-box, stars"),
        ("decorator", "radial-gradient(circle 5px at left 10%, #ff0000, #0000ff 50%)"),
        ("box-shadow", "#000000 1px 2px 3px 4px inset"),
        ("filter", "none"),
    ] {
        assert_eq!(reprinted(name, text).as_deref(), Ok(text));
    }
}

#[test]
fn huge_numbers_stay_finite() {
    let style = computed("font-size: 1e38em; width: 1e39em");
    assert_eq!(style.layout.width, Length::Px(Units::LIMIT));
    assert!(Declarations::single("filter", &"blur(".repeat(100_000), ProjectPath::NONE).is_err());
}
