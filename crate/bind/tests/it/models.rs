use footlight_bind::{MAX_MODEL_DEPTH, ModelError, Models};
use serde_json::json;

use crate::Page;

#[test]
fn addresses_and_pointers_lead_to_the_same_values() {
    let mut models = Models::default();
    models.create("m", json!({ "bag": [{ "name": "a" }], "a/b~": 1 })).unwrap();
    models.set("m", "/bag/-", json!({})).unwrap();
    models.set("m", "bag[1].name", json!("b")).unwrap();
    assert_eq!(models.get("m", "/bag/1/name"), Ok(&json!("b")));
    assert_eq!(models.remove("m", "/a~1b~0"), Ok(json!(1)));
    assert_eq!(models.remove("m", "bag[0]"), Ok(json!({ "name": "a" })));
    assert_eq!(models.remove("m", ""), Ok(json!({ "bag": [{ "name": "b" }] })));
    assert_eq!(models.get("m", ""), Err(ModelError::NoSuchModel("m".into())));
}

#[test]
fn a_refused_call_changes_nothing() {
    let data = json!({ "a": [1], "n": 1 });
    let mut models = Models::default();
    models.create("m", data.clone()).unwrap();
    assert_eq!(models.create("m", json!({})), Err(ModelError::Exists("m".into())));
    assert_eq!(models.set("m", "", json!([])), Err(ModelError::NotAnObject));
    for path in ["a[2]", "a.x", "n.x", "x.y", "a[99999999999999999999]"] {
        assert_eq!(models.set("m", path, json!(0)), Err(ModelError::NoSuchValue(path.into())));
        assert_eq!(models.remove("m", path), Err(ModelError::NoSuchValue(path.into())));
    }
    for path in ["a[", "a[]", "a..b", "[0]", "a]"] {
        assert_eq!(models.set("m", path, json!(0)), Err(ModelError::InvalidPath(path.into())));
    }
    let deep = (0..MAX_MODEL_DEPTH).fold(json!(0), |inner, _| json!([inner]));
    assert_eq!(models.set("m", "n", deep), Err(ModelError::TooDeep));
    assert_eq!(models.get("m", ""), Ok(&data));
}

#[test]
fn a_change_evaluates_only_the_views_that_read_what_differs() {
    let mut items: Vec<_> = (0..200).map(|n| json!({ "name": "a", "price": n })).collect();
    let body = "<p data-for='items' data-class-dear='it.price > 9'><b>{{ it.name }}</b>{{ it.price }}</p>";
    let mut page = Page::new(json!({ "items": items }), body);
    assert_eq!(page.set("items[7].name", "b"), 1);
    assert_eq!(page.set("items[7].name", "b"), 0);
    assert_eq!(page.set("items[7].price", 50), 2);
    assert_eq!(page.set("/items/7/never read", 1), 0);
    items[9]["name"] = "c".into();
    assert_eq!(page.set("", json!({ "items": items })), 4, "the three of row 7, and one of row 9");
    assert_eq!(page.set("items[-]", items[0].clone()), 4, "the loop and the new row");
    assert_eq!(page.set("items", json!([])), 1, "rows are dropped unread");
    assert_eq!(page.problems(), [""; 0]);
}

#[test]
fn a_view_watches_only_what_it_last_read() {
    let mut page = Page::new(json!({ "on": true, "i": 0, "a": [1, 2], "b": 3 }), "{{ on ? a[i] : b }}");
    assert_eq!([page.set("b", 4), page.set("a[1]", 5), page.set("i", 1), page.set("a[0]", 6)], [0, 0, 1, 0]);
    assert_eq!([page.set("on", false), page.set("a[1]", 7), page.set("b", 8)], [1, 0, 1]);
    assert_eq!(page.text(), "8");
}

#[test]
fn a_removed_element_stops_watching() {
    let mut page = Page::new(json!({ "n": 1 }), "<p id='p' data-if='n'/>");
    let element = page.id("p");
    page.dom.remove(element).unwrap();
    page.bindings.forget(&page.dom, &[element]);
    page.bindings.models.set("m", "n", json!(0)).unwrap();
    assert!(!page.bindings.is_stale());
}
