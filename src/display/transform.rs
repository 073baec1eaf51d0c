//! Points and rectangles under transforms that may have perspective.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3};

use crate::Rect;

/// What has a smaller w is at or behind the camera.
pub(crate) const NEAR: f64 = 1e-6;

/// Where `transform` takes `point`.
pub(crate) fn project(transform: Mat3, point: Vec2) -> Vec2 {
    let mapped = transform * point.extend(1.0);
    mapped.truncate() / mapped.z
}

/// The linear map that approximates `transform` near `point`.
pub(crate) fn jacobian(transform: Mat3, point: Vec2) -> Mat2 {
    let mapped = transform * point.extend(1.0);
    let column = |axis: Vec3| (axis - mapped * (axis.z / mapped.z)).truncate() / mapped.z;
    Mat2::from_cols(column(transform.x_axis), column(transform.y_axis))
}

/// The affine transform that agrees with `transform` around `point`.
pub(crate) fn linearized(transform: Mat3, point: Vec2) -> Affine2 {
    if is_affine(&transform) {
        return Affine2::from_mat3(transform);
    }
    let linear = jacobian(transform, point);
    Affine2::from_mat2_translation(linear, project(transform, point) - linear * point)
}

/// `transform`, and then a translation by `offset`.
#[inline]
pub(crate) fn translated(transform: Mat3, offset: Vec2) -> Mat3 {
    let column = |column: Vec3| column + (offset * column.z).extend(0.0);
    Mat3::from_cols(column(transform.x_axis), column(transform.y_axis), column(transform.z_axis))
}

/// The larger of the factors by which `transform` scales the two axes.
pub(crate) fn greatest_scale(transform: Affine2) -> f32 {
    transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length())
}

/// Whether `transform` keeps parallel lines parallel.
pub(crate) fn is_affine(transform: &Mat3) -> bool {
    transform.x_axis.z == 0.0 && transform.y_axis.z == 0.0 && transform.z_axis.z == 1.0
}

/// Whether `transform` only scales along the axes and moves.
#[inline]
pub(crate) fn is_upright(transform: &Mat3) -> bool {
    is_affine(transform) && transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0
}

/// A rectangle that holds all that is seen of `rect` under `transform`. It is infinite if `rect` passes the camera.
pub(crate) fn transformed_bounds(rect: Rect, transform: Mat3) -> Rect {
    if rect.is_empty() || !transform.is_finite() {
        return Rect::EMPTY;
    }
    let corners = rect.corners().map(|corner| transform * corner.extend(1.0));
    match corners.iter().filter(|corner| f64::from(corner.z) >= NEAR).count() {
        0 => Rect::EMPTY,
        4 if corners.iter().all(|corner| corner.is_finite()) => {
            Rect::around(corners.map(|corner| corner.truncate() / corner.z))
        }
        _ => Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY },
    }
}

/// A rectangle that holds `rect` under `transform`. An infinite one stays so.
pub(crate) fn transformed(rect: Rect, transform: impl Into<Mat3>) -> Rect {
    if rect.size().is_finite() { transformed_bounds(rect, transform.into()) } else { rect }
}
