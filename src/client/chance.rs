use leptos::prelude::window;
use rand::{RngCore, rand_core::impls};

/// The browser's cryptographic generator, which plain HTTP pages have too.
pub struct BrowserRng;

impl RngCore for BrowserRng {
    fn next_u32(&mut self) -> u32 {
        impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(bytes));
        assert!(filled.is_ok(), "every browser with WASM has a random generator");
    }
}
