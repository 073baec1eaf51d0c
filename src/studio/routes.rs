//! What the page may ask for.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::address::Address;
use super::boxes::{self, LayerBox};
use super::draft::Draft;
use super::easing::EasingShape;
use super::exporter::{ExportStatus, Exporter};
use super::file::{Contents, OpenedFile, Revision};
use super::media::{self, Medium};
use super::outline::Outline;
use super::problem::Problem;
use super::scenes::{Detail, Scenes};
use super::target::Target;
use super::{assets, catalog, command, strip, templates};
use crate::curve::Easing;
use crate::preset::Preset;
use crate::scene::FrameSource;
use crate::{Export, Fonts, limits};

/// All that lasts between requests.
pub(super) struct Studio {
    pub(super) file: OpenedFile,
    pub(super) exporter: Exporter,
    fonts: Fonts,
    scenes: Scenes,
}

impl Studio {
    pub(super) fn new(file: OpenedFile) -> Self {
        Self { file, exporter: Exporter::default(), fonts: Fonts::new(), scenes: Scenes::default() }
    }
}

type Shared = State<Arc<Studio>>;
type Reply<T> = Result<T, Problem>;

/// Every path starts with the token, which the guard has checked.
pub(super) fn router(studio: Arc<Studio>, token: &str) -> Router {
    let upload_limit = DefaultBodyLimit::max(limits::STUDIO_UPLOAD_BYTES as usize);
    let api = Router::new()
        .route("/catalog", get(|| off_thread(|| Ok(Json(catalog::describe()?)))))
        .route("/easing", get(easing_shape))
        .route("/fonts", get(fonts))
        .route("/file", get(read_file).put(save_file))
        .route("/scenes", post(build_scene))
        .route("/scenes/{id}/frames/{frame}", get(frame))
        .route("/scenes/{id}/frames/{frame}/boxes", get(layer_boxes))
        .route("/scenes/{id}/inputs", get(inputs))
        .route("/media", get(list_media).post(add_medium).layer(upload_limit))
        .route("/media/{name}", get(playable))
        .route("/templates", get(|| off_thread(|| Ok(Json(templates::describe()?)))))
        .route("/templates/{name}", get(template_strip))
        .route("/scenes/{id}/layers/{layer}/strips/{preset}", get(preset_strip))
        .route("/command", post(command_line))
        .route("/export", get(export_status).post(start_export).delete(cancel_export));
    Router::new()
        .nest(&format!("/{token}/api"), api)
        .route(&format!("/{token}"), get(axum::response::Redirect::temporary(&format!("/{token}/"))))
        .route(&format!("/{token}/"), get(|| async { assets::serve("index.html") }))
        .route(&format!("/{token}/{{*name}}"), get(|Path(name): Path<String>| async move { assets::serve(&name) }))
        .layer(DefaultBodyLimit::max(limits::STUDIO_REQUEST_BYTES))
        .with_state(studio)
}

/// Does slow work where it holds up no other request.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    let failed = |cause| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the engine failed: {cause}"));
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

fn png(bytes: Vec<u8>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "image/png")], bytes)
}

#[derive(Deserialize)]
struct EasingQuery {
    easing: Easing,
}

async fn easing_shape(Query(query): Query<EasingQuery>) -> Reply<Json<EasingShape>> {
    off_thread(move || Ok(Json(EasingShape::of(query.easing)))).await
}

async fn fonts(State(studio): Shared) -> Reply<Json<Vec<String>>> {
    off_thread(move || Ok(Json(studio.fonts.families().iter().map(|family| family.name().to_owned()).collect()))).await
}

async fn read_file(State(studio): Shared) -> Reply<Json<Value>> {
    off_thread(move || {
        let file = &studio.file;
        let path = std::path::absolute(file.path()).unwrap_or_else(|_| file.path().to_owned());
        Ok(Json(json!({ "name": file.name(), "path": path.to_string_lossy(), "contents": file.read()? })))
    })
    .await
}

