//! The STUN and TURN servers that calls may use, and the credentials for them.

use super::chatter::Pass;
use crate::{
    game::Timestamp,
    protocol::{Ice, RoomCode},
    server::{
        Clock, Options,
        relay::{self, Bearer, disguise},
    },
    store::PlayerId,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::time::Duration;
use turn_server::codec::crypto::hmac_sha1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Routes {
    /// Random for an embedded relay, and 0 for external ones, which every instance shares.
    issuer: u64,
    /// Keeps rooms and players out of usernames.
    key: String,
    urls: Vec<String>,
    login: Login,
    lifetime: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
enum Login {
    /// Shared with the TURN server, which checks a username's signature and expiry.
    Secret(String),
    Fixed(String, String),
}

impl Routes {
    /// Starts the embedded relay, unless there is an external one. `None` with voice turned off.
    pub fn open(options: &Options, clock: &Clock) -> Option<Self> {
        let voice = Some(&options.voice).filter(|voice| !voice.no_voice)?;
        let secret = voice.turn_secret.clone().unwrap_or_else(|| hex::encode(rand::random::<[u8; 32]>()));
        let (mut issuer, key) = (0, secret.clone());
        let mut urls = [voice.stun_url.clone(), voice.turn_url.clone()].concat();
        if voice.turn_url.is_empty() {
            let host = voice.relay_host.as_deref().unwrap_or(Ice::OWN_HOST);
            // A proxy in front of the game carries no calls, so players must reach the relay itself.
            let usual = if options.public_url.is_some() || options.behind_https { "0.0.0.0" } else { options.host() };
            match relay::start(
                (voice.relay_listen.as_deref().unwrap_or(usual), voice.relay_port),
                &secret,
                clock.clone(),
            ) {
                Ok(ports) => {
                    let url = |(transport, port)| {
                        format!("turn:{host}:{}?transport={transport}", voice.relay_public_port.unwrap_or(port))
                    };
                    urls.extend(ports.map(url));
                    issuer = rand::random::<u64>() | 1;
                }
                Err(error) => tracing::warn!("voice has no relay, so only some calls will connect: {error}"),
            }
        }
        let fixed = voice.turn_username.clone().zip(voice.turn_password.clone());
        let login = fixed.map_or(Login::Secret(secret), |(username, password)| Login::Fixed(username, password));
        Some(Self { issuer, key, urls, login, lifetime: Duration::from_secs(voice.turn_ttl.into()) })
    }

    pub fn is_embedded(&self) -> bool {
        self.issuer != 0
    }

    /// A relay carries packets only between its own clients, so every instance picks the same one for a room.
    pub fn for_room<'a>(&'a self, room: RoomCode, others: &'a [Self]) -> &'a Self {
        let embedded = others.iter().chain([self]).filter(|routes| routes.is_embedded());
        embedded.max_by_key(|routes| disguise(&routes.key, room.as_str().as_bytes())).unwrap_or(self)
    }

    pub fn pass(&self, room: RoomCode, player: PlayerId, relay_only: bool, now: Timestamp) -> Pass {
        let (username, credential) = match &self.login {
            Login::Fixed(username, password) => (username.clone(), password.clone()),
            Login::Secret(secret) => {
                let username = Bearer::new(&self.key, room, player).username(now + self.lifetime);
                let signature = hmac_sha1(secret.as_bytes(), &[username.as_bytes()]);
                (username, BASE64_STANDARD.encode(signature))
            }
        };
        Pass {
            ice: Ice { relay_only, urls: self.urls.clone(), username, credential },
            issuer: self.issuer,
            stale_at: now + self.lifetime / 4,
        }
    }
}
