//! The installed plug-ins in real ffmpeg and real melt, against `kinetype render`; and the filter's functions, called
//! as other hosts call them. `scripts/check-native.sh` builds what these need, and runs them.

mod calls;
mod descriptions;
mod ffmpeg;
mod melt;
mod support;