async fn save_file(State(studio): Shared, Json(revision): Json<Revision>) -> Reply<Json<Contents>> {
    off_thread(move || studio.file.save(&revision).map(Json)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuildOrder {
    draft: Draft,
    /// The one whose tracks are wanted.
    layer: Address,
}

async fn build_scene(State(studio): Shared, Json(order): Json<BuildOrder>) -> Reply<Json<Outline>> {
    off_thread(move || {
        let scene = order.draft.build(&studio.file, &studio.fonts)?;
        Ok(Json(Outline::of(studio.scenes.add(scene.clone()), &scene, order.layer)?))
    })
    .await
}

async fn frame(
    State(studio): Shared,
    Path((id, frame)): Path<(u64, u64)>,
    Query(detail): Query<Detail>,
) -> Reply<impl IntoResponse> {
    let (patch, bytes) =
        off_thread(move || Ok(studio.scenes.frame(detail.apply(studio.scenes.get(id)?)?, frame)?)).await?;
    Ok(([("kinetype-patch", json!(patch).to_string())], png(bytes)))
}

async fn preset_strip(
    State(studio): Shared,
    Path((id, layer, preset)): Path<(u64, String, String)>,
) -> Reply<impl IntoResponse> {
    let scene = studio.scenes.get(id)?;
    off_thread(move || {
        let builtin = || Preset::parse(&preset, Preset::builtin_source(&preset)?);
        let preset = media::preset(&studio.file, &preset).map_or_else(builtin, Ok)?;
        Ok(png(strip::draw(&scene, Address::parse(&layer).find(&scene), preset, &studio.fonts)?))
    })
    .await
}

async fn layer_boxes(State(studio): Shared, Path((id, frame)): Path<(u64, u64)>) -> Reply<Json<Vec<LayerBox>>> {
    let scene = studio.scenes.get(id)?;
    off_thread(move || Ok(Json(boxes::at(&scene, frame.min(scene.frame_count()))))).await
}

async fn inputs(State(studio): Shared, Path(id): Path<u64>) -> Reply<Json<String>> {
    off_thread(move || Ok(Json(media::stamp(&studio.scenes.get(id)?)))).await
}

async fn list_media(State(studio): Shared) -> Reply<Json<Vec<Medium>>> {
    off_thread(move || Ok(Json(media::list(&studio.file)))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upload {
    name: String,
}

async fn add_medium(State(studio): Shared, Query(upload): Query<Upload>, bytes: Bytes) -> Reply<Json<Medium>> {
    off_thread(move || Ok(Json(media::add(&studio.file, &upload.name, &bytes)?))).await
}

async fn playable(State(studio): Shared, Path(name): Path<String>) -> Reply<Vec<u8>> {
    off_thread(move || media::playable(&studio.file, &name)).await
}

#[derive(Deserialize)]
struct StripQuery {
    #[serde(default)]
    still: bool,
}

async fn template_strip(
    State(studio): Shared,
    Path(name): Path<String>,
    Query(query): Query<StripQuery>,
) -> Reply<impl IntoResponse> {
    off_thread(move || Ok(png(templates::draw(&name, query.still, &studio.fonts)?))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExportOrder {
    draft: Draft,
    target: String,
    /// Without the target's ending.
    name: String,
    may_replace: bool,
}

async fn command_line(State(studio): Shared, Json(order): Json<ExportOrder>) -> Reply<Json<String>> {
    let target = Target::named(&order.target)?;
    let output = target.path(&order.name, &studio.file)?;
    Ok(Json(command::line(&order.draft, &studio.file, target.format, &output)?))
}

async fn start_export(State(studio): Shared, Json(order): Json<ExportOrder>) -> Reply<Json<ExportStatus>> {
    off_thread(move || {
        let target = Target::named(&order.target)?;
        let scene = order.draft.build(&studio.file, &studio.fonts)?;
        let export = Export::new(target.path(&order.name, &studio.file)?).format(target.format);
        // First, so that the page never offers to replace an input.
        export.check_spares(&export.input_files(scene.input_files()), scene.frame_count())?;
        target.claim(&order.name, &studio.file, order.may_replace)?;
        Ok(Json(studio.exporter.start(export, scene)?))
    })
    .await
}

async fn export_status(State(studio): Shared) -> Json<ExportStatus> {
    Json(studio.exporter.status())
}

async fn cancel_export(State(studio): Shared) -> Reply<Json<ExportStatus>> {
    off_thread(move || {
        studio.exporter.cancel();
        Ok(Json(studio.exporter.status()))
    })
    .await
}
