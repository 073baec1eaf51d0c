//! A picture's colour profile, and the conversion from it to sRGB. As in browsers, an unusable one is ignored.

use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, RgbaImage};
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout, MatrixCoefficients, ToneReprCurve,
    TransferCharacteristics, TransformF64Executor, TransformOptions,
};
use palette::LinSrgb;
use palette::encoding::{FromLinear, IntoLinear, Srgb};

/// How many pixels are converted at once.
const BATCH: usize = 4096;
const LEVELS: usize = 4096;

/// The profile of the file in `bytes`, whose embedded ICC profile is `icc`.
pub(super) fn read(bytes: &[u8], icc: Option<Vec<u8>>) -> Option<ColorProfile> {
    let embedded = || ColorProfile::new_from_slice(&icc?).ok();
    let Ok(png) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return embedded() };
    // In the order of precedence that PNG gives its chunks.
    from_code_points(png.info()).or_else(embedded).or_else(|| from_gamma_and_primaries(png.info()))
}

pub(super) fn is_hdr(profile: &ColorProfile) -> bool {
    use TransferCharacteristics::{Hlg, Smpte2084};
    profile.cicp.is_some_and(|cicp| matches!(cicp.transfer_characteristics, Hlg | Smpte2084))
}

fn from_code_points(png: &png::Info<'_>) -> Option<ColorProfile> {
    use TransferCharacteristics::{Bt601, Bt709, Bt202010bit, Bt202012bit, Srgb};
    let codes = png.coding_independent_code_points?;
    let transfer_characteristics = match codes.transfer_function.try_into().ok()? {
        // A frame of a video is shown as it is, and not by the inverse of the camera's curve.
        Bt601 | Bt709 | Bt202010bit | Bt202012bit => Srgb,
        other => other,
    };
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: codes.color_primaries.try_into().ok()?,
        transfer_characteristics,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    profile.red_trc.is_some().then_some(profile)
}

