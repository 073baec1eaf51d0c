//! File formats, and the parallel frame loop that feeds them.
