use axum::http::{HeaderMap, header::HOST};
use clap::{Parser, builder::BoolishValueParser};
use url::Url;

/// Serves Code Clash, a multiplayer code-breaking game.
#[derive(Clone, Parser)]
#[command(name = "codeclash", version)]
pub struct Options {
    /// The port to listen on; 0 picks a free one
    #[arg(long, env = "PORT", default_value_t = 3000)]
    pub port: u16,

    /// The address to listen on; 0.0.0.0 lets other devices in
    #[arg(long, env = "CODECLASH_HOST", default_value = "127.0.0.1")]
    pub host: String,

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
    /// What links to this server begin with, for someone who sent these headers.
    pub fn origin(&self, headers: &HeaderMap) -> String {
        let host = || headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or("localhost");
        self.public_url.clone().unwrap_or_else(|| format!("http://{}", host()))
    }

    pub fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}

fn parse_origin(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/");
    url.map(|url| url.origin().ascii_serialization())
        .ok_or("write it as https://name or http://name:port, with no path")
}
