//! What a tool can do with typed values alone: draw with its own renderer, and build and read scenes.

#[path = "../../../examples/other_renderer/vello.rs"]
mod vello;

use kinetype::display::{Command, PathElement, Role};
use kinetype::jobs::{Captions, Cue, Look, Transcript};
use kinetype::preset::WrapMode;
use kinetype::{
    AlphaMode, Anchor, BoxScope, Content, Direction, FillScope, ImageSpec, Layer, LayerBlend, LayerClip, MatteMode,
    MemoryAssets, RectSpec, Style, View,
};

use super::*;

#[test]
fn another_renderer_draws_our_picture_from_the_glyphs() {
    let cases = [("mask-rise", 0.0), ("decode", 0.0), ("wipe", 0.0), ("mask-rise", 70.0), ("tracking", 70.0)];
    for (preset, arc) in cases {
        let style = Style::new().font_size(60.0).letter_spacing(4.0).arc(arc);
        let layer = Layer::text("Any tool").style(style).named_preset(preset).rotation(arc / 10.0);
        let scene = SceneSpec::new().size(320, 120).view(View::new().scale(1.5)).layer(layer).build().unwrap();
        let (mut renderer, mut painter) = (scene.renderer(), vello::GlyphPainter::new(&scene).unwrap());
        let at_rest = scene.image(9.0).unwrap();
        for time in [0.2, 0.35, 0.5] {
            let (theirs, ours) = (painter.draw(&renderer.display_list(time).unwrap()), scene.image(time).unwrap());
            let error = |a: &RgbaImage| {
                a.pixels().zip(ours.pixels()).map(|(a, b)| f32::from(a[3].abs_diff(b[3])) / 255.0).sum::<f32>()
                    / area(&ours)
            };
            assert!(error(&at_rest) > 0.04, "{preset} has finished at {time}");
            assert!(error(&theirs) < 0.03, "{preset} at {time} is off by {}", error(&theirs));
            // They flatten curves to a quarter of a px. Where contours overlap, their antialiasing counts both.
            let strays = theirs
                .pixels()
                .zip(ours.pixels())
                .filter(|(a, b)| a[3].min(b[3]) > 64 && (0..4).any(|i| a[i].abs_diff(b[i]) > 64));
            let strays = strays.count();
            assert!(strays < 12, "{preset} at {time} has {strays}");
        }
    }
}

#[test]
fn a_glyphs_outline_under_its_transform_has_the_area_that_is_drawn() {
    let scene = scene(json!({ "text": "l", "scale": [2, 0.5], "rotation": 30 }));
    let mut renderer = scene.renderer();
    let list = renderer.display_list(0.0).unwrap();
    let [glyph] = list.glyphs().collect::<Vec<_>>()[..] else { panic!("{list:?}") };
    let corner = |element| match element {
        PathElement::MoveTo(point) | PathElement::LineTo(point) => Some(glyph.transform().transform_point2(point)),
        _ => None,
    };
    let corners: Vec<Vec2> = glyph.outline().into_iter().filter_map(corner).collect();
    let twice_area: f32 = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
    assert_near([twice_area.abs() / 2.0], [area(&scene.image(0.0).unwrap())], 2.0);
    assert_eq!((glyph.character(), glyph.font().size(), glyph.is_color()), (Some(0), 120.0, false));
}

#[test]
fn a_colour_glyph_is_among_the_glyphs_once_whatever_its_shadows() {
    let scene = text("A", json!({ "font": "boxes-colr1.ttf", "shadow": "4 4 red, 8 8", "glow": "9px" }));
    let colors: Vec<bool> =
        scene.renderer().display_list(0.0).unwrap().glyphs().map(|glyph| glyph.is_color()).collect();
    assert_eq!(colors, [true]);
}

