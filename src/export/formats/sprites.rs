//! All frames in one PNG, with an atlas in the JSON form that Phaser, PixiJS and Aseprite share.

use std::ops::Range;
use std::path::{Path, PathBuf};

use glam::UVec2;
use serde_json::{Map, Value, json};

use super::Writer;
use crate::export::Report;
use crate::export::job::Job;
use crate::export::options::Options;
use crate::export::png::PngEncoder;
use crate::export::prepass::Prepass;
use crate::export::region::Region;
use crate::export::sink::Sink;
use crate::raster::Surface;
use crate::{AlphaMode, Error, Result, limits, memory};

/// Px between sprites, so that a filtered texture does not bleed from one to the next.
const GUTTER: u32 = 2;

pub(super) struct Sprites;

impl Writer for Sprites {
    fn name(&self) -> &'static str {
        "sprites"
    }

    fn files(&self, options: &Options, _: Range<u64>) -> Box<dyn Iterator<Item = PathBuf>> {
        Box::new(image_and_atlas(&options.output).into_iter())
    }

    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()> {
        if job.output().extension().is_none() {
            return Err(Error::input("a sprite sheet is a picture and an atlas")
                .with_help("name the picture, such as title.png: the atlas goes beside it"));
        }
        if job.frame_count() > limits::SPRITES {
            return Err(Error::input(format!("{} frames are too many for a sprite sheet", job.frame_count()))
                .with_help(format!("keep to {} frames, with a shorter duration or a lower rate", limits::SPRITES)));
        }
        let [image_path, atlas_path] = image_and_atlas(job.output());
        let mut image_sink = Sink::create(&image_path)?;
        let mut atlas_sink = Sink::create_json(&atlas_path)?;
        let prepass = Prepass::of(&job)?;
        let grid = Grid::new(&job, &prepass)?;

        // The sheet and its PNG, beside the thread that draws.
        let bytes = grid.size.as_u64vec2().element_product() * 8 + job.source.renderer_bytes();
        memory::check_room(bytes, || format!("a sprite sheet of {}x{}", grid.size.x, grid.size.y))?;
        let mut sheet = Surface::new(grid.size.x, grid.size.y, prepass.background);
        job.in_order(
            |_: &mut (), _| Ok(()),
            |_, rendered, frame| {
                if frame == rendered.frames.start {
                    grid.crop.copy(rendered.surface, &mut sheet, grid.corner_of(prepass.run_of(frame)));
                }
                Ok(())
            },
        )?;

        let mut png = Vec::new();
        PngEncoder::default().encode(&sheet, job.options.compression, &mut png);
        image_sink.put(&png)?;
        let image_name = image_path.file_name().unwrap_or_default().to_string_lossy();
        atlas_sink.put(format!("{:#}\n", atlas(&job, &prepass, &grid, &image_name)).as_bytes())?;
        report.frames = job.frame_count();
        image_sink.finish(report)?;
        atlas_sink.finish(report)
    }
}

fn image_and_atlas(output: &Path) -> [PathBuf; 2] {
    ["png", "json"].map(|extension| output.with_extension(extension))
}

/// Equal cells, one for each run, in rows that make the sheet about square.
struct Grid {
    /// The part of the canvas that each cell shows.
    crop: Region,
    columns: u32,
    size: UVec2,
}

impl Grid {
    fn new(job: &Job<'_>, prepass: &Prepass) -> Result<Self> {
        // Engines fill a trimmed margin with transparency, so a background cannot be trimmed.
        let is_trimmed = prepass.background[3] == 0;
        let crop = if is_trimmed { prepass.total_bounds().or(Region::CORNER) } else { Region::of_size(job.size()) };
        let (count, step) = (prepass.run_count() as u64, (crop.size() + GUTTER).as_u64vec2());
        let size_with = |columns: u64| step * glam::U64Vec2::new(columns, count.div_ceil(columns)) - u64::from(GUTTER);
        let columns = (1..=count).min_by_key(|&columns| size_with(columns).max_element()).unwrap_or(1);
        let size = size_with(columns);
        if size.max_element() > limits::CANVAS_SIDE.into() {
            return Err(Error::input(format!("the sprite sheet would be {}x{} px", size.x, size.y)).with_help(
                format!(
                    "keep each side to {} px, with smaller text, fewer frames or a lower rate",
                    limits::CANVAS_SIDE
                ),
            ));
        }
        Ok(Self { crop, columns: columns as u32, size: size.as_uvec2() })
    }

    fn corner_of(&self, cell: usize) -> UVec2 {
        (self.crop.size() + GUTTER) * UVec2::new(cell as u32 % self.columns, cell as u32 / self.columns)
    }
}

fn atlas(job: &Job<'_>, prepass: &Prepass, grid: &Grid, image_name: &str) -> Value {
    let name = image_name.trim_end_matches(".png");
    let (width, height) = job.size();
    let cell_at =
        |corner: UVec2| json!({ "x": corner.x, "y": corner.y, "w": grid.crop.size().x, "h": grid.crop.size().y });
    let entry = |frame: u64| {
        let sprite = json!({
            "frame": cell_at(grid.corner_of(prepass.run_of(frame))),
            "rotated": false,
            "trimmed": grid.crop != Region::of_size(job.size()),
            "spriteSourceSize": cell_at(grid.crop.min),
            "sourceSize": { "w": width, "h": height },
            "duration": job.ticks_of(frame, 1000.0),
        });
        (format!("{name}_{:04}", job.options.start_number + frame), sprite)
    };
    let frames: Map<String, Value> = job.frames.clone().map(entry).collect();
    json!({
        "frames": frames,
        "animations": { name: frames.keys().collect::<Vec<_>>() },
        "meta": {
            "app": "kinetype",
            "image": image_name,
            "format": "RGBA8888",
            "size": { "w": grid.size.x, "h": grid.size.y },
            "scale": "1",
            "frameRate": job.rate.as_f64(),
            "premultipliedAlpha": job.alpha == AlphaMode::Premultiplied,
        },
    })
}
