//! Writes nodes as RML that reads back as the same nodes. Text and attribute values are escaped; parts are left out.

use footlight_layout::NodeId;
use footlight_project::Atom;

use super::entity::encode_into;
use crate::translation::may_hold_token;
use crate::{Dom, Node, VALUE_MARKS};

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
            return if is_source { markup.push_str(node.text()) } else { self.write_text(node, markup) };
        }
        let tag = node.tag.as_str();
        markup.extend(["<", tag]);
        let identity = [Atom::ID, Atom::CLASS].into_iter().filter_map(|name| Some((name, node.attribute(name)?)));
        for (name, value) in identity.chain(node.plain_attributes().map(|(name, value)| (name, value.into()))) {
            markup.extend([" ", name.as_str(), "=\""]);
            match node.source(name) {
                Some(source) => encode_into(markup, source),
                None => self.write_untranslated(&value, markup),
            }
            markup.push('"');
        }
        if node.children.is_empty() {
            return markup.push_str(" />");
        }
        markup.push('>');
        node.children.iter().for_each(|&child| self.write(child, markup));
        markup.extend(["</", tag, ">"]);
    }

    /// A text with tokens is written as its source, unless bindings have filled that in. Braces that are mere text must
    /// not read back as an expression.
    fn write_text(&self, node: &Node, markup: &mut String) {
        let source = node.source(Atom::TEXT_NODE).filter(|source| !source.contains(VALUE_MARKS));
        if node.has_expressions() {
            return encode_into(markup, source.unwrap_or(node.text()));
        }
        for (index, piece) in source.unwrap_or(node.text()).split("{{").enumerate() {
            markup.push_str(if index == 0 { "" } else { "&#123;&#123;" });
            if source.is_some() { encode_into(markup, piece) } else { self.write_untranslated(piece, markup) }
        }
    }

    /// Nor must brackets that are mere text read back as a token, once there are tables.
    fn write_untranslated(&self, text: &str, markup: &mut String) {
        if self.translations().language().is_empty() || !may_hold_token(text) {
            return encode_into(markup, text);
        }
        for (index, piece) in text.split('[').enumerate() {
            markup.push_str(if index == 0 { "" } else { "&#91;" });
            encode_into(markup, piece);
        }
    }
}
