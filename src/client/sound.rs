//! Short chimes, made on the spot so that there is nothing to download, and the buzz that goes with them.

use super::{
    page::navigator_has,
    preferences::{SOUND, VIBRATION},
};
use gloo_events::EventListener;
use leptos::prelude::window;
use std::cell::OnceCell;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

const NOTE_SECONDS: f64 = 0.11;
const BUZZ_MS_PER_NOTE: u32 = 60;
const FADE_SECONDS: f64 = 0.35;

thread_local! {
    static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Chime {
    Call,
    Won,
    Ended,
}

/// Browsers allow sound only once the page has been touched.
pub fn unlock_on_touch() {
    for gesture in ["pointerup", "keydown"] {
        let unlock = |_: &web_sys::Event| {
            context().as_ref().map(AudioContext::resume);
        };
        EventListener::new(&window(), gesture, unlock).forget();
    }
}

pub(super) fn context() -> Option<AudioContext> {
    AUDIO.with(|audio| audio.get_or_init(|| AudioContext::new().ok()).clone())
}

pub fn play(chime: Chime) {
    let pitches: &[f32] = match chime {
        Chime::Call => &[659.0, 880.0],
        Chime::Won => &[523.0, 659.0, 784.0, 1047.0],
        Chime::Ended => &[392.0, 311.0],
    };
    // There is no audio until the page has been touched, and browsers refuse to vibrate until then too.
    let Some(audio) = AUDIO.with(|audio| audio.get().cloned()) else { return };
    if SOUND.is_on() {
        // A chime that cannot play is not worth telling anyone about.
        let _ = audio.map(|audio| play_notes(&audio, pitches));
    }
    if VIBRATION.is_on() && navigator_has("vibrate") {
        window().navigator().vibrate_with_duration(BUZZ_MS_PER_NOTE * pitches.len() as u32);
    }
}

fn play_notes(audio: &AudioContext, pitches: &[f32]) -> Result<(), JsValue> {
    let mut start = audio.current_time();
    for pitch in pitches {
        let (tone, volume) = (audio.create_oscillator()?, audio.create_gain()?);
        tone.set_type(OscillatorType::Triangle);
        tone.frequency().set_value(*pitch);
        volume.gain().set_value_at_time(0.18, start)?.exponential_ramp_to_value_at_time(0.001, start + FADE_SECONDS)?;
        tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
        tone.start_with_when(start)?;
        tone.stop_with_when(start + FADE_SECONDS)?;
        start += NOTE_SECONDS;
    }
    Ok(())
}
