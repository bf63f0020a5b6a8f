//! The server as its clients meet it: real HTTP and WebSockets, literal JSON, and a clock turned by hand.

mod durability;
mod guards;
mod matchmaking;
mod party;
mod playing;
mod polling;
mod relay;
mod seats;
mod secrecy;
mod startup;
mod support;
mod talk;
mod time;