#[test]
fn the_commands_come_from_the_bottom_up() {
    let scene = text("i", json!({ "box_color": "navy", "shadow": "4 4 red", "stroke_width": 3, "color": "#fff8" }));
    let mut renderer = scene.renderer();
    let list = renderer.display_list(0.0).unwrap();
    let describe = |command| match command {
        Command::Fill(fill) => (fill.role(), fill.layer(), fill.shapes().len(), fill.cutouts().len()),
        other => panic!("{other:?}"),
    };
    let expected = [(Role::Plate, 0), (Role::Shadow, 0), (Role::Stroke, 1), (Role::Body, 0)];
    assert_eq!(
        list.commands().map(describe).collect::<Vec<_>>(),
        expected.map(|(role, cutouts)| (role, Some(0), 1, cutouts))
    );
}

#[test]
fn code_builds_what_json_does_and_reads_it_back() -> kinetype::Result<()> {
    let red = color("red");
    let style = Style::new()
        .italic(true)
        .direction(Direction::Rtl)
        .uppercase(true)
        .line_height(1.5)
        .letter_spacing(1.0)
        .word_spacing(2.0)
        .tab_size(4.0)
        .balance(true)
        .max_lines(2)
        .arc(30.0)
        .path_offset(5.0)
        .perspective(3.0)
        .lang("fa")
        .underline(true)
        .margin(8.0, 6.0)
        .fit(300.0, 90.0)
        .box_color(red)
        .box_scope(BoxScope::Word)
        .box_radius(2.0)
        .box_padding(4.0, 3.0)
        .outer_stroke(2.0, red)
        .shadow(Vec2::new(1.0, 2.0), 3.0, None)
        .glow(9.0, Some(red))
        .fill_scope(FillScope::Line)
        .fill("linear-gradient(red, blue)")?
        .font_variation("opsz", 20.0)?
        .font_feature("tnum", 1.0)?;
    let name = Layer::template("<b>{name}</b>")
        .read_markup(true)
        .id("name")
        .style(style)
        .named_preset("wave")
        .entrance("rise")
        .looping("shake")
        .exit("fade-out")
        .in_duration(0.5)
        .out_duration(0.25)
        .cps(9.0)
        .punctuation_pause(2.0)
        .clip(LayerClip::new("wave").weight(2.0).stop(1.0).wrap_mode(WrapMode::PingPong));
    let plate =
        Layer::from(RectSpec::around(["name"]).padding(8.0, 4.0).width(10.0).radius(2.0)).visible(false).id("plate");
    let logo =
        Layer::from(ImageSpec::template("{logo}.png").height(40.0)).matte("plate", MatteMode::Luma).word_times([1.0]);
    let group = Layer::group([name, plate, logo])
        .offset(1.0, 2.0)
        .scale(2.0, 2.0)
        .rotation(5.0)
        .opacity(0.5)
        .blend(LayerBlend::ColorDodge)
        .anchor(Anchor::Left);
    let built = SceneSpec::new().variable("name", "Ada").view(View::new().scale(2.0)).layer(group);

    let style = json!({
        "italic": true, "direction": "rtl", "uppercase": true, "line_height": 1.5, "letter_spacing": 1, "word_spacing": 2,
        "tab_size": 4, "balance": true, "max_lines": 2, "arc": 30, "path_offset": 5, "perspective": 3, "lang": "fa",
        "underline": true, "margin": "6px 8px", "fit": "300x90", "box_color": "red", "box_scope": "word", "box_radius": 2,
        "box_padding": "3px 4px", "stroke": "2px #ff0000", "shadow": "1px 2px 3px", "glow": "9px #ff0000",
        "fill_scope": "line", "fill": "linear-gradient(red, blue)", "font_variation": "opsz=20", "font_feature": "tnum=1"
    });
    let layers = json!([
        { "text": "<b>{name}</b>", "markup": true, "id": "name", "style": style, "presets": "wave", "in": "rise",
          "loop": "shake", "out": "fade-out", "in_duration": 0.5, "out_duration": 0.25, "cps": 9, "punctuation_pause": 2,
          "clips": [{ "preset": "wave", "weight": 2, "stop": 1, "wrap_mode": "ping_pong" }] },
        { "rect": { "around": "name", "padding": "4px 8px", "size": [10, null], "radius": 2 }, "visible": false, "id": "plate" },
        { "image": { "path": "{logo}.png", "size": [null, 40] }, "matte": "plate", "matte_mode": "luma", "word_times": [1] }
    ]);
    let group = json!({ "group": layers, "offset": [1, 2], "scale": 2, "rotation": 5, "opacity": 0.5, "blend": "color-dodge", "anchor": "left" });
    let read =
        SceneSpec::from_value(json!({ "variables": { "name": "Ada" }, "view": { "scale": 2 }, "layers": [group] }))?;
    assert_eq!(built, read);
    assert_eq!(SceneSpec::parse("saved", &built.to_json())?, read);

    assert_eq!(read.variables().collect::<Vec<_>>(), [("name", Some("Ada")), ("logo", None)]);
    let Content::Group([name, ..]) = read.layers()[0].content()? else { panic!("{read:?}") };
    assert_eq!((name.get_id(), name.get_style().get_margin()), (Some("name"), Some(Vec2::new(8.0, 6.0))));
    Ok(())
}

