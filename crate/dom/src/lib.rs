//! Markup, the element tree, events, restyling and animation.
