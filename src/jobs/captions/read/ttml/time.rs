//! TTML's time expressions.

use roxmltree::Node;

use super::attribute;
use crate::Result;
use crate::jobs::captions::read::timestamp;

/// The rates that a document's times count in.
pub(super) struct Clock {
    /// The frames that a timecode counts in each second.
    frames: f64,
    /// The true frames a second.
    frame_rate: f64,
    sub_frames: f64,
    tick_rate: f64,
    /// A clock time labels a frame, and so runs slow at 29.97 frames a second, unless it drops labels.
    is_timecode: bool,
    drops_frames: bool,
}

fn number(text: &str) -> Option<f64> {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.').then(|| text.parse().ok()).flatten()
}

impl Clock {
    pub(super) fn of(root: Node) -> Self {
        let positive = |text: &str| number(text).filter(|rate| rate.is_normal());
        let rate = |name| attribute(root, name).and_then(positive);
        let multiplier = attribute(root, "frameRateMultiplier").and_then(|ratio| {
            let (numerator, denominator) = ratio.split_once([' ', ':'])?;
            Some(positive(numerator)? / positive(denominator.trim())?)
        });
        let (frames, sub_frames) = (rate("frameRate").unwrap_or(30.0), rate("subFrameRate").unwrap_or(1.0));
        let frame_rate = frames * multiplier.unwrap_or(1.0);
        Self {
            frames,
            frame_rate,
            sub_frames,
            tick_rate: rate("tickRate").or(rate("frameRate").map(|_| frame_rate * sub_frames)).unwrap_or(1.0),
            is_timecode: attribute(root, "timeBase") == Some("smpte"),
            drops_frames: attribute(root, "dropMode") == Some("dropNTSC"),
        }
    }

    /// The seconds in the attribute called `name`, if `node` has it.
    pub(super) fn attribute(&self, node: Node, name: &str) -> Result<Option<f64>> {
        attribute(node, name)
            .map(|text| timestamp::checked(text, self.seconds(text), "00:01:02.500 or 62.5s"))
            .transpose()
    }

    fn seconds(&self, text: &str) -> Option<f64> {
        if !text.contains(':') {
            let per_second = [
                ("ms", 1000.0),
                ("h", 1.0 / 3600.0),
                ("m", 1.0 / 60.0),
                ("s", 1.0),
                ("f", self.frame_rate),
                ("t", self.tick_rate),
                ("", 1.0),
            ];
            return per_second.into_iter().find_map(|(unit, rate)| Some(number(text.strip_suffix(unit)?)? / rate));
        }
        let text = text.replace(';', ":");
        let Some((clock, frames)) = text.rsplit_once(':').filter(|(clock, _)| clock.matches(':').count() == 2) else {
            return timestamp::parse(&text);
        };
        let (frames, sub_frames) = frames.split_once('.').unwrap_or((frames, "0"));
        let (seconds, count) = (timestamp::parse(clock)?, number(frames)?);
        if frames.len() == 3 && self.frames <= 100.0 {
            return timestamp::parse(&text);
        }
        let count = count + number(sub_frames)? / self.sub_frames;
        if !self.is_timecode {
            return Some(seconds + count / self.frame_rate);
        }
        // Two labels are dropped in each minute but every tenth.
        let minutes = (seconds / 60.0).floor();
        let dropped = if self.drops_frames { 2.0 * (minutes - (minutes / 10.0).floor()) } else { 0.0 };
        Some((seconds * self.frames + count - dropped) / self.frame_rate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_time_is_read_at_the_documents_rates() {
        let ntsc = r#"frameRate="30" frameRateMultiplier="1000 1001" timeBase="smpte""#;
        for (rates, text, seconds) in [
            ("", "00:01:02.5", 62.5),
            ("", "1:02.5", 62.5),
            ("", "62.5", 62.5),
            ("", "62500ms", 62.5),
            ("", "1.5m", 90.0),
            (r#"tickRate="10000000""#, "625000000t", 62.5),
            (r#"frameRate="24""#, "00:01:02:12", 62.5),
            (r#"frameRate="24""#, "36f", 1.5),
            (ntsc, "01:00:00:00", 3603.6),
            (&format!(r#"{ntsc} dropMode="dropNTSC""#), "01:00:00:00", 107_892.0 * 1.001 / 30.0),
        ] {
            let xml = format!("<tt {rates}/>");
            let clock = Clock::of(roxmltree::Document::parse(&xml).unwrap().root_element());
            assert!((clock.seconds(text).unwrap() - seconds).abs() < 1e-9, "{text}");
        }
    }
}
