//! The ranges of a style's numbers.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::Style;
use crate::input::check_range;
use crate::limits::{BLUR, FONT_SIZE, LENGTH, STROKE_WIDTH, STYLE_LIST};
use crate::{Error, Result};

impl Style {
    /// Refuses an option that is out of range. Options written as CSS were checked as they were parsed.
    pub(crate) fn check(&self) -> Result<()> {
        let ranges = [
            ("font_size", Some(self.font_size), 0.1..=FONT_SIZE),
            ("font_weight", self.font_weight, 1.0..=1000.0),
            ("letter_spacing", Some(self.letter_spacing), -LENGTH..=LENGTH),
            ("word_spacing", Some(self.word_spacing), -LENGTH..=LENGTH),
            ("character_width", self.character_width, 0.1..=LENGTH),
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
        self.check_compound()?;
        if let Some(line_height) = self.line_height {
            check_range("line_height", line_height, 0.0..=20.0)
                .map_err(|error| error.with_help("it is a multiple of the font size, up to 20: try 1.2"))?;
        }
        if self.is_vertical() && (self.path.is_some() || self.arc.is_some()) {
            let error = Error::input("vertical text cannot follow a `path` or an `arc`");
            return Err(error.with_help("remove one or the other").within("writing_mode"));
        }
        if self.path.is_some() && self.arc.is_some() {
            return Err(Error::input("text follows either a `path` or an `arc`").with_help("remove one").within("arc"));
        }
        Ok(())
    }
}

impl Style {
    /// The options that reading their CSS checks, but that code can set without it.
    fn check_compound(&self) -> Result<()> {
        let pair = |field, pair: Vec2, range: RangeInclusive<f32>| {
            check_range(field, pair.x, range.clone()).and(check_range(field, pair.y, range))
        };
        self.stroke.iter().try_for_each(|it| check_range("stroke", it.width, 0.0..=STROKE_WIDTH))?;
        self.shadow.iter().try_for_each(|it| {
            pair("shadow", it.offset, -LENGTH..=LENGTH).and(check_range("shadow", it.blur, 0.0..=BLUR))
        })?;
        self.glow.iter().try_for_each(|it| check_range("glow", it.radius, 0.0..=BLUR))?;
        self.margin.iter().try_for_each(|it| pair("margin", it.0, 0.0..=LENGTH))?;
        self.box_padding.iter().try_for_each(|it| pair("box_padding", it.0, 0.0..=LENGTH))?;
        self.fit.iter().try_for_each(|it| pair("fit", it.0, 1.0..=LENGTH))?;
        let counts = [
            ("stroke", self.stroke.len()),
            ("shadow", self.shadow.len()),
            ("glow", self.glow.len()),
            ("font_variation", self.font_variation.len()),
            ("font_feature", self.font_feature.len()),
        ];
        match counts.into_iter().find(|(_, count)| *count > STYLE_LIST) {
            Some((field, count)) => Err(Error::input(format!("{count} values are too many"))
                .with_help(format!("give at most {STYLE_LIST}"))
                .within(field)),
            None => Ok(()),
        }
    }
}
