//! A built scene, and its frames as arrays.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use kinetype::image::RgbaImage;
use kinetype::{AlphaMode, Fonts, Renderer, SceneSpec, View};
use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadwriteArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::{InputError, OrRaise, warning_text};
use crate::export::{self, ExportOptions, Written};

pub type Picture<'py> = Bound<'py, PyArray3<u8>>;

/// Shared by all scenes, so that a loop over titles loads each font once.
static FONTS: LazyLock<Fonts> = LazyLock::new(Fonts::new);

#[derive(FromPyObject)]
pub enum Source {
    Json(String),
    File(PathBuf),
}

#[pyclass(frozen)]
pub struct Scene {
    pub scene: kinetype::Scene,
    pub spec: SceneSpec,
    pub fonts: Fonts,
    warnings: Vec<String>,
    /// One for each thread that has drawn at the same time.
    idle_renderers: Mutex<Vec<Renderer>>,
}

#[pymethods]
impl Scene {
    #[new]
    #[pyo3(signature = (source, variables, system_fonts, scale = None, region = None, variant = None, sound = (None, None)))]
    #[allow(clippy::too_many_arguments, reason = "they are the keywords of Python's class")]
    fn new(
        py: Python<'_>,
        source: Source,
        variables: Vec<(String, String)>,
        system_fonts: bool,
        scale: Option<f32>,
        region: Option<[f32; 4]>,
        variant: Option<String>,
        sound: (Option<PathBuf>, Option<f64>),
    ) -> PyResult<Self> {
        py.detach(|| {
            let spec = match source {
                Source::Json(json) => SceneSpec::from_value(json.parse::<serde_json::Value>().or_raise()?),
                Source::File(path) => SceneSpec::load(path),
            };
            let spec = variant.iter().try_fold(spec.or_raise()?, |spec, name| spec.variant(name)).or_raise()?;
            let spec = variables.iter().fold(spec, |spec, (name, value)| spec.variable(name, value));
            let spec = sound.0.into_iter().fold(spec, |spec, path| spec.audio(path));
            let spec = sound.1.into_iter().fold(spec, SceneSpec::audio_start);
            let view = scale.into_iter().fold(spec.get_view(), View::scale);
            let spec =
                spec.view(region.map_or(view, |[left, top, width, height]| view.region(left, top, width, height)));
            let fonts = FONTS.clone().system_fonts(system_fonts);
            let scene = spec.build_with(&fonts).or_raise()?;
            let unused = variables.iter().filter_map(|(name, _)| spec.check_name(name).err());
            let unused = unused.map(|unknown| format!("a value has no effect: {unknown}"));
            let warnings = unused.chain(scene.warnings().iter().map(warning_text)).collect();
            Ok(Self { scene, spec, fonts, warnings, idle_renderers: Mutex::default() })
        })
    }

    fn size(&self) -> (u32, u32) {
        self.scene.size()
    }

    fn frame_rate(&self) -> (u32, u32) {
        (self.scene.frame_rate().numerator(), self.scene.frame_rate().denominator())
    }

    fn duration(&self) -> f64 {
        self.scene.duration()
    }

    fn frame_count(&self) -> u64 {
        self.scene.frame_count()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn data(&self, py: Python<'_>, times: Vec<f64>) -> PyResult<Vec<u8>> {
        let mut json = Vec::new();
        py.detach(|| self.scene.write_data(times, &mut json)).or_raise()?;
        Ok(json)
    }

    fn frame<'py>(&self, py: Python<'py>, time: f64) -> PyResult<Picture<'py>> {
        self.picture(py, |renderer| renderer.render(time))
    }

    fn draw_over(&self, py: Python<'_>, mut picture: PyReadwriteArray3<'_, u8>, time: f64) -> PyResult<()> {
        let (width, height) = self.scene.size();
        if picture.shape() != [height as usize, width as usize, 4] || !picture.is_c_contiguous() {
            return Err(InputError::new_err(format!("give a contiguous array of the shape ({height}, {width}, 4)")));
        }
        let (pixels, stride) = (picture.as_slice_mut()?, width as usize * 4);
        self.with_renderer(py, |renderer| renderer.render(time)?.composite_over(pixels, stride, AlphaMode::Straight))
    }

    fn pack(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.spec.to_pack(&self.fonts)).or_raise()
    }

    fn save(&self, py: Python<'_>, options: ExportOptions, progress: Option<Bound<'_, PyAny>>) -> PyResult<Written> {
        export::run(py, &self.scene, options, progress.as_ref())
    }
}

impl Scene {
    /// What `draw` gives.
    pub fn picture<'py>(
        &self,
        py: Python<'py>,
        draw: impl FnOnce(&mut Renderer) -> kinetype::Result<kinetype::Frame<'_>> + Send,
    ) -> PyResult<Picture<'py>> {
        to_array(py, self.with_renderer(py, |renderer| Ok(draw(renderer)?.to_image()))?)
    }

    /// Runs `work` with the GIL released.
    fn with_renderer<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Renderer) -> kinetype::Result<T> + Send,
    ) -> PyResult<T> {
        let idle = || self.idle_renderers.lock().unwrap_or_else(PoisonError::into_inner);
        py.detach(|| {
            let kept = idle().pop();
            let mut renderer = kept.unwrap_or_else(|| self.scene.renderer());
            let result = work(&mut renderer);
            idle().push(renderer);
            result
        })
        .or_raise()
    }
}

/// An array of height × width × 4 that owns its pixels.
pub fn to_array(py: Python<'_>, image: RgbaImage) -> PyResult<Picture<'_>> {
    let shape = [image.height() as usize, image.width() as usize, 4];
    PyArray1::from_vec(py, image.into_raw()).reshape(shape)
}
