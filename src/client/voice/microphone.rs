use super::{Microphone, meter::Meter};
use crate::client::page::navigator_has;
use futures::channel::oneshot;
use leptos::{prelude::window, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MediaStream, MediaStreamConstraints, MediaStreamTrack, MediaStreamTrackState, MediaTrackConstraints};

/// The open microphone. Dropping it releases it.
pub struct Input {
    pub stream: MediaStream,
    pub track: MediaStreamTrack,
    meter: Option<Meter>,
}

impl Input {
    pub async fn open() -> Result<Self, Microphone> {
        if !navigator_has("mediaDevices") {
            return Err(Microphone::Withheld);
        }
        // A task of its own, which releases a microphone that is granted only after the player has left.
        let (grant, granted) = oneshot::channel();
        spawn_local(async { drop(grant.send(Self::ask().await)) });
        let is_denial = |error: &JsValue| error.unchecked_ref::<js_sys::Error>().name() == "NotAllowedError";
        let granted = granted.await.map_err(|_| Microphone::Missing)?;
        granted.map_err(|error| if is_denial(&error) { Microphone::Denied } else { Microphone::Missing })
    }

    async fn ask() -> Result<Self, JsValue> {
        let (audio, constraints) = (MediaTrackConstraints::new(), MediaStreamConstraints::new());
        audio.set_echo_cancellation(&JsValue::TRUE);
        audio.set_noise_suppression(&JsValue::TRUE);
        constraints.set_audio(&audio);
        let asked = window().navigator().media_devices()?.get_user_media_with_constraints(&constraints)?;
        let stream: MediaStream = JsFuture::from(asked).await?.unchecked_into();
        Ok(Self { track: stream.get_audio_tracks().get(0).unchecked_into(), meter: Meter::new(&stream), stream })
    }

    pub fn set_muted(&self, is_muted: bool) {
        self.track.set_enabled(!is_muted);
    }

    pub fn is_unplugged(&self) -> bool {
        self.track.ready_state() == MediaStreamTrackState::Ended
    }

    pub fn is_speaking(&mut self) -> bool {
        self.meter.as_mut().is_some_and(Meter::is_loud)
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        self.track.stop();
    }
}
