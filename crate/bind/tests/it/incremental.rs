//! After any run of changes, a document is what a fresh one would be with the same data.

use fastrand::Rng;
use footlight_bind::Value;
use footlight_dom::NodeId;
use serde_json::json;

use crate::Page;

const BODY: &str = r#"
    <p data-if="x" data-visible="y.x" data-class-on="x.size > 1">{{ x }} {{ y.x ? x[0] : y.y.size }} {{ y | show }}</p>
    <p data-attr-class="'c' + y.y" data-class-own="y[0]" data-attrif-disabled="x[1].x">{{ x[y.size].y }}</p>
    <p data-for="row, n : x" data-style-width="n + row.size * 2 + 'px'">{{ row }}{{ row.x }}{{ x[n + 1] }}
        <b data-for="row" data-alias-cell="it.y"><i data-for="cell">{{ it | show }}</i>{{ cell + it_index }}</b>
    </p>
    <p data-for="y.x"><input type="radio" data-attr-value="it" data-checked="x[0]"/></p>
    <p data-rml="y.y ? '<b data-for=x>{{ it }}</b>' : 'none'"/>"#;

fn value(random: &mut Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 4 } else { 9 }) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => random.u8(..3).into(),
        3 => ["", "1", "a"][random.usize(..3)].into(),
        4..=6 => (0..random.usize(..4)).map(|_| value(random, depth - 1)).collect(),
        _ => {
            let names: Vec<_> = ["x", "y", "size"].into_iter().filter(|_| random.bool()).collect();
            names.into_iter().map(|name| (name, value(random, depth - 1))).collect()
        }
    }
}

fn page(data: Value) -> Page {
    let mut page = Page::new(data, BODY);
    page.bindings.transforms_mut().insert("show", |arguments| Ok(arguments[0].to_string().into()));
    page.update();
    page
}

/// Every node, with its attributes in an order that does not tell when they were set.
fn describe(page: &Page) -> Vec<String> {
    let line = |id: NodeId| {
        let node = page.dom.get(id).unwrap();
        let mut attributes: Vec<_> = node.plain_attributes().collect();
        attributes.sort();
        let styles = ["display", "visibility", "width"].map(|name| page.dom.inline_property(id, name));
        format!("{} {} {:?} {attributes:?} {styles:?} {}", node.index(), node.tag(), node.classes(), node.text())
    };
    page.dom.descendants(page.root).map(line).collect()
}

#[test]
fn incremental_equals_fresh() {
    let mut accepted = 0;
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut live = page(json!({ "x": value(&mut random, 4), "y": value(&mut random, 4) }));
        for round in 0..30 {
            for _ in 0..random.usize(1..12) {
                let steps =
                    (0..random.usize(..4)).map(|_| ["/x", "/y", "/size", "/0", "/1", "/2", "/-"][random.usize(..7)]);
                let below: String = steps.collect();
                let path = format!("/{}{below}", if random.bool() { "x" } else { "y" });
                let models = &mut live.bindings.models;
                accepted += usize::from(if !below.is_empty() && random.u8(..4) == 0 {
                    models.remove("m", &path).is_ok()
                } else {
                    (!below.is_empty() || random.u8(..4) == 0) && models.set("m", &path, value(&mut random, 3)).is_ok()
                });
            }
            live.update();
            assert_eq!(describe(&live), describe(&page(live.get("").clone())), "seed {seed}, round {round}");
        }
    }
    assert!(accepted > 500, "only {accepted} changes were possible");
}
