//! Footlight in a browser.
