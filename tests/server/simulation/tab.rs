//! One player's page, which knows only what it has been pushed.

use codeclash::{
    game::{Change, RoomView, Seat},
    protocol::{Claim, Push, Request},
    server::{Caller, Subscription},
    store::PlayerId,
};
use std::collections::HashSet;

pub struct Tab {
    pub caller: Caller,
    pub socket: Option<Subscription>,
    pub seq: u32,
    pub view: Option<RoomView>,
    pub claim: Option<Claim>,
    /// Requests that have left, and may yet arrive, in any order and any number of times.
    pub in_flight: Vec<Request>,
    /// Replies to POSTs that are still on their way.
    pub replies: Vec<Push>,
    /// Every code that this player has sent.
    pub typed: HashSet<String>,
}

impl Tab {
    pub fn new(number: u8) -> Self {
        Self {
            caller: Caller { player: PlayerId([number; 16]), network: [192, 0, 2, number].into() },
            socket: None,
            seq: 0,
            view: None,
            claim: None,
            in_flight: Vec::new(),
            replies: Vec::new(),
            typed: HashSet::new(),
        }
    }

    pub fn seat(&self) -> Option<Seat> {
        match self.view.as_ref()? {
            RoomView::Matchup(view) => view.you,
            RoomView::Party(view) => view.head.you,
            RoomView::Attempt(_) => Some(Seat::HOST),
        }
    }

    pub fn receive(&mut self, push: Push) {
        match push {
            Push::Room { seq, change, ack, .. } if change.applies(self.seq, seq, ack.is_some()) => {
                self.seq = seq;
                match (&mut self.view, change) {
                    (view, Change::Whole(whole)) => *view = Some(RoomView::Matchup(*whole)),
                    (view, Change::Party(whole)) => *view = Some(RoomView::Party(*whole)),
                    (view, Change::Attempt(whole)) => *view = Some(RoomView::Attempt(*whole)),
                    (Some(RoomView::Matchup(view)), step) => view.apply(step),
                    (Some(RoomView::Party(view)), patch) => view.apply(patch),
                    (_, change) => panic!("{change:?} has no view to change"),
                }
            }
            Push::People(people) => self.claim = people.claim,
            _ => {}
        }
    }
}
