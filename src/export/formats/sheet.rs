//! A contact sheet: frames of the animation in one picture, each with its time.

use glam::{UVec2, Vec3};
use image::imageops::FilterType;
use image::{DynamicImage, Rgba, RgbaImage};

use super::{Writer, burn_in};
use crate::export::Report;
use crate::export::job::Job;
use crate::export::options::Options;
use crate::export::png::PngEncoder;
use crate::export::prepass::Prepass;
use crate::export::region::Region;
use crate::export::sink::Sink;
use crate::raster::{Pixel, Surface, Transfer};
use crate::scene::FrameRenderer;
use crate::{Layer, Result, SceneSpec, Style};

/// The most pictures on a sheet.
const PICTURES: usize = 24;
/// The most that the pictures take up, in px. They are scaled down to fit, and never up.
const LARGEST: UVec2 = UVec2::new(1900, 1500);
/// Px around the ink in each picture, where the canvas has them.
const MARGIN: u32 = 12;
/// Px between pictures.
const GUTTER: u32 = 10;
/// The room for a label, and the size of its text, in px.
const LABEL: UVec2 = UVec2::new(130, 24);
const LABEL_FONT_SIZE: f32 = 14.0;

const PAGE: &str = "#16181c";
const LABEL_COLOR: &str = "#b4bac4";
/// Behind light text. It is not black, so that dark strokes and shadows show too.
const DARK_BACKDROP: Pixel = [62, 68, 80, 255];
const LIGHT_BACKDROP: Pixel = [222, 225, 230, 255];

pub(super) struct Sheet;

impl Writer for Sheet {
    fn name(&self) -> &'static str {
        "sheet"
    }

    fn burns_in(&self, _: &Options) -> bool {
        true
    }

    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()> {
        let video = job.options.over.as_ref();
        video.map(|video| burn_in::check_video(&job, video, report)).transpose()?;
        let mut sink = Sink::create(job.output())?;
        let (prepass, lights) =
            Prepass::with(&job, |seen: &mut bool, frame| *seen = *seen || has_light(frame.surface))?;
        let backdrop = if lights.contains(&true) { DARK_BACKDROP } else { LIGHT_BACKDROP };
        let canvas = Region::of_size(job.size());
        let (frames, crop) = match video {
            // The video moves even where the text does not.
            Some(_) if prepass.run_count() < PICTURES => {
                (spread(job.frame_count()).map(|it| job.frames.start + it).collect(), canvas)
            }
            Some(_) => (choose_frames(&prepass), canvas),
            None => (choose_frames(&prepass), prepass.total_bounds().or(canvas).with_margin(MARGIN, canvas.max)),
        };
        let grid = Grid::fit(frames.len() as u32, crop.size());
        let pictures = job.for_each_run(|pictures: &mut Vec<_>, run, worker| {
            for (cell, &frame) in frames.iter().enumerate().filter(|(_, frame)| run.contains(frame)) {
                let under = match video {
                    Some(video) => burn_in::still(&job, video, frame)?,
                    None => RgbaImage::from_pixel(crop.size().x, crop.size().y, Rgba(backdrop)),
                };
                pictures.push((cell, thumbnail(&crop.crop(worker.draw(frame)?), under, grid.picture)));
            }
            run.for_each(|_| job.advance());
            Ok(())
        })?;

        let mut page = labelled_page(&job, &frames, &grid)?;
        for (cell, picture) in pictures.into_iter().flatten() {
            let corner = grid.corner_of(cell) + UVec2::new((grid.cell.x - grid.picture.x) / 2, 0);
            for (y, row) in picture.as_chunks::<4>().0.chunks(grid.picture.x as usize).enumerate() {
                page.ink(corner.y as usize + y, corner.x as usize..corner.x as usize + row.len()).copy_from_slice(row);
            }
        }

        let mut png = Vec::new();
        PngEncoder::default().encode(&page, job.options.compression, &mut png);
        sink.put(&png)?;
        report.frames = frames.len() as u64;
        sink.finish(report)
    }
}

