//! A player is a random token in a cookie.

use crate::{protocol::Refusal, store::PlayerId};
use axum::{
    extract::ConnectInfo,
    http::{HeaderMap, header::COOKIE, request::Parts},
};
use cookie::{Cookie, SameSite, time::Duration};
use sha2::{Digest, Sha256};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

const COOKIE_NAME: &str = "codeclash";
/// The most that Chrome allows. Every page renews it.
pub const COOKIE_LIFETIME: Duration = Duration::days(400);

pub struct Token([u8; 32]);

/// Who is asking, and from where.
#[derive(Clone, Copy)]
pub struct Caller {
    pub player: PlayerId,
    pub network: IpAddr,
}

/// What counts as one address for limits.
pub fn network_of(peer: SocketAddr) -> IpAddr {
    match peer.ip().to_canonical() {
        // One household has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub fn cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    // Lossy, because a neighbouring site's cookie may hold any bytes.
    headers.get_all(COOKIE).iter().find_map(|header| {
        let cookies = Cookie::split_parse(String::from_utf8_lossy(header.as_bytes()));
        cookies.flatten().find(|cookie| cookie.name() == name).map(|cookie| cookie.value().to_owned())
    })
}

impl Token {
    pub fn from_headers(headers: &HeaderMap) -> Option<Self> {
        hex::FromHex::from_hex(cookie(headers, COOKIE_NAME)?).ok().map(Self)
    }

    pub fn random() -> Self {
        Self(rand::random())
    }

    pub fn player(&self) -> PlayerId {
        let hash: [u8; 32] = Sha256::digest(self.0).into();
        PlayerId(std::array::from_fn(|index| hash[index]))
    }

    /// For sealing the token that takes this one's place.
    pub fn key(&self) -> [u8; 32] {
        Sha256::new_with_prefix("forward").chain_update(self.0).finalize().into()
    }

    /// Unreadable without `key`, which must serve only once.
    pub fn seal(&self, key: [u8; 32]) -> String {
        hex::encode(self.masked(key).0)
    }

    pub fn unseal(sealed: &str, key: [u8; 32]) -> Option<Self> {
        Some(Self(hex::FromHex::from_hex(sealed).ok()?).masked(key))
    }

    fn masked(&self, key: [u8; 32]) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ key[index]))
    }

    pub fn set_cookie(&self, secure: bool) -> String {
        let cookie = Cookie::build((COOKIE_NAME, hex::encode(self.0))).path("/").max_age(COOKIE_LIFETIME);
        cookie.http_only(true).same_site(SameSite::Lax).secure(secure).to_string()
    }
}

impl Caller {
    pub fn of(request: &Parts) -> Result<Self, Refusal> {
        Token::from_headers(&request.headers).map(|token| Self::with(&token, request)).ok_or(Refusal::NoCookie)
    }

    pub fn with(token: &Token, request: &Parts) -> Self {
        let ConnectInfo(peer) = request.extensions.get::<ConnectInfo<SocketAddr>>().expect("served with connect info");
        Self { player: token.player(), network: network_of(*peer) }
    }
}
