//! A sampled ramp as the few stops that a designer would give a peer.

/// How far a sample may be from the line between two stops, in 8-bit levels.
const TOLERANCE: f32 = 1.5;

pub fn stops_of(samples: &[[u8; 4]]) -> Vec<(f32, [u8; 4])> {
    let premultiplied = |index: usize, channel: usize| {
        f32::from(samples[index][channel]) * if channel < 3 { f32::from(samples[index][3]) / 255.0 } else { 1.0 }
    };
    let is_straight = |from: usize, to: usize| {
        (from..to).flat_map(|index| (0..4).map(move |channel| (index, channel))).all(|(index, channel)| {
            let [start, end, here] = [from, to, index].map(|index| premultiplied(index, channel));
            (start + (end - start) * (index - from) as f32 / (to - from) as f32 - here).abs() <= TOLERANCE
        })
    };
    let next = |&from: &usize| (from + 1..samples.len()).rfind(|&to| is_straight(from, to));
    // A transparent sample has no colour, and the peers mix without premultiplying.
    let stop = |index: usize| {
        let [r, g, b, _] =
            samples[index..].iter().chain(samples[..index].iter().rev()).find(|it| it[3] > 0).unwrap_or(&[0; 4]);
        (index as f32 / (samples.len() - 1) as f32, [*r, *g, *b, samples[index][3]])
    };
    std::iter::successors(Some(0), next).map(stop).collect()
}
