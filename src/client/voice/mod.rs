//! This page's part in a room's voice. Until the player joins, none of the rest is even downloaded.

mod call;
mod meter;
mod microphone;
mod peer;

use super::Line;
use crate::{
    game::Seat,
    protocol::{MAX_VOICES, Refusal},
};
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::{prelude::*, task::spawn_local};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

/// What the screens show and set.
#[derive(Clone, Copy)]
pub struct Handset {
    line: Line,
    running: RwSignal<Option<AbortHandle>>,
    pub is_muted: RwSignal<bool>,
    pub microphone: RwSignal<Microphone>,
    pub speaking: RwSignal<Vec<Seat>>,
    /// Those with whom a call has failed to connect for some time.
    pub unreachable: RwSignal<Vec<Seat>>,
    /// Why the last call ended, if not by choice.
    pub ending: RwSignal<Option<Ending>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Microphone {
    Asking,
    On,
    Denied,
    Missing,
    /// The page is on plain HTTP.
    Withheld,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Refused(Refusal),
    OtherTab,
    NoWebRtc,
}

#[wasm_split(voice, fallible)]
fn load(handset: Handset, seat: Seat) -> Result<LocalBoxFuture<'static, Ending>, SplitLoaderError> {
    Ok(Box::pin(call::run(handset, seat)))
}

impl Handset {
    pub fn new(line: Line) -> Self {
        Self {
            line,
            running: RwSignal::new(None),
            is_muted: RwSignal::new(false),
            microphone: RwSignal::new(Microphone::Asking),
            speaking: RwSignal::default(),
            unreachable: RwSignal::default(),
            ending: RwSignal::new(None),
        }
    }

    pub fn is_on(self) -> bool {
        self.running.read().is_some()
    }

    pub fn join(self, seat: Seat) {
        self.leave();
        if self.line.talk.voices.read_untracked().iter().filter(|voice| voice.seat != seat).count() >= MAX_VOICES {
            return self.ending.set(Some(Ending::Refused(Refusal::VoiceFull)));
        }
        let (call, running) = abortable(async move {
            match load(self, seat).await {
                Ok(call) => call.await,
                Err(_) => Ending::Refused(Refusal::Unavailable),
            }
        });
        self.running.set(Some(running));
        spawn_local(async move {
            if let Ok(ending) = call.await {
                self.leave();
                self.ending.set(Some(ending));
            }
        });
    }

    /// Dropping the call hangs up and releases the microphone.
    pub fn leave(self) {
        self.running.write().take().inspect(AbortHandle::abort);
        self.is_muted.set(false);
        self.microphone.set(Microphone::Asking);
        self.speaking.set(Vec::new());
        self.unreachable.set(Vec::new());
        self.ending.set(None);
    }
}
