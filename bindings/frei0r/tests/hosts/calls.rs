//! The filter's functions, called in ways that the installed hosts do not.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use kinetype::{Layer, SceneSpec, View};
use kinetype_frei0r::*;

use crate::support::*;

pub fn parameter_names() -> Vec<String> {
    (0..plugin_info().num_params).map(parameter_name).collect()
}

fn plugin_info() -> PluginInfo {
    let mut info = MaybeUninit::uninit();
    // SAFETY: it fills the struct.
    unsafe {
        f0r_get_plugin_info(info.as_mut_ptr());
        info.assume_init()
    }
}

fn parameter_name(index: c_int) -> String {
    let mut info = MaybeUninit::uninit();
    // SAFETY: it fills the struct, with static strings.
    unsafe {
        f0r_get_param_info(info.as_mut_ptr(), index);
        CStr::from_ptr(info.assume_init().name).to_str().unwrap().to_owned()
    }
}

struct Filter(*mut c_void, usize);

impl Filter {
    fn new(parameters: &[(&str, &str)]) -> Self {
        let filter = Self(f0r_construct(SIZE.0 as u32, SIZE.1 as u32), SIZE.0 * SIZE.1);
        parameters.iter().for_each(|(name, value)| filter.set(name, value));
        filter
    }

    fn set(&self, name: &str, value: impl AsRef<[u8]>) {
        self.set_at(parameter_names().iter().position(|known| known == name).unwrap() as c_int, value);
    }

    fn set_at(&self, index: c_int, value: impl AsRef<[u8]>) {
        let value = CString::new(value.as_ref()).unwrap();
        // SAFETY: the instance is alive, and this points to a C string.
        unsafe { f0r_set_param_value(self.0, ptr::from_mut(&mut value.as_ptr()).cast(), index) };
    }

    /// In place, over a transparent picture at an odd address.
    fn draw(&self, time: f64) -> Vec<u8> {
        let mut bytes = vec![0; self.1 * 4 + 1];
        let picture = bytes[1..].as_mut_ptr().cast();
        // SAFETY: the picture has the instance's size.
        unsafe { f0r_update(self.0, time, picture, picture) };
        bytes.split_off(1)
    }
}

impl Drop for Filter {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { f0r_destruct(self.0) };
    }
}

fn picture(spec: SceneSpec, time: f64) -> Vec<u8> {
    spec.view(View::new().scale(0.2)).build().unwrap().image(time).unwrap().into_raw()
}

fn rising() -> SceneSpec {
    SceneSpec::new().layer(Layer::text("Hi").named_preset("rise"))
}

#[test]
fn an_ffmpeg_that_gives_seconds_is_followed_too() {
    for (unit, time_unit) in [(1.0, ""), (1000.0, ""), (1.0, "seconds")] {
        let filter = Filter::new(&[]);
        for (index, value) in (0..).zip(["", "Hi", "rise", "", "", "", "", "", "", "", "", time_unit]) {
            parameter_name(index);
            filter.set_at(index, value);
        }
        // Only a first frame that is not at 0 needs to be told its unit.
        for time in [0.0, 0.125, 0.25].into_iter().skip(usize::from(!time_unit.is_empty())) {
            assert!(filter.draw(time * unit) == picture(rising(), time), "{time} s at {unit} units a second");
        }
    }
}

