//! States, the mixer and the graph: which time, and what weight.
