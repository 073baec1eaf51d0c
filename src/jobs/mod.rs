//! Captions, batches and farm templates: inputs that become scenes.
