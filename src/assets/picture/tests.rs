use std::fs;
use std::path::Path;

use image::RgbaImage;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::decode_picture;
use crate::Result;

fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(name)).unwrap()
}

fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    decode_picture("a".as_ref(), bytes)
}

/// The script that makes the files says where each value comes from.
#[test]
fn each_picture_shows_the_colour_that_its_profile_gives() {
    let expected: std::collections::BTreeMap<String, [u8; 4]> = serde_json::from_slice(&file("colors.json")).unwrap();
    for (name, color) in expected {
        let actual = decode(&file(&name)).unwrap()[(4, 4)].0;
        assert!(actual.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2), "{name}: {actual:?} is not {color:?}");
    }
}

#[test]
fn a_profile_that_means_srgb_changes_no_pixel() {
    for name in ["noise-srgb.png", "noise-gamma-2.2.png", "noise.jpg", "noise-progressive.jpg"] {
        assert!(decode(&file(name)).unwrap() == image::load_from_memory(&file(name)).unwrap().into_rgba8(), "{name}");
    }
}

#[test]
fn a_picture_is_turned_upright() {
    for name in ["turned.jpg", "turned.png", "turned.webp"] {
        let picture = decode(&file(name)).unwrap();
        // It is stored with white on its left, and asks for a quarter turn clockwise.
        assert_eq!(picture.dimensions(), (16, 32), "{name}");
        assert!(picture[(8, 4)][0] > 250 && picture[(8, 28)][0] < 5, "{name}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_said_to_be() {
    for name in ["noise.jpg", "noise-progressive.jpg", "noise-srgb.png", "noise.webp"] {
        let whole = file(name);
        for tenths in 5..10 {
            let mut bytes = whole[..whole.len() * tenths / 10].to_vec();
            assert_eq!(decode(&bytes).unwrap_err().message(), "the picture a is damaged: it is cut short", "{name}");
            bytes.resize(whole.len(), 0);
            assert!(name.ends_with("webp") || decode(&bytes).is_err(), "{name} filled with zeros");
        }
    }
}

#[test]
fn a_jpeg_may_lack_its_end_marker_or_have_a_trailer() {
    let whole = file("noise.jpg");
    for bytes in [whole[..whole.len() - 2].to_vec(), [&whole[..], b"ftypmp42 a motion photo\0\0"].concat()] {
        assert!(decode(&bytes).unwrap() == decode(&whole).unwrap());
    }
}

#[test]
fn an_hdr_picture_is_refused_and_not_drawn_flat() {
    assert_eq!(decode(&file("pq.png")).unwrap_err().message(), "the picture a is HDR");
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_picture_or_profile_is_read_or_refused_by_name(
        name in prop::sample::select(vec!["wide.jpg", "wide.webp", "gray.jpg", "press.jpg", "noise-progressive.jpg"]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = file(name);
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = decode_picture("photo".as_ref(), &bytes) {
            prop_assert!(error.message().contains("photo"), "{}", error);
        }
    }
}
