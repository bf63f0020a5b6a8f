//! Decides where each packet goes, around turn-server's router, which checks neither rooms nor quotas.

use super::Bearer;
use crate::server::{
    Clock,
    identity::network_of,
    limits::{Limiter, limiter},
};
use bytes::BytesMut;
use futures::FutureExt;
use parking_lot::Mutex;
use std::{
    cell::Cell,
    collections::{HashMap, VecDeque},
    net::SocketAddr,
    num::NonZeroU32,
    ops::Range,
    panic::AssertUnwindSafe,
    sync::{Arc, Once},
    time::Duration,
};
use turn_server::{
    codec::{
        Decoder,
        crypto::{Password, static_auth_secret},
        message::{
            MessageEncoder,
            attributes::{Data, Nonce, PasswordAlgorithm, XorPeerAddress},
            methods::{
                ALLOCATE_RESPONSE, CREATE_PERMISSION_ERROR, CREATE_PERMISSION_RESPONSE, DATA_INDICATION,
                SEND_INDICATION,
            },
        },
    },
    service::{
        InterfaceAddr, Service, ServiceHandler, ServiceOptions, Transport,
        session::{Identifier, Session},
    },
};

const REALM: &str = "codeclash";
/// 100 kB a second. Talking to five others takes about half of that.
const BYTE_INTERVAL: Duration = Duration::from_micros(10);
const BURST_BYTES: u32 = 200_000;
/// A browser makes one for each peer, transport and network interface.
const MAX_ALLOCATIONS_PER_PLAYER: usize = 64;
/// Cookies are free, so they count per network too. There are 16,384 in all.
const MAX_ALLOCATIONS_PER_NETWORK: usize = 1_024;
const ALLOCATION_SECONDS: u32 = 600;
const MAX_UNAUTHENTICATED: usize = 4_096;
/// Where turn-server puts an error's class and number.
const ERROR_CODE: Range<usize> = 26..28;

thread_local! {
    static IS_ROUTING: Cell<bool> = const { Cell::new(false) };
}

/// turn-server 4.1.5 panics on some malformed packets. Those are caught, and must not flood the log.
fn hush_decoder_panics() {
    static HUSH: Once = Once::new();
    HUSH.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !IS_ROUTING.get() {
                report(panic);
            }
        }));
    });
}

pub struct Switch {
    service: Service<Doorman>,
    address: SocketAddr,
    doorman: Doorman,
    /// Those who were sent a challenge, oldest first.
    challenged: Mutex<VecDeque<Identifier>>,
    bytes: Limiter<u64>,
}

#[derive(Clone)]
struct Doorman {
    secret: Arc<str>,
    clock: Clock,
    clients: Arc<Mutex<HashMap<Identifier, Client>>>,
}

#[derive(Clone, Copy)]
struct Client {
    bearer: Bearer,
    port: u16,
    last_sent: i64,
}

impl ServiceHandler for Doorman {
    /// Asked once for each client, so a call outlasts its credentials.
    async fn get_password(&self, _: &Identifier, username: &str, algorithm: PasswordAlgorithm) -> Option<Password> {
        let (_, expires) = Bearer::read(username)?;
        (self.clock.now() < expires).then(|| static_auth_secret(username, &self.secret, REALM, algorithm))
    }

    fn on_destroy(&self, id: &Identifier, _: &str) {
        self.clients.lock().remove(id);
    }
}

impl Switch {
    pub fn new(address: SocketAddr, secret: &str, clock: Clock) -> Self {
        hush_decoder_panics();
        let bytes = limiter(&clock, BYTE_INTERVAL, BURST_BYTES);
        let doorman = Doorman { secret: secret.into(), clock, clients: Arc::default() };
        let interface = |transport| InterfaceAddr { addr: address, external: address, transport };
        let service = Service::new(ServiceOptions {
            realm: REALM.into(),
            port_range: Default::default(),
            interfaces: [Transport::Udp, Transport::Tcp].map(interface).into(),
            handler: doorman.clone(),
        });
        Self { service, address, doorman, challenged: Mutex::default(), bytes }
    }

    pub fn identify(&self, source: SocketAddr, transport: Transport) -> Identifier {
        Identifier { source, external: self.address, interface: self.address, transport }
    }

    pub fn is_client(&self, id: Identifier) -> bool {
        self.client(id).is_some()
    }

    pub fn forget(&self, id: Identifier) {
        self.service.get_session_manager().refresh(&id, 0);
    }

    /// Writes to `out` the reply to a packet, or the packet as relayed, and says whom that is for.
    pub fn route(&self, from: Identifier, packet: &[u8], out: &mut BytesMut) -> Option<Identifier> {
        IS_ROUTING.set(true);
        let to = std::panic::catch_unwind(AssertUnwindSafe(|| self.try_route(from, packet, out)));
        IS_ROUTING.set(false);
        to.ok().flatten()
    }

    fn try_route(&self, from: Identifier, packet: &[u8], out: &mut BytesMut) -> Option<Identifier> {
        let &[first, second, high, low] = packet.first_chunk()?;
        let channel = (first >> 6 != 0).then_some(u16::from_be_bytes([first, second]));
        // 4.1.5 would forward a channel's padding as data.
        let packet =
            if channel.is_some() { packet.get(..4 + usize::from(u16::from_be_bytes([high, low])))? } else { packet };
        let Some(sender) = self.charge(from, packet.len()) else { return self.greet(from, packet, out) };
        let sender = sender?;
        self.permit_indication(from, packet);
        let to = match (self.service.make_router(from).route(packet, out).now_or_never()?.ok()?, channel) {
            (Some(routed), _) if routed.method == Some(CREATE_PERMISSION_ERROR) => {
                // Firefox gives up the whole allocation unless a foreign peer is refused with 403.
                match out.get(ERROR_CODE)? {
                    [4, 43] => out[ERROR_CODE].copy_from_slice(&[4, 3]),
                    [4, 3] => self.grant_permission(from, packet, out)?,
                    _ => {}
                }
                from
            }
            (Some(routed), _) => routed.relay.unwrap_or(from),
            (None, channel) => self.as_indication(from, sender.port, channel?, &packet[4..], out)?,
        };
        (to == from || self.client(to)?.bearer.room == sender.bearer.room).then_some(to)
    }

