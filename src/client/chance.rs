use leptos::prelude::window;
use rand::{TryRng, rand_core::utils};
use std::convert::Infallible;

/// The browser's cryptographic generator, which plain HTTP pages have too.
pub struct BrowserRng;

impl TryRng for BrowserRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(bytes));
        assert!(filled.is_ok(), "every browser with WASM has a random generator");
        Ok(())
    }
}
