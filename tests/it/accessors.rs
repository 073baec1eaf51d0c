//! Each typed setter writes its own field, and each getter reads it back.

use kinetype::curve::{Curve, Key};
use kinetype::glam::Vec2;
use kinetype::preset::{Expression, WrapMode};
use kinetype::*;
use serde_json::json;

/// Sets each field alone on `$start`. Its getter gives the value, which is not the default.
macro_rules! assert_read_back {
    ($start:expr; $($set:ident($($argument:expr),*) $(.$then:ident())? => $get:ident $(.$finish:ident())? == $value:expr;)*) => {$(
        assert_eq!($start.$set($($argument),*)$(.$then())?.$get()$(.$finish())?, $value, stringify!($set));
        assert_ne!($start.$get()$(.$finish())?, $value, stringify!($set));
    )*};
}

#[test]
fn a_style_reads_back() {
    let (red, pair) = ("red".parse::<Color>().unwrap(), Vec2::new(3.0, 4.0));
    assert_read_back! { Style::new();
        font("Serif") => get_fonts.last() == Some("Serif");
        font_size(7.0) => get_font_size == 7.0;
        font_weight(300.0) => get_font_weight == Some(300.0);
        font_variation("opsz", 20.0).unwrap() => get_font_variations.last() == Some((*b"opsz", 20.0));
        font_feature("tnum", 1.0).unwrap() => get_font_features.last() == Some((*b"tnum", 1.0));
        italic(true) => get_italic == true;
        uppercase(true) => get_uppercase == true;
        underline(true) => get_underline == true;
        lang("tr") => get_lang == Some("tr");
        direction(Direction::Rtl) => get_direction == Direction::Rtl;
        writing_mode(WritingMode::Upright) => get_writing_mode == WritingMode::Upright;
        word_break(WordBreak::Character) => get_word_break == WordBreak::Character;
        align(Align::Right) => get_align == Align::Right;
        max_width(7.0) => get_max_width == Some(7.0);
        max_lines(7) => get_max_lines == Some(7);
        balance(true) => get_balance == true;
        fit(3.0, 4.0) => get_fit == Some(pair);
        fit_lines(true) => get_fit_lines == true;
        margin(3.0, 4.0) => get_margin == Some(pair);
        line_height(7.0) => get_line_height == Some(7.0);
        letter_spacing(7.0) => get_letter_spacing == 7.0;
        word_spacing(7.0) => get_word_spacing == 7.0;
        character_width(7.0) => get_character_width == Some(7.0);
        tab_size(7.0) => get_tab_size == 7.0;
        tab_stops("70px").unwrap() => get_tab_stops == "70px";
        arc(7.0) => get_arc == Some(7.0);
        path("M0 0 L9 9") => get_path == Some("M0 0 L9 9");
        path_offset(7.0) => get_path_offset == 7.0;
        perspective(7.0) => get_perspective == 7.0;
        color(red) => get_color == red;
        fill("linear-gradient(red, blue)").unwrap() => get_fill == Some("linear-gradient(red, blue)");
        fill_scope(FillScope::Word) => get_fill_scope == FillScope::Word;
        stroke(7.0, red) => get_stroke == (7.0, red);
        outer_stroke(7.0, red) => get_outer_strokes.last() == Some((7.0, red));
        stroke_dash("3 4").unwrap() => get_stroke_dash == Some("3 4");
        stroke_cap(StrokeCap::Square) => get_stroke_cap == StrokeCap::Square;
        shadow(pair, 7.0, Some(red)) => get_shadows.last() == Some((pair, 7.0, Some(red)));
        glow(7.0, Some(red)) => get_glows.last() == Some((7.0, Some(red)));
        extrude("7px").unwrap() => get_extrude == Some("7px");
        bevel("7px").unwrap() => get_bevel == Some("7px");
        long_shadow("7px").unwrap() => get_long_shadow == Some("7px");
        box_color(red) => get_box_color == Some(red);
        box_scope(BoxScope::Word) => get_box_scope == BoxScope::Word;
        box_radius(7.0) => get_box_radius == Some(7.0);
        box_padding(3.0, 4.0) => get_box_padding == Some(pair);
        caret("block").unwrap() => get_caret == Some("block");
    }
}

