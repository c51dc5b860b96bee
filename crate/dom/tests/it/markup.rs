//! What markup becomes, well formed or not.

use footlight_dom::Dom;
use footlight_project::Atom;

use crate::Page;

#[test]
fn what_is_not_xml_but_is_rml_reads_cleanly() {
    for (written, read) in [
        ("<a>1</a> \r\n\t<b>2</b>&#32;<c/>", "<a>1</a><b>2</b><c />"),
        ("<p> a <b>b</b> c </p>", "<p> a <b>b</b> c </p>"),
        ("<p>a<!-- <b> -->b<![CDATA[<i>&amp;]]></p>", "<p>ab&lt;i&gt;&amp;amp;</p>"),
        ("<p>{{ a < b }} && {c}</p>", "<p>{{ a &lt; b }} &amp;&amp; {c}</p>"),
        (
            "<x a=1 b = 'say \"2\"' c d=\"a > b\" e=art/a.png/>",
            r#"<x a="1" b="say &quot;2&quot;" c="" d="a &gt; b" e="art/a.png" />"#,
        ),
        ("<My-Tag CLASS=' b  a b' ID=x data-Name=&lt;></MY-TAG >", r#"<my-tag id="x" class="b a" data-Name="&lt;" />"#),
        ("<script>if (a<b) x = '</p>'</SCRIPT>", "<script>if (a&lt;b) x = '&lt;/p&gt;'</script>"),
        ("<p>a\r\nb&nbsp;菜</p>", "<p>a\nb&nbsp;菜</p>"),
    ] {
        let page = Page::with_body(written);
        assert_eq!((page.rml().as_str(), page.problems()), (read, vec![]), "{written}");
    }
}

#[test]
fn a_comment_does_not_divide_text() {
    let page = Page::with_body("a<!-- -->b");
    assert_eq!(page.dom.children(page.root).len(), 1);
}

#[test]
fn a_fault_is_reported_with_its_line_and_the_rest_is_built() {
    for (written, read, problem) in [
        ("<p>a\n</b>b", "<p>a\n</p>b", "page.rml:2 mismatched-end-tag"),
        ("\n\n</p>b", "b", "page.rml:3 stray-end-tag"),
        ("<p>\na < b</p>", "<p>\na &lt; b</p>", "page.rml:2 stray-bracket"),
        ("<a\n<b/></a>", "<a><b /></a>", "page.rml:1 malformed-tag"),
        ("<p>{{ a</p><b/>", "<p>&#123;&#123; a</p><b />", "page.rml:1 unterminated-expression"),
        ("<a/>\n<!-- <b/>", "<a />", "page.rml:2 unterminated-markup"),
        ("<a/>\n<b c=\"d/>", "<a />", "page.rml:2 unterminated-markup"),
    ] {
        let page = Page::with_body(written);
        assert_eq!((page.rml().as_str(), page.problems()), (read, vec![problem.into()]), "{written}");
    }
}

#[test]
fn an_end_tag_closes_the_innermost_element_whatever_it_names() {
    assert_eq!(Page::with_body("<p>a<br>b</p>c</p>d").rml(), "<p>a<br>b</br>c</p>d");
}

#[test]
fn an_unclosed_tag_is_reported_where_it_opened() {
    let mut page = Page::with_body("");
    page.dom.set_inner_rml(page.root, "a\n<b>c", &mut page.diagnostics).unwrap();
    assert_eq!((page.rml().as_str(), page.problems()), ("a\n<b>c</b>", vec![":2 unclosed-tag".into()]));
}

#[test]
fn a_forgotten_end_tag_is_named_once_and_not_by_the_tags_that_it_shifts() {
    let page = Page::with_body("<div><section>\n<p>text\n</section>\n</div>");
    assert_eq!(page.problems(), ["page.rml:2 unclosed-tag"]);
}

#[test]
fn columns_count_characters() {
    let page = Page::with_body("é\n菜单<a/>é<c id='c'/>");
    assert_eq!(page.dom.get(page.id("c")).unwrap().location().to_string(), "page.rml:2:8");
}

#[test]
fn elements_remember_where_they_were_written() {
    let page = Page::with_body("<a\r\nb='\n'/>\n  <c id='c'/>");
    assert_eq!(page.dom.get(page.id("c")).unwrap().location().to_string(), "page.rml:4:3");
}

#[test]
fn nesting_past_the_limit_is_cut_off() {
    let page = Page::with_body(&format!("{}{}<b id='after'/>", "<a>".repeat(100_000), "</a>".repeat(100_000)));
    assert_eq!(page.dom.descendants(page.root).count(), Dom::MAX_DEPTH + 1);
    assert_eq!(page.dom.parent(page.id("after")), Some(page.root));
    assert_eq!(page.problems(), ["page.rml:1 too-large"]);
}

#[test]
fn text_and_attribute_values_stay_text_when_written_and_read_back() {
    let mut page = Page::with_body("<p id='p'/>");
    let text = "<b onclick=\"x\">&lt; {{ </p>";
    page.dom.set_text(page.id("p"), text).unwrap();
    page.dom.set_attribute(page.id("p"), Atom::TITLE, text, &mut page.diagnostics).unwrap();
    page.dom.set_inner_rml(page.root, &page.rml(), &mut page.diagnostics).unwrap();
    assert_eq!(page.dom.text(page.root), text);
    assert_eq!(page.dom.get(page.id("p")).unwrap().attribute(Atom::TITLE).unwrap(), text);
}

#[test]
fn whatever_is_scanned_writes_back_as_markup_that_reads_the_same() {
    let pieces =
        "<a|<B|</a>|</|<|>|/>|/| |=|x|id=|class=|\"|'|&|&lt;|&#|;|<!--|-->|<![CDATA[|]]>|<?|é|\n|<template src=t>";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut page = Page::with_body("");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let noise: String = (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        page.dom.set_inner_rml(page.root, &noise, &mut page.diagnostics).unwrap();
        let written = page.rml();
        page.dom.set_inner_rml(page.root, &written, &mut page.diagnostics).unwrap();
        assert_eq!(page.rml(), written, "{noise}");
    }
}

#[test]
fn text_never_becomes_markup_in_a_tag_with_raw_content() {
    for tag in ["svg", "style", "script", "textarea"] {
        let mut page = Page::with_body(&format!("<{tag} id='it'/>"));
        let text = format!("</{tag}><img/> &lt; \u{a0} {{{{ a }}}}");
        page.dom.set_text(page.id("it"), &text).unwrap();
        assert_eq!(page.dom.text(page.root), text);
        assert!(!page.dom.inner_rml(page.id("it")).contains('<'), "{tag}");

        page.dom.set_inner_rml(page.root, &page.rml(), &mut page.diagnostics).unwrap();
        let nodes: Vec<_> = page.dom.descendants(page.root).filter_map(|id| page.dom.get(id)).collect();
        assert!(matches!(nodes[..], [_, run] if run.is_text() && !run.has_expressions()), "{tag}");
    }
}

#[test]
fn bound_data_cannot_reach_an_svgs_source_as_text() {
    let page = Page::with_body("<svg id='it'><g>{{ name }}</g></svg>");
    assert!(!page.dom.get(page.dom.children(page.id("it"))[0]).unwrap().has_expressions());
}
