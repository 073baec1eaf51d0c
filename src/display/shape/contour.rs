//! The geometry of one closed contour, given by its corners.

use glam::Vec2;

/// Each side, from the one that leaves the first corner.
pub(crate) fn sides(contour: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    (0..contour.len()).map(|index| [contour[index], *contour.get(index + 1).unwrap_or(&contour[0])])
}

/// Positive round ink, and negative round a hole.
pub(crate) fn signed_area(contour: &[Vec2]) -> f32 {
    sides(contour).map(|[from, to]| (from - contour[0]).perp_dot(to - contour[0])).sum::<f32>() / 2.0
}

pub(crate) fn perimeter(contour: &[Vec2]) -> f32 {
    sides(contour).map(|[from, to]| from.distance(to)).sum()
}

/// Whether `point` is inside the contours that these are the `sides` of, by the even-odd rule.
pub(crate) fn encloses(sides: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> bool {
    let crosses = |&[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    sides.filter(crosses).count() % 2 == 1
}

pub(crate) fn distance_to([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(point)
}

/// Makes `out` the part of `contour` where `height`, which is linear, is not negative.
///
/// Parts that fall apart stay joined by sides of no width. A [`Clipper`](super::Clipper) leaves none.
pub(crate) fn clip(contour: &[Vec2], height: impl Fn(Vec2) -> f32, out: &mut Vec<Vec2>) {
    out.clear();
    for [from, to] in sides(contour) {
        let (before, after) = (height(from), height(to));
        out.extend((before >= 0.0).then_some(from));
        out.extend(((before >= 0.0) != (after >= 0.0)).then(|| from.lerp(to, before / (before - after))));
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_right_triangle_has_its_known_measures() {
        let triangle = [vec2(1.0, 1.0), vec2(5.0, 1.0), vec2(1.0, 4.0)];
        assert_eq!((signed_area(&triangle), perimeter(&triangle)), (6.0, 12.0));
        assert!(encloses(sides(&triangle), vec2(2.0, 2.0)) && !encloses(sides(&triangle), vec2(4.0, 3.0)));
        assert_eq!([vec2(3.0, -1.0), vec2(8.0, 5.0)].map(|it| distance_to([triangle[0], triangle[1]], it)), [2.0, 5.0]);
        let mut tip = Vec::new();
        clip(&triangle, |point| point.x - 3.0, &mut tip);
        assert_eq!(signed_area(&tip), 1.5);
    }
}
