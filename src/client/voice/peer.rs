//! The call with one other player. The lower seat always offers, so offers never cross, and when a
//! connection fails it offers a new one.

use super::{meter::Meter, microphone::Input};
use crate::{
    client::{chance::BrowserRng, clock::page_age_ms},
    game::Seat,
    protocol::{Ice, Signal, Voice},
};
use futures::channel::mpsc::UnboundedSender;
use gloo_events::EventListener;
use js_sys::Array;
use leptos::prelude::window;
use rand::Rng;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    HtmlAudioElement, MediaStream, RtcConfiguration, RtcIceCandidateInit, RtcIceConnectionState, RtcIceServer,
    RtcIceTransportPolicy, RtcPeerConnection, RtcRtpReceiver, RtcSdpType, RtcSessionDescriptionInit,
};

/// Without a connection for this long, the player is told.
const UNREACHABLE_MS: i64 = 7_000;
/// How long a connection that broke gets to mend, and a new one to connect, longer each time.
const PATIENCE_MS: [i64; 4] = [2_000, 6_000, 10_000, 20_000];

/// Has the call take its next step at once.
pub type Wake = UnboundedSender<()>;

pub struct Peer {
    own: Voice,
    other: Voice,
    wake: Wake,
    attempt: Option<Attempt>,
    /// Attempts since it was last connected.
    failures: usize,
    connected_at: i64,
    /// When the current attempt began, or was last connected.
    hopeful_at: i64,
    is_silent: bool,
}

struct Attempt {
    id: u32,
    connection: RtcPeerConnection,
    speaker: HtmlAudioElement,
    meter: Option<Meter>,
    /// The descriptions last sent and last taken in.
    sent: String,
    heard: String,
    _on_candidate: EventListener,
}

impl Peer {
    pub fn new(own: Voice, other: Voice, wake: Wake) -> Self {
        let now = page_age_ms();
        Self { own, other, wake, attempt: None, failures: 0, connected_at: now, hopeful_at: now, is_silent: false }
    }

    pub fn seat(&self) -> Seat {
        self.other.seat
    }

    pub fn is_between(&self, own: Voice, other: Voice) -> bool {
        (self.own.joined, self.other.seat, self.other.joined) == (own.joined, other.seat, other.joined)
    }

    pub fn set_silent(&mut self, is_silent: bool) {
        self.is_silent = is_silent;
        if let Some(Attempt { speaker, meter, .. }) = &mut self.attempt {
            speaker.set_muted(is_silent);
            // Safari starts an audio element by itself only for a page that holds a microphone.
            meter.iter_mut().for_each(|meter| meter.set_audible(speaker.paused() && !is_silent));
        }
    }

    pub fn is_speaking(&mut self) -> bool {
        !self.is_silent && self.attempt.as_mut().and_then(|attempt| attempt.meter.as_mut()).is_some_and(Meter::is_loud)
    }

    pub fn is_unreachable(&self) -> bool {
        page_age_ms() - self.connected_at >= UNREACHABLE_MS
    }

    /// Takes in the other end's latest signal, and gives this end's if it has changed.
    pub async fn step(&mut self, heard: Option<Signal>, ice: &Ice, input: Option<&Input>) -> Option<Signal> {
        let (now, offers) = (page_age_ms(), self.own.seat.0 < self.other.seat.0);
        if self.attempt.as_ref().is_some_and(Attempt::is_connected) {
            (self.connected_at, self.hopeful_at, self.failures) = (now, now, 0);
        }
        let current = self.attempt.as_ref().map(|attempt| attempt.id);
        let is_hopeless = now - self.hopeful_at >= PATIENCE_MS[self.failures.min(PATIENCE_MS.len() - 1)];
        // Otherwise a hostile page could have this one make connections without end.
        let may_answer = self.failures < 2 || now - self.hopeful_at >= PATIENCE_MS[0];
        let fresh = match offers {
            true => (self.failures == 0 && current.is_none() || is_hopeless).then(|| BrowserRng.next_u32()),
            false => {
                heard.as_ref().map(|signal| signal.attempt).filter(|offered| Some(*offered) != current && may_answer)
            }
        };
        // Whatever the browser refuses leaves the attempt unconnected, and the next one follows in time.
        if let Some(id) = fresh {
            (self.hopeful_at, self.failures) = (now, self.failures + 1);
            self.attempt = Attempt::new(id, ice, input, self.wake.clone()).ok();
            self.set_silent(self.is_silent);
            if offers {
                self.attempt.as_ref()?.offer(input.is_none()).await.ok()?;
            }
        }
        let attempt = self.attempt.as_mut()?;
        if let Some(signal) = heard.filter(|signal| signal.attempt == attempt.id && signal.sdp != attempt.heard) {
            attempt.hear(signal.sdp, offers).await.ok()?;
        }
        let sdp = attempt.connection.local_description()?.sdp();
        let is_news = std::mem::replace(&mut attempt.sent, sdp.clone()) != sdp;
        is_news.then_some(Signal { peer: self.other.seat, attempt: attempt.id, sdp })
    }
}

