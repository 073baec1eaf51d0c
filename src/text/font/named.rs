//! What a font's name stands for: a family, or one style of it.

use std::sync::Arc;

use super::names::Instance;
use super::{Font, FontFamily, Wanted};
use crate::input::names::folded;

/// A family, and the member of it that the name singled out, if it did.
#[derive(Clone, Debug)]
pub(in crate::text) struct NamedFont {
    pub(in crate::text) family: FontFamily,
    pub(in crate::text) member: Option<Member>,
}

#[derive(Clone, Debug)]
pub(in crate::text) struct Member {
    pub(super) font: Arc<Font>,
    pub(in crate::text) instance: Instance,
    /// Whether the name says how heavy it is, which "Condensed" and "Italic" do not.
    pub(in crate::text) names_weight: bool,
}

impl From<FontFamily> for NamedFont {
    fn from(family: FontFamily) -> Self {
        Self { family, member: None }
    }
}

impl NamedFont {
    /// What `name` stands for in `family`, if one of its fonts or instances goes by it.
    pub(super) fn find(family: &FontFamily, name: &str) -> Option<Self> {
        let name = folded(name);
        if family.fonts().iter().any(|font| font.names().families.contains(&name)) {
            return Some(family.clone().into());
        }
        let instances = family.fonts().iter().flat_map(|font| font.names().instances.iter().map(move |i| (font, i)));
        let matches = instances.filter(|(_, named)| named.names.contains(&name));
        Self::plainest(family, &name, matches.map(|(font, named)| (font, named.instance.clone())))
    }

    /// The same for a name that only the values of a variable font's axes spell.
    pub(super) fn spelled(family: &FontFamily, name: &str) -> Option<Self> {
        let name = folded(name);
        let matches = family.fonts().iter().filter_map(|font| Some((font, Instance::spelled(font, &name)?)));
        Self::plainest(family, &name, matches)
    }

    /// Either, for a family that is the only one to search.
    pub(in crate::text) fn within(family: &FontFamily, name: &str) -> Option<Self> {
        Self::find(family, name).or_else(|| Self::spelled(family, name))
    }

    /// A legacy family's name fits its bold and its italics too, and means the regular among them.
    fn plainest<'a>(
        family: &FontFamily,
        name: &str,
        matches: impl Iterator<Item = (&'a Arc<Font>, Instance)>,
    ) -> Option<Self> {
        let plainness = |wanted: Wanted| (wanted.italic, (wanted.weight - Wanted::REGULAR.weight).abs() as u32);
        let (font, instance) = matches.min_by_key(|(_, instance)| plainness(instance.wanted))?;
        let names_weight = instance.wanted.weight != Wanted::REGULAR.weight || name.ends_with("regular");
        Some(Self { family: family.clone(), member: Some(Member { font: font.clone(), instance, names_weight }) })
    }

    /// The font to draw with. Where bold or italic is added to a member, its own relatives come first.
    pub(super) fn best(&self, wanted: Wanted) -> &Arc<Font> {
        let Some(member) = &self.member else { return self.family.best(wanted) };
        if wanted == member.instance.wanted {
            return &member.font;
        }
        let is_stranger = |font: &Font| font.names().linked_family != member.font.names().linked_family;
        let fonts = [&member.font].into_iter().chain(self.family.fonts());
        fonts.min_by_key(|font| (wanted.distance(font), is_stranger(font))).unwrap_or(&member.font)
    }
}
