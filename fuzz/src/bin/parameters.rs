//! A parameter of the frei0r plug-in, read in each of its ways.

#![no_main]

#[path = "../../../bindings/frei0r/src/syntax.rs"]
mod syntax;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (pairs, words) = (syntax::pairs(text).unwrap_or_default(), syntax::words(text).unwrap_or_default());
    // JSON has escapes.
    if !text.starts_with(['{', '[']) {
        assert!(pairs.iter().all(|(name, value)| text.contains(name) && text.contains(value.as_str().unwrap())));
        assert!(words.iter().all(|word| !word.is_empty() && text.contains(word)));
    }
    assert!(syntax::seconds(text).ok().is_none_or(f64::is_finite));
    syntax::typed(text);
});
