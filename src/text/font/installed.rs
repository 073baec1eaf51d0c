//! The fonts that are installed: on this machine, or on the one where a pack was made.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::system::{Need, System};
use super::{Font, FontFamily, NamedFont, Wanted};
use crate::input::names;

/// WebAssembly has no system to ask for fonts.
pub(super) const HAS_SYSTEM: bool = cfg!(not(target_family = "wasm"));

/// What the system has answered so far. A pack keeps the answers, and has no system.
#[derive(Default)]
pub(super) struct Installed {
    system: Option<System>,
    /// Sorted, so that no choice depends on the order of a hash table.
    names: Vec<String>,
    /// The own name of the family that each name has led to.
    pub(super) aliases: BTreeMap<String, String>,
    /// By their own names. A family's files are opened when it is first asked for.
    pub(super) families: HashMap<String, Option<FontFamily>>,
    /// The families to try, by the name of a need.
    pub(super) fallbacks: BTreeMap<String, Vec<String>>,
}

impl Installed {
    /// Asks the system for its fonts.
    pub(super) fn scan() -> Self {
        let mut system = System::scan();
        let mut names = system.names();
        names.sort_unstable();
        Self { system: Some(system), names, ..Self::default() }
    }

    pub(super) fn of_answers(
        families: impl Iterator<Item = FontFamily>,
        aliases: BTreeMap<String, String>,
        fallbacks: BTreeMap<String, Vec<String>>,
    ) -> Self {
        let families: HashMap<_, _> = families.map(|family| (family.name().to_owned(), Some(family))).collect();
        let mut names: Vec<String> = families.keys().cloned().collect();
        names.sort_unstable();
        Self { system: None, names, aliases, families, fallbacks }
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// The family of this name, or the system's choice for a CSS generic name such as `serif`.
    pub(super) fn by_name(&mut self, name: &str) -> Option<NamedFont> {
        let own = self.own_name(name).or_else(|| {
            let loosely = self.names.iter().find(|known| names::same(known, name))?.clone();
            self.own_name(&loosely)
        })?;
        let family = self.family(&own)?;
        self.aliases.insert(name.to_owned(), own);
        // The system also lists a family under the legacy names of its members, such as "Inter Black".
        let member = (!names::same(family.name(), name)).then(|| NamedFont::find(&family, name)).flatten();
        Some(member.unwrap_or_else(|| family.into()))
    }

    /// The families, those first whose names begin most like `name`. Each is opened when it is reached.
    pub(super) fn by_likeness(&mut self, name: &str) -> impl Iterator<Item = FontFamily> + use<'_> {
        let name = names::folded(name);
        let shared = |known: &str| names::folded(known).chars().zip(name.chars()).take_while(|(a, b)| a == b).count();
        let mut order = self.names.clone();
        order.sort_by_cached_key(|known| (Reverse(shared(known)), known.len()));
        order.into_iter().filter_map(|known| {
            let own = self.own_name(&known)?;
            self.family(&own)
        })
    }

    /// The likeliest font for `need` that `accepts` takes.
    pub(super) fn find(&mut self, need: Need, wanted: Wanted, accepts: impl Fn(&Font) -> bool) -> Option<Arc<Font>> {
        let key = need.name();
        let order = self.fallbacks.remove(&key).unwrap_or_else(|| match present(&mut self.system) {
            Some(system) => system.fallback_order(need, &self.names),
            None => self.names.clone(),
        });
        let found = order.iter().find_map(|name| {
            let family = self.family(name)?;
            // A bold or an italic often has fewer characters than its regular.
            [wanted, Wanted::REGULAR].into_iter().map(|wanted| family.best(wanted)).find(|font| accepts(font)).cloned()
        });
        self.fallbacks.insert(key, order);
        found
    }

    fn own_name(&mut self, name: &str) -> Option<String> {
        match present(&mut self.system) {
            Some(system) => system.family_name(name),
            None => self.aliases.get(name).cloned().or_else(|| self.families.contains_key(name).then(|| name.into())),
        }
    }

    fn family(&mut self, own_name: &str) -> Option<FontFamily> {
        if let Some(family) = self.families.get(own_name) {
            return family.clone();
        }
        let family = present(&mut self.system)?.load(own_name);
        self.families.insert(own_name.to_owned(), family.clone());
        family
    }
}

/// The constant lets the linker leave out the code that asks it.
fn present(system: &mut Option<System>) -> Option<&mut System> {
    system.as_mut().filter(|_| HAS_SYSTEM)
}
