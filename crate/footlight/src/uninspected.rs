//! What the rest of the runtime asks of inspection and the transport, in a build that has neither.

use crate::{DocumentId, FrameTime, Runtime, Wake};

impl Runtime {
    pub(crate) fn force_on_successors(&mut self) {}

    pub(crate) fn begin_take(&mut self, _: Option<DocumentId>) {}

    pub(crate) fn retake(&mut self) {}

    pub(crate) fn rest_transport(&mut self) {}

    pub(crate) fn begin_transported_frame(&mut self, _: FrameTime) -> bool {
        false
    }

    pub(crate) fn transported_wake(&self, wake: Wake) -> Wake {
        wake
    }

    pub(crate) fn time_past_frame(&self) -> f64 {
        0.0
    }

    pub(crate) fn is_scrubbing(&self) -> bool {
        false
    }
}
