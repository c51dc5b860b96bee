//! The results here are those that RmlUi 6.2 gives.

use footlight_bind::MAX_EXPRESSION_DEPTH;
use serde_json::json;

use crate::Page;

fn page(body: &str) -> Page {
    let object = json!({ "size": 7, "list": [{ "x": 5 }] });
    Page::new(json!({ "i": 3, "f": 2.5, "t": true, "s": "abc", "null": null, "a": [10, 20, 30], "o": object }), body)
}

#[track_caller]
fn assert_results(cases: &[(&str, &str)]) {
    for (expression, result) in cases {
        let mut page = page(&format!("{{{{ {expression} }}}}"));
        assert_eq!((page.text().as_str(), page.problems()), (*result, vec![]), "{expression}");
    }
}

#[test]
fn numbers_print_with_up_to_three_decimals() {
    assert_results(&[("2 / 3", "0.667"), ("0.1 + 0.2", "0.3"), ("5.", "5"), ("100", "100"), ("0", "0")]);
    assert_results(&[("1 / 0", "inf"), ("100000 * 100000", "10000000000"), ("t", "1"), ("false", "0"), ("null", "")]);
}

#[test]
fn operators_bind_as_the_manual_says() {
    assert_results(&[("1 + 2 * 3", "7"), ("(1 + 2) * 3", "9"), ("8 / 2 / 2", "2"), ("1--1", "2"), ("1 -1", "0")]);
    assert_results(&[("3 > 2 > 1", "0"), ("2 >= 2 && 2 <= 2 && 1 < 2 && 1 != 2", "1"), ("!i == 0", "1")]);
    assert_results(&[("0 ? 2 : 0 ? 4 : 5", "5"), ("1 ? 0 ? 7 : 8 : 9", "8")]);
}

#[test]
fn logic_pipes_and_conditionals_share_one_precedence() {
    assert_results(&[("1 || 0 && 0", "0"), ("1 || f | format(1)", "1.0"), ("f | round ? 'y' : 'n'", "y")]);
    assert_results(&[("1 ? 'a' : 'b' | to_upper", "a"), ("0 ? 'a' : 'b' | to_upper", "B")]);
}

#[test]
fn only_addition_and_equality_work_on_texts() {
    assert_results(&[("1 + 2 + 'a'", "3a"), ("'a' + 1 + 2", "a12"), ("t + 'x'", "1x"), ("null + 'a'", "a")]);
    assert_results(&[("'3' == 3", "1"), ("'3.0' == 3", "0"), ("s != 'abc'", "0"), ("i == t", "0")]);
    assert_results(&[("'10' > '9'", "1"), ("'a' < 'b'", "0"), ("'12px' * 2", "24"), ("' 1e2' * 1", "100")]);
}

#[test]
fn only_the_texts_1_and_true_are_true() {
    assert_results(&[("!s", "1"), ("!'2'", "1"), ("!'1'", "0"), ("!'TRUE'", "0"), ("!0.5", "0"), ("!null", "1")]);
}

#[test]
fn strings_hold_quotes_backslashes_and_braces() {
    assert_results(&[(r"'a\'b'", "a'b"), (r"'a\\'", r"a\"), (r"'a\nb'", r"a\nb"), ("'}}'", "}}"), ("'<é>'", "<é>")]);
}

#[test]
fn addresses_take_computed_indices_and_size() {
    assert_results(&[("a[a.size - 1]", "30"), ("a[f]", "30"), ("o.list[0].x", "5"), ("o.size", "7")]);
    assert_results(&[("a['1']", "20")]);
    assert_eq!(page("{{ a[s] }}").problems(), ["1 missing-value: `abc` is not an index"]);
}

#[test]
fn built_in_transforms() {
    assert_results(&[("f | round", "3"), ("-2.5 | round", "-2"), ("round(f) + 1", "4"), ("format(f, 3)", "2.500")]);
    assert_results(&[("f | format(3, true)", "2.5"), ("100 | format(0, true)", "100"), ("f | format(0)", "2")]);
    assert_results(&[("'aé' | to_upper", "Aé"), ("'AB' | to_lower()", "ab")]);
}

#[test]
fn a_transform_of_the_host_gets_whole_values_and_follows_changes_inside_them() {
    let mut page = page("{{ a | join('+') }}");
    assert_eq!(page.problems(), ["1 missing-transform: there is no transform `join`"]);
    page.bindings.transforms_mut().insert("join", |arguments| {
        let items: Vec<_> = arguments[0].as_array().ok_or("no array")?.iter().map(ToString::to_string).collect();
        Ok(items.join(arguments[1].as_str().unwrap()).into())
    });
    page.update();
    assert_eq!(page.text(), "10+20+30");
    page.set("a[1]", 2);
    page.set("a[-]", 4);
    assert_eq!(page.text(), "10+2+30+4");
    page.set("a", 0);
    assert_eq!(page.problems(), ["1 transform-failed: the transform `join` failed: no array"]);
}

#[test]
fn faults_name_their_line_and_cause_and_the_rest_shows() {
    let mut page = page("<p>a{{ 1 + }}\n{{ gone }}\n{{ o.gone }}b{{ i }}</p>\n<p data-if='-i'>{{ gone }}</p>");
    assert_eq!(page.text(), "a\n\nb3{{ gone }}");
    let problems = [
        "1 invalid-binding: `{{ 1 + }}`: expected a value at the end",
        "4 invalid-binding: `data-if=\"-i\"`: expected a number at `-i`",
        "2 missing-variable: the model `m` has no variable `gone`",
        "3 missing-value: the model `m` has no value `o.gone`",
        "4 missing-variable: the model `m` has no variable `gone`",
    ];
    assert_eq!(page.problems(), problems);
}

#[test]
fn what_is_no_expression_is_refused() {
    for source in ["", "1e3", ".5", "'a", "1 2", "(1", "5 % 2", "i = 3", "a[", "o.", "f | round + 1", "é", "1.2.3"] {
        let problems = page(&format!("<p data-if=\"{source}\"/>")).problems();
        assert!(matches!(&problems[..], [only] if only.contains("invalid-binding")), "{source}: {problems:?}");
    }
}

#[test]
fn nesting_is_limited_but_length_is_not() {
    let nested = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_results(&[(&nested(MAX_EXPRESSION_DEPTH - 1), "1"), (&["1"; 50_000].join("+"), "50000")]);
    for source in [nested(50_000), "!".repeat(50_000), "a[".repeat(50_000), "0?0:".repeat(50_000)] {
        assert!(page(&format!("{{{{{source}}}}}")).problems()[0].ends_with("nests more than 64 deep"));
    }
}

#[test]
fn any_run_of_tokens_gives_a_result_or_a_diagnostic() {
    let tokens: Vec<_> =
        r"i a o null .size .list ev. [ ] ( ) ' \ é 1 - + * / ! ? : | || && == format , ; = }".split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let source: String = (0..random.usize(1..9)).map(|_| tokens[random.usize(..tokens.len())]).collect();
        let mut page = page(&format!("<p id='p' data-attr-x=\"{source}\"/>"));
        assert!(page.attribute("p", "x").is_some() || !page.problems().is_empty(), "{source}");
    }
}
