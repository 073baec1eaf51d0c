//! SVG path data.

use kurbo::BezPath;

use crate::{Error, Result, limits};

/// Reading an SVG arc takes more memory the larger it is, so no number in a path may pass this. It leaves room for
/// an arc's two flags, which may be written against the number after them.
const LARGEST_NUMBER: f64 = 1e3 * limits::LENGTH as f64;

pub(crate) fn refuse(why: String) -> Error {
    Error::input(why).with_help("write SVG path data, such as \"M 100 600 Q 960 200 1820 600\"")
}

/// The path, if it keeps to the limits.
pub(crate) fn parse(data: &str) -> Result<BezPath> {
    let too_far = || refuse(format!("the path goes further than {} px", limits::LENGTH));
    if data.len() > limits::PATH_BYTES {
        return Err(Error::input(format!("the path is longer than {} bytes", limits::PATH_BYTES))
            .with_help("simplify it in a drawing program"));
    }
    if magnitudes(data).any(|magnitude| magnitude > LARGEST_NUMBER) {
        return Err(too_far());
    }
    let path = BezPath::from_svg(data.trim()).map_err(|cause| refuse(format!("the path cannot be read: {cause}")))?;
    let frame = path.control_box().union_pt(kurbo::Point::ZERO);
    if !path.is_finite() || frame.size().max_side() > f64::from(limits::LENGTH) {
        return Err(too_far());
    }
    Ok(path)
}

/// The numbers in SVG path data, without their signs.
fn magnitudes(mut data: &str) -> impl Iterator<Item = f64> {
    fn after_digits(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_digit())
    }
    std::iter::from_fn(move || {
        let number = &data[data.find(|c: char| c.is_ascii_digit() || c == '.')?..];
        data = after_digits(number);
        data = data.strip_prefix('.').map_or(data, after_digits);
        data = data.strip_prefix(['e', 'E']).map_or(data, |power| after_digits(power.trim_start_matches(['+', '-'])));
        Some(number[..number.len() - data.len()].parse().unwrap_or_default())
    })
}
