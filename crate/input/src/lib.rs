//! The input router: layers, bubbling, gestures, capture and focus.
