//! The runtime's nodes as AccessKit's, and AccessKit's actions as the runtime's.
//!
//! AccessKit takes a node whole, with its list of children, and scrolls by transform. So a box that scrolls or has a
//! long list gets unnamed nodes inside it: one with the offset, and one with the list. Scrolling then sends no list.

use accesskit::{self as kit, ActionData, ActionRequest, Affine, NodeId, Toggled, TreeId, TreeInfo, TreeUpdate};
use footlight::reader::{Action, Id, Live, Node, Role, Toggle, Update};
use footlight::{Runtime, Vec2};

const WINDOW: NodeId = NodeId(0);
/// Bits that no element's id has, since its low half counts the elements that there are at once.
const OFFSET: u64 = 1 << 31;
const LIST: u64 = 1 << 30;
/// A list with more children than this is sent only when it changes.
const SHORT_LIST: usize = 32;

/// The whole tree, in a window with this title.
pub(super) fn everything(ui: &mut Runtime, title: &str) -> TreeUpdate {
    ui.stop_reader();
    let update = ui.reader_update(usize::MAX).unwrap_or_default();
    let tree = Some(TreeInfo { toolkit_name: Some("Footlight".into()), ..TreeInfo::new(WINDOW) });
    TreeUpdate { tree, ..changes(ui, update, title) }
}

/// `update` is the runtime's latest, and complete.
pub(super) fn changes(ui: &Runtime, update: Update, title: &str) -> TreeUpdate {
    let mut window = kit::Node::new(kit::Role::Window);
    // On X11 winit can't read a title back.
    let documents = update.roots.iter().filter_map(|&root| ui.reader_node(root)).map(|root| root.name.as_str());
    window.set_label(std::iter::once(title).chain(documents).find(|name| !name.is_empty()).unwrap_or_default());
    window.set_children(ids(&update.roots));
    let mut nodes = vec![(WINDOW, window)];
    for change in update.changed {
        ui.reader_node(change.id).inspect(|node| add(&mut nodes, change.id, node, change.has_new_children));
    }
    TreeUpdate { nodes, tree: None, tree_id: TreeId::ROOT, focus: update.focus.map_or(WINDOW, |id| NodeId(id.0)) }
}

/// Says whether it was done.
pub(super) fn act(ui: &mut Runtime, request: &ActionRequest) -> bool {
    let id = Id(request.target_node.0);
    let Some(node) = ui.reader_node(id) else { return false };
    let page = |direction| node.scroll.map(|scroll| Action::ScrollTo(scroll.offset + node.size * direction));
    let number;
    let action = match (request.action, &request.data) {
        (kit::Action::Click, _) => Some(Action::Activate),
        (kit::Action::Expand, _) => (node.expanded == Some(false)).then_some(Action::Activate),
        (kit::Action::Collapse, _) => (node.expanded == Some(true)).then_some(Action::Activate),
        (kit::Action::Focus, _) => Some(Action::Focus),
        (kit::Action::Increment, _) => Some(Action::Increment),
        (kit::Action::Decrement, _) => Some(Action::Decrement),
        (kit::Action::SetValue, Some(ActionData::Value(text))) => Some(Action::SetValue(text)),
        (kit::Action::SetValue, Some(ActionData::NumericValue(value))) => {
            number = value.to_string();
            Some(Action::SetValue(&number))
        }
        (kit::Action::ScrollIntoView, _) => Some(Action::ScrollIntoView),
        (kit::Action::ScrollUp, _) => page(Vec2::NEG_Y),
        (kit::Action::ScrollDown, _) => page(Vec2::Y),
        (kit::Action::ScrollLeft, _) => page(Vec2::NEG_X),
        (kit::Action::ScrollRight, _) => page(Vec2::X),
        _ => None,
    };
    action.is_some_and(|action| ui.reader_action(id, action))
}

fn ids(ids: &[Id]) -> Vec<NodeId> {
    ids.iter().map(|id| NodeId(id.0)).collect()
}

fn holder(children: Vec<NodeId>) -> kit::Node {
    let mut holder = kit::Node::new(kit::Role::GenericContainer);
    holder.set_children(children);
    holder
}

fn add(nodes: &mut Vec<(NodeId, kit::Node)>, id: Id, node: &Node, has_new_children: bool) {
    let is_long = node.children.len() > SHORT_LIST;
    let mut children = if is_long { vec![NodeId(id.0 | LIST)] } else { ids(&node.children) };
    if is_long && has_new_children {
        nodes.push((NodeId(id.0 | LIST), holder(ids(&node.children))));
    }
    if let Some(scroll) = node.scroll {
        let mut offset = holder(std::mem::replace(&mut children, vec![NodeId(id.0 | OFFSET)]));
        offset.set_transform(Affine::translate((-f64::from(scroll.offset.x), -f64::from(scroll.offset.y))));
        nodes.push((NodeId(id.0 | OFFSET), offset));
    }
    let mut own = convert(node);
    own.set_children(children);
    nodes.push((NodeId(id.0), own));
}

