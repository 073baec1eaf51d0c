//! The rate at which a video moves.

use crate::FrameRate;

/// The rates that recorders aim at.
const USUAL: [f64; 10] = [24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 90.0, 100.0, 120.0, 144.0];
/// Frames that come unevenly and slower than this are changes of a still screen, and text over them should stay smooth.
const SLOWEST_MOTION: f64 = 12.0;

/// The rate for frames at these rising `times`, whose file has `stated` one.
///
/// A screen recording holds frames, so its mean is too low. A browser's has its clock's rate, 1000, as the stated one.
pub(super) fn measure(times: &[f64], stated: Option<FrameRate>) -> FrameRate {
    let mut gaps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let stated_near = |rate: f64| stated.filter(|stated| (stated.as_f64() / rate - 1.0).abs() < 0.01);
    let mean_rate = |gaps: &[f64]| gaps.len() as f64 / gaps.iter().sum::<f64>();
    if let Some(steady) = stated_near(mean_rate(&gaps)) {
        return steady;
    }
    // Frames that were sent in a burst say nothing of the rate.
    gaps.retain(|&gap| gap > 0.004);
    gaps.sort_by(f64::total_cmp);
    let Some(&short) = gaps.get(gaps.len() / 4) else {
        return stated.filter(|stated| stated.as_f64() <= 240.0).unwrap_or_default();
    };
    // The mean of the gaps that are about one frame long. A second pass centres them, since `short` is on the low side.
    let rate = (0..2).fold(1.0 / short, |rate, _| {
        mean_rate(&gaps.iter().copied().filter(|gap| (0.6..1.45).contains(&(gap * rate))).collect::<Vec<_>>())
    });
    if rate < SLOWEST_MOTION {
        return FrameRate::default();
    }

    let off = |usual: &f64| (rate / usual - 1.0).abs();
    let usual = USUAL.into_iter().min_by(|a, b| off(a).total_cmp(&off(b))).filter(|usual| off(usual) < 0.12);
    let rounded = usual.unwrap_or(rate.round());
    stated_near(rate).or(stated_near(rounded)).or(FrameRate::new(rounded as u32, 1).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rate of frames whose gaps repeat `pattern`, in ms.
    fn rate(pattern: &[f64], stated: &str) -> String {
        let gaps = pattern.iter().cycle().take(120);
        let times = gaps.scan(0.0, |time, gap| Some(std::mem::replace(time, *time + gap / 1000.0)));
        measure(&times.collect::<Vec<_>>(), stated.parse().ok()).to_string()
    }

    #[test]
    fn a_steady_rate_stays_exact() {
        assert_eq!(rate(&[33.0, 34.0, 33.1], "30000/1001"), "30000/1001");
        assert_eq!(rate(&[2000.0], "1/2"), "1/2");
        assert_eq!(rate(&[4.0, 4.0, 4.0, 4.0, 4.0, 5.0], "240"), "240");
    }

    #[test]
    fn an_uneven_video_has_the_rate_at_which_it_moves() {
        assert_eq!(rate(&[33.3, 33.3, 35.0, 33.3], "600"), "30", "a phone");
        assert_eq!(rate(&[16.7, 16.7, 33.3, 33.3, 33.3], "30"), "60", "a game");
        assert_eq!(rate(&[40.0, 24.0, 28.0, 33.0, 62.0, 5.0, 37.0, 27.0], "1000"), "30", "a browser");
        assert_eq!(rate(&[66.0, 67.0, 67.0], "1000"), "15", "a slow camera");
        assert_eq!(rate(&[33.37, 33.37, 33.37, 4000.0], "30000/1001"), "30000/1001", "a screen");
        assert_eq!(rate(&[500.0, 3000.0, 1500.0], "2"), "30", "slides");
    }
}
