//! The server as its clients meet it: real HTTP and WebSockets, literal JSON, and a clock turned by hand.
//! With `CODECLASH_TEST_POSTGRES` set, as `scripts/postgres with` does, each test gets a PostgreSQL database.

mod cluster;
mod compatibility;
mod durability;
mod guards;
mod history;
mod matchmaking;
mod operating;
mod party;
mod players;
mod playing;
mod polling;
mod puzzles;
mod relay;
mod seats;
mod secrecy;
mod simulation;
mod startup;
mod support;
mod talk;
mod time;
