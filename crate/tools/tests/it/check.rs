//! What `check` reports, and what it must not.

use footlight::Severity;
use footlight_tools::{Report, check};

use crate::project::{SVG, brief, document, lottie, project};

fn report(files: &[(&str, &str)]) -> Report {
    check(&project(files), &[], &mut |_, _, _| {}).report
}

fn fixes(report: &Report) -> Vec<&str> {
    report.problems.iter().map(|problem| problem.fix.as_deref().unwrap_or_default()).collect()
}

fn motion(timeline: &str) -> String {
    format!("{{\"format\": \"UiMotion\", \"version\": 1, \"timelines\": {{\"go\": {{\"duration\": 1,\n{timeline}}}}}}}")
}

#[test]
fn a_problem_shows_its_place_its_line_its_cause_and_a_fix() {
    let text = report(&[("ui/a.rcss", "p {\r\n\t/* 菜单 */ colr: red;\r\n}")]).to_text("game/");
    let expected = "game/ui/a.rcss:2:11: warning: in `colr: red`: RCSS has no property `colr` [unknown-property]\n    \
                    2 | \t/* 菜单 */ colr: red;\n      | \t   \u{3000}\u{3000}    ^\n  fix: did you mean `color`?\n\n";
    assert_eq!(text, expected);
}

#[test]
fn a_slip_is_answered_with_the_nearest_name() {
    let sheet = "p { display: flx; width: 10; color: whte; filter: blurr(1px); decorator: image(icno); }
        @spritesheet s { src: art/icon.png; icon: 0 0 1px 1px; }";
    let page = document(sheet, "<img src='art/icom.png'/><img src='icon.png'/>");
    let report = report(&[("a.rml", &page), ("art/icon.png", "")]);
    let meant = ["flex", "10dp", "white", "blur", "icon", "art/icon.png", "art/icon.png"];
    assert_eq!(fixes(&report), meant.map(|name| format!("did you mean `{name}`?")));
}

#[test]
fn a_missing_file_is_found_in_a_rule_that_matches_nothing() {
    let page = document(
        "@media (theme: x) { a:hover { decorator: image(gone.png); } }",
        "<p data-if='x'><svg src='no.svg'/></p>",
    );
    assert_eq!(brief(&report(&[("a.rml", &page)])), ["a.rml:2:48 unreadable-image", "a.rml:4:26 unreadable-file"]);
}

#[test]
fn a_path_whose_case_differs_is_an_error_with_no_others_in_its_wake() {
    let page = "<rml><head><link type='text/rcss' href='Main.rcss'/></head><body>Hi<img src='ART/a.png'/></body></rml>";
    let report = report(&[("a.rml", page), ("main.rcss", "body { font-family: Open Sans; }"), ("art/a.png", "")]);
    assert_eq!(brief(&report), ["a.rml:1:12 path-case", "a.rml:1:78 path-case"]);
    assert_eq!(fixes(&report), ["write `main.rcss`", "write `art/a.png`"]);
}

#[test]
fn what_stands_in_a_files_place_is_named() {
    let page = document("", "<img src='a.png'/><svg src='b.svg'/><img src='c.png'/>\n<div><p></div>");
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    let files =
        [("a.png", pointer), ("b.svg", "<html>Gone</html>"), ("c.png", "junk"), ("m.uimotion.json", "{\"a\": 1,}")];
    let report = report(&[&files[..], &[("a.rml", &page)]].concat());
    let causes =
        ["Git LFS pointer", "HTML error page", "can't read `c.png`", "`<p>` is never closed", "trailing comma"];
    assert_eq!(report.problems.len(), causes.len(), "{}", report.to_text(""));
    report
        .problems
        .iter()
        .zip(causes)
        .for_each(|(problem, cause)| assert!(problem.cause.contains(cause), "{problem:?}"));
}

#[test]
fn files_that_no_document_uses_are_checked_too() {
    let report = report(&[
        ("lone.rcss", "a { color: rgba(0, 0, 0, 0.5); }"),
        ("lone.rml", "<template name='t'><head></head><body></b></body></template>"),
        ("lone.svg", "<svg"),
        ("sound.svg", SVG),
        ("wide.json", &lottie(4000, "")),
        ("package.json", "{ not ours"),
    ]);
    let codes: Vec<_> = report.problems.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, ["fractional-alpha", "stray-end-tag", "invalid-svg", "lottie-budget"]);
}

