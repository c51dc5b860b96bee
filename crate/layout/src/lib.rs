//! Block, inline, float, flex, table and absolute layout.

slotmap::new_key_type! {
    /// A node of the tree. It carries a generation, so the id of a removed node never names another.
    pub struct NodeId;
}
