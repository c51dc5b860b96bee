//! The mapping, as read by the library that AccessKit's own adapters read it with. That panics at a broken tree.

use accesskit::{Action, ActionData, ActionRequest, Rect, Role, Toggled};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use footlight::{Runtime, Vec2};

use super::mapping;
use crate::fixture::open;

struct Unheard;

impl TreeChangeHandler for Unheard {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

fn all(node: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    std::iter::once(node).chain(node.children().flat_map(all)).collect()
}

fn find<'a>(tree: &'a Tree, role: Role, name: &str) -> NodeRef<'a> {
    let is_meant = |node: &NodeRef| node.role() == role && node.label().as_deref() == Some(name);
    all(tree.state().root()).into_iter().find(is_meant).unwrap_or_else(|| panic!("no {role:?} {name:?}"))
}

/// Gives how many ids of children were sent.
fn follow(tree: &mut Tree, ui: &mut Runtime) -> usize {
    let changes = ui.reader_update(usize::MAX).unwrap();
    let update = mapping::changes(ui, changes, "Game");
    let sent = update.nodes.iter().map(|(_, node)| node.children().len()).sum();
    tree.update_and_process_changes(update, &mut Unheard);
    sent
}

fn act(
    tree: &mut Tree,
    ui: &mut Runtime,
    (role, name): (Role, &str),
    action: Action,
    data: Option<ActionData>,
) -> usize {
    let node = find(tree, role, name);
    assert!(node.data().supports_action(action));
    let (target_node, target_tree) = node.locate();
    assert!(mapping::act(ui, &ActionRequest { action, target_tree, target_node, data }));
    follow(tree, ui)
}

#[test]
fn controls_are_found_and_worked_by_role_and_name() {
    let (mut ui, _) = open(
        "<h2>Sound</h2><label>Mute<input type='checkbox'/></label><input title='Name' value='Ann'/>
        <input type='range' aria-label='Volume' max='1' step='0.1' value='0.2'/>
        <input type='password' title='Key' value='secret'/>
        <select title='Mode'><option value='a'>Easy</option><option value='b'>Hard</option></select>",
    );
    let (mut tree, ui) = (Tree::new(mapping::everything(&mut ui, "Game"), true), &mut ui);
    assert_eq!(find(&tree, Role::Heading, "Sound").level(), Some(1));
    assert_eq!(find(&tree, Role::PasswordInput, "Key").value(), None);

    act(&mut tree, ui, (Role::CheckBox, "Mute"), Action::Click, None);
    assert_eq!(find(&tree, Role::CheckBox, "Mute").toggled(), Some(Toggled::True));
    assert!(find(&tree, Role::CheckBox, "Mute").is_focused());

    let volume = (Role::Slider, "Volume");
    act(&mut tree, ui, volume, Action::Increment, None);
    assert_eq!(find(&tree, Role::Slider, "Volume").numeric_value(), Some(0.3));
    act(&mut tree, ui, volume, Action::SetValue, Some(ActionData::NumericValue(0.82)));
    act(&mut tree, ui, volume, Action::Decrement, None);
    assert_eq!(find(&tree, Role::Slider, "Volume").numeric_value(), Some(0.7));

    act(&mut tree, ui, (Role::TextInput, "Name"), Action::SetValue, Some(ActionData::Value("Bo".into())));
    act(&mut tree, ui, (Role::TextInput, "Name"), Action::Focus, None);
    assert_eq!(tree.state().focus().and_then(|focus| focus.value()).as_deref(), Some("Bo"));

    act(&mut tree, ui, (Role::ComboBox, "Mode"), Action::Expand, None);
    act(&mut tree, ui, (Role::ListBoxOption, "Hard"), Action::Click, None);
    assert_eq!(find(&tree, Role::ComboBox, "Mode").value().as_deref(), Some("Hard"));
    assert!(all(tree.state().root()).iter().all(|node| node.role() != Role::ListBoxOption));
}

#[test]
fn a_window_with_no_title_is_named_after_its_document() {
    let (mut ui, document) = open("");
    ui.set_attribute(ui.body(document).unwrap(), "aria-label", "Options").unwrap();
    for (title, name) in [("Game", "Game"), ("", "Options")] {
        assert_eq!(Tree::new(mapping::everything(&mut ui, title), true).state().root().label().as_deref(), Some(name));
    }
}

#[test]
fn a_long_list_scrolls_without_being_sent_again_and_may_shrink_or_go() {
    let row = |row| format!("<button style='display: block; width: 90px; height: 20px'>Row {row}</button>");
    let rows = |count| (0..count).map(row).collect::<String>();
    let style = "display: block; width: 90px; height: 100px; overflow: auto; transform: translateX(7px)";
    let (mut ui, document) = open(&format!("<div id='list' style='{style}'>{}</div>", rows(500)));
    let (mut tree, ui) = (Tree::new(mapping::everything(&mut ui, "Game"), true), &mut ui);
    assert!(act(&mut tree, ui, (Role::Button, "Row 100"), Action::ScrollIntoView, None) < 5);
    assert_eq!(find(&tree, Role::Button, "Row 100").bounding_box(), Some(Rect::new(7.0, 80.0, 97.0, 100.0)));

    let list = ui.element(document, "list").unwrap();
    for count in [3, 40, 10] {
        ui.set_inner_rml(list, &rows(count)).unwrap();
        ui.scroll(list, Vec2::splat(9.0)).unwrap();
        follow(&mut tree, ui);
        assert_eq!(all(tree.state().root()).iter().filter(|node| node.role() == Role::Button).count(), count);
    }
    ui.hide(document).unwrap();
    follow(&mut tree, ui);
    assert_eq!(all(tree.state().root()).len(), 1);
}
