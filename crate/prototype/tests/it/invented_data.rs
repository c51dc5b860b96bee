use footlight::json;

use crate::{NONE, Open, page};

fn open(body: &str) -> Open {
    Open::new(&[("page.rml", &page("", body))])
}

#[test]
fn names_suggest_values_and_every_loop_is_filled() {
    let mut open = open(
        r#"<p>{{ playerName }} {{ health }}/{{ max_health }} {{ chapter_title }} {{ gold | coins }}</p>
        <div data-for="team : teams"><p class="who" data-for="team.players">{{ it.name }} {{ it.score * 2 }}</p></div>
        <p class="far">{{ slots[7].label }} of {{ slots.size }}</p>"#,
    );
    assert_eq!(open.texts("body > p")[0], "Ranger 75/100 Chapter Title 1250");
    assert_eq!(open.texts(".who").len(), 15);
    assert_eq!(open.texts(".who")[..2], ["Ranger 25000", "Mira 19600"]);
    assert_eq!(open.texts(".far"), ["Slot 8 of 8"]);
    assert_eq!(open.notes().len(), 2);
    assert_eq!(open.diagnostics(), NONE);
}

#[test]
fn a_row_is_named_in_the_singular() {
    for (list, row) in [("categories", "Category 1"), ("boxes", "Box 1"), ("bonus", "Bonus 1")] {
        assert_eq!(open(&format!("<p data-for='{list}'>{{{{ it.title }}}}</p>")).texts("p")[0], row);
    }
}

#[test]
fn conditions_are_opened_and_rows_take_turns_at_those_that_exclude_each_other() {
    let mut open = open(
        r#"<p data-if="ready && !(busy || 3 >= level)">a</p><p data-visible="mode == 'duel'">b</p>
        <p data-if="rank > 20 && rank &lt; 22">c</p><p data-if="num_saves == 0">none</p>
        <p data-if="!vip">small</p><p data-if="vip"><b>the </b><b>larger</b></p>
        <div data-for="rows"><p class="row" data-if="it.kind == 'head'">head</p><p class="row" data-if="it.kind == 2">two</p></div>"#,
    );
    assert_eq!(open.texts("body > p"), ["a", "b", "c", "the larger"]);
    assert_eq!(open.value("mode"), "duel");
    assert_eq!(open.texts(".row"), ["head", "two", "head", "head", "head"]);
}

#[test]
fn controls_styles_and_pictures_get_values_that_they_take() {
    let icon = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#;
    let body = r#"<input type="range" min="2" max="4" step="0.5" data-value="zoom"/>
        <input type="range" value="0" data-value="blur"/><select data-value="size"><option value="xl">XL</option></select>
        <input type="radio" value="3" data-checked="lanes"/><progress max="10" data-attr-value="done"/>
        <div data-style-width="fill * 100 + '%'" data-style-color="ink" data-style-left="x + 'dp'" data-style-height="tall"/>
        <img data-attr-src="portrait"/><svg data-for="items" data-attr-src="'icons/' + it.icon + '.svg'"/>"#;
    let mut open =
        Open::new(&[("ui/page.rml", &page("", body)), ("ui/icons/axe.svg", icon), ("ui/icons/bow.svg", icon)]);
    let values =
        ["zoom", "blur", "size", "lanes", "done", "fill", "tall", "items[1].icon"].map(|name| open.value(name));
    assert_eq!(json!(values), json!([3.5, 0, "xl", 3, 7, 0.7, "70%", "bow"]));
    assert_eq!(open.diagnostics(), NONE);
}

#[test]
fn what_is_given_or_edited_stays_and_the_rest_suits_each_document() {
    let mut open = Open::new(&[
        ("a.rml", &page("", r#"<p data-if="duel">{{ gold }} {{ score }} {{ bag[0].name }}</p>"#)),
        ("b.rml", &page("", r#"<p data-if="!duel">{{ gold }} {{ score }}</p>"#)),
        ("footlight.json", r#"{"version": 1, "models": {"game": {"gold": 3, "bag": [{"name": "Rope"}]}}}"#),
    ]);
    assert_eq!(open.texts("p"), ["3 12500 Rope"]);
    open.ui.set_model_value("game", "score", json!(1)).unwrap();
    open.prototype.show(&mut open.ui, "b.rml").unwrap();
    assert_eq!(open.texts("p"), ["3 1"]);
}

#[test]
fn markup_that_asks_for_too_much_gets_a_bounded_amount() {
    let open = open(&format!("<p>{{{{ a{} }}}}{{{{ b{} }}}}</p>", "[99999]".repeat(20), ".c".repeat(5000)));
    assert!(open.value("").to_string().len() < 1 << 20);
}

#[test]
fn random_markup_never_lacks_a_variable() {
    let mut random = fastrand::Rng::with_seed(7);
    let terms =
        ["hp", "a.b", "list[2].x", "list.size", "it.v", "!on", "'t'", "3", "0.5", "true", "f(n)", "(q | round)"];
    let operators = ["+", "-", "*", "/", "==", "!=", ">", "&lt;=", "&&", "||"];
    let bindings = ["if", "visible", "class-x", "attr-y", "attrif-z", "rml"];
    let mut open = open("");
    for _ in 0..60 {
        let mut element = || {
            let [a, b, c] = [(); 3].map(|()| random.choice(terms).unwrap());
            let [one, other] = [(); 2].map(|()| random.choice(operators).unwrap());
            format!(r#"<p data-{}="{a} {one} {b} {other} {c}"/>"#, random.choice(bindings).unwrap())
        };
        let body = format!(r#"<div data-for="rows">{}{}{}</div>"#, element(), element(), element());
        open.disk.write("page.rml", page("", &body));
        open.prototype.show(&mut open.ui, "").unwrap();
        open.run(0.1);
        assert_eq!(open.diagnostics(), NONE, "{body}");
    }
}
