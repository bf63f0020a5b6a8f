//! Reading JSON. A browser uses its own parser, which spares the WASM one for each type.

use serde::de::DeserializeOwned;

/// Whole numbers must fit in 53 bits.
pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    cfg_select! {
        feature = "hydrate" => serde_wasm_bindgen::from_value(js_sys::JSON::parse(text).ok()?).ok(),
        _ => serde_json::from_str(text).ok(),
    }
}
