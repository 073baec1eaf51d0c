//! Decoding with symphonia, one packet at a time.

use std::io::Read;

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{
    FORMAT_ID_ADTS, FORMAT_ID_ISOMP4, FORMAT_ID_MKV, FORMAT_ID_MP3, FORMAT_ID_OGG, FORMAT_ID_WAVE,
};
use symphonia::core::formats::{FormatId, FormatOptions, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, TimeBase};

use super::edit_list::{Edit, Movie};
use super::fault::Fault;
use crate::audio::analysis::Analyzer;
use crate::limits;

/// Seconds by which a packet's time may be off from rounding. One that is later than this follows a gap.
const JITTER: f64 = 0.03;

/// Gives the first sound track to an analyzer, as one channel and timed as a player would.
pub(super) fn decode(mut source: Box<dyn MediaSource + '_>) -> Result<Analyzer, Fault> {
    if !starts_as_known(&mut *source)? {
        return Err(Fault::Unsupported);
    }
    let movie = Movie::read(&mut source)?;
    let stream = MediaSourceStream::new(source, MediaSourceStreamOptions::default());
    let probe = symphonia::default::get_probe();
    let mut format = probe.probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())?;
    // A track in a codec that symphonia has no name for is of no type.
    let has_unknown = format.tracks().iter().any(|track| track.codec_params.is_none());
    let track = format.first_track(TrackType::Audio).cloned();
    let track = track.ok_or(if has_unknown { Fault::Unsupported } else { Fault::NoSound })?;
    let (kind, edit) = (format.format_info().format, movie.edit(track.id).ok_or(Fault::Unsupported)?);
    let reader = TrackReader::new(&track, edit, matches!(kind, FORMAT_ID_ISOMP4 | FORMAT_ID_MKV));
    // ffmpeg, which gets an Opus file next, would not notice that it is cut short.
    while reader.is_err() && kind == FORMAT_ID_OGG && format.next_packet()?.is_some() {}
    let (mut reader, stated, mut origin, mut end) = (reader?, stated_samples(kind, &track), None, 0.0f64);
    loop {
        let packet = match format.next_packet().map_err(Fault::from) {
            Ok(Some(packet)) => packet,
            Err(Fault::CutShort) if kind == FORMAT_ID_WAVE && stated.is_none() => break,
            Ok(None) => break,
            Err(fault) => return Err(fault),
        };
        let base = format.tracks().iter().find(|track| track.id == packet.track_id).and_then(|track| track.time_base);
        end = end.max(seconds(base, packet.pts.get() as f64 + packet.dur.get() as f64));
        // A part that was cut from a stream may keep that stream's clock.
        let origin = *origin.get_or_insert(seconds(base, packet.pts.get() as f64).max(0.0));
        if kind == FORMAT_ID_OGG && origin > JITTER {
            // Or its first page is damaged, which symphonia skips without a word and ffmpeg does not.
            return Err(Fault::Unsupported);
        }
        if packet.track_id == track.id {
            reader.read(packet, origin)?;
        }
    }
    let whole = format.media_info();
    if kind == FORMAT_ID_MKV && whole.duration.is_some_and(|it| seconds(whole.time_base, it.get() as f64) > end + 0.5) {
        // symphonia takes damage for the end. ffmpeg tells it from a last frame that is held.
        return Err(Fault::Unsupported);
    }
    reader.finish(stated)
}

/// symphonia would search any other file for MP3 frames, and so misread an AVI or an MPEG stream that holds some.
fn starts_as_known(source: &mut dyn MediaSource) -> Result<bool, Fault> {
    let mut head = Vec::new();
    source.take(4096).read_to_end(&mut head)?;
    let is_at = |at: usize, marker: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(marker));
    let is_frame = matches!(head[head.iter().take_while(|&&byte| byte == 0).count()..], [0xff, 0xe0..=0xff, ..]);
    let markers: [&[u8]; 5] = [b"ID3", b"fLaC", b"OggS", b"FORM", b"\x1a\x45\xdf\xa3"];
    let is_wave = is_at(0, b"RIFF") && is_at(8, b"WAVE");
    Ok(is_frame || is_wave || is_at(4, b"ftyp") || markers.iter().any(|marker| is_at(0, marker)))
}

fn seconds(base: Option<TimeBase>, ticks: f64) -> f64 {
    base.map_or(0.0, |base| ticks * f64::from(base.numer.get()) / f64::from(base.denom.get()))
}

/// How many samples the file says that it has, where that is a count, and not a guess or a time with gaps in it.
fn stated_samples(kind: FormatId, track: &Track) -> Option<u64> {
    match kind {
        // A program that writes to a pipe cannot go back to the header, and leaves 0, 2 GB or 4 GB there.
        FORMAT_ID_WAVE => track.num_frames.filter(|&samples| !is_placeholder(samples, track)),
        FORMAT_ID_ADTS | FORMAT_ID_ISOMP4 | FORMAT_ID_MKV => None,
        FORMAT_ID_MP3 if track.delay.is_none() => None,
        _ => track.num_frames,
    }
}

fn is_placeholder(samples: u64, track: &Track) -> bool {
    let sound = track.codec_params.as_ref().and_then(|it| it.audio());
    let bits = sound.and_then(|it| Some(u64::from(it.bits_per_sample?) * it.channels.as_ref()?.count() as u64));
    samples == 0 || samples.saturating_mul(bits.unwrap_or(0) / 8) >> 16 & 0x7fff == 0x7fff
}

