use clap::{ArgGroup, Args, Parser, builder::BoolishValueParser, value_parser};
use std::path::PathBuf;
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

    /// Where games are stored, as sqlite://path [default: codeclash.db in your data folder]
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    pub database_url: Option<String>,

    /// The address players use, such as https://clash.example, when it is behind a proxy
    #[arg(long, env = "CODECLASH_PUBLIC_URL", value_parser = parse_origin)]
    pub public_url: Option<String>,

    /// Turn off rate limits, for benchmarks
    #[arg(long, env = "CODECLASH_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    pub no_rate_limits: bool,

    #[command(flatten, next_help_heading = "Voice")]
    pub voice: VoiceOptions,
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

    /// The address the relay listens on [default: the game's, or 0.0.0.0 with --public-url]
    #[arg(long, env = "CODECLASH_RELAY_LISTEN")]
    pub relay_listen: Option<String>,

    /// The name or address at which players reach the relay [default: the one in their address bar]
    #[arg(long, env = "CODECLASH_RELAY_HOST", value_parser = |host: &str| Host::parse(host).map(|host| host.to_string()))]
    pub relay_host: Option<String>,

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
