//! Draws in slices, so that a change to a hundred breakers never freezes the page.

use super::page;
use leptos::prelude::*;
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

/// What a slice may spend. One is the cost of finding that nothing has changed.
pub const SLICE: usize = 20;
/// Time for the browser to show one slice before the next.
const PAUSE_MS: u32 = 25;
const MOVE: usize = 7;

struct Job {
    is_queued: StoredValue<bool>,
    draw: Rc<dyn Fn() -> (usize, bool)>,
}

thread_local! {
    static JOBS: RefCell<VecDeque<Job>> = RefCell::default();
}

/// Runs `draw` in a later slice each time something changes that `watch` reads. `draw` gives its cost,
/// and whether it has more to do.
pub fn when_changed(watch: Box<dyn Fn()>, draw: Rc<dyn Fn() -> (usize, bool)>) {
    // Gone with the calling view, and then nothing more is drawn.
    let is_queued = StoredValue::new(false);
    page::effect(move || {
        watch();
        if !std::mem::replace(&mut *is_queued.write_value(), true) {
            queue(Job { is_queued, draw: draw.clone() });
        }
    });
}

fn queue(job: Job) {
    JOBS.with_borrow_mut(|jobs| {
        if jobs.is_empty() {
            page::after(PAUSE_MS, run_slice);
        }
        jobs.push_back(job);
    });
}

fn run_slice() {
    let (mut jobs, mut spent) = (JOBS.take(), 0);
    while spent < SLICE
        && let Some(job) = jobs.pop_front()
    {
        let (cost, has_more) = if job.is_queued.is_disposed() { (0, false) } else { untrack(&*job.draw) };
        spent += cost;
        job.is_queued.try_set_value(has_more);
        if has_more {
            // Near the front, or a busy queue would starve it.
            jobs.insert(jobs.len().min(SLICE / 2), job);
        }
    }
    jobs.into_iter().for_each(queue);
}

/// Moves siblings toward the order of `ids`: only those that have overtaken another, and only a slice's
/// worth. Gives the cost, and whether there may be more to do.
pub fn arrange(ids: &[String]) -> (usize, bool) {
    let mut wanted = ids.iter().filter_map(|id| document().get_element_by_id(id)).peekable();
    let Some(parent) = wanted.peek().and_then(|first| first.parent_element()) else { return (0, false) };
    let (mut place, mut spent) = (parent.first_element_child(), 0);
    while spent < SLICE
        && let Some(element) = wanted.next()
    {
        if place.as_ref() == Some(&element) {
            place = element.next_element_sibling();
        } else {
            page::keeping_focus(|| _ = parent.insert_before(&element, place.as_deref()));
            spent += MOVE;
        }
    }
    (spent, spent >= SLICE)
}