/// By way of its shortest text, so that a step of 0.1 is read as that.
fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

fn convert(node: &Node) -> kit::Node {
    let mut own = kit::Node::new(role_of(node));
    own.set_bounds(kit::Rect::new(0.0, 0.0, node.size.x.into(), node.size.y.into()));
    own.set_transform(Affine::new(node.transform.map(f64::from)));
    match node.role {
        Role::Text => own.set_value(&*node.name),
        _ if node.name.is_empty() => {}
        _ => own.set_label(&*node.name),
    }
    if !node.description.is_empty() {
        own.set_description(&*node.description);
    }
    node.value.as_deref().inspect(|&value| own.set_value(value));
    node.expanded.inspect(|&expanded| own.set_expanded(expanded));
    node.selected.inspect(|&selected| own.set_selected(selected));
    // AccessKit counts levels from 0.
    node.level.inspect(|&level| own.set_level(usize::from(level.saturating_sub(1))));
    if let Some(range) = node.range {
        own.set_numeric_value(widen(range.value));
        own.set_min_numeric_value(widen(range.min));
        own.set_max_numeric_value(widen(range.max));
        range.step.inspect(|&step| own.set_numeric_value_step(widen(step)));
    }
    if let Some(toggle) = node.toggle {
        own.set_toggled(match toggle {
            Toggle::Off => Toggled::False,
            Toggle::On => Toggled::True,
            Toggle::Mixed => Toggled::Mixed,
        });
    }
    if let Some(live) = node.live {
        own.set_live(match live {
            Live::Off => kit::Live::Off,
            Live::Polite => kit::Live::Polite,
            Live::Assertive => kit::Live::Assertive,
        });
    }
    if node.is_disabled {
        own.set_disabled();
    }
    if node.is_modal {
        own.set_modal();
    }
    offer_actions(node, &mut own);
    own
}

fn offer_actions(node: &Node, own: &mut kit::Node) {
    use kit::Action::*;
    let offers: [(bool, &[kit::Action]); 7] = [
        (true, &[ScrollIntoView]),
        (node.scroll.is_some(), &[ScrollUp, ScrollDown, ScrollLeft, ScrollRight]),
        (node.is_clickable && !node.is_disabled, &[Click]),
        (node.is_focusable, &[Focus]),
        ((node.is_editable || node.role == Role::ComboBox) && !node.is_disabled, &[SetValue]),
        (matches!(node.role, Role::Slider | Role::SpinButton) && !node.is_disabled, &[Increment, Decrement]),
        (node.expanded.is_some() && !node.is_disabled, &[Expand, Collapse]),
    ];
    offers
        .iter()
        .filter(|(applies, _)| *applies)
        .flat_map(|(_, actions)| *actions)
        .for_each(|&action| own.add_action(action));
}

fn role_of(node: &Node) -> kit::Role {
    macro_rules! same_names {
        ($($role:ident)*) => {
            match node.role {
                _ if node.is_password => kit::Role::PasswordInput,
                _ if node.is_multiline => kit::Role::MultilineTextInput,
                Role::Generic if node.scroll.is_some() => kit::Role::ScrollView,
                Role::Generic => kit::Role::GenericContainer,
                Role::Text => kit::Role::Label,
                Role::Option => kit::Role::ListBoxOption,
                Role::ProgressBar => kit::Role::ProgressIndicator,
                Role::Radio => kit::Role::RadioButton,
                Role::SearchBox => kit::Role::SearchInput,
                Role::Separator => kit::Role::Splitter,
                Role::TextBox => kit::Role::TextInput,
                $(Role::$role => kit::Role::$role,)*
            }
        };
    }
    same_names! {
        Alert AlertDialog Banner Button Cell CheckBox ColumnHeader ComboBox Complementary ContentInfo Dialog Form Grid
        GridCell Group Heading Image Link List ListBox ListItem Log Main Menu MenuBar MenuItem MenuItemCheckBox
        MenuItemRadio Meter Navigation Paragraph RadioGroup Region Row RowHeader Slider SpinButton Status Switch Tab
        Table TabList TabPanel Timer Toolbar Tooltip Tree TreeItem
    }
}
