//! What kind of thing an element is: by its `role`, else by its tag.

use footlight_dom::Node;
use footlight_project::Atom;
use footlight_widgets::Control;

use super::describe::attribute;

macro_rules! roles {
    ($($role:ident $name:literal,)*) => {
        /// What a node is. All but the first two are ARIA's roles.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Role {
            /// A box that only holds others, and which a reader passes over.
            #[default]
            Generic,
            /// A run of text.
            Text,
            $(#[doc = concat!("`role=\"", $name, "\"`.")] $role,)*
        }

        const NAMES: &[(Role, &str)] = &[(Role::Generic, "none"), (Role::Generic, "presentation"), $((Role::$role, $name),)*];
    };
}

roles! {
    Alert "alert", AlertDialog "alertdialog", Banner "banner", Button "button", Cell "cell", CheckBox "checkbox",
    ColumnHeader "columnheader", ComboBox "combobox", Complementary "complementary", ContentInfo "contentinfo",
    Dialog "dialog", Form "form", Grid "grid", GridCell "gridcell", Group "group", Heading "heading", Image "img",
    Link "link", List "list", ListBox "listbox", ListItem "listitem", Log "log", Main "main", Menu "menu",
    MenuBar "menubar", MenuItem "menuitem", MenuItemCheckBox "menuitemcheckbox", MenuItemRadio "menuitemradio",
    Meter "meter", Navigation "navigation", Option "option", Paragraph "paragraph", ProgressBar "progressbar",
    Radio "radio", RadioGroup "radiogroup", Region "region", Row "row", RowHeader "rowheader", SearchBox "searchbox",
    Separator "separator", Slider "slider", SpinButton "spinbutton", Status "status", Switch "switch", Tab "tab",
    Table "table", TabList "tablist", TabPanel "tabpanel", TextBox "textbox", Timer "timer", Toolbar "toolbar",
    Tooltip "tooltip", Tree "tree", TreeItem "treeitem",
}

impl Role {
    /// ARIA's name for it, or `text`.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(role, _)| *role == self).map_or("text", |(_, name)| name)
    }

    /// The first that is known of those that an element's `role` lists, else that of its tag.
    pub(super) fn stated_by(node: &Node) -> Option<Self> {
        let known = |word: &str| NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|&(role, _)| role);
        let written = attribute(node, "role").and_then(|words| words.split_ascii_whitespace().find_map(known));
        let own = Self::of_tag(node);
        // As in ARIA, a control can't be made nothing.
        written.filter(|&role| role != Self::Generic || !own.is_some_and(Self::is_control)).or(own)
    }

    fn of_tag(node: &Node) -> Option<Self> {
        Some(match (Control::of(node), node.tag().as_str()) {
            (Some(Control::Input(Atom::CHECKBOX)), _) => Self::CheckBox,
            (Some(Control::Input(Atom::RADIO)), _) => Self::Radio,
            (Some(Control::Input(Atom::RANGE)), _) => Self::Slider,
            (Some(Control::Input(Atom::SUBMIT | Atom::BUTTON)), _) | (_, "button") => Self::Button,
            (Some(Control::Input(_) | Control::TextArea), _) => Self::TextBox,
            (Some(Control::Select), _) => Self::ComboBox,
            (Some(Control::Progress), _) => Self::ProgressBar,
            (_, "selectbox") => Self::ListBox,
            (_, "option") => Self::Option,
            (_, "tabs") => Self::TabList,
            (_, "tab") => Self::Tab,
            (_, "panel") if node.has_pseudo_class(Atom::SELECTED) => Self::TabPanel,
            (_, "h1" | "h2" | "h3" | "h4" | "h5" | "h6") => Self::Heading,
            (_, "a") if node.attribute(Atom::HREF).is_some() => Self::Link,
            (_, "p") => Self::Paragraph,
            (_, "ul" | "ol") => Self::List,
            (_, "li") => Self::ListItem,
            (_, "table") => Self::Table,
            (_, "tr") => Self::Row,
            (_, "td") => Self::Cell,
            (_, "th") => Self::ColumnHeader,
            (_, "form") => Self::Form,
            (_, "nav") => Self::Navigation,
            (_, "main") => Self::Main,
            (_, "dialog") => Self::Dialog,
            (_, "hr") => Self::Separator,
            _ => return None,
        })
    }

    /// Whether it only says how content is arranged, which in a game matters less than that it can be clicked.
    pub(super) fn is_plain(self) -> bool {
        matches!(self, Self::Generic | Self::Paragraph | Self::ListItem | Self::Heading)
    }

    /// Whether a click is what works it.
    pub(super) fn is_clicked(self) -> bool {
        self.is_checkable() || matches!(self, Self::Button | Self::Link | Self::MenuItem) || self.is_selectable()
    }

    pub(super) fn is_checkable(self) -> bool {
        matches!(self, Self::CheckBox | Self::Radio | Self::Switch | Self::MenuItemCheckBox | Self::MenuItemRadio)
    }

    pub(super) fn is_selectable(self) -> bool {
        matches!(self, Self::Option | Self::Tab | Self::TreeItem)
    }

    pub(super) fn has_range(self) -> bool {
        matches!(self, Self::Slider | Self::SpinButton | Self::ProgressBar | Self::Meter)
    }

    pub(super) fn is_control(self) -> bool {
        self.is_clicked()
            || matches!(self, Self::ComboBox | Self::SearchBox | Self::Slider | Self::SpinButton | Self::TextBox)
    }
}
