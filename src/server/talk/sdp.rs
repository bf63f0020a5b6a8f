//! Keeps a player's address from a stranger, even if their browser were to give it away.

/// A session description with relay candidates only, and no other address in it.
pub fn without_addresses(sdp: &str) -> String {
    let clean = |line: &str| match line.split(' ').collect::<Vec<_>>().as_slice() {
        [start @ .., "IN", _, _] if line.starts_with("o=") => Some(format!("{} IN IP4 0.0.0.0", start.join(" "))),
        _ if line.starts_with("c=") => Some("c=IN IP4 0.0.0.0".to_owned()),
        _ if line.starts_with("a=rtcp:") => None,
        words if line.starts_with("a=candidate:") => {
            let own = words.get(..8).filter(|own| own[7] == "relay")?;
            Some(format!("{} raddr 0.0.0.0 rport 0", own.join(" ")))
        }
        _ => Some(line.to_owned()),
    };
    sdp.lines().filter_map(clean).map(|line| line + "\r\n").collect()
}

#[cfg(test)]
mod tests {
    use super::without_addresses;

    #[test]
    fn only_the_relays_address_is_left() {
        let sdp = [
            "o=- 46 2 IN IP4 198.51.100.7",
            "c=IN IP6 2001:db8::7",
            "a=rtcp:9 IN IP4 198.51.100.7",
            "a=candidate:1 1 udp 2122 192.168.1.7 5000 typ host generation 0",
            "a=candidate:2 1 udp 1686 198.51.100.7 5000 typ srflx raddr 192.168.1.7 rport 5000",
            "a=candidate:3 1 udp 418 203.0.113.1 49152 typ relay raddr 198.51.100.7 rport 5000 generation 0",
            "a=candidate:4",
            "a=mid:0",
        ];
        let kept = [
            "o=- 46 2 IN IP4 0.0.0.0",
            "c=IN IP4 0.0.0.0",
            "a=candidate:3 1 udp 418 203.0.113.1 49152 typ relay raddr 0.0.0.0 rport 0",
            "a=mid:0\r\n",
        ];
        assert_eq!(without_addresses(&sdp.join("\r\n")), kept.join("\r\n"));
    }
}