    /// A permission is for an address, but 4.1.5 refuses a port that is no client's. After that, Firefox never
    /// asks for another port, so it could not reach someone who plays on the relay's own machine.
    fn grant_permission(&self, from: Identifier, packet: &[u8], out: &mut BytesMut) -> Option<()> {
        let session = self.service.get_session_manager().get_session(&from);
        let Session::Authenticated { password, .. } = session.get_ref()? else { return None };
        let mut decoder = Decoder::default();
        let request = decoder.decode(packet).ok()?.into_message()?;
        MessageEncoder::extend(CREATE_PERMISSION_RESPONSE, &request, out).flush(Some(password)).ok()
    }

    /// So each port gets its permission when it is first sent to.
    fn permit_indication(&self, from: Identifier, packet: &[u8]) -> Option<bool> {
        let mut decoder = Decoder::default();
        let message = decoder.decode(packet).ok()?.into_message().filter(|it| it.method() == SEND_INDICATION)?;
        let peer = message.get::<XorPeerAddress>().filter(|peer| peer.ip() == self.address.ip())?;
        Some(self.service.get_session_manager().create_permission(&from, &[peer.port()]))
    }

    fn client(&self, id: Identifier) -> Option<Client> {
        self.doorman.clients.lock().get(&id).copied()
    }

    /// `None` for a stranger, and `Some(None)` for a client past their budget.
    fn charge(&self, id: Identifier, bytes: usize) -> Option<Option<Client>> {
        let mut clients = self.doorman.clients.lock();
        let client = clients.get_mut(&id)?;
        client.last_sent = self.doorman.clock.now().0;
        let allowed = NonZeroU32::new(bytes as u32).map(|bytes| self.bytes.check_key_n(&client.bearer.player, bytes));
        Some(matches!(allowed, Some(Ok(Ok(())))).then_some(*client))
    }

    /// Answers someone who has no allocation, and makes them a client if that is what the answer grants.
    fn greet(&self, from: Identifier, packet: &[u8], out: &mut BytesMut) -> Option<Identifier> {
        let sessions = self.service.get_session_manager();
        let had_session = sessions.get_session(&from).get_ref().is_some();
        let routed = self.service.make_router(from).route(packet, out).now_or_never();
        let session = sessions.get_session(&from).get_ref().cloned();
        if session.is_some() && !had_session {
            self.remember_challenge(from);
        }
        let routed = routed?.ok()?.filter(|routed| routed.relay.is_none())?;
        if let Some(Session::Authenticated { nonce, username, allocated_port: Some(port), .. }) = session
            && routed.method == Some(ALLOCATE_RESPONSE)
        {
            // 4.1.5 ignores the nonce, which alone shows that the packet's source is not forged.
            let is_genuine = Decoder::default().decode(packet).ok()?.into_message()?.get::<Nonce>() == Some(&nonce);
            let client = Client { bearer: Bearer::read(&username)?.0, port, last_sent: self.doorman.clock.now().0 };
            // It also grants any lifetime that is asked for.
            if !(is_genuine && sessions.refresh(&from, ALLOCATION_SECONDS) && self.admit(from, client)) {
                self.forget(from);
                return None;
            }
        }
        Some(from)
    }

    fn remember_challenge(&self, id: Identifier) {
        let mut challenged = self.challenged.lock();
        challenged.push_back(id);
        let oldest = if challenged.len() > MAX_UNAUTHENTICATED { challenged.pop_front() } else { None };
        oldest.filter(|oldest| !self.is_client(*oldest)).into_iter().for_each(|oldest| self.forget(oldest));
    }

    /// Past a player's quota their idlest allocation goes, since a change of network leaves old ones behind.
    fn admit(&self, id: Identifier, client: Client) -> bool {
        let mut clients = self.doorman.clients.lock();
        let neighbours = clients.keys().filter(|other| network_of(other.source) == network_of(id.source));
        if neighbours.count() >= MAX_ALLOCATIONS_PER_NETWORK {
            return false;
        }
        let own: Vec<_> = clients.iter().filter(|(_, other)| other.bearer.player == client.bearer.player).collect();
        let idlest = own.iter().min_by_key(|(_, other)| other.last_sent).map(|(id, _)| **id);
        let evicted = idlest.filter(|_| own.len() >= MAX_ALLOCATIONS_PER_PLAYER);
        clients.insert(id, client);
        drop(clients);
        evicted.into_iter().for_each(|evicted| self.forget(evicted));
        self.bytes.retain_recent();
        true
    }

    /// 4.1.5 drops a channel's data until the receiver has bound one too. The RFC sends it as an indication.
    fn as_indication(
        &self,
        from: Identifier,
        port: u16,
        channel: u16,
        data: &[u8],
        out: &mut BytesMut,
    ) -> Option<Identifier> {
        let session = self.service.get_session_manager().get_session(&from);
        let Session::Authenticated { channel_relay_table, .. } = session.get_ref()? else { return None };
        let mut message = MessageEncoder::new(DATA_INDICATION, &[0; 12], out);
        message.append::<XorPeerAddress>(SocketAddr::new(self.address.ip(), port));
        message.append::<Data>(data);
        message.flush(None).ok()?;
        channel_relay_table.get(&channel).copied()
    }
}