#[test]
fn too_many_animations_at_once_are_over_budget() {
    let page = document("", &"<lottie src='a.json'/>".repeat(5));
    assert_eq!(brief(&report(&[("a.rml", &page), ("a.json", &lottie(10, ""))])), ["a.rml:4:89 lottie-budget"]);
}

#[test]
fn missing_fonts_and_glyphs_are_found_on_hidden_screens_too() {
    let page = document("b { font-family: Lost; } div { display: none; }", "<div><b>a</b>\n<p>\u{10348}</p></div>");
    let report = report(&[("a.rml", &page)]);
    let found: Vec<_> = report.problems.iter().map(|problem| (problem.location.line, problem.code)).collect();
    assert_eq!(found, [(4, "missing-font"), (5, "missing-glyph")]);
}

#[test]
fn nothing_is_an_error_because_the_game_is_absent() {
    let body = "<div data-model='m'><p data-for='it : items' data-event-click='buy(it)' onclick='go()'>{{ it.cost | coins }}\
                <img data-attr-src='it.icon'/><img data-attr-src=\"'icons/' + it.name + '.png'\"/></p><radar/></div>";
    let report = report(&[("a.rml", &document("radar { display: block; decorator: shader(\"sweep\"); }", body))]);
    assert_eq!((brief(&report), report.count(Severity::Error)), (vec!["a.rml:4:193 unsupported-feature".into()], 0));
}

#[test]
fn timelines_are_held_against_their_document() {
    let timeline = motion(
        r#""unlockMarker": "redy", "tracks": [{"at": 0, "action": "marker", "name": "ready"},
{"at": 0, "action": "display", "target": "pannel", "value": "none"},
{"at": 0, "action": "class", "target": "$target", "name": "wide"},
{"at": 0, "action": "class", "target": "panel", "name": "slide"},
{"at": 0, "action": "class", "target": "panel", "name": "fade"}]"#,
    );
    let sheet =
        "div { width: 1px; transition: width opacity 1s; } .wide { width: 9px; } .fade { opacity: 0; height: 5px; }
        .slide p { animation: 1s in; } @keyframes in { from { margin-left: 9px; } }";
    let page = document(sheet, "<div id='panel'><p/></div>");
    let files = [("a.rml", &*page), ("a.uimotion.json", &timeline)];
    let found = report(&files);
    let places = ["2:17 missing-marker", "3:1 missing-target", "4:1 animates-layout", "5:1 animates-layout"];
    assert_eq!(brief(&found), places.map(|place| format!("a.uimotion.json:{place}")));
    assert_eq!(fixes(&found)[..2], ["did you mean `ready`?", "did you mean `panel`?"]);
    assert_eq!(found.count(Severity::Error), 0, "the game may register a screen of that name");

    let settings = r#"{"version": 1, "documents": {"a.rml": {"screens": {"panel": "visible"}}}}"#;
    assert_eq!(report(&[&files[..], &[("footlight.json", settings)]].concat()).count(Severity::Error), 1);
}

