//! Games that run on the device: the server's own room machine, behind the same [`Line`](super::Line).

pub mod computer;
mod host;
mod mode;
mod save;

pub use host::Host;
pub use mode::Mode;
