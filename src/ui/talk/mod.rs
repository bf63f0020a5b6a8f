//! Reactions and voice, the same in every kind of room.

mod bursts;
mod tray;
mod voices;

use super::live;
use crate::{
    client::{Line, page, voice::Handset},
    game::Seat,
};
use leptos::prelude::*;

pub struct Talk {
    /// For the bar.
    pub tools: AnyView,
    /// For under it.
    pub strip: AnyView,
}

/// `speaker` is the viewer's seat, while they may talk from it.
pub fn talk(line: Line, has_voice: bool, speaker: Box<dyn Fn() -> Option<Seat> + Send + Sync>) -> Talk {
    let (speaker, handset) = (Memo::new(move |_| speaker()), Handset::new(line));
    page::effect(move || {
        speaker.read();
        untrack(|| handset.leave());
    });
    let tools = move |seat| {
        let join = live::when(move || has_voice && !handset.is_on(), move || voices::join_button(handset, seat));
        vec![join.into_any(), tray::tray(line, seat)].into_any()
    };
    Talk {
        tools: live::keyed(move || speaker.get(), move |seat| seat.map_or_else(live::nothing, tools)).into_any(),
        strip: vec![voices::strip(line, handset, speaker), bursts::layer(line)].into_any(),
    }
}
