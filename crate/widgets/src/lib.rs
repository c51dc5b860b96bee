//! Scrollbars and form controls.
