//! Markup and spans.

use proptest::prelude::*;

use super::*;
use crate::{Color, Span};

fn set_markup(text: &str) -> Layout {
    set_any_script(markup(text).unwrap())
}

#[test]
fn markup_and_spans_say_the_same() {
    let red: Color = "red".parse().unwrap();
    let spans: RichText = [
        Span::new("a").bold(),
        Span::new("b").bold().italic().underline(),
        Span::new("c\n").color(red).font_size(30.0).font("Noto Serif").pause(0.25),
        Span::new("d").speed(2.0).preset("fade-out:speed=2,unit=word"),
    ]
    .into_iter()
    .collect();
    let text = "<B>a<i><u>b</u></i></b><pause=250ms><colour=red><size=20px><size=150%><font='Noto Serif'>c<br/></font>\
                </size></size></color><speed=2><Fade_Out:speed=2,unit=word>d</fade-out></speed>";
    assert_eq!(markup(text).unwrap(), spans);
    assert_eq!(markup(&spans.to_markup()).unwrap(), spans);
}

#[test]
fn written_markup_reads_back_the_same() {
    for text in [
        "",
        "<pause=1><wave></wave><shake>&lt;a<b>b<wave:x=&quot;>c</wave></b><wave></wave></shake><pause=2><pause=0.1>",
        "<size=1.1em><size=33%>a</size><font=A &amp; B&apos;><speed=0.3>b</speed></font></size>",
    ] {
        let parsed = markup(text).unwrap();
        assert_eq!(markup(&parsed.to_markup()).unwrap(), parsed);
    }
    let dim = RichText::from(Span::new("a").color(Color::linear(0.3, 0.001, 1.0, 0.31)));
    let read = markup(&dim.to_markup()).unwrap().runs[0].1.color.unwrap();
    assert!(glam::Vec4::from(read).abs_diff_eq(glam::Vec4::new(0.3, 0.001, 1.0, 0.31), 1e-5));
}

#[test]
fn tags_and_pauses_find_their_characters() {
    let layout =
        set_markup("e\u{301}\r\n<wave>b<shake:x=1>c</shake></wave><pause=1>\n<pause=0.5><speed=4>d</speed><pause=9>");
    let spans: Vec<_> =
        layout.spans.iter().map(|span| (span.characters.clone(), &*span.tag.name, &*span.tag.arguments)).collect();
    assert_eq!(spans, [(1..3, "wave", ""), (2..3, "shake", "x=1")]);
    assert_eq!(layout.spans[1].tag.place.as_ref().unwrap().to_string(), "text:2:8");
    let reveal: Vec<_> = layout.attributes.iter().map(|attributes| (attributes.pause, attributes.speed)).collect();
    assert_eq!(reveal, [(0.0, 1.0), (0.0, 1.0), (0.0, 1.0), (1.5, 4.0)]);
}

#[test]
fn formats_stay_with_their_letters_in_capitals() {
    let layout = set(markup("ß<color=red>ß</color>x").unwrap(), json!({ "uppercase": true }));
    let colored: Vec<_> = layout.attributes.iter().map(|attributes| attributes.color.is_some()).collect();
    assert_eq!(colored, [false, false, true, true, false]);
    assert_eq!(layout.attributes.iter().map(|attributes| attributes.source).collect::<Vec<_>>(), [0, 0, 2, 2, 4]);
}

#[test]
fn shaping_runs_across_tags_that_keep_the_font() {
    for (tagged, plain) in [("ص<color=red>ب</color><u>ا</u>ح", "صباح"), ("A<wave>V</wave><pause=1>A", "AVA")] {
        assert_eq!(set_markup(tagged).glyphs, set_any_script(plain).glyphs);
    }
    assert_eq!(ids(&set_markup("ص<b>ب</b><size=50>ا</size>ح")), ids(&set_any_script("صباح")));
}

#[test]
fn a_larger_span_makes_its_line_taller() {
    let layout = set_markup("a\nb<size=2em>c</size>");
    assert_near(layout.lines[1].baseline - layout.lines[0].baseline, 100.0 * DESCENT + 200.0 * ASCENT);
    assert_near(layout.characters[2].cell.size().y, 2.0 * layout.characters[1].cell.size().y);
}

#[test]
fn an_underline_is_unbroken_and_stops_at_the_last_letter() {
    let layout = set(markup("<u>a b </u>\nc").unwrap(), json!({ "letter_spacing": 10 }));
    let pieces: Vec<_> = layout.attributes.iter().filter_map(|attributes| attributes.underline).collect();
    assert_eq!(pieces.len(), 3);
    pieces.windows(2).for_each(|pair| assert_near(pair[0].max.x, pair[1].min.x));
    assert_near(pieces[2].max.x, layout.lines[0].rect.max.x);
    assert!(pieces[0].min.y > layout.lines[0].baseline && pieces[0].size().y > 1.0);
}

#[test]
fn entities_and_harmless_signs_are_text() {
    assert_eq!(
        markup("&lt;b&gt; &amp;lt; &#x41;&#66; R&D; 1 < 2 <3 >").unwrap().as_str(),
        "<b> &lt; AB R&D; 1 < 2 <3 >"
    );
}

#[test]
fn a_wrong_tag_is_an_error_with_its_column_and_a_fix() {
    for (text, expected) in [
        ("é <wav>x</wav>", "text:1:3: unknown tag <wav>; did you mean <wave>?"),
        ("a\n<b>x", "text:2:1: <b> is never closed; add </b> where it ends"),
        ("<b><i>x</b></i>", "text:1:8: </b> comes while <i> is still open; write </i> first"),
        ("x</u>", "text:1:2: </u> closes nothing; remove it"),
        ("a<b c<i>", "text:1:2: this tag has no `>`; for a plain `<`, write &lt;"),
        ("<size=big>", "text:1:1: `big` is not a size; write it like <size=48> in px, or <size=150%>"),
        ("<color>", "text:1:1: <color> needs a value; write it like <color=#ff8000>"),
        ("<b=1>", "text:1:1: <b> takes no value; write <b>"),
    ] {
        assert_eq!(markup(text).unwrap_err().to_string(), expected);
    }
    let error = try_set(markup("a <font=Intr>b</font>").unwrap(), json!({})).unwrap_err();
    assert_eq!(error.to_string(), "text:1:3: unknown font family `Intr`; did you mean `Inter`?");
}

#[test]
fn numbers_out_of_range_are_refused() {
    for value in ["NaN", "1e999", "-1", "1e30"] {
        for text in [format!("<size={value}>a</size>"), format!("<speed={value}>a</speed>"), format!("<pause={value}>")]
        {
            assert!(markup(&text).unwrap_err().message().contains("cannot be"), "{text}");
        }
    }
    for span in [Span::new("a").font_size(f32::NAN), Span::new("a").speed(0.0), Span::new("a").pause(-1.0)] {
        assert!(try_set(span, json!({})).unwrap_err().message().contains("cannot be"));
    }
    assert!(markup(&"<b>".repeat(65)).unwrap_err().message().contains("more than 64 tags"));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn escaped_text_stays_literal(text in "(<b>|</b>|&lt;|&#65;|[<>&;a/é ]){0,12}") {
        prop_assert_eq!(markup(&RichText::escape(&text)).unwrap(), RichText::from(text));
    }

    #[test]
    fn any_markup_parses_or_has_an_error_with_a_place(text in "(<|</|>|=|:|b|size|pause|wave|é|1|%|&#|;|\"){0,10}") {
        prop_assert!(markup(&text).err().is_none_or(|error| error.place().is_some()));
    }
}
