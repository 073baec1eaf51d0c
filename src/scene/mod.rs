//! Layers on a canvas over time: the front door of the library.
