//! What the server prints once it is ready.

use codeclash::server::{Options, lan};
use fast_qr::{ECL, QRBuilder};
use std::{io::IsTerminal, net::SocketAddr};

pub fn print(options: &Options, listening: SocketAddr) {
    let (scheme, port) = (options.scheme(), listening.port());
    let ip = listening.ip();
    let here = if ip.is_unspecified() { format!("localhost:{port}") } else { listening.to_string() };
    println!("Code Clash is ready at {scheme}://{here}");
    if !options.lan || ip.is_loopback() {
        return;
    }
    let mut addresses = lan::addresses();
    addresses.retain(|(_, address)| ip.is_unspecified() || ip == *address);
    let Some(((_, likeliest), others)) = addresses.split_first() else {
        return println!("This computer is on no network yet. Invite links will carry its address once it is.");
    };
    let link = options.public_url.clone().unwrap_or_else(|| format!("{scheme}://{likeliest}:{port}"));
    println!("On the same Wi-Fi, open {link} or scan:");
    // The code is drawn as light on dark, so a terminal with a light theme is asked for just that.
    let (white_on_black, plain) = if std::io::stdout().is_terminal() { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    if let Ok(qr) = QRBuilder::new(link).ecl(ECL::L).build() {
        qr.to_str().lines().for_each(|line| println!("  {white_on_black}{line}{plain}"));
    }
    for (interface, address) in others {
        println!("If that does not work, try {scheme}://{address}:{port} ({interface})");
    }
}
