//! Compares each display list with the one before, to find the pixels that have to be drawn again.

use std::ops::Range;

use glam::Vec2;

use super::area::Area;
use crate::Rect;
use crate::display::DisplayList;

/// An item that has at least one in so many of the canvas's pixels is worth keeping in the backdrop.
const LARGE: usize = 8;
/// If fewer than one in so many items stay, all are drawn again, unless a large one at the bottom stays.
const FEW: usize = 16;

/// A fill or a whole group, outside any group.
pub(super) struct Item {
    pub(super) commands: Range<usize>,
    digest: u64,
    /// Holds all that it draws.
    pub(super) area: Area,
    /// If it ends in an inverted matte, a digest of the rest, and what holds the matte.
    matte: Option<(u64, Area)>,
}

impl Item {
    /// Holds all that differs from `old`, if nothing but their inverted mattes does.
    fn matte_damage(&self, old: &Self) -> Option<Area> {
        let ((rest, area), (old_rest, old_area)) = self.matte.zip(old.matte)?;
        (rest == old_rest).then(|| area.union(old_area))
    }
}

/// The items of the last two frames, and of the backdrop: a picture of large items at the bottom that stand still.
#[derive(Default)]
pub(super) struct DamageTracker {
    items: Vec<Item>,
    previous: Vec<Item>,
    /// Whether the items have areas of their own. While everything moves, they are not worth working out.
    has_areas: bool,
    /// Whether there has been a frame.
    is_warm: bool,
    /// The digests of the backdrop's items.
    backdrop: Vec<u64>,
}

/// How to get from the last frame to this one.
pub(super) struct Plan {
    /// Without one, nothing is kept.
    pub(super) damage: Option<Area>,
    /// The backdrop holds the items before these, and is to be given these.
    pub(super) for_backdrop: Range<usize>,
}

impl DamageTracker {
    pub(super) fn items(&self) -> &[Item] {
        &self.items
    }

    /// Makes the next frame start from nothing.
    pub(super) fn forget(&mut self) {
        self.items.clear();
        self.backdrop.clear();
        (self.has_areas, self.is_warm) = (false, false);
    }

    /// Takes the next frame's `list`. The last frame drew only within `inked`.
    pub(super) fn compare(&mut self, list: &DisplayList<'_>, canvas: Area, inked: Area) -> Plan {
        std::mem::swap(&mut self.items, &mut self.previous);
        let Self { items, previous, .. } = self;
        items.clear();
        // One more px allows for the rounding of positions.
        let around = |bounds: Rect| Area::around(bounds.inflated(Vec2::ONE)).intersection(canvas);
        items.extend(list.items().map(|(commands, digest)| {
            let matte = (commands.len() > 2).then(|| list.inverted_matte_of(commands.clone())).flatten();
            Item { commands, digest, area: canvas, matte: matte.map(|(rest, bounds)| (rest, around(bounds))) }
        }));
        let is_same = |(new, old): &(&Item, &Item)| new.digest == old.digest;
        let prefix = items.iter().zip(&*previous).take_while(is_same).count();
        let suffix = items[prefix..].iter().rev().zip(previous[prefix..].iter().rev()).take_while(is_same).count();
        let (changed, gone) = (prefix..items.len() - suffix, prefix..previous.len() - suffix);
        let had_areas = self.has_areas;
        let area_of = |item: &Item| around(list.bounds_of(item.commands.clone()));
        let stays = |pair: &(&Item, &Item)| is_same(pair) || pair.0.matte_damage(pair.1).is_some();
        let kept = prefix + suffix + items[changed.clone()].iter().zip(&previous[gone.clone()]).filter(stays).count();
        // A picture or a gradient at the bottom of a first frame is taken to stay, which spares drawing it twice.
        let is_shaded =
            |item: &Item| list.fill_at(item.commands.start).is_some_and(|fill| fill.paint().color().is_none());
        let still = if self.is_warm { prefix } else { usize::from(items.len() > 1 && is_shaded(&items[0])) };
        self.has_areas = kept * FEW > items.len() || items[..still].iter().any(|item| is_large(area_of(item), canvas));
        self.is_warm = true;
        if !self.has_areas {
            self.backdrop.clear();
            return Plan { damage: None, for_backdrop: 0..0 };
        }

        items.iter_mut().for_each(|item| item.area = area_of(item));
        // Items that keep their place in the order leave their pixels as they are.
        let mut damage = if had_areas { Area::default() } else { inked };
        for index in prefix..changed.end.max(gone.end) {
            let (new, old) = (items[..changed.end].get(index), previous[..gone.end].get(index));
            if new.zip(old).is_some_and(|pair| is_same(&pair)) {
                continue;
            }
            damage = match new.zip(old).and_then(|(new, old)| new.matte_damage(old)) {
                Some(area) => damage.union(area),
                None => new.into_iter().chain(old.filter(|_| had_areas)).fold(damage, |all, item| all.union(item.area)),
            };
        }
        let damage = damage.in_whole_blocks().intersection(canvas);
        Plan { damage: Some(damage), for_backdrop: self.plan_backdrop(still, canvas, damage) }
    }

    /// The first `still` items are those of the last frame.
    fn plan_backdrop(&mut self, still: usize, canvas: Area, damage: Area) -> Range<usize> {
        if !self.items.iter().map(|item| &item.digest).take(self.backdrop.len()).eq(&self.backdrop) {
            self.backdrop.clear();
        }
        let is_costly = |item: &Item| is_large(item.area, canvas) && item.area.meets(damage);
        let start = self.backdrop.len();
        let end = self.items[..still].iter().rposition(is_costly).map_or(0, |last| last + 1).max(start);
        self.backdrop.extend(self.items[start..end].iter().map(|item| item.digest));
        start..end
    }
}

fn is_large(area: Area, canvas: Area) -> bool {
    area.pixel_count() * LARGE >= canvas.pixel_count()
}