struct TrackReader {
    decoder: Box<dyn AudioDecoder>,
    time_base: Option<TimeBase>,
    edit: Edit,
    /// As a video's track may. In a plain sound file, a gap is a part that was lost.
    may_have_gaps: bool,
    /// From the first samples on, with their rate.
    analyzer: Option<(Analyzer, u32)>,
    /// The time of the next sample, in samples. Those before the edit's start are left out.
    position: i64,
    decoded: u64,
    /// A packet that could not be decoded. That is damage if any sound follows, and else may be a tag.
    failure: Option<Fault>,
    planes: Vec<Vec<f32>>,
}

impl TrackReader {
    fn new(track: &Track, edit: Edit, may_have_gaps: bool) -> Result<Self, Fault> {
        let parameters = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(Fault::Unsupported)?;
        Ok(Self {
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(parameters, &AudioDecoderOptions::default())?,
            time_base: track.time_base,
            edit,
            may_have_gaps,
            analyzer: None,
            position: 0,
            decoded: 0,
            failure: None,
            planes: Vec::new(),
        })
    }

    /// The file's clock starts at `origin` seconds.
    fn read(&mut self, mut packet: Packet, origin: f64) -> Result<(), Fault> {
        let is_mp3 = self.decoder.codec_params().codec == CODEC_ID_MP3;
        if is_mp3 {
            // Without a header that counts the frames, the end is a guess from the first one's size.
            packet.trim_end = Duration::ZERO;
        }
        let ticks = packet.pts.get() as f64 + packet.trim_start.get() as f64 - self.edit.skip as f64;
        let time = seconds(self.time_base, ticks) + self.edit.delay - origin;
        let buffer = match self.decoder.decode(&packet).map_err(Fault::from) {
            Ok(buffer) if buffer.frames() == 0 => return Ok(()),
            Ok(buffer) => buffer,
            Err(Fault::Damaged(_) | Fault::CutShort) => {
                self.failure.get_or_insert(Fault::Damaged(format!("it cannot be decoded at {:.2} s", time.max(0.0))));
                return if is_mp3 { Ok(()) } else { self.failure.take().map_or(Ok(()), Err) };
            }
            Err(fault) => return Err(fault),
        };
        self.failure.take().map_or(Ok(()), Err)?;
        let rate = buffer.spec().rate();
        if !limits::SAMPLE_RATES.contains(&rate) || self.analyzer.as_ref().is_some_and(|(_, first)| *first != rate) {
            return Err(Fault::Unsupported);
        }
        buffer.copy_to_vecs_planar(&mut self.planes);
        self.mix_down()?;
        self.place(time, rate)
    }

    /// Leaves the mean of all channels in the first plane.
    fn mix_down(&mut self) -> Result<(), Fault> {
        let share = 1.0 / self.planes.len() as f32;
        let (first, others) = self.planes.split_first_mut().ok_or(Fault::NoSound)?;
        for other in others {
            first.iter_mut().zip(other).for_each(|(sum, sample)| *sum += *sample);
        }
        first.iter_mut().for_each(|sample| *sample *= share);
        Fault::check_samples(first)
    }

    /// Passes on the first plane, which the file wants at `time`.
    fn place(&mut self, time: f64, rate: u32) -> Result<(), Fault> {
        let (samples, hertz) = (&self.planes[0], f64::from(rate));
        let in_samples = |seconds: f64| (seconds.clamp(-limits::SECONDS, limits::SECONDS) * hertz).round() as i64;
        match in_samples(time - JITTER) > self.position {
            true if self.analyzer.is_some() && !self.may_have_gaps => {
                return Err(Fault::Damaged(format!("a part is missing at {:.2} s", self.position as f64 / hertz)));
            }
            false if self.analyzer.is_some() => {}
            _ => self.position = in_samples(time),
        }
        let (analyzer, _) = self.analyzer.get_or_insert_with(|| (Analyzer::new(rate), rate));
        let [from, to] = [self.edit.delay, self.edit.delay + self.edit.length]
            .map(|edge| (in_samples(edge) - self.position).clamp(0, samples.len() as i64));
        if from < to {
            let gap = (self.position + from - in_samples(analyzer.seconds())).max(0);
            Fault::check_length(analyzer, (gap + to - from) as f64 / hertz)?;
            analyzer.push_silence(gap as u64);
            analyzer.push(&samples[from as usize..to as usize]);
        }
        self.position += samples.len() as i64;
        self.decoded += samples.len() as u64;
        if self.decoded as f64 > 2.0 * limits::SOUND_SECONDS * hertz { Err(Fault::TooLong) } else { Ok(()) }
    }

    fn finish(self, stated: Option<u64>) -> Result<Analyzer, Fault> {
        let Some((analyzer, rate)) = self.analyzer else {
            return Err(self.failure.unwrap_or(match stated {
                Some(1..) => Fault::CutShort,
                _ => Fault::NoSound,
            }));
        };
        let [found, stated] = [self.decoded, stated.unwrap_or(0)].map(|samples| samples as f64 / f64::from(rate));
        if found + JITTER < stated {
            return Err(Fault::Damaged(format!("it has {found:.2} s of its {stated:.2} s")));
        }
        Ok(analyzer)
    }
}
