//! A peer in a process of its own, which keeps running so that it can take turns with the others.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Result;

pub struct PeerProcess {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl PeerProcess {
    /// Waits for the peer's first line, which says that it has read its input and is done preparing.
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("no pipe from the peer")?);
        let mut peer = Self { process, answers };
        peer.answer()?;
        Ok(peer)
    }

    /// The milliseconds that all frames take, by the peer's own clock.
    pub fn time(&mut self, clears: bool) -> Result<f64> {
        writeln!(self.process.stdin.as_mut().ok_or("no pipe to the peer")?, "{}", if clears { "" } else { "keep" })?;
        Ok(self.answer()?.parse::<f64>()? * 1e3)
    }

    fn answer(&mut self) -> Result<String> {
        let mut line = String::new();
        if self.answers.read_line(&mut line)? == 0 { Err("the peer failed".into()) } else { Ok(line.trim().into()) }
    }
}

impl Drop for PeerProcess {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.process.wait().ok();
    }
}

/// The time of a peer that may have been left out.
pub fn time_of(peer: &RefCell<Option<PeerProcess>>, clears: bool) -> Result<f64> {
    peer.borrow_mut().as_mut().map_or(Ok(f64::INFINITY), |peer| peer.time(clears))
}
