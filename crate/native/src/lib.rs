//! Footlight on the desktop.
