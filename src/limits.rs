//! The most that is accepted of each thing. Each is far above real use, and is there so that a wrong
//! number is refused at once instead of exhausting time or memory. `docs/limits.md` lists them.

/// A preset, scene, caption, table or text file.
pub(crate) const TEXT_FILE_BYTES: u64 = 64 << 20;
/// A font or picture file.
pub(crate) const BINARY_FILE_BYTES: u64 = 256 << 20;
/// A pack, and all that it holds once that is inflated.
pub(crate) const PACK_BYTES: u64 = 512 << 20;
/// The files in a pack.
pub(crate) const PACK_FILES: usize = 10_000;
/// The values of choices that a scene is built with, to find the files for its pack.
pub(crate) const PACK_CHOICES: usize = 1_000;
/// The pixels of a picture.
pub(crate) const PICTURE_PIXELS: u64 = 128_000_000;
/// Values in a preset, a scene or a look. Each takes some hundred bytes once it is read.
pub(crate) const JSON_VALUES: usize = 1_000_000;
/// Values in a transcript or a table that is JSON.
pub(crate) const JSON_DATA_VALUES: usize = 5_000_000;

// Canvas and time.

/// Either side of the canvas, in px.
pub(crate) const CANVAS_SIDE: u32 = 16_384;
/// Frames in one render.
pub(crate) const FRAMES: u64 = 10_000_000;
/// Any time or duration, in seconds.
pub(crate) const SECONDS: f64 = 1e6;
/// Texts that one layer goes through.
pub(crate) const TEXTS: usize = 1_000;
/// Digits of a number that is counted.
pub(crate) const NUMBER_DIGITS: usize = 18;
/// Layers in a scene.
pub(crate) const LAYERS: usize = 1_000;
/// Layers in a scene once its lists have repeated them.
pub(crate) const REPEATED_LAYERS: usize = 20_000;
/// Fields that the items of one list have.
pub(crate) const ITEM_FIELDS: usize = 64;
/// Groups and mattes inside one another. Each may need a picture of the canvas's size.
pub(crate) const LAYER_DEPTH: usize = 16;
/// Layers that one frame draws for each that there is or may be written, where a matte counts once for each use.
pub(crate) const DRAWS_A_LAYER: usize = 4;
/// A layer's or a view's scale.
pub(crate) const SCALE: f32 = 1_000.0;
/// Variables in a scene.
pub(crate) const VARIABLES: usize = 1_000;
/// A number in a variable that declares no bounds. Double precision holds each whole one.
pub(crate) const VARIABLE_NUMBER: f64 = 1e15;
/// The characters times the moments that are measured for an automatic size.
pub(crate) const AUTO_SIZE_POSES: u64 = 10_000_000;

/// Moments averaged in one frame of motion blur.
pub(crate) const MOTION_BLUR_SAMPLES: u32 = 256;

// Style.

/// Any length in a style, in px.
pub(crate) const LENGTH: f32 = 100_000.0;
/// The font size, in px.
pub(crate) const FONT_SIZE: f32 = 10_000.0;
/// A stroke's width, in px.
pub(crate) const STROKE_WIDTH: f32 = 1_000.0;
/// A bevel's width, in px.
pub(crate) const BEVEL: f32 = 200.0;
/// A blur's radius, in px.
pub(crate) const BLUR: f32 = 1_000.0;
/// Strokes, shadows, glows, fonts or font settings in one style.
pub(crate) const STYLE_LIST: usize = 64;
/// The SVG data of a path that text is set along.
pub(crate) const PATH_BYTES: usize = 64 << 10;

// Shapes.
/// An SVG file, unpacked.
pub(crate) const SVG_BYTES: u64 = 16 << 20;
/// Elements within elements in an XML file, with what `use` and its like bring in.
pub(crate) const XML_DEPTH: usize = 64;
/// Elements in an SVG, each counted once for each use.
pub(crate) const SVG_ELEMENTS: usize = 50_000;
/// Segments in an SVG's paths, with a clip's counted once for each shape that it cuts.
pub(crate) const SVG_SEGMENTS: usize = 500_000;
/// Dashes along one outline.
pub(crate) const DASHES: f64 = 5_000.0;
/// Marks in one text.
pub(crate) const MARKS: usize = 1_000;

// Text.

/// All the texts of a scene, with their markup and their variables' values.
pub(crate) const TEXT_BYTES: usize = 8 << 20;
/// Characters in a scene, times its samples of motion blur.
pub(crate) const CHARACTERS: usize = 1_000_000;
/// Code points in one character: a letter with its marks, or an emoji sequence.
pub(crate) const CHARACTER_CODE_POINTS: usize = 64;
/// Direction isolates that are open at once: the most that Unicode gives a meaning.
pub(crate) const ISOLATE_DEPTH: usize = 125;
/// Markup tags that are open at once.
pub(crate) const MARKUP_DEPTH: usize = 64;
/// Combinations of font, size, weight and slant in one text.
pub(crate) const FACES: usize = 4_096;
/// Fonts in one collection file.
pub(crate) const COLLECTION_FONTS: u32 = 1_024;
/// Either side of a bitmap glyph, in px.
pub(crate) const BITMAP_GLYPH_SIDE: u32 = 4_096;
/// Places where a glyph's outline crosses itself. One with more is damaged, and is left blank.
pub(crate) const GLYPH_CROSSINGS: usize = 20_000;

