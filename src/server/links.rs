//! The address that goes into invite links, and who can reach it.

use super::{Options, lan};
use crate::protocol::Reach;
use axum::http::{HeaderMap, header::HOST};
use url::{Host, Url};

impl Options {
    pub fn scheme(&self) -> &'static str {
        if self.tls_cert.is_some() { "https" } else { "http" }
    }

    pub fn is_https(&self) -> bool {
        self.behind_https || self.public_url.as_deref().unwrap_or(self.scheme()).starts_with("https")
    }

    /// What links to this server begin with, when they are shown to whoever sent these headers.
    pub fn origin(&self, headers: &HeaderMap) -> (String, Reach) {
        let asked = || {
            Some(format!(
                "{}://{}",
                if self.behind_https { "https" } else { self.scheme() },
                headers.get(HOST)?.to_str().ok()?
            ))
        };
        let url = self.public_url.clone().or_else(asked).and_then(|origin| Url::parse(&origin).ok());
        let Some(mut url) = url else { return (String::new(), Reach::ThisComputer) };
        if self.lan
            && matches!(self.host(), "0.0.0.0" | "::")
            && reach(&url) == Reach::ThisComputer
            && let Some((_, address)) = lan::addresses().first()
        {
            // Only a URL that cannot have a host refuses one.
            let _ = url.set_ip_host((*address).into());
        }
        let reach = match reach(&url) {
            Reach::Anywhere if self.lan => Reach::SameNetwork,
            Reach::ThisComputer if self.lan && lan::addresses().is_empty() => Reach::NoNetwork,
            reach => reach,
        };
        (url.origin().ascii_serialization(), reach)
    }
}

fn reach(url: &Url) -> Reach {
    match url.host() {
        Some(Host::Ipv4(address)) if address.is_loopback() || address.is_unspecified() => Reach::ThisComputer,
        Some(Host::Ipv6(address)) if address.is_loopback() || address.is_unspecified() => Reach::ThisComputer,
        Some(Host::Domain(name)) if name == "localhost" || name.ends_with(".localhost") => Reach::ThisComputer,
        Some(Host::Ipv4(address)) if address.is_private() || address.is_link_local() => Reach::SameNetwork,
        Some(Host::Domain(name)) if name.ends_with(".local") => Reach::SameNetwork,
        _ => Reach::Anywhere,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    fn origin(arguments: &str, host: &'static str) -> (String, Reach) {
        let headers = HeaderMap::from_iter([(HOST, host.parse().unwrap())]);
        Options::parse_from(arguments.split(' ')).origin(&headers)
    }

    #[test]
    fn a_link_keeps_the_address_that_was_opened_and_says_how_far_it_reaches() {
        for (host, reach) in [
            ("localhost:3000", Reach::ThisComputer),
            ("127.0.0.1:3000", Reach::ThisComputer),
            ("[::1]:3000", Reach::ThisComputer),
            ("192.168.1.5:3000", Reach::SameNetwork),
            ("laptop.local:3000", Reach::SameNetwork),
            ("clash.example", Reach::Anywhere),
        ] {
            assert_eq!(origin("codeclash", host), (format!("http://{host}"), reach));
        }
    }

    #[test]
    fn the_public_url_and_tls_shape_the_link() {
        assert_eq!(origin("codeclash --public-url https://clash.example/", "localhost").0, "https://clash.example");
        assert_eq!(origin("codeclash --behind-https", "clash.example").0, "https://clash.example");
        assert_eq!(origin("codeclash --lan --tls-cert a --tls-key b", "10.0.0.2:3000").0, "https://10.0.0.2:3000");
    }
}