#[test]
fn the_projects_target_decides_what_is_a_fault() {
    let sheet = ("a.rcss", "a { width: calc(1px + 2%); }");
    assert_eq!(brief(&report(&[sheet])), ["a.rcss:1:5 not-in-target"]);
    assert!(report(&[sheet, ("footlight.json", r#"{"version": 1, "target": "footlight"}"#)]).problems.is_empty());
    assert_eq!(
        brief(&report(&[sheet, ("footlight.json", "{\"version\": 1,\n}")])),
        ["footlight.json:1:14 invalid-project"]
    );
}

#[test]
fn a_css_ease_is_reported_once_and_only_where_rmlui_would_differ() {
    let sheet = "a { animation: 1s linear in; } b { animation: in 1s ease-out; } @keyframes in { to { opacity: 0; } }";
    let report = report(&[("a.rml", &document(sheet, "<a/><b/>"))]);
    assert_eq!(brief(&report), ["a.rml:2:36 not-in-target"]);
    assert!(report.problems[0].cause.contains("takes it for the name"));
}

#[test]
fn a_forgotten_semicolon_or_last_brace_is_named() {
    let report =
        report(&[("a.rcss", "a { width: 1px\n height: 2px; decorator: text(\"a b: c\"); }\nb { color: red\n top:0")]);
    assert_eq!(brief(&report), ["a.rcss:1:5 rcss-syntax", "a.rcss:3:1 rcss-syntax", "a.rcss:3:5 rcss-syntax"]);
    assert_eq!(fixes(&report), ["add a `;` before `height`", "add a `}`", "add a `;` before `top`"]);
}

#[test]
fn a_folder_with_settings_of_its_own_is_checked_by_them() {
    let (sheet, settings) = ("a { width: calc(1px + 2%); }", r#"{"version": 1, "target": "footlight"}"#);
    let report = report(&[("a.rcss", sheet), ("new/a.rcss", sheet), ("new/footlight.json", settings)]);
    assert_eq!(brief(&report), ["a.rcss:1:5 not-in-target"]);
}

#[test]
fn codes_are_silenced_by_the_caller_and_by_the_project() {
    let settings = r#"{"version": 1, "silence": ["unknown-property"]}"#;
    let project = project(&[("a.rcss", "a { x: 1; top: up; } }"), ("footlight.json", settings)]);
    let checked = check(&project, &["invalid-value".into()], &mut |_, _, _| {});
    assert_eq!((brief(&checked.report), checked.silenced), (vec!["a.rcss:1:22 rcss-syntax".into()], 2));
}

#[test]
fn the_project_can_silence_what_is_wrong_with_its_names() {
    let page = document("", "");
    let twins = [("a.rml", page.as_str()), ("A.rml", page.as_str())];
    let settings = ("footlight.json", r#"{"version": 1, "silence": ["case-collision"]}"#);
    assert_eq!([report(&twins), report(&[twins[0], twins[1], settings])].map(|found| found.problems.len()), [1, 0]);
}

#[test]
fn a_picture_is_checked_however_it_is_named() {
    for (body, code) in [
        ("<svg src='i.svg'/><img src='i.svg'/>", "unreadable-image"),
        (r#"<p data-attr-style="'decorator: image(no.png)'"/>"#, "unreadable-image"),
        (r#"<img data-attr-sprite="on ? 'none' : name"/>"#, "unknown-sprite"),
    ] {
        let found = report(&[("a.rml", &document("", body)), ("i.svg", SVG)]);
        assert_eq!(Vec::from_iter(found.problems.iter().map(|problem| problem.code)), [code], "{body}");
    }
}

#[test]
fn a_fault_in_a_shared_sheet_is_reported_once() {
    let page = "<rml><head><link type='text/rcss' href='/s.rcss'/></head><body/></rml>";
    let report = report(&[("a.rml", page), ("b/b.rml", page), ("s.rcss", "a { x: 1; mask-image: image(no.png); }")]);
    assert_eq!(brief(&report), ["s.rcss:1:5 unknown-property", "s.rcss:1:29 unreadable-image"]);
}

#[test]
fn fonts_keyframes_and_decorators_are_missed_in_rules_that_do_not_apply() {
    let sheet = "a:hover { font-family: Fancy; animation: 1s pulsee, 1s shared; }
@media (theme: dark) { p { decorator: frame, known; font-family: open sans; } }
@keyframes pulse { to { opacity: 0; } } @decorator known : image { image: a.png; } p { animation: 1s gone; }";
    let shared = "@keyframes shared { to { opacity: 0; } }";
    let report = report(&[("a.rml", &document(sheet, "<p>Hi</p>")), ("a.png", ""), ("b.rcss", shared)]);
    let expected = ["2:11 missing-font", "2:31 missing-keyframes", "3:28 missing-decorator", "6:1 missing-keyframes"];
    assert_eq!(brief(&report), expected.map(|problem| format!("a.rml:{problem}")));
    assert_eq!(fixes(&report)[1], "did you mean `pulse`?");
}

#[test]
fn a_document_in_one_root_finds_its_files_in_the_others() {
    let page = "<rml><head><link type='text/rcss' href='a.rcss'/></head><body>Hi<img src='a.png'/></body></rml>";
    for roots in [r#"["mod", "base"]"#, r#"["mod", ".", "base"]"#] {
        let settings = format!(r#"{{"version": 1, "roots": {roots}, "entry": "a.rml"}}"#);
        let sheet = ("base/a.rcss", "body { font-family: Open Sans; }");
        let report = report(&[("footlight.json", &settings), ("mod/a.rml", page), sheet, ("a.png", "")]);
        assert_eq!(report.to_text(""), "");
    }
}
