//! A style, for another size or another folder.

use std::path::Path;

use glam::Vec2;

use super::{Css, Extension, Fill, FontName, Glow, Padding, Shadow, Size, Stroke, Style};
use crate::limits::{BEVEL, BLUR, FONT_SIZE, LENGTH, STROKE_WIDTH};

impl Style {
    /// With everything that belongs to the letters `factor` times as large, within the limits.
    pub(crate) fn with_letters_scaled(&self, factor: f32) -> Self {
        let px = |length: f32, most: f32| (length * factor).clamp(-most, most);
        let shadow =
            |it: &Shadow| Shadow { offset: it.offset.map(|it| px(it, LENGTH)), blur: px(it.blur, BLUR), ..*it };
        let extended = |it: Css<Extension>| it.map(|it| it.length = px(it.length, LENGTH));
        Self {
            font_size: px(self.font_size, FONT_SIZE).max(1.0),
            letter_spacing: px(self.letter_spacing, LENGTH),
            word_spacing: px(self.word_spacing, LENGTH),
            character_width: self.character_width.map(|width| px(width, LENGTH).max(0.1)),
            stroke_width: px(self.stroke_width, STROKE_WIDTH),
            stroke: self.stroke.iter().map(|it| Stroke { width: px(it.width, STROKE_WIDTH), ..*it }).collect(),
            shadow: self.shadow.iter().map(shadow).collect(),
            glow: self.glow.iter().map(|it| Glow { radius: px(it.radius, BLUR), ..*it }).collect(),
            extrude: self.extrude.clone().map(extended),
            bevel: self.bevel.clone().map(|it| it.map(|it| it.width = px(it.width, BEVEL))),
            long_shadow: self.long_shadow.clone().map(extended),
            box_padding: self.box_padding.as_deref().map(|padding| scaled(padding, factor)),
            fill: self.fill.clone().map(|fill| {
                fill.map(|fill| {
                    if let Fill::Gradient(gradient) = fill {
                        gradient.scale_px(factor);
                    }
                })
            }),
            box_radius: self.box_radius.map(|radius| px(radius, LENGTH)),
            ..self.clone()
        }
    }

    /// With the room that it gives the text `factor` times as large.
    pub(crate) fn with_room_scaled(self, factor: f32) -> Self {
        let side = |length: f32| (length * factor).clamp(1.0, LENGTH);
        Self {
            max_width: self.max_width.map(side),
            margin: self.margin.as_deref().map(|margin| scaled(margin, factor)),
            fit: self.fit.as_deref().map(|fit| Size(fit.0.map(side)).into()),
            ..self
        }
    }

    /// With the paths of its fonts and its picture, which count from `folder`, written out in full.
    pub(crate) fn in_folder(&self, folder: &Path) -> Self {
        let mut style = Self { font: self.font.iter().map(|font| font.in_folder(folder)).collect(), ..self.clone() };
        if let Some(Fill::Image(path)) = self.fill.as_deref() {
            let path = folder.join(path);
            style.fill = Some(Css::new(format!("url({})", path.display()), Fill::Image(path)));
        }
        style
    }
}

impl FontName {
    /// If it is a file's, with its path counted from `folder`.
    pub(crate) fn in_folder(&self, folder: &Path) -> Self {
        if crate::Fonts::is_file(&self.0) {
            Self(folder.join(&self.0).to_string_lossy().into_owned())
        } else {
            self.clone()
        }
    }
}

fn scaled(padding: &Padding, factor: f32) -> Css<Padding> {
    Padding((padding.0 * factor).min(Vec2::splat(LENGTH))).into()
}
