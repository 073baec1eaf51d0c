//! Typed tracks as plain data; reading, checking and writing them; the built-in library.
