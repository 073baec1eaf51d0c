//! Decoding with ffmpeg, for what symphonia lacks: Opus, AC-3, surround AAC, MPEG-TS.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use super::fault::Fault;
use crate::audio::analysis::Analyzer;

const RATE: u32 = 48_000;
/// Only containers that hold their own sound, since a playlist would have ffmpeg open what it names.
const INPUT: &str = "-hide_banner -nostdin -loglevel error -xerror -protocol_whitelist file -format_whitelist \
                     mov,matroska,ogg,wav,w64,aiff,caf,au,flac,mp3,aac,ac3,eac3,dts,mpeg,mpegts,avi,asf,flv,mxf,amr,wv,ape";
/// Silence fills a late start and any gap.
const OUTPUT: &str = "-map 0:a:0 -af aresample=async=1:first_pts=0 -ac 1 -f f32le";

pub(super) fn decode(path: &Path) -> Result<Analyzer, Fault> {
    let mut url = OsString::from("file:");
    url.push(path);
    let mut command = Command::new("ffmpeg");
    command.args(INPUT.split_whitespace()).arg("-i").arg(url);
    command.args(OUTPUT.split_whitespace()).args(["-ar", &RATE.to_string(), "pipe:1"]);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|_| Fault::Unsupported)?;
    let (samples, mut complaints) = child.stdout.take().zip(child.stderr.take()).expect("they are piped");
    let (analyzer, log) = std::thread::scope(|scope| {
        let log = scope.spawn(move || {
            let mut log = Vec::new();
            let read = complaints.by_ref().take(4096).read_to_end(&mut log);
            // It would stall on a full pipe.
            read.and_then(|_| io::copy(&mut complaints, &mut io::sink())).map(|_| log)
        });
        // Closing its output ends ffmpeg, if this stops early.
        (analyze(samples), log.join().expect("reading does not panic"))
    });
    let (status, analyzer, log) = (child.wait()?, analyzer?, log?);
    let log = String::from_utf8_lossy(&log);
    match (analyzer.seconds() > 0.0, log.lines().next()) {
        (true, None) if status.success() => Ok(analyzer),
        (true, line) => {
            let reason = line.unwrap_or("ffmpeg stopped").rsplit("] ").next().unwrap_or_default();
            Err(Fault::Damaged(format!("it cannot be decoded ({reason})")))
        }
        (false, _) if log.contains("moov atom not found") => Err(Fault::CutShort),
        (false, _) if status.success() || log.contains("matches no streams") => Err(Fault::NoSound),
        (false, _) => Err(Fault::Unsupported),
    }
}

fn analyze(mut samples: impl Read) -> Result<Analyzer, Fault> {
    let (mut analyzer, mut bytes) = (Analyzer::new(RATE), Vec::new());
    while samples.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
        let block: Vec<f32> = bytes.as_chunks().0.iter().map(|sample| f32::from_le_bytes(*sample)).collect();
        Fault::check_samples(&block)?;
        Fault::check_length(&analyzer, 0.0)?;
        analyzer.push(&block);
        bytes.clear();
    }
    Ok(analyzer)
}