#[test]
fn a_layer_and_its_parts_read_back() {
    let (pair, rise) = (Vec2::new(3.0, 4.0), [PresetSource::from("rise")]);
    let (stack, scroll) =
        (Stack::new(StackDirection::Row, 7.0, StackAlign::End), Scroll::new(ScrollDirection::Down, 7.0));
    assert_read_back! { Layer::text("Hi");
        id("a") => get_id == Some("a");
        read_markup(true) => get_markup == true;
        style(Style::new().arc(7.0)) => get_style == &Style::new().arc(7.0);
        position(3.0, 4.0) => get_position == Some(pair);
        anchor(Anchor::Left) => get_anchor == Anchor::Left;
        offset(3.0, 4.0) => get_offset == pair;
        scale(3.0, 4.0) => get_scale == pair;
        blur(3.0, 4.0) => get_blur == pair;
        rotation(7.0) => get_rotation == 7.0;
        rotation_x(7.0) => get_rotation_x == 7.0;
        rotation_y(7.0) => get_rotation_y == 7.0;
        opacity(0.5) => get_opacity == 0.5;
        stack(stack) => get_stack == Some(stack);
        sequence(Sequence::new(7.0)) => get_sequence == Some(Sequence::new(7.0));
        scroll(scroll) => get_scroll == Some(scroll);
        fixed(true) => get_fixed == true;
        visible(false) => get_visible == false;
        blend(LayerBlend::Screen) => get_blend == LayerBlend::Screen;
        matte("a", MatteMode::Luma) => get_matte == Some(("a", MatteMode::Luma));
        start(7.0) => get_start == 7.0;
        duration(7.0) => get_duration == Some(7.0);
        hold(7.0) => get_hold == Some(7.0);
        in_duration(7.0) => get_in_duration == Some(7.0);
        out_duration(7.0) => get_out_duration == Some(7.0);
        named_preset("rise") => get_presets == rise;
        entrance("rise") => get_entrance == rise;
        looping("rise") => get_looping == rise;
        exit("rise") => get_exit == rise;
        change("rise") => get_change == rise;
        clip(LayerClip::new("rise")) => get_clips == [LayerClip::new("rise")];
        then("Bye") => get_then == ["Bye"];
        change_duration(7.0) => get_change_duration == Some(7.0);
        stay(7.0) => get_stay == Some(7.0);
        cycle(true) => get_cycle == true;
        cps(7.0) => get_cps == Some(7.0);
        punctuation_pause(7.0) => get_punctuation_pause == Some(7.0);
        word_times([7.0]) => get_word_times == Some(&[7.0][..]);
        word_beats(7.0) => get_word_beats == Some(7.0);
    }
    assert_read_back! { LayerClip::new("rise");
        weight(7.0) => get_weight == 7.0;
        start(7.0) => get_start == 7.0;
        stop(7.0) => get_stop == Some(7.0);
        fade_in(7.0) => get_fade_in == 7.0;
        fade_out(7.0) => get_fade_out == 7.0;
        speed(7.0) => get_speed == 7.0;
        wrap_mode(WrapMode::Loop) => get_wrap_mode == Some(WrapMode::Loop);
        repeat_count(7.0) => get_repeat_count == Some(7.0);
    }
    assert_read_back! { RectSpec::around(["a"]);
        width(7.0) => get_width == Some(7.0);
        height(7.0) => get_height == Some(7.0);
        radius(7.0) => get_radius == 7.0;
        padding(3.0, 4.0) => get_padding == pair;
    }
    assert_read_back! { ImageSpec::new("a.png");
        width(7.0) => get_width == Some(7.0);
        height(7.0) => get_height == Some(7.0);
        radius(7.0) => get_radius == 7.0;
    }
}

#[test]
fn a_scene_reads_back() {
    let (file, rate) = (std::path::Path::new("a"), "25".parse::<FrameRate>().unwrap());
    assert_read_back! { SceneSpec::new();
        size(3, 4) => get_size == Some((3, 4));
        auto_size() => get_size == None;
        description("a") => get_description == Some("a");
        view(View::new().scale(7.0)) => get_view.get_scale() == 7.0;
        frame_rate(rate) => get_frame_rate == rate;
        duration(7.0) => get_duration == Some(7.0);
        audio(file) => get_audio == Some(file);
        audio_start(7.0) => get_audio_start == 7.0;
        seed(7) => get_seed == 7;
        motion_blur(90.0, 7) => get_motion_blur == Some((90.0, 7));
        folder(file) => get_folder == file;
        background(Color::BLACK) => get_background == Color::BLACK;
        background_image(file) => get_background_image == Some(file);
    }
}

#[test]
fn keys_and_expressions_reach_their_own_fields() -> Result<()> {
    let numbers = || Curve::new([Key::new(0.0, 0.0), Key::new(1.0, 1.0)]);
    let pairs = || Curve::new([Key::new(0.0, Vec2::ZERO), Key::new(1.0, Vec2::ONE)]);
    let (layer, time) = (|| Layer::text("Hi"), || "time".parse::<Expression>());
    for (field, keyed, computed) in [
        ("offset", layer().offset_keys(pairs()?), layer().offset_expression(time()?)),
        ("scale", layer().scale_keys(pairs()?), layer().scale_expression(time()?)),
        ("blur", layer().blur_keys(pairs()?), layer().blur_expression(time()?)),
        ("rotation", layer().rotation_keys(numbers()?), layer().rotation_expression(time()?)),
        ("rotation_x", layer().rotation_x_keys(numbers()?), layer().rotation_x_expression(time()?)),
        ("rotation_y", layer().rotation_y_keys(numbers()?), layer().rotation_y_expression(time()?)),
        ("opacity", layer().opacity_keys(numbers()?), layer().opacity_expression(time()?)),
    ] {
        assert_eq!(keyed, layer().with(field, json!([{ "time": 0, "value": 0 }, { "time": 1, "value": 1 }]))?);
        assert_eq!(computed, layer().with(field, json!({ "expression": "time" }))?);
    }
    Ok(())
}
