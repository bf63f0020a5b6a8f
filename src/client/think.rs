use super::clock::page_age_ms;
use futures::FutureExt;
use gloo_timers::future::TimeoutFuture;

const SLICE_MS: i64 = 12;

/// Runs the solver's work a slice at a time, so that the page goes on answering.
pub async fn in_slices<T>(thinking: impl Future<Output = T>) -> T {
    let mut thinking = std::pin::pin!(thinking);
    loop {
        // First, so that whatever led here is drawn without waiting.
        TimeoutFuture::new(0).await;
        let until = page_age_ms() + SLICE_MS;
        while page_age_ms() < until {
            if let Some(result) = thinking.as_mut().now_or_never() {
                return result;
            }
        }
    }
}
