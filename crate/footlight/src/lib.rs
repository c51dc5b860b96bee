//! A game-UI runtime for RML and RCSS documents.
