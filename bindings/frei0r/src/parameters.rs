//! The plug-in's parameters. All are strings, since frei0r's numbers run only from 0 to 1.

use std::ffi::{CStr, CString, c_int};

use kinetype::{Error, Result};

/// ffmpeg gives them by position, so a new one goes at the end.
#[derive(Clone, Copy)]
pub(crate) enum Parameter {
    Scene,
    Text,
    Presets,
    Variables,
    Start,
    Duration,
    Variant,
    Style,
    Anchor,
    Position,
    Fps,
    TimeUnit,
}

impl Parameter {
    pub(crate) const ALL: [Self; 12] = [
        Self::Scene,
        Self::Text,
        Self::Presets,
        Self::Variables,
        Self::Start,
        Self::Duration,
        Self::Variant,
        Self::Style,
        Self::Anchor,
        Self::Position,
        Self::Fps,
        Self::TimeUnit,
    ];

    pub(crate) fn at(index: c_int) -> Option<Self> {
        Self::ALL.get(usize::try_from(index).ok()?).copied()
    }

    /// Its name and its explanation.
    pub(crate) fn description(self) -> (&'static CStr, &'static CStr) {
        match self {
            Self::Scene => (c"scene", c"A template's name, or the path of a scene or a pack"),
            Self::Text => (c"text", c"The text, drawn as typed. With a scene, its first text variable"),
            Self::Presets => (c"presets", c"Without a scene: presets between spaces, such as rise fade-out"),
            Self::Variables => (c"variables", c"The scene's variables, as in name: Ada; brand: teal, or as JSON"),
            Self::Start => (c"start", c"The second at which the title starts"),
            Self::Duration => (c"duration", c"How many seconds it lasts. Empty or 0 for its own length"),
            Self::Variant => (c"variant", c"One of the scene's variants, such as tall"),
            Self::Style => (c"style", c"Without a scene: style options, as in font_size: 80; color: gold, or as JSON"),
            Self::Anchor => (c"anchor", c"Without a scene: the point of the text that is placed, such as bottom_left"),
            Self::Position => (c"position", c"Without a scene: where the anchor goes, such as 8% 88%"),
            Self::Fps => (c"fps", c"The video's frame rate, for motion blur and for times that the host has rounded"),
            Self::TimeUnit => (c"time_unit", c"What the host counts in: seconds or milliseconds. Empty to detect it"),
        }
    }

    /// Says that `error` is this parameter's.
    pub(crate) fn blame(self, error: Error) -> Error {
        Error::input(format!("{}: {error}", self.description().0.to_string_lossy()))
    }
}

/// What the host has set.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Values([CString; Parameter::ALL.len()]);

impl Values {
    pub(crate) fn get(&self, parameter: Parameter) -> &CStr {
        &self.0[parameter as usize]
    }

    /// Whether that is a change. MLT sets them all for every frame.
    pub(crate) fn set(&mut self, parameter: Parameter, value: &CStr) -> bool {
        let is_changed = self.get(parameter) != value;
        if is_changed {
            self.0[parameter as usize] = value.to_owned();
        }
        is_changed
    }

    /// Exactly as it was given.
    pub(crate) fn text(&self, parameter: Parameter) -> Result<&str> {
        let not_utf8 = |_| parameter.blame(Error::input("this is not UTF-8").with_help("give it in that encoding"));
        self.get(parameter).to_str().map_err(not_utf8)
    }

    /// What `parse` makes of it, unless it is blank.
    pub(crate) fn read<'a, T>(
        &'a self,
        parameter: Parameter,
        parse: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        let text = Some(self.text(parameter)?.trim()).filter(|text| !text.is_empty());
        text.map(parse).transpose().map_err(|error| parameter.blame(error))
    }
}
