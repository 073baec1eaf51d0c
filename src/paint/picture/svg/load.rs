//! From an SVG's name to its shapes.

use std::path::Path;

use super::shape::Svg;
use super::stored::StoredSvg;
use crate::assets::Loader;
use crate::{Color, Result, Warning, WarningKind, limits};

impl Svg {
    /// Whether the file at `path` is taken for one.
    pub(crate) fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg") || end.eq_ignore_ascii_case("svgz"))
    }

    /// `color` is its `currentColor`.
    pub(crate) fn load(loader: &Loader, path: &Path, color: Color) -> Result<Self> {
        let name = path.display().to_string();
        let (svg, losses) = match loader.resolved(path) {
            Some((pack, bytes)) => StoredSvg::read(&name, bytes, color)?
                .ok_or_else(|| pack.damaged(format_args!("the paths of {name} cannot be read")))?,
            None => parse(&name, &loader.bytes(path, limits::BINARY_FILE_BYTES)?, color)?,
        };
        let message = match losses.join(", ") {
            losses if !losses.is_empty() => {
                Some(format!("{name} is drawn without its {losses}; for all of it, save it as a PNG"))
            }
            _ => svg.shapes.is_empty().then(|| format!("{name} has no shape to draw; check its viewBox and its fills")),
        };
        Ok(Self { warning: message.map(|message| Warning::new(WarningKind::Output, message)), ..svg })
    }

    /// Its shapes, as a pack holds them.
    pub(crate) fn resolve(loader: &Loader, path: &Path) -> Result<Vec<u8>> {
        if let Some((_, bytes)) = loader.resolved(path) {
            return Ok(bytes.to_vec());
        }
        let (name, bytes) = (path.display().to_string(), loader.bytes(path, limits::BINARY_FILE_BYTES)?);
        let stored = |color| parse(&name, &bytes, color).map(|(svg, losses)| StoredSvg::of(&svg, losses));
        // The parser puts in `currentColor`, which shows where two of them give different colours.
        Ok(stored(Color::from_srgb8([0, 0, 0, 255]))?.with_current_color(stored(Color::WHITE)?).to_bytes())
    }
}

#[cfg(not(target_family = "wasm"))]
use super::convert::convert as parse;

#[cfg(target_family = "wasm")]
fn parse(name: &str, _: &[u8], _: Color) -> Result<(Svg, Vec<String>)> {
    Err(crate::Error::input(format!("{name} cannot be parsed in WebAssembly")).with_help_message(
        crate::message::message!["play a pack, in which ", crate::Term::Packing, " has turned it into paths"],
    ))
}
