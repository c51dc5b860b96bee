//! Warnings of the fonts and decorators that a newly computed style names in vain.

use footlight_project::{Diagnostics, Location};
use footlight_style::{Declarations, FontFace, FontStyle, Property, RuleSet, TextStyle};
use footlight_text::Fonts;

pub(super) fn report_missing_font(
    text: &TextStyle,
    inherited: &TextStyle,
    fonts: &Fonts,
    rules: &RuleSet,
    at: Location,
    diagnostics: &mut Diagnostics,
) {
    let (family, italic) = (text.font_family, text.font_style == FontStyle::Italic);
    let substitute = |text: &TextStyle| fonts.substitute_for(text.font_family, text.font_style == FontStyle::Italic);
    let is_missing = |text: &TextStyle| text.font.is_none() || substitute(text).is_some();
    // The file of an `@font-face` may be on its way, and reports its own failure.
    let declares = |face: &FontFace| {
        fonts.choices(family).any(|name| name == face.family.as_str()) && face.italic.is_none_or(|own| own == italic)
    };
    let is_new = || (inherited.font_family != family || !is_missing(inherited)) && !rules.font_faces().any(declares);
    if !std::ptr::eq(text, inherited) && is_missing(text) && text.font_size >= 1.0 && is_new() {
        let outcome = substitute(text).map_or("not shown".into(), |family| format!("shown in `{family}`"));
        let italic = if italic { "italic " } else { "" };
        let message = format!("no {italic}font of the family `{family}` is loaded, so its text is {outcome}");
        diagnostics.warning("missing-font", at, message);
    }
}

pub(super) fn report_missing_decorators(
    layers: &[&Declarations],
    rules: &RuleSet,
    at: Location,
    diagnostics: &mut Diagnostics,
) {
    for property in [Property::Decorator, Property::MaskImage] {
        let value = layers.iter().rev().find_map(|layer| layer.get(property));
        if let Some(name) = value.and_then(|value| rules.missing_decorator(value)) {
            diagnostics.warning("missing-decorator", at, format!("there is no `@decorator` named `{name}`"));
        }
    }
}
