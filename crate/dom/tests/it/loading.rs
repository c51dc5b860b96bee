//! Documents, their heads, and the files that they need.

use footlight_dom::Script;
use footlight_project::ProjectPath;

use crate::Page;

const WINDOW: &str = r#"<template name="window" content="inside">
<head><link type="text/rcss" href="window.rcss"/><title>Window</title></head>
<body class="window" id="window"><h1/><div id="inside"><first/></div><footer/></body></template>"#;

fn with_window(body: &str) -> Page {
    let document = format!(r#"<rml><head><link type="text/template" href="parts/window.rml"/></head>{body}</rml>"#);
    Page::load(&[("page.rml", &document), ("parts/window.rml", WINDOW), ("parts/window.rcss", "")]).unwrap()
}

#[test]
fn every_file_that_can_be_known_of_is_asked_for_at_once() {
    let document = r#"<rml><head><link type="text/rcss" href="../a.rcss"/><link type="text/template" href="window.rml"/>
        <LINK TYPE="text/css" HREF="skins\b.rcss"/></head><body/></rml>"#;
    let page = Page::load(&[("ui/page.rml", document), ("ui/window.rml", WINDOW)]).unwrap();
    assert_eq!(
        page.rounds,
        [&["ui/page.rml"][..], &["ui/window.rml", "a.rcss", "ui/skins/b.rcss"], &["ui/window.rcss"]]
    );
}

#[test]
fn a_missing_or_refused_link_is_reported_and_the_document_still_loads() {
    let document = "<rml><head>\n<link type='text/rcss' href='../a.rcss'/>\n<link type='text/rcss' href='b.rcss'/>
        <link href='c.rcss'/></head>\n<body template='none'>text</body></rml>";
    let page = Page::load(&[("page.rml", document)]).unwrap();
    assert_eq!(page.rml(), "text");
    assert_eq!(
        page.problems(),
        [
            "page.rml:2 refused-path",
            "page.rml:4 unknown-link-type",
            "page.rml:3 unreadable-file",
            "page.rml:5 unknown-template"
        ]
    );
}

#[test]
fn a_file_with_no_body_is_not_a_document() {
    assert_eq!(Page::load(&[("page.rml", "p { color: red; }")]).err().unwrap().code, "no-body");
}

#[test]
fn the_head_gives_the_title_and_scripts() {
    let document =
        "\u{feff}<?xml version='1.0'?><!DOCTYPE rml><RML><HEAD><TITLE> A &amp; B </TITLE><link rel='help' href='a'/>
        <script src='a.lua'></script><script>a < b</script></HEAD><BODY onload='start()'></BODY></RML>";
    let page = Page::load(&[("ui/page.rml", document)]).unwrap();
    let document = page.dom.document(page.root).unwrap();
    assert_eq!((document.title(), page.problems()), ("A & B", vec![]));
    assert_eq!(document.scripts()[0], Script::Linked(ProjectPath::new("ui/a.lua").unwrap()));
    assert!(matches!(&document.scripts()[1..], [Script::Inline(code, at)] if code == "a < b" && at.line == 2));
    assert_eq!(page.dom.outer_rml(page.root), r#"<body onload="start()" />"#);
}

#[test]
fn a_body_template_wraps_the_content_and_yields_to_the_bodys_attributes() {
    let page = with_window("<body template='window' id='own'><p/></body>");
    assert_eq!(
        page.dom.outer_rml(page.root),
        r#"<body id="own" class="window" template="window"><h1 /><div id="inside"><first /><p /></div><footer /></body>"#
    );
    assert_eq!(page.dom.element_by_id(page.root, "window"), None);
    assert_eq!(page.dom.get(page.id("inside")).unwrap().location().to_string(), "parts/window.rml:3:39");
    assert_eq!((page.dom.document(page.root).unwrap().title(), page.problems()), ("Window", vec![]));
}

#[test]
fn each_inline_template_takes_its_own_content() {
    let mut page = with_window(
        "<body><a id='a'><template src='window'>1</template><template src='window'>2</template></a></body>",
    );
    let window = |text| format!(r#"<h1 /><div id="inside"><first />{text}</div><footer />"#);
    assert_eq!(page.dom.outer_rml(page.root), format!(r#"<body><a id="a">{}{}</a></body>"#, window(1), window(2)));

    page.dom.set_inner_rml(page.id("a"), "<template src='window'>3</template>", &mut page.diagnostics).unwrap();
    assert_eq!(page.dom.inner_rml(page.id("a")), window(3));
}

#[test]
fn an_inline_template_right_in_the_body_gives_it_attributes() {
    let page = with_window("<body><template src='window'/></body>");
    assert_eq!(page.id("window"), page.root);
}

#[test]
fn a_template_that_links_and_uses_itself_ends() {
    let link = "<head><link type='text/template' href='loop.rml'/></head>";
    let template =
        format!("<template name='loop'>{link}<body><template src='loop'/><template src='loop'/></body></template>");
    let document = format!("<rml>{link}<body template='loop'>text</body></rml>");
    let page = Page::load(&[("page.rml", &document), ("loop.rml", &template)]).unwrap();
    assert_eq!((page.rml().as_str(), page.problems()[0].as_str()), ("text", "loop.rml:1 too-large"));
}

#[test]
fn a_hui_loads_its_sibling_and_reads_assets_from_the_root() {
    let hui = r#"{"GeneratedRmlPath": "Assets/UI/Menu.rml", "GeneratedRcssPath": "Assets/UI/Menu.rcss"}"#;
    let document = "<rml><head><link type='text/rcss' href='Assets/UI/Menu.rcss'/></head><body/></rml>";
    let page = Page::load(&[("Assets/UI/Menu.hui", hui), ("Assets/UI/Menu.rml", document)]).unwrap();
    assert_eq!(page.rounds.concat(), ["Assets/UI/Menu.hui", "Assets/UI/Menu.rml", "Assets/UI/Menu.rcss"]);
}

#[test]
fn a_file_that_is_not_utf8_gives_one_diagnostic() {
    let linking = b"<rml><head><link type='text/rcss' href='a.rcss'/></head>\n<body>caf\xE9\n\xE9</body></rml>";
    let page = Page::load_bytes(&[("page.rml", linking), ("a.rcss", b"\n\n/* \xA9 */")]).unwrap();
    assert_eq!(page.problems(), ["page.rml:2 not-utf8", "a.rcss:3 not-utf8"]);
    assert!(page.rml().starts_with("caf\u{fffd}"));

    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let wide: Vec<u8> = format!("{mark}<rml><body/></rml>").encode_utf16().flat_map(order).collect();
            assert_eq!(Page::load_bytes(&[("page.rml", &wide)]).err().unwrap().code, "not-utf8");
            let page = Page::load_bytes(&[("page.rml", linking), ("a.rcss", &wide)]).unwrap();
            assert_eq!(page.problems(), ["page.rml:2 not-utf8", "a.rcss:1 not-utf8"]);
        }
    }
}

#[test]
fn a_bad_style_in_the_hosts_markup_is_not_blamed_on_the_file() {
    let mut page = Page::with_body("");
    page.dom.set_inner_rml(page.root, "\n<p style='width: bad'/>", &mut page.diagnostics).unwrap();
    let location = page.diagnostics.as_slice()[0].location.to_string();
    assert!(location.starts_with("<api>:2:"), "{location}");
}
