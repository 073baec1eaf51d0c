//! The language that a caption file names, as a BCP 47 tag.

use std::sync::Arc;

/// Each language's two-letter code, and its other names. OpenAI's API gives the English name, and several formats the
/// three-letter code. These are the common ones, and those that change capitals or the forms of letters.
const NAMES: &str = "ar ara arabic, az aze azerbaijani, be bel belarusian, bg bul bulgarian, bn ben bengali, \
    bo bod tibetan, ca cat catalan, cs ces czech, da dan danish, de deu ger german, el ell gre greek, en eng english, \
    es spa spanish, fa fas per persian, fi fin finnish, fr fra fre french, he heb hebrew, hi hin hindi, \
    hr hrv croatian, hu hun hungarian, hy hye armenian, id ind indonesian, it ita italian, ja jpn japanese, \
    kk kaz kazakh, ko kor korean, lt lit lithuanian, mk mkd macedonian, mr mar marathi, ne nep nepali, \
    nl nld dut dutch, no nor norwegian, pl pol polish, ps pus pashto, pt por portuguese, ro ron rum romanian, \
    ru rus russian, sd snd sindhi, sk slk slovak, sr srp serbian, sv swe swedish, ta tam tamil, th tha thai, \
    tr tur turkish, tt tat tatar, uk ukr ukrainian, ur urd urdu, vi vie vietnamese, zh zho chi chinese mandarin, \
    yue cantonese";

fn known(name: &str) -> Option<&'static str> {
    NAMES.split(", ").find(|names| names.split(' ').any(|known| known.eq_ignore_ascii_case(name)))?.split(' ').next()
}

/// The tag for a code or a name such as `tr`, `en_us`, `tur` or `Turkish`. There is none for `auto` and the like.
pub(super) fn tag(name: &str) -> Option<Arc<str>> {
    let mut parts = name.trim().split(['-', '_']);
    let language = parts.next()?;
    let is_letters = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_code = matches!(language.len(), 2 | 3) && is_letters(language) && language != "und";
    let mut tag = known(language).or(is_code.then_some(language))?.to_ascii_lowercase();
    let mut parts = parts.filter(|part| is_letters(part)).peekable();
    if let Some(script) = parts.next_if(|part| part.len() == 4) {
        tag = format!("{tag}-{}{}", script[..1].to_ascii_uppercase(), script[1..].to_ascii_lowercase());
    }
    if let Some(region) = parts.next_if(|part| part.len() == 2) {
        tag = format!("{tag}-{}", region.to_ascii_uppercase());
    }
    Some(tag.into())
}

/// The language in a name such as `talk.tr.srt`, where downloaders and players put it.
pub(super) fn in_file_name(name: &str) -> Option<Arc<str>> {
    let [_, code, _] = name.rsplit(['/', '\\']).next()?.rsplitn(3, '.').collect::<Vec<_>>()[..] else { return None };
    known(code.split(['-', '_']).next()?).and_then(|_| tag(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_names_become_tags() {
        let tags = ["tr", "Turkish", "tur", "en_us", "zh-hant-tw", "es-419", "sw", "auto", "", "t r"].map(tag);
        let tags = tags.each_ref().map(|tag| tag.as_deref().unwrap_or("-"));
        assert_eq!(tags, ["tr", "tr", "tr", "en-US", "zh-Hant-TW", "es", "sw", "-", "-", "-"]);
        let named = ["a/talk.pt-BR.vtt", "tr.srt", "talk.old.srt", "a.tr.b/c"].map(in_file_name);
        assert_eq!(named, [Some("pt-BR".into()), None, None, None]);
    }
}