#[test]
fn each_bad_parameter_shows_a_message_until_it_is_mended() {
    let long = "x".repeat(100_000);
    let filter = Filter::new(&[("text", "Hi"), ("presets", "rise")]);
    let good = picture(rising(), 0.25);
    let cases: [(&str, &[u8], &str); 17] = [
        ("scene", b"missing.json", ""),
        ("scene", b"lower-third", ""),
        ("scene", long.as_bytes(), ""),
        ("text", b"caf\xe9", "Hi"),
        ("text", b"", "Hi"),
        ("presets", b"rsie", "rise"),
        ("presets", b"[1", "rise"),
        ("variables", b"nobody: x", ""),
        ("variables", b"{ text", ""),
        ("start", b"soon", ""),
        ("duration", b"-1", "0"),
        ("variant", b"tall", ""),
        ("style", b"font_size: 1e30", ""),
        ("anchor", b"nowhere", "center"),
        ("position", b"1 2 3", ""),
        ("fps", b"0", ""),
        ("time_unit", b"days", "seconds"),
    ];
    for (name, bad, mended) in cases {
        filter.set(name, bad);
        assert!(shows_a_message(&filter.draw(0.25)), "{name}");
        filter.set(name, mended);
        assert!(filter.draw(0.25) == good, "{name}");
    }
}

#[test]
fn values_hold_their_punctuation() {
    let cases = [
        ("name: A; role: B", "A", "B"),
        ("name=A;role=B;", "A", "B"),
        ("name: A;\r\nrole : B", "A", "B"),
        ("role: x=y: z; name: Poet; critic", "Poet; critic", "x=y: z"),
        ("name: At 9; 10:30; role: See; https://a.b", "At 9; 10:30", "See; https://a.b"),
        (r#"{ "name": "a; role: b", "role": "{name}" }"#, "a; role: b", "{name}"),
    ];
    for (variables, name, role) in cases {
        let expected =
            picture(SceneSpec::load("lower-third").unwrap().variable("name", name).variable("role", role), 2.0);
        assert!(
            Filter::new(&[("scene", "lower-third"), ("variables", variables)]).draw(2.0) == expected,
            "{variables}"
        );
    }
}

#[test]
fn a_scene_is_read_again_when_it_is_saved_and_an_opaque_one_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json");
    let filter = Filter::new(&[("scene", path.to_str().unwrap()), ("start", "0,5")]);
    assert!(shows_a_message(&filter.draw(1.0)));
    for (color, pixel) in [("red", [255, 0, 0, 255]), ("blue", [0, 0, 255, 255])] {
        std::fs::write(&path, format!(r#"{{ "duration": 1, "background": "{color}", "layers": [] }}"#)).unwrap();
        assert_eq!([0.4, 0.5, 1.4, 1.5].map(|time| filter.draw(time)[..4].to_vec()), [[0; 4], pixel, pixel, [0; 4]]);
    }
}

#[test]
fn what_a_host_should_not_do_is_survived() {
    let filter = Filter::new(&[("text", "Hi"), ("presets", "rise")]);
    assert_eq!((f0r_init(), f0r_init()), (1, 1));
    f0r_deinit();
    [-1, 12].into_iter().for_each(|index| filter.set_at(index, "x"));
    let mut text: *const c_char = ptr::null();
    // SAFETY: each pointer is null or valid.
    unsafe {
        f0r_set_param_value(filter.0, ptr::null_mut(), 1);
        f0r_set_param_value(filter.0, ptr::from_mut(&mut text).cast(), 0);
        f0r_update(filter.0, 0.0, ptr::null(), ptr::null_mut());
        f0r_update(ptr::null_mut(), 0.0, ptr::null(), ptr::null_mut());
        f0r_get_param_value(filter.0, ptr::from_mut(&mut text).cast(), 1);
        assert_eq!(CStr::from_ptr(text), c"Hi");
    }
    for time in [f64::NAN, f64::NEG_INFINITY, -1.0] {
        assert!(filter.draw(time).iter().all(|&byte| byte == 0), "{time}");
    }
    assert!(filter.draw(1e300) == picture(rising(), 10.0));
    assert!(f0r_construct(0, 8).is_null() && f0r_construct(u32::MAX, u32::MAX).is_null());
    for (width, height) in [(1, 1), (20_000, 2)] {
        let extreme = Filter(f0r_construct(width, height), (width * height) as usize);
        extreme.set("text", "Hi");
        extreme.draw(0.0);
    }
}