#[test]
fn a_number_that_code_gives_a_style_is_checked() {
    let styles = [
        Style::new().glow(f32::NAN, None),
        Style::new().shadow(Vec2::INFINITY, 0.0, None),
        Style::new().fit(0.0, 9.0),
        Style::new().outer_stroke(-1.0, Color::BLACK),
    ];
    for (style, field) in styles.into_iter().zip(["glow", "shadow", "fit", "stroke"]) {
        let error = SceneSpec::new().layer(Layer::text("a").style(style)).build().unwrap_err();
        assert_eq!(error.field(), Some(format!("layers[0].style.{field}")));
    }
}

#[test]
fn a_renderer_with_a_new_scene_draws_as_a_new_one_does() {
    let first = scene(json!({ "text": "One", "in": "pop", "style": { "stroke_width": 3 } }));
    let other = try_build(json!({ "size": [90, 70], "background": "navy", "layers": [{ "rect": [20, 20] }] })).unwrap();
    let mut renderer = first.renderer();
    for scene in [&first, &text("Two", json!({})), &other, &first.with_view(View::new().scale(0.5)).unwrap(), &first] {
        renderer.set_scene(scene);
        assert!(renderer.render(0.2).unwrap().to_image() == scene.image(0.2).unwrap());
    }
}

#[test]
fn captions_made_in_code_are_drawn_into_a_buffer() -> kinetype::Result<()> {
    let transcript = Transcript::new([Cue::new(1.0..2.0, "Hi"), Cue::new(2.0..3.0, "there")])?;
    let canvas = SceneSpec::new().size(400, 300).view(View::new().scale(0.5));
    let captions = Captions::new(&transcript, &Look::default(), &canvas, &Fonts::new())?;
    let (mut renderer, mut buffer) = (captions.renderer(), RgbaImage::new(200, 150));
    for (time, glyphs) in [(0.5, 0), (2.5, 5), (1.5, 2)] {
        assert_eq!(renderer.display_list(time)?.glyphs().count(), glyphs);
        renderer.render(time)?.copy_to(&mut buffer, 800, AlphaMode::Straight)?;
        assert_eq!(area(&buffer) > 0.0, glyphs > 0);
    }
    Ok(())
}

#[test]
fn fonts_pictures_and_presets_come_from_memory() {
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(4, 4, RED.into()).write_to(&mut png, kinetype::image::ImageFormat::Png).unwrap();
    let assets = MemoryAssets::new()
        .with_file("in/memory.png", png.into_inner())
        .with_file("memory.ttf", include_bytes!("../../fonts/boxes-colr1.ttf").to_vec())
        .with_file(
            "half.json",
            br#"{ "tracks": [{ "type": "opacity", "from": 0.5, "to": 0.5, "duration": 1 }] }"#.to_vec(),
        );
    let logo = Layer::image("in/memory.png").position(2.0, 2.0).named_preset("half.json");
    let spec =
        SceneSpec::new().size(400, 300).layer(logo).layer(Layer::text("A").style(Style::new().font("memory.ttf")));
    assert!(spec.build().is_err());
    let scene = spec.assets(assets).build().unwrap();
    assert_pixel(&scene.image(0.1).unwrap(), 1, 1, [255, 0, 0, 128]);
    assert!(scene.renderer().display_list(0.0).unwrap().glyphs().next().unwrap().is_color());
}
