use footlight_bind::MAX_ROWS;
use serde_json::json;

use crate::Page;

#[test]
fn each_view_sets_its_aspect_and_takes_it_back() {
    let body = "<p id='p' class='own' data-attr-title='n + 1' data-attrif-disabled='n' data-class-on='n' data-if='n'
        data-visible='n' data-style-width=\"n + 'px'\" data-value='n'/>";
    let mut page = Page::new(json!({ "n": 2 }), body);
    let state = |page: &Page| {
        let attributes = ["title", "disabled", "class", "value"].map(|name| page.attribute("p", name));
        let styles = ["display", "visibility", "width"].map(|name| page.style("p", name));
        attributes.into_iter().chain(styles).map(|each| each.unwrap_or("-".into())).collect::<Vec<_>>().join("|")
    };
    assert_eq!(state(&page), "3||own on|2|-|-|2px");
    page.set("n", 0);
    assert_eq!(state(&page), "1|-|own|0|none|hidden|0px");
    page.set("n", 2);
    assert_eq!(state(&page), "3||own on|2|-|-|2px");
}

#[test]
fn data_if_takes_any_inline_display_to_mean_hidden() {
    let mut page = Page::new(json!({ "on": false }), "<p id='p' style='display: flex' data-if='on'/>");
    assert_eq!(page.style("p", "display").unwrap(), "flex");
    page.set("on", true);
    assert_eq!(page.style("p", "display"), None);
}

#[test]
fn a_bound_class_attribute_keeps_the_bound_classes() {
    let mut page = Page::new(json!({ "kind": "a" }), "<p id='p' data-class-on='true' data-attr-class='kind'/>");
    page.set("kind", "b");
    assert_eq!(page.attribute("p", "class").unwrap(), "b on");
}

#[test]
fn a_checkbox_follows_a_boolean_and_anything_else_is_compared_with_value() {
    let body = "<input id='a' type='checkbox' data-checked='v'/><input id='b' type='radio' value='1' data-checked='v'/>
        <input id='c' type='radio' data-checked='v' data-attr-value='other'/>";
    let mut page = Page::new(json!({ "v": true, "other": "cat" }), body);
    let checked = |page: &Page| ["a", "b", "c"].map(|id| page.attribute(id, "checked").is_some());
    assert_eq!(checked(&page), [true, true, false]);
    page.set("v", "dog");
    assert_eq!(checked(&page), [false, false, false]);
    page.set("other", "dog");
    assert_eq!(checked(&page), [false, false, true]);
}

#[test]
fn text_in_a_model_is_never_markup_nor_an_expression() {
    let text = "<b>&lt;{{ secret }}</b>; color: red";
    let body = "<p id='p' data-attr-title='text' data-style-width='text'>{{ text }}</p>";
    let mut page = Page::new(json!({ "text": text, "secret": 1 }), body);
    assert_eq!((page.text(), page.attribute("p", "title").unwrap()), (text.into(), text.into()));
    assert_eq!(page.style("p", "color"), None);
    assert!(page.problems()[0].contains("binding-refused"));

    let (element, markup) = (page.id("p"), page.dom.inner_rml(page.id("p")));
    page.dom.set_inner_rml(element, &markup, &mut page.diagnostics).unwrap();
    page.bindings.bind_content(&mut page.dom, element, &mut page.diagnostics);
    page.update();
    assert_eq!(page.text(), text, "nor when it is written out and read back");
}

#[test]
fn the_markup_of_data_rml_is_bound_until_it_is_replaced() {
    let mut page = Page::new(json!({ "rml": "<b id='b'>{{ n }}</b>", "n": 1 }), "<p data-rml='rml'>{{ n }}</p>");
    let built = page.id("b");
    assert_eq!((page.set("n", 2), page.text(), page.id("b")), (1, "2".into(), built));
    page.set("rml", "{{ n }}!");
    assert_eq!(page.text(), "2!");
    page.set("rml", "plain");
    assert_eq!((page.set("n", 3), page.text()), (0, "plain".into()));
}

#[test]
fn data_rml_that_uses_itself_stops() {
    let mut page = Page::new(json!({ "rml": "<p data-rml='rml'/><p data-rml='rml'/>" }), "<p data-rml='rml'/>");
    assert!(page.problems()[0].contains("does its markup use itself?"));
}

#[test]
fn loops_nest_and_name_their_item_and_index() {
    let data = json!({ "bag": [{ "name": "a", "tags": [] }, { "name": "b", "tags": ["x", "y"] }] });
    let body = "(<p data-for='item, n : bag'>{{ n }}{{ item.name }}<b data-for='item.tags'>{{ n }}{{ it_index }}{{ it }}</b></p>)";
    let mut page = Page::new(data, body);
    assert_eq!(page.text(), "(0a1b10x11y)");
    page.bindings.models.remove("m", "bag[0]").unwrap();
    page.update();
    assert_eq!((page.text(), page.problems()), ("(0b00x01y)".into(), vec![]));
}

#[test]
fn rows_are_kept_and_go_in_front_of_a_hidden_anchor() {
    let mut page = Page::new(json!({ "a": [1, 2] }), "<p data-for='a' style='width: 5px'>{{ it }}</p><hr/>");
    let before = page.dom.children(page.root).to_vec();
    page.set("a", json!([7, 2, 3]));
    let after = page.dom.children(page.root);
    assert_eq!([after[0], after[1], after[3], after[4]], before[..]);
    assert_eq!(page.dom.outer_rml(after[2]), "<p style=\"width: 5px\">3</p>");
    assert_eq!(page.dom.inline_property(after[2], "width").unwrap(), "5px");
    assert_eq!(page.dom.inline_property(after[3], "display").unwrap(), "none");
}

#[test]
fn a_loop_is_limited() {
    let mut page = Page::new(json!({ "a": vec![0; MAX_ROWS + 5] }), "<p data-for='a'/>");
    assert_eq!(page.dom.element_count(page.root), MAX_ROWS + 1);
    assert!(page.problems()[0].contains("too-large"));
}

#[test]
fn aliases_chain_and_a_variable_hides_them() {
    let body =
        "<p data-alias-list='o.list'><b data-alias-first='list[0]' data-alias-n='first'>{{ first }}{{ n }}</b></p>";
    let mut page = Page::new(json!({ "o": { "list": ["a"] }, "n": 1 }), body);
    page.set("o.list[0]", "b");
    assert_eq!(page.text(), "b1");
}

#[test]
fn without_its_model_markup_shows_as_written_until_the_model_comes() {
    let mut page = Page::without_model("<p id='p' data-if='on'>{{ n }}</p>\n<p data-for='a'>[{{ it }}]</p>");
    page.update();
    assert_eq!((page.text(), page.style("p", "display")), ("{{ n }}[{{ it }}]".into(), None));
    assert_eq!(page.problems(), ["1 missing-model: there is no model `m`, so its markup shows as it was written"]);
    page.bindings.models.create("m", json!({ "on": false, "n": 1, "a": [2, 3] })).unwrap();
    page.update();
    assert_eq!((page.text(), page.style("p", "display")), ("1[2][3]".into(), Some("none".into())));
}

#[test]
fn an_inner_model_replaces_the_outer_one() {
    let mut page = Page::new(json!({ "n": 1 }), "{{ n }}<p data-model='inner'>{{ n }}</p>");
    page.bindings.models.create("inner", json!({ "n": 2 })).unwrap();
    page.update();
    assert_eq!(page.text(), "12");
}