/// The first and the last, and others spread evenly over those that differ, so that a hold takes one picture.
fn choose_frames(prepass: &Prepass) -> Vec<u64> {
    spread(prepass.run_count() as u64).map(|run| prepass.first_frame_of(run as usize)).collect()
}

/// A number below `length` for each picture, evenly from the first to the last.
fn spread(length: u64) -> impl Iterator<Item = u64> {
    let count = length.min(PICTURES as u64);
    (0..count).map(move |cell| (cell * (length - 1) + (count - 1) / 2) / (count - 1).max(1))
}

/// Whether any ink is light enough to show well on the dark backdrop.
fn has_light(surface: &Surface) -> bool {
    let is_light =
        |&[r, g, b, a]: &Pixel| a > 0 && Vec3::new(r.into(), g.into(), b.into()).dot(Vec3::new(0.3, 0.6, 0.1)) > 120.0;
    (0..surface.height()).any(|y| surface.spans(y).any(|span| surface.row(y)[span].iter().any(is_light)))
}

/// `surface` over `picture`, at that `size`.
fn thumbnail(surface: &Surface, mut picture: RgbaImage, size: UVec2) -> RgbaImage {
    surface.copy_to(&mut picture, 4 * surface.width(), Transfer::OverStraight);
    DynamicImage::from(picture).resize_exact(size.x, size.y, FilterType::CatmullRom).into_rgba8()
}

/// The empty page, with a label under each cell.
fn labelled_page(job: &Job<'_>, frames: &[u64], grid: &Grid) -> Result<Surface> {
    let style = Style::new().font_size(LABEL_FONT_SIZE).font_weight(500.0).color(LABEL_COLOR.parse()?);
    // Or a label would wrap at the page's margin.
    let style = style.max_width(grid.size().x as f32);
    let mut spec = SceneSpec::new().size(grid.size().x, grid.size().y).background(PAGE.parse()?);
    for (cell, &frame) in frames.iter().enumerate() {
        let seconds = format!("{:.2} s", job.time_of(frame));
        let text = if job.options.time.is_some() { seconds } else { format!("{seconds}  ·  {frame}") };
        let center = (grid.corner_of(cell) + UVec2::new(grid.cell.x / 2, grid.picture.y + LABEL.y / 2 + 1)).as_vec2();
        spec = spec.layer(Layer::text(&text).style(style.clone()).position(center.x, center.y));
    }
    spec.build()?.renderer().render_surface(0.0).cloned()
}

/// Cells that are read like text, each a picture with a label under it. Sizes are in px.
struct Grid {
    columns: u32,
    rows: u32,
    picture: UVec2,
    cell: UVec2,
}

impl Grid {
    /// The grid in which `count` pictures of `size` come out largest, and then the one nearest to square.
    fn fit(count: u32, size: UVec2) -> Self {
        let with_columns = |columns: u32| {
            let rows = count.div_ceil(columns);
            let room = (LARGEST / UVec2::new(columns, rows)).saturating_sub(UVec2::new(GUTTER, GUTTER + LABEL.y));
            let scale = (room.as_vec2() / size.as_vec2()).min_element().min(1.0);
            let picture = (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
            Self { columns, rows, picture, cell: UVec2::new(picture.x.max(LABEL.x), picture.y + LABEL.y) }
        };
        let merit = |grid: &Self| (grid.picture.element_product(), std::cmp::Reverse(grid.size().max_element()));
        (1..=count).map(with_columns).max_by_key(merit).unwrap_or_else(|| with_columns(1))
    }

    fn size(&self) -> UVec2 {
        (self.cell + GUTTER) * UVec2::new(self.columns, self.rows) + GUTTER
    }

    fn corner_of(&self, cell: usize) -> UVec2 {
        (self.cell + GUTTER) * UVec2::new(cell as u32 % self.columns, cell as u32 / self.columns) + GUTTER
    }
}
