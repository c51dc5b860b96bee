//! What Taffy is shown of a flex or grid container: one level of leaves, each with its index as its id.

use taffy::{AvailableSpace, LayoutInput, Line, RequestedAxis, RunMode, Size, SizingMode};

/// Asks for the layout of a container whose content box is `known`, with room `otherwise` where it is not.
pub(crate) fn input(known: Size<Option<f32>>, otherwise: AvailableSpace) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::PerformLayout,
        sizing_mode: SizingMode::ContentSize,
        axis: RequestedAxis::Both,
        known_dimensions: known,
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size: known,
        available_space: known.map(|size| size.map_or(otherwise, AvailableSpace::Definite)),
        vertical_margins_are_collapsible: Line::FALSE,
    }
}

/// Makes the `items` of a type the children that Taffy sees.
macro_rules! items_are_children {
    ($container:ty) => {
        impl taffy::TraversePartialTree for $container {
            type ChildIter<'i>
                = std::iter::Map<std::ops::Range<usize>, fn(usize) -> taffy::NodeId>
            where
                Self: 'i;

            fn child_ids(&self, _: taffy::NodeId) -> Self::ChildIter<'_> {
                (0..self.items.len()).map(taffy::NodeId::from)
            }

            fn child_count(&self, _: taffy::NodeId) -> usize {
                self.items.len()
            }

            fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
                index.into()
            }
        }
    };
}
pub(crate) use items_are_children;
