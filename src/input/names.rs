//! Matching the names that people type, and suggesting the one they meant.

use crate::Error;

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase)
}

/// Whether two names are the same but for letter case, `_`, `-` and spaces.
pub(crate) fn same(a: &str, b: &str) -> bool {
    if !(a.is_ascii() && b.is_ascii()) {
        return letters(a).eq(letters(b));
    }
    let [a, b] = [a, b].map(|name| name.bytes().filter(|c| !b"_- ".contains(c)).map(|c| c.to_ascii_lowercase()));
    a.eq(b)
}

/// Whether `name` is the [`same`] as one of the `known`.
pub(crate) fn is_any(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| same(known, name))
}

/// What all names that are the [`same`] have in common.
pub(crate) fn folded(name: &str) -> String {
    letters(name).collect()
}

/// The `known` names that `name` could be a slip for, the nearest first.
pub(crate) fn near<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    // The distances take time and memory for each pair of letters.
    let start = |name: &str| letters(name).take(64).collect::<String>();
    let name = start(name);
    let mut scored: Vec<(f64, &str)> = known
        .into_iter()
        .map(|candidate| {
            let other = start(candidate);
            let (edits, prefix) =
                (strsim::normalized_damerau_levenshtein(&name, &other), strsim::jaro_winkler(&name, &other));
            let is_part = name.len().min(other.len()) >= 3 && (other.contains(&name) || name.contains(&other));
            let is_one_slip = name.len() >= 4 && strsim::damerau_levenshtein(&name, &other) == 1;
            ((edits + prefix) / 2.0 + if is_part || is_one_slip { 0.2 } else { 0.0 }, candidate)
        })
        .filter(|(score, _)| *score > 0.62)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The error for a `name` that is no known `what` ("field", "preset").
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let error = Error::input(format!("unknown {what} `{name}`"));
    match near(name, known.iter().copied()).first() {
        Some(nearest) => error.with_help(format!("did you mean `{nearest}`?")),
        None if known.is_empty() => error,
        None => error.with_help(format!("use one of: {}", known.join(", "))),
    }
}

/// The value that `name` stands for among the `choices` of a `what`.
pub(crate) fn choose<'a, T>(
    what: &str,
    name: &str,
    choices: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Error> {
    let chosen = choices.clone().into_iter().find(|(known, _)| same(known, name));
    chosen.map(|(_, value)| value).ok_or_else(|| unknown(what, name, choices.into_iter().map(|(known, _)| known)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_separators_do_not_matter() {
        assert!(same("Blend Mode", "blend_mode") && same("blend-mode", "BlendMode"));
        assert!(!same("blend", "blend_mode"));
    }

    #[test]
    fn a_slip_gets_the_nearest_name_and_a_stranger_gets_the_list() {
        let known = ["opacity", "rotation", "translation"];
        assert_eq!(unknown("type", "rotaton", known).help(), Some("did you mean `rotation`?"));
        assert_eq!(unknown("type", "zzz", known).help(), Some("use one of: opacity, rotation, translation"));
    }
}
