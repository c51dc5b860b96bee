//! The overlay: the end of a list, which is replaced without touching the documents before it.

use super::{Command, DisplayList};

/// The lengths of the list's parts where the overlay begins.
#[derive(Clone, Copy)]
pub(super) struct OverlayStart([usize; 6]);

impl DisplayList {
    /// Makes all that follows the overlay. No layer may be open.
    pub fn begin_overlay(&mut self) {
        let Self { commands, order, placements, transforms, clips, opacities, .. } = &*self;
        let lengths = [commands.len(), order.len(), placements.len(), transforms.len(), clips.len(), opacities.len()];
        self.overlay.get_or_insert(OverlayStart(lengths));
        self.commands.push(Command::BeginOverlay);
    }

    /// Whether an overlay has been begun since the last [`restart`](Self::restart).
    pub fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    /// Takes back all that was added since [`begin_overlay`](Self::begin_overlay). Stored primitives stay.
    pub fn remove_overlay(&mut self) {
        if let Some(OverlayStart([commands, order, placements, transforms, clips, opacities])) = self.overlay.take() {
            self.commands.truncate(commands);
            self.order.truncate(order);
            self.placements.truncate(placements);
            self.transforms.truncate(transforms);
            self.clips.truncate(clips);
            self.opacities.truncate(opacities);
        }
    }
}
