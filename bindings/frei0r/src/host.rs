//! Tells FFmpeg from other hosts, since it departs from the header in its times and its rows.
//!
//! frei0r has no way to ask. The program's name and its libraries say nothing either: mpv runs FFmpeg's filters, and
//! MLT loads them without using them. But FFmpeg goes straight from making an instance to asking for one parameter's
//! description and setting it, where MLT first asks for the plug-in's description again.

use std::cell::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Host {
    Ffmpeg,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Call {
    Construct,
    ParamInfo,
    Other,
}

thread_local! {
    /// The last two calls. It has no destructor, which would keep the library from being unloaded.
    static CALLS: Cell<[Call; 2]> = const { Cell::new([Call::Other; 2]) };
}

/// Notes a call. If it is an instance's first setting of a parameter, the result is its host.
pub(crate) fn record(call: Call) -> Host {
    let before = CALLS.get();
    CALLS.set([before[1], call]);
    if before == [Call::Construct, Call::ParamInfo] { Host::Ffmpeg } else { Host::Other }
}
