//! A video's colour space, and filters that convert between it and ours.
//!
//! They are made of lookup tables and a matrix, since many builds of ffmpeg lack `zscale`.

use glam::{DMat3, DVec3};
use serde_json::Value;

use super::probe::known;

/// BT.2408's reference white, in cd/m². White text has it.
const REFERENCE_WHITE: f64 = 203.0;
/// The brightest that is told apart, in cd/m², and the display that HLG is reckoned for.
const PEAK: f64 = 1000.0;
/// The share of reference white above which tone mapping compresses.
const KNEE: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Primaries {
    Bt709,
    P3,
    Bt2020,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Transfer {
    /// SDR video, shown with a gamma of 2.4.
    Bt1886,
    Srgb,
    Pq,
    Hlg,
}

/// What a video's RGB values mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::export) struct VideoColor {
    primaries: Primaries,
    transfer: Transfer,
}

impl VideoColor {
    /// That of our own frames in a movie.
    pub(in crate::export) const BT709: Self = Self { primaries: Primaries::Bt709, transfer: Transfer::Bt1886 };

    pub(super) fn read(picture: &Value) -> Self {
        let transfer = match known(&picture["color_transfer"]) {
            Some("smpte2084") => Transfer::Pq,
            Some("arib-std-b67") => Transfer::Hlg,
            Some("iec61966-2-1") => Transfer::Srgb,
            _ => Transfer::Bt1886,
        };
        let primaries = match known(&picture["color_primaries"]) {
            Some("bt2020") => Primaries::Bt2020,
            Some("smpte431" | "smpte432") => Primaries::P3,
            None if matches!(transfer, Transfer::Pq | Transfer::Hlg) => Primaries::Bt2020,
            // Those of standard definition are near enough that players ignore them.
            _ => Primaries::Bt709,
        };
        Self { primaries, transfer }
    }

    pub(in crate::export) fn is_hdr(self) -> bool {
        matches!(self.transfer, Transfer::Pq | Transfer::Hlg)
    }

    /// Its matrix, as the `scale` filter calls it.
    pub(in crate::export) fn matrix(self) -> &'static str {
        if self.is_hdr() { "bt2020" } else { "bt709" }
    }

    /// Options of `scale` that give its YUV. Left alone, ffmpeg would use BT.601 and round loosely.
    pub(in crate::export) fn yuv_options(self) -> String {
        let flags = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp";
        format!("out_color_matrix={}:out_range=tv:flags={flags}", self.matrix())
    }

    /// A filter and output options that tag a movie. Older versions of ffmpeg heed the options, and newer ones the filter.
    pub(in crate::export) fn tags(self) -> (String, String) {
        let matrix = if self.is_hdr() { "bt2020nc" } else { "bt709" };
        let primaries = match self.primaries {
            Primaries::Bt709 => "bt709",
            Primaries::P3 => "smpte432",
            Primaries::Bt2020 => "bt2020",
        };
        let transfer = match self.transfer {
            Transfer::Bt1886 => "bt709",
            Transfer::Srgb => "iec61966-2-1",
            Transfer::Pq => "smpte2084",
            Transfer::Hlg => "arib-std-b67",
        };
        (
            format!("setparams=colorspace={matrix}:color_primaries={primaries}:color_trc={transfer}:range=tv"),
            format!("-colorspace {matrix} -color_primaries {primaries} -color_trc {transfer} -color_range tv"),
        )
    }

    /// Filters that take 16-bit RGB to `target`, if it differs. One of the two is BT.709.
    ///
    /// SDR white becomes reference white in HDR, and HDR is tone-mapped to SDR.
    pub(in crate::export) fn conversion(self, target: Self) -> Option<String> {
        if self.primaries == target.primaries && self.is_hdr() == target.is_hdr() {
            return None;
        }

        let to_signal = match (self.is_hdr(), target.is_hdr()) {
            (false, false) => self.transfer.to_signal("val/maxval"),
            (true, false) => {
                target.transfer.to_signal(&tone_mapped(&format!("(val/maxval*{})", PEAK / REFERENCE_WHITE)))
            }
            (_, true) => target.transfer.to_signal(&format!("val/maxval*{}", REFERENCE_WHITE / PEAK)),
        };

        let matrix = (target.primaries.to_xyz().inverse() * self.primaries.to_xyz()).transpose().to_cols_array();
        let names = ["rr", "rg", "rb", "gr", "gg", "gb", "br", "bg", "bb"];
        let mix: Vec<String> = names.iter().zip(matrix).map(|(name, value)| format!("{name}={value:.6}")).collect();
        Some(format!(
            "{},colorchannelmixer={},{}",
            lookup(&self.transfer.to_light()),
            mix.join(":"),
            lookup(&to_signal)
        ))
    }
}

