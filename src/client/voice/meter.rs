use crate::client::{clock::page_age_ms, sound};
use web_sys::{AnalyserNode, MediaStream, MediaStreamAudioSourceNode};

/// About 85 ms, which is most of the time between two readings.
const SAMPLES: usize = 4_096;
/// Out of 128. Less is the hum of a room.
const LOUD: u8 = 4;
/// Bridges the gaps between words.
const HOLD_MS: i64 = 400;

/// Tells whether someone is speaking.
pub struct Meter {
    source: MediaStreamAudioSourceNode,
    analyser: AnalyserNode,
    loud_until: i64,
    is_audible: bool,
}

impl Meter {
    pub fn new(stream: &MediaStream) -> Option<Self> {
        let audio = sound::context()?;
        let (source, analyser) = (audio.create_media_stream_source(stream).ok()?, audio.create_analyser().ok()?);
        analyser.set_fft_size(SAMPLES as u32);
        source.connect_with_audio_node(&analyser).ok()?;
        Some(Self { source, analyser, loud_until: 0, is_audible: false })
    }

    /// Plays what it measures.
    pub fn set_audible(&mut self, is_audible: bool) {
        let _ = match (std::mem::replace(&mut self.is_audible, is_audible), is_audible) {
            (false, true) => self.analyser.connect_with_audio_node(&self.analyser.context().destination()).map(drop),
            (true, false) => self.analyser.disconnect(),
            _ => Ok(()),
        };
    }

    pub fn is_loud(&mut self) -> bool {
        let mut wave = [128; SAMPLES];
        self.analyser.get_byte_time_domain_data(&mut wave);
        if wave.iter().any(|sample| sample.abs_diff(128) >= LOUD) {
            self.loud_until = page_age_ms() + HOLD_MS;
        }
        page_age_ms() < self.loud_until
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.set_audible(false);
        let _ = self.source.disconnect();
    }
}
