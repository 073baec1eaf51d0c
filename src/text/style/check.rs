//! The ranges of a style's numbers.

use super::Style;
use crate::input::check_range;
use crate::limits::{FONT_SIZE, LENGTH, STROKE_WIDTH};
use crate::{Error, Result};

impl Style {
    /// Refuses an option that is out of range. Options written as CSS were checked as they were parsed.
    pub(crate) fn check(&self) -> Result<()> {
        let ranges = [
            ("font_size", Some(self.font_size), 0.1..=FONT_SIZE),
            ("font_weight", self.font_weight, 1.0..=1000.0),
            ("letter_spacing", Some(self.letter_spacing), -LENGTH..=LENGTH),
            ("word_spacing", Some(self.word_spacing), -LENGTH..=LENGTH),
            ("tab_size", Some(self.tab_size), 0.0..=100.0),
            ("max_width", self.max_width, 1.0..=LENGTH),
            ("max_lines", self.max_lines.map(|lines| lines as f32), 1.0..=LENGTH),
            ("arc", self.arc, -360.0..=360.0),
            ("path_offset", Some(self.path_offset), -LENGTH..=LENGTH),
            ("perspective", Some(self.perspective), 0.1..=1000.0),
            ("stroke_width", Some(self.stroke_width), 0.0..=STROKE_WIDTH),
            ("box_radius", self.box_radius, 0.0..=LENGTH),
        ];
        for (field, value, range) in ranges {
            value.map_or(Ok(()), |value| check_range(field, value, range))?;
        }
        if let Some(line_height) = self.line_height {
            check_range("line_height", line_height, 0.0..=20.0)
                .map_err(|error| error.with_help("it is a multiple of the font size, up to 20: try 1.2"))?;
        }
        if self.path.is_some() && self.arc.is_some() {
            return Err(Error::input("text follows either a `path` or an `arc`").with_help("remove one").within("arc"));
        }
        Ok(())
    }
}
