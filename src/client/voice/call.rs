//! Keeps one connection to everyone else in voice, whatever the network and the server do.

use super::{
    Ending, Handset, Microphone,
    microphone::Input,
    peer::{Peer, Wake},
};
use crate::{
    api,
    client::{Connection, chance::BrowserRng, clock::page_age_ms, line::request, page},
    game::Seat,
    protocol::{Ask, Refusal, Say, VOICE_RENEWAL, Voice},
};
use futures::{StreamExt, channel::mpsc, future::select};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use rand::Rng;

const TICK_MS: u32 = 100;
/// The least time between two announcements that say the same.
const REPEAT_MS: i64 = 500;

struct Call {
    handset: Handset,
    seat: Seat,
    tab: u32,
    input: Option<Input>,
    peers: Vec<Peer>,
    wake: Wake,
    /// When it was last announced, and whether as muted.
    announced: Option<(i64, bool)>,
    has_been_listed: bool,
}

pub async fn run(handset: Handset, seat: Seat) -> Ending {
    if !js_sys::Reflect::has(&window(), &"RTCPeerConnection".into()).unwrap_or(false) {
        return Ending::NoWebRtc;
    }
    let input = Input::open().await;
    handset.microphone.set(input.as_ref().map_or_else(|why| *why, |_| Microphone::On));
    let (talk, tab, (wake, mut woken)) = (handset.line.talk, BrowserRng.next_u32(), mpsc::unbounded());
    talk.refused.set(None);
    let _on_leaving = EventListener::new(&window(), "pagehide", move |_| {
        let crate::client::Place::Server(room) = handset.line.place else { return };
        let body = serde_json::to_string(&api::Play {
            room,
            request: request(Ask::Say(seat, Say::HangUp { tab })),
            seen: None,
        });
        let _ = window().navigator().send_beacon_with_opt_str(api::PLAY, body.ok().as_deref());
    });
    let (owner, waker) = (Owner::new(), wake.clone());
    owner.with(|| {
        page::effect(move || {
            _ = (talk.voices.read(), talk.signals.read(), handset.is_muted.get());
            let _ = waker.unbounded_send(());
        });
    });
    let mut call = Call {
        handset,
        seat,
        tab,
        input: input.ok(),
        peers: Vec::new(),
        wake,
        announced: None,
        has_been_listed: false,
    };
    loop {
        if let Err(ending) = call.step().await {
            return ending;
        }
        select(woken.next(), TimeoutFuture::new(TICK_MS)).await;
    }
}

impl Call {
    async fn step(&mut self) -> Result<(), Ending> {
        let talk = self.handset.line.talk;
        let voices = talk.voices.get_untracked();
        let own = self.attend(&voices)?;
        let others = Vec::from_iter(own.iter().flat_map(|own| voices.iter().filter(|other| other.seat != own.seat)));
        self.peers.retain(|peer| own.is_some_and(|own| others.iter().any(|other| peer.is_between(own, **other))));
        for (own, other) in own.into_iter().cycle().zip(others) {
            if !self.peers.iter().any(|peer| peer.seat() == other.seat) {
                self.peers.push(Peer::new(own, *other, self.wake.clone()));
            }
        }
        for peer in &mut self.peers {
            let heard = talk.signals.read_untracked().iter().find(|signal| signal.peer == peer.seat()).cloned();
            let Some(ice) = talk.ice.get_untracked() else { continue };
            peer.set_silent(untrack(|| talk.is_muted(peer.seat())));
            if let Some(signal) = peer.step(heard, &ice, self.input.as_ref()).await {
                talk.say(self.seat, Say::Signal(signal));
            }
        }
        self.report();
        Ok(())
    }

    /// Keeps this page on the room's list of voices, and gives its entry once it is there.
    fn attend(&mut self, voices: &[Voice]) -> Result<Option<Voice>, Ending> {
        let Handset { line, is_muted, microphone, .. } = self.handset;
        if self.input.take_if(|input| input.is_unplugged()).is_some() {
            microphone.set(Microphone::Missing);
        }
        let muted = is_muted.get_untracked() || self.input.is_none();
        self.input.iter().for_each(|input| input.set_muted(muted));
        if let Some((refusal, Some(Ask::Say(_, Say::Voice { .. })))) = *line.talk.refused.read_untracked()
            && refusal != Refusal::TooFast
        {
            return Err(Ending::Refused(refusal));
        }
        let listed = voices.iter().find(|voice| voice.seat == self.seat).copied();
        let own = listed.filter(|voice| voice.tab == self.tab);
        if self.has_been_listed && listed != own {
            return Err(Ending::OtherTab);
        }
        self.has_been_listed |= own.is_some();

        let wait = if own.is_some() { VOICE_RENEWAL.as_millis() as i64 } else { REPEAT_MS };
        let is_due = self.announced.is_none_or(|(at, as_muted)| as_muted != muted || page_age_ms() - at >= wait);
        if is_due && line.connection.get_untracked() == Connection::Live {
            self.announced = Some((page_age_ms(), muted));
            line.talk.say(self.seat, Say::Voice { tab: self.tab, muted, ousts: !self.has_been_listed });
        }
        Ok(own)
    }

    fn report(&mut self) {
        let Handset { speaking, unreachable, .. } = self.handset;
        let own = self.input.as_mut().is_some_and(Input::is_speaking).then_some(self.seat);
        let others = self.peers.iter_mut().filter_map(|peer| peer.is_speaking().then(|| peer.seat()));
        let loud: Vec<_> = others.chain(own).collect();
        let lost = self.peers.iter().filter(|peer| peer.is_unreachable()).map(Peer::seat).collect();
        for (signal, seats) in [(speaking, loud), (unreachable, lost)] {
            if *signal.read_untracked() != seats {
                signal.set(seats);
            }
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.handset.line.talk.say(self.seat, Say::HangUp { tab: self.tab });
    }
}
