use crate::protocol::Push;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};

/// A connection this far behind is cut off, and gets the whole view when it comes back.
const MAX_BACKLOG: usize = 64;

pub type Inbox = UnboundedReceiver<Push>;

/// Where pushes for one connection go. Sending never waits, so a slow viewer holds nobody up.
#[derive(Clone)]
pub struct Outbox(UnboundedSender<Push>);

impl Outbox {
    pub fn channel() -> (Self, Inbox) {
        let (sender, inbox) = unbounded();
        (Self(sender), inbox)
    }

    pub fn send(&self, push: Push) {
        if self.0.len() >= MAX_BACKLOG || self.0.unbounded_send(push).is_err() {
            self.close();
        }
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    /// The connection ends once it has delivered what was already sent.
    pub fn close(&self) {
        self.0.close_channel();
    }
}

impl PartialEq for Outbox {
    fn eq(&self, other: &Self) -> bool {
        self.0.same_receiver(&other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures::{FutureExt, StreamExt};

    #[test]
    fn a_viewer_that_reads_nothing_is_cut_off() {
        let (outbox, inbox) = Outbox::channel();
        (0..1_000).for_each(|_| outbox.send(Push::Beat));
        assert_eq!(inbox.count().now_or_never(), Some(64));
    }
}