// Presets.

/// Brackets within brackets, in a JSON file.
pub(crate) const JSON_DEPTH: usize = 64;
/// Tracks in a preset.
pub(crate) const TRACKS: usize = 256;
/// Copies in a preset, in all its sets together.
pub(crate) const COPIES: u32 = 64;
/// The JSON of all the presets that a scene's layers load, without its white space.
pub(crate) const PRESET_BYTES: usize = 8 << 20;
/// Tracks times the characters that they cover, over all of a scene's presets, clips and tags.
pub(crate) const TRACK_CHARACTERS: usize = 20_000_000;
/// The shards, slices or cells of a grid that fit in the boxes of a text's units.
pub(crate) const PIECES: f32 = 250_000.0;
/// Likewise, particles of dust. About a fifth of them have ink.
pub(crate) const DUST: f32 = 6_000_000.0;
/// Keys in a track, and values in a spread.
pub(crate) const KEYS: usize = 10_000;
/// Parameters of a preset.
pub(crate) const PARAMETERS: usize = 64;
/// A text that mentions a parameter.
pub(crate) const MENTION_BYTES: usize = 256;
/// An expression, with its parameters written in.
pub(crate) const EXPRESSION_BYTES: usize = 2_000;
/// Brackets, signs and operations inside one another in an expression.
pub(crate) const EXPRESSION_DEPTH: usize = 128;
/// Ranges on one track.
pub(crate) const RANGES: usize = 16;
/// Any number in a key's value or tangent, either side of 0.
pub(crate) const KEY_VALUE: f32 = 1e6;
/// Control points in a `linear()` easing.
pub(crate) const EASING_POINTS: usize = 1000;
/// Code points in a scramble's set, or in a text parameter.
pub(crate) const SCRAMBLE_SET: usize = 256;

// Sound.

/// A sound's length. Each hour takes about 50 MB.
pub(crate) const SOUND_SECONDS: f64 = 6.0 * 3600.0;
/// Samples a second.
pub(crate) const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 4_000..=768_000;
/// The atoms of an MP4 file among which its index is looked for.
pub(crate) const TOP_ATOMS: usize = 1_000;

// Playback.

/// A player's step, and its time either side of 0, in seconds.
pub(crate) const PLAYED_SECONDS: f64 = 1e12;
/// A speed or a typing rate, and the inverse of one that must be above 0.
pub(crate) const SPEED: f64 = 1e6;
/// A clip's weight in a mix.
pub(crate) const MIX_WEIGHT: f64 = 1e9;
/// A finite repeat count.
pub(crate) const REPEAT_COUNT: f64 = 1e9;
/// The versions of a live scene that are mixed at once, when updates come faster than they dissolve.
pub(crate) const DISSOLVES: usize = 8;

// Jobs.

/// Cues in a caption file.
pub(crate) const CUES: usize = 100_000;
/// The text of one cue, in bytes.
pub(crate) const CUE_BYTES: usize = 20_000;
/// Words, or lines, on one page of captions.
pub(crate) const PAGE_WORDS: u32 = 100;
/// Cues that are shown together in one place.
pub(crate) const OVERLAPPING_CUES: usize = 16;
/// Rows in a batch.
pub(crate) const ROWS: usize = 1_000_000;
/// Columns in a table: as many as a spreadsheet has.
pub(crate) const COLUMNS: usize = 16_384;
/// A batch's rows times the columns that it uses.
pub(crate) const CELLS: usize = 10_000_000;

// Handwriting. An outline with more is uncovered from one side.

/// The corners of an outline whose strokes are found.
pub(crate) const TRACED_CORNERS: usize = 4_000;
/// The branches of its medial axis.
pub(crate) const TRACED_BRANCHES: usize = 400;

// Imports.

/// The parents and precompositions above a Lottie layer.
pub(crate) const IMPORT_DEPTH: usize = 64;
/// The properties times the moments that are sampled in a Lottie file, with a share for all that is read.
pub(crate) const IMPORT_SAMPLES: usize = 20_000_000;

// Exports.

/// Threads in one export.
pub(crate) const THREADS: usize = 1_024;
/// The number of a sequence's first file.
pub(crate) const START_NUMBER: u64 = 1_000_000_000_000;
/// The characters times the frames of a Lottie file.
pub(crate) const LOTTIE_POSES: u64 = 500_000;
/// Frames in a sprite sheet.
pub(crate) const SPRITES: u64 = 16_384;
/// The pixels of the frames that are being drawn at one time. Past this, fewer threads are used.
pub(crate) const PIXELS_IN_FLIGHT: u64 = 1 << 30;

// The studio.

/// A file that the studio opens.
#[cfg(feature = "studio")]
pub(crate) const STUDIO_FILE_BYTES: u64 = 1 << 20;
/// A request to the studio: room for such a file's text as a JSON string, and a preset's stage.
#[cfg(feature = "studio")]
pub(crate) const STUDIO_REQUEST_BYTES: usize = 4 << 20;
/// A file that is dropped on the studio's page.
#[cfg(feature = "studio")]
pub(crate) const STUDIO_UPLOAD_BYTES: u64 = BINARY_FILE_BYTES;
