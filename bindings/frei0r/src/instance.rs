//! One instance of the plug-in: its parameters, and a renderer for its size.

use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kinetype::{AlphaMode, Error, Renderer, Result};

use crate::clock::Clock;
use crate::host::Host;
use crate::parameters::{Parameter, Values};
use crate::title::{self, FileVersion, LONGEST_SIDE, Request, Title};

/// What the title goes over.
#[derive(Clone, Copy)]
pub(crate) enum Under<'a> {
    Nothing,
    Picture(&'a [u8]),
    /// What is in the output already.
    Output,
}

enum Content {
    Title(Arc<Title>, Renderer),
    Message(Renderer),
    /// Not even a message could be drawn, or no frame has been asked for.
    Nothing,
}

pub(crate) struct Instance {
    size: (u32, u32),
    host: Option<Host>,
    clock: Clock,
    values: Values,
    file: Option<FileVersion>,
    is_stale: bool,
    content: Content,
    /// The time and the output's address of the last update, unless a parameter has been set since.
    last_update: Option<(f64, usize)>,
    is_sliced: bool,
}

impl Instance {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        Self {
            size: (width, height),
            host: None,
            clock: Clock::default(),
            values: Values::default(),
            file: None,
            is_stale: true,
            content: Content::Nothing,
            last_update: None,
            is_sliced: false,
        }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        self.size
    }

    pub(crate) fn host(&self) -> Host {
        self.host.unwrap_or(Host::Other)
    }

    pub(crate) fn get(&self, parameter: Parameter) -> &CStr {
        self.values.get(parameter)
    }

    pub(crate) fn set(&mut self, parameter: Parameter, value: &CStr, host: Host) {
        self.host.get_or_insert(host);
        self.is_stale |= self.values.set(parameter, value);
        self.last_update = None;
    }

    /// Fills `output`, whose rows start `stride` bytes apart. Whatever goes wrong is shown there.
    pub(crate) fn update(&mut self, time: f64, under: Under<'_>, output: &mut [u8], stride: usize) {
        self.watch_for_slices(time, output);
        let Err(error) = caught(|| self.refresh().and_then(|()| self.draw(time, under, output, stride))) else {
            return;
        };
        if caught(|| self.show(&error).and_then(|()| self.draw(time, under, output, stride))).is_err() {
            self.content = Content::Nothing;
            under.copy_to(output);
        }
    }

    /// With `threads` set, MLT gives each band of a frame as a picture of its own, and does not say which it is.
    fn watch_for_slices(&mut self, time: f64, output: &[u8]) {
        let address = output.as_ptr().addr();
        let Some((last_time, last_address)) = self.last_update.replace((time, address)) else { return };
        let is_band = address != last_address && address.abs_diff(last_address).is_multiple_of(output.len());
        if last_time == time && is_band && self.host() != Host::Ffmpeg && !self.is_sliced {
            (self.is_sliced, self.is_stale) = (true, true);
        }
    }

    /// Builds the title again if a parameter or the scene's file has changed.
    fn refresh(&mut self) -> Result<()> {
        let file = title::file_version(&self.values);
        if !self.is_stale && file == self.file {
            return Ok(());
        }
        (self.is_stale, self.file) = (false, file);
        if self.is_sliced {
            return Err(
                Error::input("the host cuts the picture into slices").with_help("remove the property `threads`")
            );
        }
        let (width, height) = self.size;
        let canvas = title::canvas_for(width, height);
        let title = Title::shared(Request { values: self.values.clone(), canvas, file })?;
        let renderer = title.scene.fitted(width, height)?.renderer();
        self.content = Content::Title(title, renderer);
        Ok(())
    }

    fn show(&mut self, error: &Error) -> Result<()> {
        let (width, height) = (self.size.0.min(LONGEST_SIDE), self.size.1.min(LONGEST_SIDE));
        let scene = title::message(error, title::canvas_for(width, height))?;
        self.content = Content::Message(scene.fitted(width, height)?.renderer());
        Ok(())
    }

    fn draw(&mut self, time: f64, under: Under<'_>, output: &mut [u8], stride: usize) -> Result<()> {
        let host = self.host();
        let (frame, replaces) = match &mut self.content {
            Content::Title(title, renderer) => {
                let time = title.time_at(self.clock.seconds(time, host, title.time_unit, title.frame_rate)?);
                let is_opaque = title.scene.background().to_srgb8()[3] == u8::MAX;
                (time.map(|time| renderer.render(time)).transpose()?, is_opaque || matches!(under, Under::Nothing))
            }
            Content::Message(renderer) => (Some(renderer.render(0.0)?), false),
            Content::Nothing => (None, false),
        };
        match frame {
            Some(frame) if replaces => frame.copy_to(output, stride, AlphaMode::Straight),
            frame => {
                under.copy_to(output);
                frame.map_or(Ok(()), |frame| frame.composite_over(output, stride, AlphaMode::Straight))
            }
        }
    }
}

impl Under<'_> {
    fn copy_to(self, output: &mut [u8]) {
        match self {
            Self::Nothing => output.fill(0),
            Self::Picture(picture) => output.copy_from_slice(picture),
            Self::Output => {}
        }
    }
}

/// A panic that reached the host would end it, with the user's unsaved work.
fn caught(work: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Error::input("this title met a bug").with_help("report it, with the parameters and the host's log"))
    })
}
