//! This machine's addresses on the local network.

use std::net::{IpAddr, Ipv4Addr};

/// How the interfaces of containers, virtual machines and VPNs are named.
const VIRTUAL: [&str; 16] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "lxc",
    "cni",
    "tun",
    "utun",
    "tailscale",
    "wg",
    "zt",
];

/// Each with its interface's name, the likeliest to reach a phone first. Read afresh each time, since
/// laptops change networks.
pub fn addresses() -> Vec<(String, Ipv4Addr)> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = |interface: if_addrs::Interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && interface.is_oper_up() => Some((interface.name, address)),
        _ => None,
    };
    likeliest_first(interfaces.filter_map(usable).collect())
}

fn likeliest_first(mut addresses: Vec<(String, Ipv4Addr)>) -> Vec<(String, Ipv4Addr)> {
    addresses.sort_by_cached_key(|(name, address)| {
        let named = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        let is_home_range = matches!(address.octets(), [192, 168, ..]);
        (named(&VIRTUAL), address.is_link_local(), !address.is_private(), !named(&["wl", "wi-fi"]), !is_home_range)
    });
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeliest(interfaces: &[(&str, &str)]) -> String {
        let parsed = interfaces.iter().map(|(name, address)| (name.to_string(), address.parse().unwrap()));
        likeliest_first(parsed.collect()).remove(0).0
    }

    #[test]
    fn the_wi_fi_wins_over_containers_vpns_and_dead_cables() {
        assert_eq!(likeliest(&[("docker0", "172.17.0.1"), ("eth0", "192.168.0.2"), ("wlp3s0", "10.1.2.3")]), "wlp3s0");
        assert_eq!(likeliest(&[("utun3", "10.8.0.2"), ("en5", "169.254.3.3"), ("en0", "172.20.10.2")]), "en0");
        assert_eq!(likeliest(&[("vEthernet (WSL)", "192.168.80.1"), ("Ethernet", "10.0.0.7")]), "Ethernet");
        assert_eq!(likeliest(&[("virbr0", "192.168.122.1"), ("eth0", "203.0.113.9")]), "eth0");
    }
}