fn from_gamma_and_primaries(png: &png::Info<'_>) -> Option<ColorProfile> {
    let gamma = png.gama_chunk.filter(|_| png.srgb.is_none())?.into_value();
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    if let Some(given) = png.chrm_chunk {
        let points = [given.white, given.red, given.green, given.blue]
            .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
        let [white, red, green, blue] = points;
        let area = (green.x - red.x) * (blue.y - red.y) - (green.y - red.y) * (blue.x - red.x);
        if area.abs() > 0.01 && points.iter().all(|point| point.y > 0.0) {
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
    }
    // Programs write 1/2.2 when they mean sRGB.
    if (0.1..=10.0).contains(&gamma) && (gamma * 2.2 - 1.0).abs() > 0.05 {
        let curve = Some(ToneReprCurve::Parametric(vec![1.0 / gamma]));
        (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
    }
    Some(profile)
}

/// An RGB or a grey picture in sRGB.
pub(super) fn to_srgb(picture: DynamicImage, profile: Option<&ColorProfile>) -> RgbaImage {
    let conversion = profile.and_then(|profile| match profile.color_space {
        DataColorSpace::Rgb => ToSrgb::new(profile, Layout::Rgb),
        DataColorSpace::Gray if !picture.color().has_color() => ToSrgb::new(profile, Layout::Gray),
        _ => None,
    });
    let Some(conversion) = conversion.filter(|conversion| !conversion.changes_nothing()) else {
        return picture.into_rgba8();
    };
    let size = (picture.width(), picture.height());
    match picture.color().bytes_per_pixel() / picture.color().channel_count() {
        1 => conversion.convert(size, &picture.into_rgba8(), |sample| f64::from(sample) / 255.0),
        _ => conversion.convert(size, &picture.into_rgba16(), |sample| f64::from(sample) / 65535.0),
    }
}

/// A conversion to sRGB. It works in `f64`, for which moxcms has no paths that differ by processor.
pub(super) struct ToSrgb {
    transform: Arc<TransformF64Executor>,
    /// How many of a pixel's four samples are colour. If fewer than all, the last is alpha.
    channels: usize,
    /// The byte for each of [`LEVELS`] steps from 0 to 1, if that is not the nearest.
    curve: Option<Vec<u8>>,
}

impl ToSrgb {
    fn new(profile: &ColorProfile, layout: Layout) -> Option<Self> {
        let options = TransformOptions {
            allow_use_cicp_transfer: false,
            prefer_fixed_point: false,
            ..TransformOptions::default()
        };
        let transform = profile.create_transform_f64(layout, &ColorProfile::new_srgb(), Layout::Rgb, options).ok()?;
        // A damaged profile may fail only when it is used.
        transform.transform(&[0.5; 4][..layout.channels()], &mut [0.0; 3]).ok()?;
        Some(Self { transform, channels: layout.channels(), curve: None })
    }

    /// With black point compensation, as print designers see their work: all inks together are black, and not dark grey.
    pub(super) fn from_cmyk(profile: &ColorProfile) -> Option<Self> {
        let conversion = Self::new(profile, Layout::Rgba).filter(|_| profile.color_space == DataColorSpace::Cmyk)?;
        let mut darkest = [0.0; 3];
        conversion.transform.transform(&[1.0; 4], &mut darkest).ok()?;
        let LinSrgb::<f64> { red, green, blue, .. } = palette::Srgb::from(darkest).into_linear();
        let black = (0.2126 * red + 0.7152 * green + 0.0722 * blue).clamp(0.0, 0.2);
        let byte = |level: usize| {
            let light: f64 = Srgb::into_linear(level as f64 / (LEVELS - 1) as f64);
            let signal: f64 = Srgb::from_linear((light - black).max(0.0) / (1.0 - black));
            (signal * 255.0 + 0.5) as u8
        };
        Some(Self { curve: Some((0..LEVELS).map(byte).collect()), ..conversion })
    }

    /// Converts four `samples` a pixel, each of which `unit` brings to 0 … 1.
    pub(super) fn convert<T: Copy>(
        &self,
        (width, height): (u32, u32),
        samples: &[T],
        unit: impl Fn(T) -> f64,
    ) -> RgbaImage {
        let byte = |value: f64| match &self.curve {
            Some(curve) => curve[((value * (LEVELS - 1) as f64 + 0.5) as usize).min(LEVELS - 1)],
            None => (value * 255.0 + 0.5) as u8,
        };
        let mut picture = RgbaImage::new(width, height);
        let (mut colors, mut converted) = (Vec::new(), Vec::new());
        let batches = samples.as_chunks::<4>().0.chunks(BATCH).zip(picture.as_chunks_mut::<4>().0.chunks_mut(BATCH));
        for (sources, pixels) in batches {
            colors.clear();
            colors.extend(sources.iter().flat_map(|source| &source[..self.channels]).map(|&sample| unit(sample)));
            converted.resize(3 * sources.len(), 0.0);
            self.transform.transform(&colors, &mut converted).expect("both hold the same number of whole pixels");
            for ((pixel, source), &[red, green, blue]) in pixels.iter_mut().zip(sources).zip(converted.as_chunks().0) {
                let alpha = if self.channels == 4 { 1.0 } else { unit(source[3]) };
                *pixel = [red, green, blue, alpha].map(byte);
            }
        }
        picture
    }

    /// Whether the profile is one of the many spellings of sRGB, whose rounding should not touch the pixels.
    fn changes_nothing(&self) -> bool {
        const PROBES: [u8; 6] = [8, 32, 64, 128, 192, 255];
        let colors = PROBES.into_iter().flat_map(|a| PROBES.map(|b| [[a, b, b, 255], [b, a, b, 255], [b, b, a, 255]]));
        let colors: Vec<[u8; 4]> =
            colors.flatten().filter(|&[r, g, b, _]| self.channels > 1 || (r == g && g == b)).collect();
        let converted =
            self.convert((colors.len() as u32, 1), colors.as_flattened(), |sample| f64::from(sample) / 255.0);
        converted.iter().zip(colors.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2)
    }
}
