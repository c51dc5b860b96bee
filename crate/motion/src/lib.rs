//! The presentation clock, UiMotion timelines, the director and the screen stack.
