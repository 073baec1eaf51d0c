//! Listening on the loopback address.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::serve::ListenerExt;

use super::file::OpenedFile;
use super::guard::{self, Guard};
use super::routes::{self, Studio};
use crate::message::{Term, message};
use crate::{Error, Result};

/// The browser keeps unsaved work by address, so the same port is tried first each time.
const USUAL_PORT: u16 = 5463;
/// Requests that are worked on at once. Each may hold a canvas.
const WORKERS: usize = 8;

/// A studio that has its port, and does not answer yet.
pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    guard: Arc<Guard>,
    studio: Arc<Studio>,
}

impl Server {
    /// Without a `file`, it is a new scene in the current folder. Port 0 is any that is free.
    pub(crate) fn bind(file: Option<PathBuf>, port: Option<u16>) -> Result<Self> {
        let studio = Arc::new(Studio::new(OpenedFile::open(file)?));
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen).map_err(|cause| {
            Error::failure(format!("cannot listen on port {}: {cause}", port.unwrap_or(USUAL_PORT)))
                .with_help_message(message!["choose another with ", Term::Field("port")])
        })?;
        let port = listener.local_addr().map_err(failed)?.port();
        Ok(Self { listener, port, guard: Arc::new(Guard::new()?), studio })
    }

    pub(crate) fn file(&self) -> &Path {
        self.studio.file.path()
    }

    /// The page's address, which holds the token.
    pub(crate) fn url(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.port, self.guard.token())
    }

    /// Answers until `stop` is raised. A running export is then cancelled, and a save is finished.
    pub(crate) fn serve(self, stop: &AtomicBool) -> Result<()> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().max_blocking_threads(WORKERS).build().map_err(failed)?;
        let admit = axum::middleware::from_fn_with_state(self.guard.clone(), guard::admit);
        let router = routes::router(self.studio.clone(), self.guard.token()).layer(admit);
        self.listener.set_nonblocking(true).map_err(failed)?;
        let served = runtime.block_on(async {
            // A small reply must not wait for the last one's acknowledgement.
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        });
        drop(runtime);
        self.studio.exporter.cancel();
        served.map_err(failed)
    }
}

fn failed(cause: io::Error) -> Error {
    Error::failure(format!("cannot start the studio: {cause}"))
}
