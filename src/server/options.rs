use clap::{Parser, builder::BoolishValueParser};
use std::path::PathBuf;
use url::Url;

/// Serves Code Clash, a multiplayer code-breaking game.
#[derive(Clone, Parser)]
#[command(name = "codeclash", version)]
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
