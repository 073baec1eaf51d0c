//! `kinetype studio`: the editor in the browser.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use clap::Args;

use super::{console, progress};
use crate::Result;
use crate::studio::Server;

#[derive(Args, Debug)]
pub(super) struct StudioArgs {
    /// A scene or a preset. One that does not exist is made when you save [default: a new title.json]
    file: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any free one [default: 5463 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(args: &StudioArgs) -> Result<()> {
    let server = Server::bind(args.file.clone(), args.port)?;
    let stop = progress::cancel_flag();
    console::note(format_args!("editing {} at this address, until you press Ctrl-C", server.file().display()));
    console::print(&format!("{}\n", server.url()))?;
    if !args.no_open {
        open_browser(server.url());
    }
    server.serve(&stop)
}

/// On a thread of its own, since the opener may last as long as the browser.
fn open_browser(url: String) {
    let (program, arguments): (_, &[&str]) = match std::env::consts::OS {
        "macos" => ("open", &[]),
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        _ => ("xdg-open", &[]),
    };
    std::thread::spawn(move || {
        let mut opener = Command::new(program);
        opener.args(arguments).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // Ctrl-C is for the studio, and not for a browser that it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut opener, 0);
        if !opener.status().is_ok_and(|status| status.success()) {
            console::note("no browser could be started: open the address in one");
        }
    });
}
