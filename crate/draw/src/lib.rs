//! Turns boxes into a display list, and finds what is under a point.
