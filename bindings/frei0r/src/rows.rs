//! How far apart the rows of a host's pictures are.

use crate::host::Host;

/// The bytes from one row to the next.
///
/// The header has no gap between rows. FFmpeg 5.1 pads them to 16 px without saying so, as in any video that is 1080
/// wide, and later releases do not. Fixes reach old branches, so the version alone is no proof: rows count as padded
/// only if the picture's allocation holds them.
///
/// # Safety
/// `output` is the picture that `host` gave to `f0r_update`.
pub(crate) unsafe fn stride(host: Host, width: u32, height: u32, output: *mut u32) -> usize {
    let (tight, padded) = (width as usize * 4, width.next_multiple_of(16) as usize * 4);
    let may_be_padded = host == Host::Ffmpeg && padded != tight;
    // SAFETY: the host is FFmpeg, and this is its picture.
    match may_be_padded && unsafe { allocated_by_old_ffmpeg(output) } >= Some(padded * height as usize) {
        true => padded,
        false => tight,
    }
}

/// The size of `output`'s allocation, if the caller is a libavfilter that may pad rows.
///
/// # Safety
/// `output` is the picture that FFmpeg gave to `f0r_update`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
unsafe fn allocated_by_old_ffmpeg(output: *mut u32) -> Option<usize> {
    /// From that of FFmpeg 5.1, which is 8.44, to before that of FFmpeg 8. Earlier ones may pass a part of a picture
    /// that belongs to the next filter.
    const VERSIONS: std::ops::Range<std::ffi::c_uint> = (8 << 16) + (44 << 8)..11 << 16;
    // SAFETY: the name is a C string. The symbol is null or `unsigned avfilter_version(void)`.
    let version: Option<extern "C" fn() -> std::ffi::c_uint> =
        unsafe { std::mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, c"avfilter_version".as_ptr())) };
    // Another host may make the same calls as FFmpeg, have its libraries loaded, and give a part of a larger buffer.
    let version = version.filter(|&version| is_called_from_library_of(version as *const std::ffi::c_void))?;
    // SAFETY: in these versions the picture is from libavfilter's own pool, and starts a block of `posix_memalign`.
    VERSIONS.contains(&version()).then(|| unsafe { libc::malloc_usable_size(output.cast()) })
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
unsafe fn allocated_by_old_ffmpeg(_: *mut u32) -> Option<usize> {
    None
}

/// Whether the nearest caller outside this library is in the one that holds `function`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn is_called_from_library_of(function: *const std::ffi::c_void) -> bool {
    let library_of = |address| {
        // SAFETY: zeros are a valid `Dl_info`, and `dladdr` only looks the address up.
        unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            libc::dladdr(address, &mut info);
            info.dli_fbase
        }
    };
    let mut frames = [std::ptr::null_mut(); 24];
    // SAFETY: it writes no more frames than it is told there is room for.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as i32) };
    let mut callers = frames.into_iter().take(count as usize).map(|frame| library_of(frame.cast_const()));
    let own = callers.next();
    callers.find(|&library| Some(library) != own) == Some(library_of(function))
}