impl Primaries {
    /// From linear RGB to XYZ, with a white of D65.
    fn to_xyz(self) -> DMat3 {
        let xyz = |(x, y): (f64, f64)| DVec3::new(x / y, 1.0, (1.0 - x - y) / y);
        let [red, green, blue] = match self {
            Self::Bt709 => [(0.64, 0.33), (0.3, 0.6), (0.15, 0.06)],
            Self::P3 => [(0.68, 0.32), (0.265, 0.69), (0.15, 0.06)],
            Self::Bt2020 => [(0.708, 0.292), (0.17, 0.797), (0.131, 0.046)],
        }
        .map(xyz);
        let unscaled = DMat3::from_cols(red, green, blue);
        unscaled * DMat3::from_diagonal(unscaled.inverse() * xyz((0.3127, 0.329)))
    }
}

/// The constants of BT.2100's curves.
const PQ: [f64; 5] = [2610.0 / 16384.0, 2523.0 / 32.0, 3424.0 / 4096.0, 2413.0 / 128.0, 2392.0 / 128.0];
const HLG: [f64; 3] = [0.178_832_77, 0.284_668_92, 0.559_910_73];

/// Curves as ffmpeg's expressions. Light is 1 at SDR's white or at HDR's [`PEAK`]. HLG's system gamma of 1.2 is
/// applied to each channel, which a table can do, and not to luminance.
impl Transfer {
    fn to_light(self) -> String {
        let ([m1, m2, c1, c2, c3], [a, b, c], v) = (PQ, HLG, "(val/maxval)");
        match self {
            Self::Bt1886 => format!("pow({v},2.4)"),
            Self::Srgb => format!("if(lte({v},0.04045),{v}/12.92,pow(({v}+0.055)/1.055,2.4))"),
            Self::Pq => {
                let power = format!("pow({v},1/{m2})");
                format!("pow(max({power}-{c1},0)/({c2}-{c3}*{power}),1/{m1})*10000/{PEAK}")
            }
            Self::Hlg => format!("pow(if(lte({v},0.5),{v}*{v}/3,(exp(({v}-{c})/{a})+{b})/12),1.2)"),
        }
    }

    fn to_signal(self, light: &str) -> String {
        let ([m1, m2, c1, c2, c3], [a, b, c]) = (PQ, HLG);
        match self {
            Self::Bt1886 => format!("pow({light},1/2.4)"),
            Self::Srgb => format!("if(lte({light},0.0031308),12.92*{light},1.055*pow({light},1/2.4)-0.055)"),
            Self::Pq => {
                let power = format!("pow({light}*{PEAK}/10000,{m1})");
                format!("pow(({c1}+{c2}*{power})/(1+{c3}*{power}),{m2})")
            }
            Self::Hlg => {
                let scene = format!("pow({light},1/1.2)");
                format!("if(lte({scene},1/12),sqrt(3*{scene}),{a}*log(12*{scene}-{b})+{c})")
            }
        }
    }
}

/// Keeps `light` up to the knee, and bends the rest towards 1.
fn tone_mapped(light: &str) -> String {
    format!("if(lte({light},{KNEE}),{light},1-(1-{KNEE})*exp(({KNEE}-{light})/(1-{KNEE})))")
}

fn lookup(curve: &str) -> String {
    let value = format!("'min({curve},1)*maxval+0.5'");
    format!("lutrgb=r={value}:g={value}:b={value}")
}
