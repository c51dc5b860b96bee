//! The grid properties and `aspect-ratio`. The boxes that they give are compared with Chromium's, in a browser test.

use crate::{computed, reprinted};

#[test]
fn values_print_as_they_read() {
    for (name, written, printed) in [
        (
            "grid-template-columns",
            "[a b] repeat(2, 1FR [c]) minmax(0,10%)",
            "[a b] repeat(2, 1fr [c]) minmax(0px, 10%)",
        ),
        ("grid-template-areas", "'a a' 'b .'", "\"a a\" \"b .\""),
        ("grid-auto-flow", "dense column", "column dense"),
        ("grid-column", "2/span 3", "2 / span 3"),
        ("grid-row", "top", "top / top"),
        ("grid-area", "1 / side", "1 / side / auto / side"),
        ("grid-template", "1fr/2px auto", "1fr / 2px auto"),
        ("aspect-ratio", "16/9 auto", "auto 16 / 9"),
    ] {
        assert_eq!(reprinted(name, written).as_deref(), Ok(printed));
    }
}

#[test]
fn what_css_refuses_is_refused_with_its_cause() {
    for (name, value, cause) in [
        ("grid-template-areas", "'a b' 'b a'", "`a` is not a rectangle"),
        ("grid-template-areas", "'a b a'", "`a` is not a rectangle"),
        ("grid-template-areas", "'a b' 'c'", "same number of cells"),
        ("grid-template-columns", "repeat(auto-fill, 1fr)", "needs a length"),
        ("grid-template-columns", "repeat(auto-fit, 1px) repeat(auto-fit, 1px)", "used once"),
        ("grid-template-columns", "repeat(2, repeat(2, 1px))", "expected a length"),
        ("grid-template-columns", "repeat(1001, 1px)", "from 1 to 1000"),
        ("grid-template-columns", "minmax(1fr, 2fr)", "expected a length"),
        ("grid-template-columns", "[a]", "at least one track"),
        ("grid-auto-rows", "-1px", "negative"),
        ("grid-row", "0", "not 0"),
        ("grid-row", "span -1", "from 1 to 1000"),
        ("grid-row", "1 / 2 / 3", "too many slashes"),
        ("grid-row", "1 /", "expected `auto`"),
        ("grid", "1fr", "a slash"),
        ("aspect-ratio", "16:9", "`16 / 9`"),
        ("aspect-ratio", "-1", "`16 / 9`"),
    ] {
        let message = reprinted(name, value).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_shorthand_resets_what_it_leaves_out() {
    assert_eq!(computed("grid-auto-rows: 5px; grid-template-areas: 'a'; grid: none").layout, computed("").layout);
    assert_eq!(computed("grid-row: 1 / 3; grid-row: 2").layout, computed("grid-row-start: 2").layout);
}
