//! Project files, safe paths, atoms and diagnostics.
