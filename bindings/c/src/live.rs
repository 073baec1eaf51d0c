//! Live control: cues on the caller's clock.

use kinetype::LivePhase;

use crate::arguments::write_struct;
use crate::status::KinetypeStatus;
use crate::title::{read_values, with_title, KinetypeTitle, KinetypeValue};

/// Where a title is under live control.
#[repr(C)]
pub enum KinetypePhase {
    /// Nothing is shown.
    KinetypeOff = 0,
    /// It plays in.
    KinetypeEntering = 1,
    /// It is on air, until it is stopped.
    KinetypeHolding = 2,
    /// It plays out.
    KinetypeExiting = 3,
}

/// A title under live control, at one time.
#[repr(C)]
pub struct KinetypeState {
    /// `sizeof(KinetypeState)`.
    pub size: usize,
    /// When the running entrance, transition or exit ends.
    pub settles_at: f64,
    /// Where it is.
    pub phase: KinetypePhase,
    /// Whether no later picture differs, until the next cue.
    pub is_still: bool,
}

/// Plays in at `time`, and then holds for ever with loops running. It does nothing if the title is on air.
///
/// Cues come in order of time. An earlier time counts as that of the last cue.
#[no_mangle]
pub unsafe extern "C" fn kinetype_play(title: *mut KinetypeTitle, time: f64) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.live.play(time)) }
}

/// Plays out from wherever the title is at `time`, with no jump.
#[no_mangle]
pub unsafe extern "C" fn kinetype_stop(title: *mut KinetypeTitle, time: f64) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.live.stop(time)) }
}

/// Sets some variables at `time`, with a transition if the title is on air. If one is wrong, none is set.
#[no_mangle]
pub unsafe extern "C" fn kinetype_update(
    title: *mut KinetypeTitle,
    time: f64,
    values: *const KinetypeValue,
    count: usize,
) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.change(|live| live.update(time, &read_values(live.spec(), values, count)?))) }
}

/// Finishes the running entrance, transition or exit at `time`.
#[no_mangle]
pub unsafe extern "C" fn kinetype_skip(title: *mut KinetypeTitle, time: f64) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.live.skip(time)) }
}

/// Forgets all cues, and keeps the variables and the size.
#[no_mangle]
pub unsafe extern "C" fn kinetype_reset(title: *mut KinetypeTitle) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe {
        with_title(title, |it| {
            it.live.reset();
            Ok(())
        })
    }
}

/// Sets how long the transitions of later updates take.
#[no_mangle]
pub unsafe extern "C" fn kinetype_set_transition(title: *mut KinetypeTitle, seconds: f64) -> KinetypeStatus {
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| it.live.set_transition(seconds)) }
}

/// Fills `state`.
#[no_mangle]
pub unsafe extern "C" fn kinetype_get_state(
    title: *const KinetypeTitle,
    time: f64,
    state: *mut KinetypeState,
) -> KinetypeStatus {
    let state_of = |live: &kinetype::Live| {
        if !time.is_finite() {
            return Err(kinetype::Error::input(format!("a time cannot be {time}")).with_help("give it in seconds"));
        }
        let phase = match live.phase(time) {
            LivePhase::Off => KinetypePhase::KinetypeOff,
            LivePhase::Entering => KinetypePhase::KinetypeEntering,
            LivePhase::Exiting => KinetypePhase::KinetypeExiting,
            _ => KinetypePhase::KinetypeHolding,
        };
        let (settles_at, is_still) = (live.settles_at(), live.is_still(time));
        Ok(KinetypeState { size: size_of::<KinetypeState>(), settles_at, phase, is_still })
    };
    // SAFETY: the header's contract.
    unsafe { with_title(title, |it| write_struct("state", state, state_of(&it.live)?)) }
}
