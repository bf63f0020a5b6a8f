use axum::http::HeaderName;
use clap::{ArgGroup, Args, Parser, Subcommand, builder::BoolishValueParser, value_parser};
use std::{net::SocketAddr, path::PathBuf, time::Duration};
use url::{Host, Url};

/// Serves Code Clash, a multiplayer code-breaking game.
#[derive(Clone, Parser)]
#[command(name = "codeclash", version, args_override_self = true)]
pub struct Options {
    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "PORT", default_value_t = 3000)]
    pub port: u16,

    /// The address to listen on [default: 127.0.0.1, or 0.0.0.0 with --lan]
    #[arg(long, env = "CODECLASH_HOST")]
    host: Option<String>,

    /// Let phones on the same Wi-Fi join, and put this computer's address in invite links
    #[arg(long, env = "CODECLASH_LAN", value_parser = BoolishValueParser::new())]
    pub lan: bool,

    /// Serve HTTPS with this certificate chain, in PEM
    #[arg(long, env = "CODECLASH_TLS_CERT", requires = "tls_key", value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, env = "CODECLASH_TLS_KEY", requires = "tls_cert", value_name = "FILE")]
    pub tls_key: Option<PathBuf>,

    /// Where games are stored, as sqlite://path or postgres://user:password@host/name [default: codeclash.db in your data folder]
    #[arg(long, env = "DATABASE_URL", global = true, hide_env_values = true)]
    pub database_url: Option<String>,

    /// The address players use, such as https://clash.example, when it is behind a proxy
    #[arg(long, env = "CODECLASH_PUBLIC_URL", value_parser = parse_origin)]
    pub public_url: Option<String>,

    /// A proxy in front serves HTTPS, under whatever name it is asked by
    #[arg(long, env = "CODECLASH_BEHIND_HTTPS", value_parser = BoolishValueParser::new())]
    pub behind_https: bool,

    /// The header in which that proxy gives each client's address, such as X-Forwarded-For
    #[arg(long, env = "CODECLASH_CLIENT_IP_HEADER", value_name = "NAME")]
    pub client_ip_header: Option<HeaderName>,

    /// Offer only games among friends
    #[arg(long, env = "CODECLASH_NO_QUICK_MATCH", value_parser = BoolishValueParser::new())]
    pub no_quick_match: bool,

    /// Delete games this many days after they end [default: never]
    #[arg(long, env = "CODECLASH_KEEP_DAYS", value_name = "DAYS", value_parser = value_parser!(u16).range(3..))]
    pub keep_days: Option<u16>,

    /// The most connections to hold, if the limit on open files allows as many
    #[arg(long, env = "CODECLASH_MAX_CONNECTIONS", default_value_t = 30_000)]
    pub max_connections: usize,

    /// The most rooms to hold in memory
    #[arg(long, env = "CODECLASH_MAX_ROOMS", default_value_t = 20_000)]
    pub max_rooms: usize,

    /// For how many seconds a connection may lie idle, or dawdle over a request or its answer
    #[arg(long, env = "CODECLASH_IDLE_SECONDS", default_value_t = 30, value_parser = value_parser!(u16).range(1..))]
    idle_seconds: u16,

    /// Serve Prometheus metrics at this address, such as 127.0.0.1:9091
    #[arg(long, env = "CODECLASH_METRICS", value_name = "ADDRESS")]
    pub metrics: Option<SocketAddr>,

    /// Log one JSON object to a line
    #[arg(long, env = "CODECLASH_LOG_JSON", value_parser = BoolishValueParser::new())]
    pub log_json: bool,

    /// Turn off rate limits, for benchmarks
    #[arg(long, env = "CODECLASH_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    pub no_rate_limits: bool,

    #[command(flatten, next_help_heading = "Voice")]
    pub voice: VoiceOptions,

    #[command(subcommand)]
    pub task: Option<Task>,
}

#[derive(Clone, Subcommand)]
pub enum Task {
    /// Save the database as a SQLite file, while games go on
    Backup { file: PathBuf },
    /// Copy a SQLite database into an empty PostgreSQL one
    Copy {
        /// As postgres://user:password@host/name
        #[arg(env = "CODECLASH_COPY_TO", hide_env_values = true)]
        to: String,
    },
}

#[derive(Clone, Args)]
#[command(group(ArgGroup::new("turn_login").args(["turn_secret", "turn_username"])))]
pub struct VoiceOptions {
    /// Turn off voice and its relay
    #[arg(long, env = "CODECLASH_NO_VOICE", value_parser = BoolishValueParser::new())]
    pub no_voice: bool,

    /// The embedded relay's port, on UDP and TCP; 0 picks free ones
    #[arg(long, env = "CODECLASH_RELAY_PORT", default_value_t = 3478)]
    pub relay_port: u16,

    /// The address the relay listens on [default: the game's, or 0.0.0.0 with --public-url or --behind-https]
    #[arg(long, env = "CODECLASH_RELAY_LISTEN")]
    pub relay_listen: Option<String>,

    /// The name or address at which players reach the relay [default: the one in their address bar]
    #[arg(long, env = "CODECLASH_RELAY_HOST", value_parser = |host: &str| Host::parse(host).map(|host| host.to_string()))]
    pub relay_host: Option<String>,

    /// The port at which players reach the relay, where a proxy changes it
    #[arg(long, env = "CODECLASH_RELAY_PUBLIC_PORT")]
    pub relay_public_port: Option<u16>,

    /// External STUN servers, as stun:host:port, separated by commas
    #[arg(long, env = "CODECLASH_STUN_URL", value_delimiter = ',', value_parser = |url: &str| parse_ice_url(url, "stun"))]
    pub stun_url: Vec<String>,

    /// External TURN servers to use instead of the embedded relay, as turn:host:port, separated by commas
    #[arg(long, env = "CODECLASH_TURN_URL", value_delimiter = ',', requires = "turn_login",
        value_parser = |url: &str| parse_ice_url(url, "turn"))]
    pub turn_url: Vec<String>,

    /// The secret shared with them, from which short-lived credentials are made
    #[arg(long, env = "CODECLASH_TURN_SECRET", hide_env_values = true, requires = "turn_url")]
    pub turn_secret: Option<String>,

    /// Or else a fixed username, which every player in voice can see
    #[arg(long, env = "CODECLASH_TURN_USERNAME", requires_all = ["turn_url", "turn_password"])]
    pub turn_username: Option<String>,

    /// And its password
    #[arg(long, env = "CODECLASH_TURN_PASSWORD", hide_env_values = true, requires = "turn_username")]
    pub turn_password: Option<String>,

    /// For how many seconds credentials can start a call
    #[arg(long, env = "CODECLASH_TURN_TTL", default_value_t = 300, value_parser = value_parser!(u32).range(10..))]
    pub turn_ttl: u32,
}

impl Options {
    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.idle_seconds.into())
    }

    pub fn host(&self) -> &str {
        self.host.as_deref().unwrap_or(if self.lan { "0.0.0.0" } else { "127.0.0.1" })
    }
}

fn parse_origin(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/");
    url.map(|url| url.origin().ascii_serialization())
        .ok_or("write it as https://name or http://name:port, with no path")
}

fn parse_ice_url(text: &str, scheme: &str) -> Result<String, String> {
    let is_right = |url: &Url| url.cannot_be_a_base() && url.scheme().trim_end_matches('s') == scheme;
    let url = Url::parse(text).ok().filter(is_right);
    url.map(String::from).ok_or_else(|| format!("write it as {scheme}:host:port, with no slashes"))
}
