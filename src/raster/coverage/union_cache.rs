//! Remembers the unions of shapes that are drawn together.

use glam::Vec2;

use super::key_map::KeyMap;
use crate::display::{PlacedShape, Shape, ShapeBuilder};

/// The cache is emptied when its shapes and keys hold this many corners and parts.
const CAPACITY: usize = 1 << 18;

/// A part's shape, and the bits of its offset.
type PartKey = (u64, u64);

#[derive(Default)]
pub(super) struct UnionCache {
    indices: KeyMap<Vec<PartKey>, usize>,
    shapes: Vec<Shape>,
    size: usize,
    key: Vec<PartKey>,
    builder: Option<Box<ShapeBuilder>>,
    /// The last two parts that lay apart.
    pair: Shape,
}

impl UnionCache {
    /// `parts` as one shape.
    #[inline]
    pub(super) fn merge<'a>(&'a mut self, parts: &[PlacedShape<'a>]) -> Option<PlacedShape<'a>> {
        match parts {
            [] => None,
            [only] => Some(*only),
            // Such as the two digits of a wheel, which have new places in each frame.
            [above, below]
                if (above.shape.bounds().max + above.offset).y + 1.0 < (below.shape.bounds().min + below.offset).y =>
            {
                self.pair.set_apart([above, below].map(|part| (part.shape, part.offset)));
                Some(PlacedShape::new(&self.pair, Vec2::ZERO))
            }
            _ => Some(PlacedShape::new(self.union(parts), Vec2::ZERO)),
        }
    }

    fn union(&mut self, parts: &[PlacedShape<'_>]) -> &Shape {
        self.key.clear();
        self.key.extend(parts.iter().map(|part| (part.shape.id(), bytemuck::cast::<Vec2, u64>(part.offset))));
        if let Some(&index) = self.indices.get(&self.key) {
            return &self.shapes[index];
        }
        if self.size > CAPACITY {
            self.indices.clear();
            self.shapes.clear();
            self.size = 0;
        }
        let mut union = Shape::default();
        self.builder.get_or_insert_default().union(parts.iter().map(|part| (part.shape, part.offset)), &mut union);
        self.size += parts.len() + union.flat_contours().points.len();
        self.indices.insert(self.key.clone(), self.shapes.len());
        self.shapes.push_mut(union)
    }
}
