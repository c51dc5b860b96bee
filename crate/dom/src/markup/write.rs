//! Writes nodes as RML that reads back as the same nodes. Text and attribute values are escaped; parts are left out.

use footlight_layout::NodeId;
use footlight_project::Atom;

use super::entity::encode_into;
use crate::{Dom, Node};

impl Dom {
    /// The markup of a node's content.
    pub fn inner_rml(&self, id: NodeId) -> String {
        let mut markup = String::new();
        self.children(id).iter().for_each(|&child| self.write(child, &mut markup));
        markup
    }

    /// The markup of a node and its content, from which any number of copies can be built.
    pub fn outer_rml(&self, id: NodeId) -> String {
        let mut markup = String::new();
        self.write(id, &mut markup);
        markup
    }

    fn write(&self, id: NodeId, markup: &mut String) {
        let Some(node) = self.get(id) else { return };
        if node.is_text() {
            let is_source = node.parent().is_some_and(|parent| self.holds_source(parent));
            return if is_source { markup.push_str(node.text()) } else { write_text(node, markup) };
        }
        let tag = node.tag.as_str();
        markup.extend(["<", tag]);
        let identity = [Atom::ID, Atom::CLASS].into_iter().filter_map(|name| Some((name, node.attribute(name)?)));
        for (name, value) in identity.chain(node.plain_attributes().map(|(name, value)| (name, value.into()))) {
            markup.extend([" ", name.as_str(), "=\""]);
            encode_into(markup, &value);
            markup.push('"');
        }
        if node.children.is_empty() {
            return markup.push_str(" />");
        }
        markup.push('>');
        node.children.iter().for_each(|&child| self.write(child, markup));
        markup.extend(["</", tag, ">"]);
    }
}

/// Braces that are mere text must not read back as an expression.
fn write_text(node: &Node, markup: &mut String) {
    if node.has_expressions() {
        return encode_into(markup, node.text());
    }
    for (index, piece) in node.text().split("{{").enumerate() {
        markup.push_str(if index == 0 { "" } else { "&#123;&#123;" });
        encode_into(markup, piece);
    }
}