impl Attempt {
    fn new(id: u32, ice: &Ice, input: Option<&Input>, wake: Wake) -> Result<Self, JsValue> {
        let connection = RtcPeerConnection::new_with_configuration(&configuration(ice)?)?;
        input.inspect(|input| drop(connection.add_track_0(&input.track, &input.stream)));
        let _on_candidate = EventListener::new(&connection, "icecandidate", move |_| _ = wake.unbounded_send(()));
        let (speaker, sent, heard) = (HtmlAudioElement::new()?, String::new(), String::new());
        Ok(Self { id, connection, speaker, meter: None, sent, heard, _on_candidate })
    }

    fn is_connected(&self) -> bool {
        matches!(
            self.connection.ice_connection_state(),
            RtcIceConnectionState::Connected | RtcIceConnectionState::Completed
        )
    }

    async fn offer(&self, only_listens: bool) -> Result<(), JsValue> {
        if only_listens {
            self.connection.add_transceiver_with_str("audio");
        }
        self.describe(RtcSdpType::Offer).await
    }

    /// With no text given, the browser writes the description itself.
    async fn describe(&self, kind: RtcSdpType) -> Result<(), JsValue> {
        JsFuture::from(self.connection.set_local_description(&RtcSessionDescriptionInit::new(kind))).await.map(drop)
    }

    /// The first description opens the call. Later ones only add candidates.
    async fn hear(&mut self, sdp: String, offered: bool) -> Result<(), JsValue> {
        let before = std::mem::replace(&mut self.heard, sdp);
        if !before.is_empty() {
            for line in self.heard.lines().filter(|line| line.starts_with("a=candidate:") && !before.contains(line)) {
                let candidate = RtcIceCandidateInit::new(&line["a=".len()..]);
                candidate.set_sdp_m_line_index(Some(0));
                let _ =
                    JsFuture::from(self.connection.add_ice_candidate_with_opt_rtc_ice_candidate_init(Some(&candidate)))
                        .await;
            }
            return Ok(());
        }
        let description = RtcSessionDescriptionInit::new(if offered { RtcSdpType::Answer } else { RtcSdpType::Offer });
        description.set_sdp(&self.heard);
        JsFuture::from(self.connection.set_remote_description(&description)).await?;
        if !offered {
            self.describe(RtcSdpType::Answer).await?;
        }
        let receiver: RtcRtpReceiver = self.connection.get_receivers().get(0).dyn_into()?;
        let stream = MediaStream::new_with_tracks(&Array::of1(&receiver.track()))?;
        self.speaker.set_autoplay(true);
        self.speaker.set_src_object(Some(&stream));
        self.meter = Meter::new(&stream);
        Ok(())
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        self.connection.close();
        self.speaker.set_src_object(None);
    }
}

fn configuration(ice: &Ice) -> Result<RtcConfiguration, JsValue> {
    let host = window().location().hostname()?;
    // WebRTC may take `localhost` for IPv6, where the server does not listen by default.
    let host = if host == "localhost" { "127.0.0.1" } else { &host };
    let server = |url: &String| {
        let server = RtcIceServer::new();
        server.set_urls(&url.replace(Ice::OWN_HOST, host).into());
        server.set_username(&ice.username);
        server.set_credential(&ice.credential);
        server
    };
    let configuration = RtcConfiguration::new();
    configuration.set_ice_servers(&ice.urls.iter().map(server).collect::<Array>());
    if ice.relay_only {
        configuration.set_ice_transport_policy(RtcIceTransportPolicy::Relay);
    }
    Ok(configuration)
}
