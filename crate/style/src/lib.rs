//! RCSS: syntax, properties, selectors, the cascade and interpolation.
