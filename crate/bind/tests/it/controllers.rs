use footlight_bind::Value;
use footlight_project::Atom;
use serde_json::json;

use crate::Page;

impl Page {
    /// Sends an event to the element `e`, and lists the changes and calls that follow.
    fn send(&mut self, kind: &str, parameters: Value) -> String {
        let mut log = Vec::new();
        for action in self.bindings.actions(self.id("e"), Atom::new(kind)) {
            let event = |name: &str| parameters.get(name).cloned();
            let call = self.bindings.perform(&self.dom, &action, &event, &mut self.diagnostics);
            log.extend(call.map(|call| format!("{}{}", call.name, Value::from(call.arguments))));
            log.extend(self.bindings.take_changes().iter().map(|each| format!("{}={}", each.path, each.value)));
        }
        log.join(" ")
    }
}

fn click(statements: &str) -> (String, Vec<String>) {
    let data = json!({ "n": 3, "s": "a", "t": true, "null": null, "a": [{ "x": 1 }] });
    let mut page = Page::new(data, &format!("<p data-for='a'><b id='e' data-event-click=\"{statements}\"/></p>"));
    (page.send("click", json!({ "button": 2 })), page.problems())
}

#[test]
fn statements_run_in_order_and_report_only_real_changes() {
    let (log, problems) = click("n = n + 1; buy(n, it, it_index); n = 4; it.x = ev.button; a[n - 4].x = 0.5; done;");
    assert_eq!((log.as_str(), problems), (r#"n=4 buy[4,{"x":1},0] a[0].x=2 a[0].x=0.5 done[]"#, vec![]));
}

#[test]
fn a_variable_keeps_its_type_unless_it_is_null() {
    assert_eq!(click("n = '7px'; s = 5; t = 'abc'; null = 4").0, r#"n=7 s="5" t=false null=4"#);
}

#[test]
fn a_failed_statement_is_reported_and_ends_its_attribute() {
    for bad in
        ["gone = 1", "it.gone = 1", "n = gone", "f(gone)", "a = 1", "n = a", "a.size = 1", "it_index = 1", "n = 1 / 0"]
    {
        let (log, problems) = click(&format!("s = 'b'; {bad}; n = 9"));
        assert_eq!((log.as_str(), problems.len()), (r#"s="b""#, 1), "{bad}");
    }
}

#[test]
fn a_control_stores_its_state_before_statements_run() {
    let data = json!({ "v": 0, "on": false });
    let mut page = Page::new(data.clone(), "<input id='e' data-event-change='seen(v)' data-value='v'/>");
    assert_eq!(page.send("change", json!({ "value": "12" })), "v=12 seen[12]");
    assert_eq!(page.send("click", json!({ "value": "13" })), "");

    let event = json!({ "value": "7", "checked": true });
    let mut page = Page::new(data.clone(), "<input id='e' type='checkbox' data-checked='on'/>");
    assert_eq!(page.send("change", event.clone()), "on=true");
    let mut page = Page::new(data, "<input id='e' type='radio' data-checked='v'/>");
    page.send("change", event);
    assert_eq!(page.get("v"), 7);
}
